import datetime as dt
import subprocess
import sys

import pytest

from nutgraf import Article, NutgrafError, highlights, highlights_many, summarize
from nutgraf.article import MAX_CHARACTERS

LEAD = "Engineers closed the Orrin bridge after inspectors found cracks in two piers."


def test_a_sentence_names_its_article_and_its_span_in_the_input():
    text = f"\n  {LEAD}\n"
    (sentence,) = summarize(
        [Article(text, id="a", headline="Bridge shut"), ""], verbatim=True
    ).sentences
    assert (sentence.article_id, text[sentence.begin : sentence.end]) == ("a", LEAD)


def test_many_articles_are_read_lazily():
    def endless():
        while True:
            yield LEAD

    assert next(highlights_many(endless(), verbatim=True)).text == LEAD


def test_no_articles_give_an_empty_summary_with_a_reason():
    summary = summarize([])
    assert (summary.text, summary.sentences) == ("", ())
    assert summary.note


def test_an_expanded_query_finds_synonyms():
    text = f"{LEAD} An attorney for the builder denied any fault."
    assert summarize(text, query="lawyers").text == ""
    assert summarize(text, query="lawyers", expand_query=True).text.startswith("An attorney")


def test_a_date_may_be_iso_text():
    assert Article("", date="2031-05-06") == Article("", date=dt.date(2031, 5, 6))
    assert Article("", date="2031-05-06T09:00Z").published.tzinfo == dt.UTC


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Article(b"bytes"), "must be a str, not bytes"),
        (lambda: Article("", date="6 May"), "not an ISO date"),
        (lambda: Article("x" * (MAX_CHARACTERS + 1)), "the limit is 2,000,000"),
        (lambda: highlights({"text": LEAD}), "an Article or a str, not dict"),
        (lambda: highlights(LEAD, count=0), "count"),
        (lambda: highlights(LEAD, method="best"), "The methods are: .*lead"),
        (lambda: summarize(LEAD, words=-1), "words"),
        (lambda: summarize(LEAD, opinion="mixed"), "positive, negative or any"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(NutgrafError, match=message):
        call()


def test_the_api_imports_neither_prefect_nor_the_training_code():
    code = f"""
import sys, nutgraf
nutgraf.highlights({LEAD!r}), nutgraf.summarize({LEAD!r})
assert not {{"prefect", "dask", "sklearn", "nutgraf.training"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


FRENCH = "Les ingénieurs ont fermé le pont lundi après la découverte de fissures dans deux piliers."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (FRENCH, "French"),
        (FRENCH.upper(), "French"),
        (f"{FRENCH} " * 12, "French"),
        ("Мэр заявил, что мост закроют в понедельник.", "Russian"),
        (Article("", headline="Orvane新型の電話を発表"), "Japanese"),
    ],
)
def test_an_article_in_another_language_gets_a_note_and_no_highlights(text, language):
    before, foreign, after = highlights_many([LEAD, text, LEAD], verbatim=True)
    assert (before.text, foreign.text, after.text) == (LEAD, "", LEAD)
    assert foreign.note == f"The article is in {language}, not English."


def test_a_summary_leaves_out_other_languages_and_says_so():
    note = "Left out 1 article that is not in English: French."
    mixed, alone = summarize([FRENCH, LEAD], verbatim=True), summarize(FRENCH)
    assert (mixed.text, mixed.note) == (LEAD, note)
    assert (alone.text, alone.note) == ("", note)
    assert summarize(LEAD, known=FRENCH) == summarize(LEAD)
    assert summarize(LEAD).note is None


@pytest.mark.parametrize(
    "text",
    ["Jakarta denied the claim.", "Not Ichiro Suzuki, though.", "Deutsche Boerse boosts dividend"],
)
def test_names_do_not_make_a_short_english_text_foreign(text):
    assert "English" not in (highlights(text).note or "")
