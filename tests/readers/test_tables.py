import csv
import datetime as dt
import gzip
import io
import json

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nutgraf.article import Article
from nutgraf.readers import find_sources, read

BODY = 'Zoë said: "It’s £5; no more."\n\nShe left, at noon.'
ROWS = [["id", "title", "body", "date"], ["a", "One", BODY, "2031-05-06"], ["b", "Two", "B.", ""]]
CLEAN = [Article(BODY, "a", "One", "2031-05-06"), Article("B.", "b", "Two")]


def table(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        table(),
        table(delimiter=";"),
        table(delimiter="\t"),
        table(delimiter="|", quoting=csv.QUOTE_ALL),
        "sep=;\n" + table(delimiter=";"),
        "Text\nNews export, May\n\n" + table() + ",,,\n\n",
        table([[" ID", "Title ", "BODY", "Date"], *ROWS[1:]]),
        table([["", *ROWS[0]], [0, *ROWS[1]], [1, *ROWS[2]]]),
        table([*ROWS[:2], ROWS[0], ROWS[2][:3]]),
        table().encode("utf-8-sig"),
        table().encode("utf-16"),
        table().encode("cp1252"),
        gzip.compress(table().encode()),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "export.txt"])
def test_a_table_as_people_save_it_gives_the_clean_result(articles, name, content):
    assert articles(name, content) == CLEAN


def test_another_encoding_is_a_setting(articles):
    [article] = articles("a.csv", "text\nŁódź voted.\n".encode("cp1250"), encoding="cp1250")
    assert article.text == "Łódź voted."


def test_a_tsv_that_quotes_nothing_keeps_its_quotation_marks(articles):
    [article] = articles("a.tsv", 'id\ttext\na\t"No," she said.\n')
    assert article.text == '"No," she said.'


@pytest.mark.parametrize(
    ("row", "cause"),
    [('b,"Never closed.', "quotation mark"), ("b,One, two.", "3 cells"), ("Total", "only 1")],
)
def test_a_bad_row_is_named_and_costs_only_itself(read_file, row, cause):
    found, [failure] = read_file("a.csv", f'id,text\na,A.\n{row}\nc,C.\nd,"D."\n')
    assert [article.id for article in found] == ["a", "c", "d"]
    assert failure.where.endswith("line 3") and cause in failure.cause


def test_stray_quotes_on_every_line_end_in_a_refusal(read_file):
    _, failures = read_file("a.csv", "id,text\n" + 'a","b\n' * 5000)
    assert "too many stray" in failures[-1].cause


def test_a_table_of_something_else_lists_its_columns(refusal):
    assert "port, tonnes" in refusal("a.csv", "port,tonnes\nEssel,4\n")


def test_parquet_keeps_zones_and_nested_fields(articles):
    noon = dt.datetime(2031, 5, 6, 12, tzinfo=dt.UTC)
    stamps = pyarrow.array(
        [int(noon.timestamp()) * 10**9 + 1, None], pyarrow.timestamp("ns", "UTC")
    )
    content = parquet(text=[BODY, None], date=stamps, source=[{"name": "Bell"}, None])
    expected = [Article(BODY, "a.parquet#1", date=noon, source="Bell"), Article("", "a.parquet#2")]
    assert articles("a.parquet", content) == expected
    assert articles("a.parquet.gz", gzip.compress(content)) == expected


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.text('aé",;|\t\r\n '), min_size=1, max_size=5), st.sampled_from(",;|\t"))
def test_any_cell_comes_back(articles, texts, delimiter):
    rows = [["id", "text"], *enumerate(texts)]
    found = articles("a.csv", table(rows, delimiter=delimiter, quoting=csv.QUOTE_ALL))
    assert [article.text for article in found] == texts


def parquet(**columns):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), out)
    return out.getvalue()


def test_parquet_is_read_whatever_times_its_columns_hold(articles):
    site = pyarrow.struct([("name", pyarrow.string()), ("seen", pyarrow.timestamp("ns"))])
    content = parquet(
        id=[b"\x00\xff"],
        text=[BODY],
        date=[dt.date(2031, 5, 6)],
        time=pyarrow.array([9 * 3600 * 10**9 + 1], pyarrow.time64("ns")),
        source=pyarrow.array([{"name": "Bell", "seen": 1}], site),
        took=pyarrow.array([1], pyarrow.duration("ns")),
        expires=pyarrow.array([2**63 - 1], pyarrow.timestamp("us")),
    )
    expected = Article(BODY, "00ff", date="2031-05-06T09:00:00", source="Bell")
    assert articles("a.parquet", content) == [expected]


@pytest.mark.parametrize("partitions", [["date"], ["source", "date"]])
def test_a_partitioned_table_gives_the_articles_of_the_whole_one(tmp_path, partitions):
    columns = {"id": ["a", "b"], "text": [BODY, "B."], "date": ["2031-05-06", None]}
    rows = pyarrow.table(columns | {"source": ["Bell / Post", None]})
    pyarrow.parquet.write_to_dataset(rows, tmp_path / "id=0", partition_cols=partitions)
    found = [item for source in find_sources([str(tmp_path)]) for item in read(source)]
    assert set(found) == {Article(BODY, "a", None, "2031-05-06", "Bell / Post"), Article("B.", "b")}


def test_parquet_with_its_text_under_another_name_says_which(refusal):
    assert "'copy'" in refusal("a.parquet", parquet(title=["Ferries"], copy=[BODY]))


@pytest.mark.parametrize("printed", [repr, json.dumps])
def test_objects_and_lists_that_were_printed_into_cells_are_read(articles, printed):
    row = [printed(BODY.split("\n\n")), printed({"id": None, "name": "Bell's"})]
    found = articles("a.csv", table([["text", "source"], row]))
    assert found == [Article(BODY, "a.csv#1", source="Bell's")]


@pytest.mark.parametrize("text", ['["Quoted," she said.]', '{"depth": 3}', "['" + "[" * 5000])
def test_a_text_that_only_opens_like_a_list_stays_as_it_is(articles, text):
    assert articles("a.csv", table([["id", "text"], ["a", text]])) == [Article(text, "a")]
