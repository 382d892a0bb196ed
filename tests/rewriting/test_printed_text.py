"""Whatever the text, a sentence's recorded edits give exactly what is printed."""

from itertools import pairwise
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from nutgraf import Article, annotate, highlights, summarize
from nutgraf.edits import Edit, apply_edits, decode_edits, encode_edits, with_even_spacing
from nutgraf.evaluation.annotated import annotated
from nutgraf.rewriting import lines
from nutgraf.typesystem import Rewrite, select, text_of

# Invented news, in pieces that set the rules off.
PIECES = [
    "However,", "But", "Also on", "Ana Ruiz", "Ruiz", "Harbor Minister Ana Ruiz", "He", "she",
    "his", "said", "said that the", "the port closed", "was arrested", "on Tuesday", "yesterday's",
    "last week", "this year", ", 45,", ", a doctor,", ", who lives in Essel,", ", killing two",
    "after a crane fell", "and fled", ", police said", "in a statement", "also", "Inc.", "(EPA)",
    "[Port Essel](https://bell.example/e)", "![a](b)", "**", "_", "<ALX>", "``", "''", '"',
    "“", "”", "'", "--", "—", ",", ";", ".", ".", "?", "(", ")", "[ ]( )", "🎉", "ß",
    "told CNN", ", according to police", "added that", "on Monday that", "<Acme Co>", "- ",
    "İ", "ǆ", "e\u0301",
]  # fmt: skip
GAPS = [" ", " ", " ", " ", "", "  ", "\n", "\n\n", "\t", "\u00a0", "\u2003"]

pieces = st.sampled_from(PIECES) | st.sampled_from(PIECES) | st.text(max_size=4)
news = st.lists(st.tuples(pieces, st.sampled_from(GAPS)).map("".join), max_size=40).map("".join)
texts = news | st.text(st.characters(), max_size=80)


def assert_replays(summary, articles):
    sources = {article.key: article.full_text for article in articles}
    for sentence in summary.sentences:
        printed = sources[sentence.article_key][sentence.begin : sentence.end]
        for edit in reversed(sentence.edits):
            assert sentence.begin <= edit.begin <= edit.end <= sentence.end
            start, stop = edit.begin - sentence.begin, edit.end - sentence.begin
            printed = printed[:start] + edit.replacement + printed[stop:]
        assert all(one.end <= other.begin for one, other in pairwise(sentence.edits))
        assert printed == sentence.text == " ".join(printed.split()) != ""


@given(texts, st.booleans())
def test_edits_give_the_printed_highlights(text, verbatim):
    article = Article(text, date="2031-05-06")
    summary = highlights(article, verbatim=verbatim)
    assert_replays(summary, [article])
    if verbatim:
        assert {edit.kind for one in summary.sentences for edit in one.edits} <= {"space"}


@given(st.lists(texts, min_size=2, max_size=3), st.integers(5, 60))
def test_edits_give_the_printed_summary_within_its_budget(bodies, words):
    articles = [Article(text, date=f"2031-05-0{day}") for day, text in enumerate(bodies, 6)]
    summary = summarize(articles, words=words)
    assert_replays(summary, articles)
    assert len(summary.text.split()) <= words


@settings(max_examples=200)
@given(texts)
def test_edits_give_the_text_of_every_rewrite(text):
    cas = annotate(Article(text, date="2031-05-06"), until="simplifier")
    for rewrite in select(cas, Rewrite):
        span = text_of(cas), rewrite.begin, rewrite.end
        edits = with_even_spacing(*span, decode_edits(rewrite.edits, rewrite.begin))
        assert all(one.end <= other.begin for one, other in pairwise(edits))
        assert apply_edits(*span, edits) == rewrite.text != ""


def _rewrites_of_all(bodies):
    cases = annotated([Article(text, date="2031-05-06") for text in bodies], "simplifier")
    return [[rewrite.values() for rewrite in select(cas, Rewrite)] for cas in cases]


@given(st.lists(texts, min_size=2, max_size=3))
def test_an_articles_neighbours_in_a_batch_change_nothing(bodies):
    assert _rewrites_of_all(bodies) == [_rewrites_of_all([text])[0] for text in bodies]


@given(texts)
def test_no_rule_finds_anything_where_its_cue_is_not_set(text):
    with patch.object(lines, "sentence_cues", lambda series, _: np.full(len(series.first), -1)):
        uncued = _rewrites_of_all([text])
    assert uncued == _rewrites_of_all([text])


def test_spacing_is_even_across_a_deletion():
    text = "[1] The  dam [2]\nheld. [3]"
    gone = [Edit(at, at + 3, "", "markup") for at in (0, 13, 23)]
    edits = with_even_spacing(text, 0, len(text), gone)
    assert apply_edits(text, 0, len(text), edits) == "The dam held."


def test_encoded_edits_move_with_their_sentence():
    encoded = encode_edits([Edit(12, 14, "Ruiz 🎉", "pronoun")], 10)
    assert decode_edits(encoded, 100) == [Edit(102, 104, "Ruiz 🎉", "pronoun")]
