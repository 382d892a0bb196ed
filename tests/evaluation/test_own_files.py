"""`evaluate`, `train` and `methods` on a user's own files. The news is invented."""

import csv
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from nutgraf import Article, highlights, summarize
from nutgraf.cli import app
from nutgraf.errors import InputError, NutgrafError, SettingsError
from nutgraf.evaluation.collection import collect_topics
from nutgraf.evaluation.corpora import Topic
from nutgraf.evaluation.drawing import Estimate, draw_intervals
from nutgraf.evaluation.runner import Bench
from nutgraf.evaluation.topic_files import read_statements
from nutgraf.methods.registry import method_names
from nutgraf.models import PACKAGED, load_model
from nutgraf.readers import ReaderSettings

FIRE = "A warehouse fire closed the northern harbour and stopped all ferries."
CAUSE = "Investigators blamed faulty wiring inside an old freezer."
LOANS = "Councillors promised generous loans for small traders."
TAC = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE TACtaskdata [ <!ELEMENT topic (title, narrative, docsetA, docsetB) > ]>
<TACtaskdata><topic id = "D0901A"><title> Caf\xe9 fire </title><narrative>What
burned?</narrative><docsetA id = "D0901A-A"><doc id = "a" /><doc id = "b" /></docsetA>
<docsetB id = "D0901A-B"><doc id = "c" /></docsetB></topic></TACtaskdata>"""
DUC = "<topic>\n<num> D0601A </num>\n<title> Fire & smoke </title>\n<narr>Why?</narr>{}</topic>"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(contents, encoding="utf-8"):
        for name, text in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path

    return write


def run(*arguments):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False).stdout


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def collected(*arguments):
    warnings = []
    topics = collect_topics(*arguments, warnings.append, ReaderSettings())
    return {t.id: (len(t.articles), len(t.known), t.references) for t in topics}, warnings


def test_a_summary_that_is_its_reference_scores_100(files):
    files({"own.jsonl": lines({"text": f"{FIRE} {CAUSE}", "highlights": [FIRE]})})
    printed = run("evaluate", "own.jsonl", "--method", "lead", "--count", "1")
    assert "| lead | 100.00 (100.00–100.00) | 100.00 (100.00–100.00) |" in printed
    assert "| lead | 100.00 | 100.00 | 100.00 |" in printed
    assert f"| lead | 11.00 | {100 * 11 / 19:.2f} |" in printed


def test_methods_are_tested_against_the_first_and_drawn(files):
    rows = ({"text": f"{text} {LOANS}", "summary": LOANS} for text in (FIRE, CAUSE))
    folder = files({"own.jsonl": lines(*rows)})
    methods = "--method", "lead", "--method", "fastsum-baseline"
    printed = run("evaluate", "own.jsonl", *methods, "--draw", "out/methods.svg")
    assert "Difference from lead" in printed
    assert "(p=0.500)" in printed
    labels = "".join(ElementTree.parse(folder / "out/methods.svg").getroot().itertext())
    assert "fastsum-baseline" in labels


def test_a_name_in_a_drawing_stays_text(tmp_path):
    draw_intervals(tmp_path / "a.svg", "A & B", {"R-1": {"<script>": Estimate(0, 0, 0)}})
    assert "<script>" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_without_references_there_is_retention_and_no_rouge(files):
    files({"a.txt": f"{FIRE} {CAUSE}"})
    printed = run("evaluate", "a.txt", "--method", "lead")
    assert "Shannon" in printed
    assert "R-2" not in printed


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_may_hold_articles_and_highlights(tmp_path, delimiter):
    rows = [["ID", "Date", "Article", "Highlights"], ["x", "May 5, 2031", FIRE, CAUSE]]
    with (tmp_path / "own.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    assert collected([str(tmp_path / "own.csv")], None, None) == ({"x": (1, 0, (CAUSE,))}, [])


def test_references_go_by_the_name_of_an_article_or_its_folder(files):
    articles = dict.fromkeys(["news/a.txt", "news/b.txt", "news/fire/c.txt"], FIRE)
    references = {"refs/a.1.txt": "One.", "refs/a.2.txt": "Two.", "refs/Fire.txt": "Three."}
    folder = files(articles | references | {"news/fire/d.txt": CAUSE})
    topics, warnings = collected(["news"], folder / "refs", None)
    assert sorted(topics.values()) == [(1, 0, ("One.", "Two.")), (2, 0, ("Three.",))]
    assert len(warnings) == 1
    assert "lack of a reference" in warnings[0]


def test_a_tac_file_gives_a_topic_and_its_update(files):
    references = {"refs/D0901-A.M.100.A.C": "First.", "refs/D0901-B.M.100.A.C": "Second."}
    articles = lines(*({"id": name, "text": FIRE} for name in "abc"))
    folder = files({"topics.xml": TAC, "news.jsonl": articles} | references, "latin-1")
    assert read_statements(folder / "topics.xml")[0].query == "Café fire\nWhat burned?"
    assert collected(["news.jsonl"], folder / "refs", folder / "topics.xml") == (
        {"D0901A-A": (2, 0, ("First.",)), "D0901A-B": (1, 2, ("Second.",))},
        [],
    )


def test_a_duc_topic_without_a_list_takes_its_folder(files):
    contents = {"topics": DUC.format(""), "docs/D0601A/a.txt": FIRE, "docs/other/b.txt": CAUSE}
    folder = files(contents | {"refs/D0601.M.250.A.B": "One."})
    topics, _ = collected(["docs"], folder / "refs", folder / "topics")
    assert topics == {"D0601A": (1, 0, ("One.",))}


@given(st.lists(st.from_regex(r"[A-Z]{3}[0-9]{4}\.[0-9]{2}", fullmatch=True), min_size=1))
def test_a_duc_file_gives_the_ids_that_it_lists(tmp_path_factory, ids):
    path = tmp_path_factory.getbasetemp() / "topics.sgml"
    path.write_text(DUC.format("<docs-B>\n" + "\n".join(ids) + "\n</docs-B>"))
    (statement,) = read_statements(path)
    assert (statement.query, statement.sets) == ("Fire & smoke\nWhy?", {"B": ids})


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ("a.txt --method nope", SettingsError, "no method 'nope'"),
        ("a.txt --references refs", InputError, "No file in refs is named after"),
        ("a.txt --topics refs/z.txt", InputError, "not a DUC or TAC topic file"),
        ("a.txt --draw a.png", SettingsError, "must end in .svg"),
        ("a.txt --opinion mixed", SettingsError, "positive, negative or any"),
        ("broken.jsonl", InputError, "line 2 is not a JSON object"),
        ("textless.jsonl", InputError, "Record 2 of .*textless.jsonl: an article needs"),
        ("aurum", SettingsError, "needs --data"),
        ("nope --data refs", SettingsError, "no benchmark 'nope'"),
        ("aurum --data refs", NutgrafError, "CNN is missing"),
    ],
)
def test_a_fault_is_named(files, arguments, error, cause):
    row = {"text": FIRE, "summary": FIRE}
    broken = {"broken.jsonl": lines(row) + "\n{", "textless.jsonl": lines(row, {"summary": FIRE})}
    files({"a.txt": FIRE, "refs/z.txt": CAUSE} | broken)
    with pytest.raises(error, match=cause):
        run("evaluate", *arguments.split())


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_references_are_found_in_a_table_as_a_spreadsheet_saves_it(files, encoding):
    files({"a.csv": f"Café news\n\nText;Summary\n{FIRE};A café burned.\n"}, encoding)
    assert collected(["a.csv"], None, None) == ({"1": (1, 0, ("A café burned.",))}, [])


def test_the_settings_say_how_own_articles_are_read(files):
    files({"a.jsonl": lines({"copy": FIRE}), "nutgraf.toml": '[input.fields]\ntext = "copy"'})
    assert f"| lead | {len(FIRE.split())}.00 |" in run("evaluate", "a.jsonl", "--verbatim")


def test_a_bench_gives_what_the_api_gives_whatever_ran_before():
    articles = Article(f"{FIRE} But {LOANS.lower()}"), Article(f"{CAUSE} {FIRE}")
    story, single = Bench([Topic("t", articles, ())], 20), Bench([Topic("t", articles[:1], ())])
    for method, verbatim in (("aurum", False), ("lead", True), ("neats", False)):
        settings = {"method": method, "verbatim": verbatim}
        assert story.summaries(**settings) == [summarize(articles, 20, **settings)]
        assert single.summaries(**settings) == [highlights(articles[0], **settings)]


def test_methods_lists_each_with_a_line():
    listed = [line.split(maxsplit=1) for line in run("methods").splitlines()]
    assert [name for name, _ in listed] == method_names()


def test_models_fitted_on_own_data_learn_what_it_prefers(files):
    fillers = [f"Visitors admired {thing} near the gate." for thing in ("roses", "swans", "oaks")]
    rows = [
        {"text": " ".join([*fillers, f"Ferry number {n} sank off the pier."]), "highlights": [key]}
        for n in range(24)
        for key in [f"Ferry number {n} sank"]
    ]
    topic = {"documents": [row["text"] for row in rows[:5]], "references": ["Ferry number sank."]}
    folder = files({"data/train/own.jsonl": lines(*rows), "data/train/topics.jsonl": lines(topic)})
    run("train", "aurum", "background", "fastsum", "--data", "data", "--out", "fitted")
    bench = Bench([Topic("t", (Article(rows[0]["text"]),), ())])
    for method in ("aurum", "fastsum"):
        (summary,) = bench.summaries(method, count=1, models=folder / "fitted")
        assert summary.text == "Ferry number 0 sank off the pier."
    assert load_model("background", folder / "fitted")["words"] == (24 + 5) * (3 * 5 + 5)
    assert ElementTree.parse(folder / "fitted/fastsum-lars.svg").findall(".//{*}polyline")


def test_training_names_what_is_missing(files):
    files({"data/train/own.jsonl": lines({"text": FIRE})})
    with pytest.raises(NutgrafError, match=r"(?s)no train\.jsonl.*20 articles with highlights"):
        run("train", "aurum", "sentiment", "--data", "data")


def test_every_model_is_fitted_after_those_that_it_builds_on(files, monkeypatch):
    fitted = []
    for path in PACKAGED.glob("*.npz"):
        trainer = f"nutgraf.training.{path.stem}.train"
        monkeypatch.setattr(trainer, lambda data, out, name=path.stem: fitted.append(name))
    run("train", "--data", str(files({})))
    assert sorted(fitted) == sorted(path.stem for path in PACKAGED.glob("*.npz"))
    annotators = ["splitter", "entities", "first_sentence", "pronouns"]
    assert [name for name in fitted if name in annotators] == annotators
    for name in ("aurum", "background", "concepts", "fastsum", "stories"):
        assert fitted.index(name) > max(map(fitted.index, [*annotators, "wordnet"]))
