import datetime as dt
import json
from pathlib import Path

import feedparser
import jsonschema
import lxml.etree
import lxml.html
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nutgraf.edits import Edit, apply_edits
from nutgraf.report import briefing, edition
from nutgraf.report.briefing import digest_markdown, render
from nutgraf.report.escaping import one_line
from nutgraf.report.headlines import without_tickers
from nutgraf.report.records import Briefing, Passage, Report
from nutgraf.report.schema import schema
from nutgraf.report.wording import beyond, byline, word_changes
from nutgraf.stories.records import Change
from nutgraf.summary import SummarySentence

SCHEMA = Path(__file__).parents[2] / "docs" / "briefing.schema.json"
MONDAY = dt.date(2031, 5, 5)


@pytest.fixture(scope="module")
def files(examples):
    return render(examples.day())


def as_html(markdown):
    return lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(markdown.decode()))


def passages(content):
    stories = [story[part] for story in content["stories"] for part in ("update", "summary")]
    return [
        *filter(None, stories),
        *(w["summary"] for w in content["watches"]),
        *content["articles"],
    ]


def test_the_documented_schema_is_current():
    assert SCHEMA.read_bytes() == schema(), "nutgraf/report/schema.py says how to regenerate it"


def test_the_json_follows_its_schema(files):
    content = json.loads(files["briefing.json"])
    jsonschema.validate(content, json.loads(SCHEMA.read_text()))
    assert json.loads(msgspec.json.encode(msgspec.convert(content, Briefing))) == content


def test_every_article_that_was_read_is_accounted_for(examples):
    files = render(examples.day(MONDAY))
    content, ledger = json.loads(files["briefing.json"]), json.loads(files["ledger.json"])
    lines = [json.loads(line) for line in files["highlights.jsonl"].splitlines()]
    assert lines == content["articles"] and ledger == content["ledger"]
    assert len(lines) == ledger["used"]
    assert len(lines) + len(content["unused"]) == ledger["read"] == 20


def test_every_sentence_is_its_source_span_with_its_edits(examples, files):
    sentences = [s for p in passages(json.loads(files["briefing.json"])) for s in p["sentences"]]
    assert len(sentences) > 50
    articles = examples.day().articles([s["article_key"] for s in sentences])
    for s, article in zip(sentences, articles, strict=True):
        edits = [Edit(**edit) for edit in s["edits"]]
        assert apply_edits(article.full_text, s["begin"], s["end"], edits) == s["text"]
        assert s["article_id"] == article.id


def test_the_page_and_the_markdown_have_all_that_the_json_has(files):
    content = json.loads(files["briefing.json"])
    texts = [s["text"] for passage in passages(content) for s in passage["sentences"]]
    texts += [item["headline"] for item in content["stories"] + content["unused"]]
    page = lxml.html.fromstring(files["briefing.html"]).find("body/main")
    for shown in (page.text_content(), as_html(files["briefing.md"]).text_content()):
        assert [text for text in texts if text not in shown] == []


def test_the_markdown_and_the_feed_do_not_repeat_what_is_new(files):
    stories = [s for s in json.loads(files["briefing.json"])["stories"] if s["update"]]
    lines = [[s[part]["text"].splitlines() for part in ("update", "summary")] for s in stories]
    repeats = [line for update, summary in lines for line in update if line in summary]
    top = files["briefing.md"].partition(b"## Top stories")[2].partition(b"## Article high")[0]
    entries = feedparser.parse(files["briefing.atom"]).entries
    feed = "".join(entry.content[0].value for entry in entries if entry.category == "story")
    for tree in (as_html(top), lxml.html.fromstring(feed)):
        assert max(map(tree.text_content().count, repeats)) == 1


@pytest.mark.parametrize(
    ("last", "kept"), [("Ferries ran.", [0, 2]), ("Ferries ran, she said.", [0, 1, 2])]
)
def test_a_repeat_stays_only_before_a_sentence_that_needs_it(last, kept):
    texts = ["Ida Voss quit.", "Una Berg took over.", last]
    told = [SummarySentence(text, "a", n, n + 1, 0, (), "k") for n, text in enumerate(texts)]
    rest = beyond(Passage("", tuple(told), None, None), Passage("", (told[1],), None, None))
    assert rest.sentences == tuple(told[n] for n in kept)


