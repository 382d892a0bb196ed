import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from nutgraf.article import MAX_CHARACTERS, Article
from nutgraf.readers import ReaderSettings, json_document

BODY = "Orvane bought Tilbrook Ferries on Tuesday.\n\nThe deal adds six routes."
URL = "https://www.bell.example/orvane"
FERRIES = Article(BODY, URL, "Orvane buys", "2031-05-06T09:00:00Z", "bell.example", URL, "A deal")
ROWS = [{"title": "One", "text": "First."}, {"title": "Two", "text": "Second."}]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    "names",
    [
        "content title publishedAt url description",
        "maintext title date_publish url description",
        "text title publish_date link summary",
        "Body HEADLINE Publication-Date URL Teaser",
    ],
)
def test_the_usual_field_names_work_unasked(articles, names):
    values = [BODY, "Orvane buys", "2031-05-06T09:00:00Z", URL, "A deal"]
    assert articles("a.jsonl", lines(dict(zip(names.split(), values, strict=True)))) == [FERRIES]


def test_every_article_of_the_shared_cases_is_read(articles):
    cases = (Path(__file__).parents[1] / "cases/dumps.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, cases):
        given = case["input"]["articles"]
        found = articles("a.jsonl", lines(*given))
        assert [(a.id, a.headline) for a in found] == [(r["id"], r["title"]) for r in given]
        assert [a.date is None for a in found] == [r["published"] is None for r in given]


def test_a_setting_maps_other_names_and_paths(articles):
    record = {"data": {"copy": BODY}, "kicker": "Orvane buys", "text": "Menu", "date": "soon"}
    fields = {"text": "data.copy", "headline": "kicker", "date": ""}
    [article] = articles("a.jsonl", lines(record), fields=fields)
    assert (article.text, article.headline, article.date) == (BODY, "Orvane buys", None)


def test_a_mapping_the_wrong_way_round_is_refused():
    with pytest.raises(ValidationError, match="left side"):
        ReaderSettings(fields={"copy": "text"})


def test_a_body_under_an_unknown_name_is_not_taken_for_a_flash(refusal):
    assert 'text = "prose"' in refusal("a.jsonl", lines({"title": "Orvane", "prose": BODY}))


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        {"status": "ok", "articles": ROWS},
        {"papers": {"bell": {"link": "https://bell.example", "articles": ROWS}}},
        {"title": "The feed", "description": "All our news", "items": ROWS},
        {"hits": {"hits": [{"_source": row} for row in ROWS]}},
        {"a": ROWS[0], "b": ROWS[1]},
        {"title": {"0": "One", "1": "Two"}, "text": {"0": "First.", "1": "Second."}},
        {"schema": {"fields": [{"name": "title"}]}, "data": ROWS},
        {"title": ["One", "Two"], "text": ["First.", "Second."]},
        {"columns": ["title", "text"], "data": [["One", "First."], ["Two", "Second."]]},
        [{"title": {"rendered": r["title"]}, "content": {"rendered": r["text"]}} for r in ROWS],
        [row | {"comments": [{"text": "Nice"}]} for row in ROWS],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_articles_are_found_however_they_are_wrapped(articles, value, indent):
    found = articles("a.json", json.dumps(value, indent=indent))
    assert [(a.id, a.headline, a.text) for a in found] == [
        ("a.json#1", "One", "First."),
        ("a.json#2", "Two", "Second."),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", lines(*ROWS)),
        ("a.txt", lines(*ROWS)),
        ("a.jsonl", json.dumps(ROWS, indent=1)),
        ("a.jsonl", "".join(json.dumps(row, indent=1) for row in ROWS)),
        ("a.jsonl", "".join(map(json.dumps, ROWS))),
        ("a.jsonl", "\ufeff" + lines(*ROWS).replace("\n", "\r\n\r\n")),
        ("a.jsonl", lines(*ROWS).encode("utf-16")),
        ("a.jsonl", "// exported\n" + lines(*ROWS)),
        ("a.json", f"```json\n{json.dumps(ROWS)}\n```\n"),
        ("a.json", json.dumps(ROWS)[:-1] + ",]"),
    ],
)
def test_json_as_people_save_it_gives_the_same_articles(articles, name, content):
    assert [article.text for article in articles(name, content)] == ["First.", "Second."]