def test_what_the_update_has_in_other_words_is_not_added():
    texts = ["Una Berg takes over the port.", "Ferries ran.", "The port is taken over by Una Berg."]
    *told, news = [SummarySentence(text, "a", 0, 1, 0, (), text) for text in texts]
    rest = beyond(Passage("", tuple(told), None, None), Passage("", (news,), None, None))
    assert rest.text == "Ferries ran."


@pytest.mark.parametrize(
    ("headline", "printed"),
    [
        ("NORVALE <NRV> BUYS PELLAM<PLM>", "NORVALE BUYS PELLAM"),
        (
            "NORVALE INC. <NRV>, <PELLAM DAIRIES LTD> MERGE",
            "NORVALE INC., PELLAM DAIRIES LTD MERGE",
        ),
        ("<ORVA> BIDS FOR <VELM>", "ORVA BIDS FOR VELM"),
        ("Norvale <NRVb.OL> buys Pellam", "Norvale buys Pellam"),
        ("Why Vec<T> is slow", None),
        ("SHARES <B>FALL</B>", None),
        ("GROWTH <2 PCT, PRICES >5 PCT", None),
    ],
)
def test_a_headline_loses_its_tickers_and_nothing_else(headline, printed):
    assert without_tickers(headline) == (printed or headline)


def test_no_file_has_a_headlines_ticker(empty_desk, harbour):
    files = render(empty_desk.run_on(harbour | {"title": "SELWICK PORT <SWP> REOPENS"}))
    for kind in ("html", "md", "atom", "json"):
        assert b"SELWICK PORT REOPENS" in files[f"briefing.{kind}"]
        assert b"SWP" not in files[f"briefing.{kind}"]


def test_corrections_and_watches_lead_and_the_rest_is_folded(files):
    page = lxml.html.fromstring(files["briefing.html"])
    assert "Tuesday, 6 May 2031" in page.findtext(".//h1")
    assert "Europe/Oslo" in page.find("body/header").text_content()
    assert page.xpath("//main/section/@id") == ["corrections", "watches", "top"]
    assert {"highlights", "unused", "ledger"} <= set(page.xpath("//main/details[not(@open)]/@id"))
    assert "850" in page.xpath("//*[@id='corrections']//del/text()")
    assert "580" in page.xpath("//*[@id='corrections']//ins/text()")
    assert "Nothing today." in page.get_element_by_id("watches").text_content()
    assert page.xpath("//*[@id='top']//svg/rect[@class='past']")


def test_the_feed_has_an_entry_for_each_story_with_news(files):
    feed = feedparser.parse(files["briefing.atom"])
    assert feed.version == "atom10" and not feed.bozo
    assert len({entry.id for entry in feed.entries}) == len(feed.entries)
    stories = json.loads(files["briefing.json"])["stories"]
    news = [s["headline"] for s in stories if s["section"] == "news" and s["status"] != "unchanged"]
    assert [entry.title for entry in feed.entries if entry.category == "story"] == news


def test_the_files_depend_on_the_day_alone(examples, files):
    assert {name: examples.file(name).read_bytes() for name in files} == files
    assert not any(str(examples.folder).encode() in content for content in files.values())


def test_the_digest_is_the_top_of_the_briefing(examples, files):
    digest = digest_markdown(examples.day())
    assert json.loads(files["briefing.json"])["stories"][0]["headline"] in digest
    assert "## Corrections" in digest and "Article highlights" not in digest


def test_a_day_too_large_for_the_page_is_cut_and_says_where_the_rest_is(
    examples, files, monkeypatch
):
    limit = len(files["briefing.html"]) // 2
    monkeypatch.setattr(briefing, "MAX_PAGE_BYTES", limit)
    cut = render(examples.day())
    assert len(cut["briefing.html"]) <= limit
    page = lxml.html.fromstring(cut["briefing.html"])
    assert "highlights.jsonl" in page.xpath("//p[@class='rest']/a/@href")
    assert set(page.xpath("//@data-key")) == set(json.loads(page.get_element_by_id("sources").text))
    assert b"more in highlights.jsonl" in cut["briefing.md"]
    assert cut["briefing.json"] == files["briefing.json"]


def test_an_endless_sentence_does_not_crowd_out_the_news(empty_desk, harbour):
    endless = {"id": "endless", "text": "The " + "very " * 20_000 + "long vote passed."}
    files = render(empty_desk.run_on(harbour, endless))
    assert max(len(files[f"briefing.{kind}"]) for kind in ("html", "md", "atom")) < 50_000
    assert b"very very" in files["briefing.html"] and b"Selwick" in files["briefing.html"]


def test_a_section_counts_what_it_leaves_out(examples, monkeypatch):
    monkeypatch.setattr(edition, "TOP_STORIES", 1)
    monkeypatch.setattr(edition, "MAX_ITEMS", 2)
    day = examples.day()
    chosen = edition.Edition.of(day)
    assert len(chosen.folded["news"].items) == len(chosen.articles.items) == 2
    assert sum(section.total for section in chosen.folded.values()) == len(day.stories) - 1
    assert chosen.articles.left_out == len(day.units) - 2


def test_markup_in_an_article_stays_text_in_every_file(desk, markup):
    files = render(desk.day())
    headline = one_line(markup["title"])
    page = lxml.html.fromstring(files["briefing.html"]).find("body/main")
    digest = as_html(digest_markdown(desk.day()).encode())
    for tree in (page, as_html(files["briefing.md"]), digest):
        assert headline in one_line(tree.text_content())
        assert not tree.xpath(".//script | .//img | .//em")
        links = tree.xpath(".//a/@href")
        assert set(links) <= {"https://post.example/harbour_%282031%29?a=1&b=%3C2%3E"}
    feed = lxml.etree.fromstring(files["briefing.atom"])
    assert headline in [one_line(title.text) for title in feed.iter("{*}title")]
    assert not list(feed.iter("{*}script", "{*}img"))
    assert all(link.get("href").startswith("https://") for link in feed.iter("{*}link"))


def test_a_line_separator_in_a_headline_does_not_break_a_line_of_json(empty_desk, harbour):
    day = empty_desk.run_on(harbour | {"id": "a\u2028b\x85c"})
    (line,) = render(day)["highlights.jsonl"].decode().splitlines()
    assert json.loads(line)["id"] == day.entries[next(iter(day.units))].id


def test_an_unreadable_record_is_named_in_the_page_and_the_markdown(empty_desk, harbour):
    path = empty_desk.folder / "a_<b>.jsonl"
    path.write_text("".join(json.dumps(harbour | {"id": n}) + "\n" for n in range(9)) + "{oops\n")
    files = render(empty_desk.run([path]))
    page = lxml.html.fromstring(files["briefing.html"])
    assert "1 could not be read" in page.find("body/header").text_content()
    for tree in (page.get_element_by_id("ledger"), as_html(files["briefing.md"])):
        assert "a_<b>.jsonl" in tree.text_content()


@pytest.mark.parametrize(
    ("date", "shown"),
    [
        ("2031-05-06T23:30:00+00:00", "Post · 7 May 2031, 01:30 · late"),
        ("2031-05-06T23:30:00", "Post · 6 May 2031, 23:30 · late"),
        ("2031-05-06", "Post · 6 May 2031 · late"),
        (None, "Post · late"),
    ],
)
def test_a_byline_gives_the_time_in_the_days_zone(date, shown):
    assert byline(Report("a", "k", None, "Post", date, None, ("late",)), "Europe/Oslo") == shown


def test_a_correction_marks_whole_figures():
    runs = word_changes(Change("It will cut 1,850 jobs.", "It will cut 1,580 jobs."))
    assert list(runs) == [("It will cut", "", ""), (" ", "1,850", "1,580"), (" jobs.", "", "")]


PASSAGES = st.lists(st.sampled_from(["a", "b", "1,5", ".", "well-off", "😀"])).map(" ".join)


@given(PASSAGES, PASSAGES)
def test_a_marked_correction_reads_as_the_old_text_and_as_the_new(old, new):
    runs = list(word_changes(Change(old, new)))
    assert "".join(kept + removed for kept, removed, _ in runs).replace(" ", "") == old.replace(
        " ", ""
    )
    assert "".join(kept + inserted for kept, _, inserted in runs).split() == new.split()