def test_pythons_nan_and_half_an_emoji_are_read(articles):
    [article] = articles("a.jsonl", '{"title": NaN, "text": "Ferry \\ud83d", "date": NaN}\n')
    assert (article.headline, article.text, article.date) == (None, "Ferry \ufffd", None)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"text": oops}', "not valid JSON"),
        ("17", "not an article"),
        ('{"price": 3}', "price"),
        ('{"title": "A", "text": 17}', "not text"),
        ('{"text": "A.", "date": "soon"}', "'soon'"),
        ('{"content": "[Removed]"}', "removed"),
        ('{"a":' * 100 + "1" + "}" * 100, "nested"),
        ("[" * 100_000 + "]" * 100_000, "nested"),
        (json.dumps({"text": "a" * (MAX_CHARACTERS + 1)}), "limit"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize(
    ("name", "frame", "place"),
    [("a.jsonl", "%s\n%s\n%s\n", "line 2"), ("a.json", "[%s,\n%s,\n%s]", "record 2")],
)
def test_a_bad_record_is_named_and_costs_only_itself(read_file, bad, cause, name, frame, place):
    found, [failure] = read_file(name, frame % (json.dumps(ROWS[0]), bad, json.dumps(ROWS[1])))
    assert [article.text for article in found] == ["First.", "Second."]
    assert failure.where.endswith(f"{name}, {place}")
    assert cause in failure.cause


def test_a_file_cut_short_gives_the_articles_before_the_cut(read_file):
    found, [failure] = read_file("a.json", json.dumps({"articles": ROWS})[:-8])
    assert [article.text for article in found] == ["First."]
    assert "not valid JSON" in failure.cause


def test_json_larger_than_the_window_is_streamed(read_file, monkeypatch):
    monkeypatch.setattr(json_document, "MAX_RECORD_BYTES", 100_000)
    rows = [{"text": f'Café {n} said "[{{". ' * 40} for n in range(900)]
    content = json.dumps({"n": 1, "hits": [*rows[:5], {"text": 'a"' * 200_000}, *rows[5:]]})
    found, [failure] = read_file("a.json", content)
    assert [article.text for article in found] == [row["text"] for row in rows]
    assert "larger than the limit" in failure.cause


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>One &amp; <b>two</b>.</p><script>x()</script><p>Three.</p>", "One & two.\n\nThree."),
        ("![c](https://i.example/c.jpg)\n\nA [port](https://b.example) shut.", "A port shut."),
        ("It&#8217;s open.", "It’s open."),
        ("Aldrix <ALX> said 1 < 2,\n  in R&D&notes; *so*.", None),
        ("The <p> tag and <script>alert(1)</script> are old.", None),
    ],
)
def test_markup_in_a_body_goes_and_plain_text_stays(articles, body, text):
    assert articles("a.jsonl", lines({"text": body}))[0].text == (text or body)


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("Kettles recalled - Daily Bell", "Kettles recalled"),
        ("Kettles recalled | The Daily Bell ", "Kettles recalled"),
        ("Kettles recalled – Bell News", "Kettles recalled"),
        ("Kettles recalled - bell.example", "Kettles recalled"),
        ("Kettles recalled - minister", "Kettles recalled - minister"),
        ("Kettles recalled - Bell says why", "Kettles recalled - Bell says why"),
        ("\x1b[32mKettles\x1b[0m\n<b>recalled</b>", "Kettles recalled"),
    ],
)
def test_only_the_outlets_own_name_leaves_a_headline(articles, title, headline):
    record = {"title": title, "url": URL, "source": {"id": None, "name": "Daily Bell"}}
    assert articles("a.jsonl", lines(record))[0].headline == headline


def test_a_placeholder_is_no_id_url_or_outlet(articles):
    [article] = articles("a.jsonl", lines({"text": "A.", "id": "", "url": "N/A", "source": "-"}))
    assert (article.id, article.url, article.source) == ("a.jsonl#1", None, None)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="<&(\x1b")), min_size=1))
def test_any_plain_text_keeps_its_offsets(articles, texts):
    rows = [json.dumps({"text": text}, ensure_ascii=False) for text in texts]
    for name, content in ("a.jsonl", "\n".join(rows)), ("a.json", f"[{','.join(rows)}]"):
        assert [a.text for a in articles(name, content)] == [Article(t).text for t in texts]


KEYS = st.sampled_from(
    ["text", "title", "date", "url", "source", "data", "columns", "uri", "bodies"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES)
def test_no_record_stops_the_next(read_file, value):
    found, _ = read_file("a.jsonl", lines(ROWS[0], value, ROWS[1]))
    assert found[-1].text == "Second."


def test_a_record_that_was_made_json_twice_is_read(articles):
    line = json.dumps(json.dumps({"id": "a", "text": "Zoë left."}))
    assert articles("a.jsonl", line + "\n") == [Article("Zoë left.", "a")]


def test_a_date_in_mongodbs_canonical_form_is_read(articles):
    record = {"text": "Ferries ran.", "date": {"$date": {"$numberLong": "1935820800000"}}}
    assert articles("a.json", json.dumps(record))[0].iso_date == "2031-05-06T08:00:00+00:00"


def test_a_printed_python_dict_is_not_taken_for_prose(refusal):
    assert "not valid JSON" in refusal("a.txt", repr({"title": "Ferries", "text": "They ran."}))
