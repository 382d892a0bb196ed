"""Offsets over arbitrary Unicode: cleaning, tokens, the JSON codec and the joining of a story."""

import cassis
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nutgraf import Article, annotate
from nutgraf.documents import Ask, story_cas
from nutgraf.text import lexicon, words
from nutgraf.text.tags import OTHER, tags_of
from nutgraf.text.tokens import tokenize
from nutgraf.typesystem import (
    TYPES,
    TYPESYSTEM,
    Sentence,
    WordClasses,
    forget_views,
    from_json,
    select,
    to_json,
)

PIECES = st.sampled_from(["The dam held.", "Mr. Prell", " ", "\n\n", "\r\n", "🎉", "“", "”", "n't"])
TEXTS = st.lists(PIECES | st.text(st.characters(exclude_categories=()), max_size=6)).map("".join)


def annotations(cas):
    return [(span.values(), span.covered) for kind in TYPES.values() for span in select(cas, kind)]


@given(TEXTS)
def test_tokens_cover_every_character_but_white_space(raw):
    text = Article(raw).text
    tokens = tokenize(text)
    assert len(text) == len(raw)
    assert [text[b:e] for b, e in zip(tokens.begin, tokens.end, strict=True)] == tokens.words
    assert "".join(tokens.words) == "".join(text.split())


@given(TEXTS)
@example("Fans cheered 🎉 at the gate.\x01 The team waved.\ud800")
def test_offsets_survive_the_store_and_both_uima_formats(text):
    cas = annotate(text)
    expected = annotations(cas)
    assert annotations(from_json(to_json(cas))) == expected
    theirs = cassis.load_cas_from_json(cas.to_json(), TYPESYSTEM, merge_typesystem=False)
    assert annotations(theirs) == expected
    assert annotations(cassis.load_cas_from_xmi(cas.to_xmi(), TYPESYSTEM)) == expected


@given(st.lists(TEXTS, max_size=3))
def test_a_story_has_its_articles_sentences(texts):
    cases = [annotate(text, until="splitter") for text in texts]
    story = story_cas(cases, [], [Ask("summary")], [Sentence])
    expected = [sentence.covered for cas in cases for sentence in select(cas, Sentence)]
    assert sorted(sentence.covered for sentence in select(story, Sentence)) == sorted(expected)


@given(
    st.from_regex(
        r"""["“(\[']?[$£]?(Mr|Jan|he|em|doin|cannot|8|0|[A-Za-z]{1,4}|[0-9]{1,2}([.,:][0-9])?)"""
        r"""(s|th|-[0-9])?(-[A-Za-z]{1,3}){0,2}(['’]s|%)?['"”\])]?[.,;:?!]?'?["”')]?""",
        fullmatch=True,
    )
)
@settings(max_examples=600)
def test_the_usual_shapes_are_split_as_spacy_splits_them(chunk):
    current = lexicon.current_lexicon()
    assert tokenize(chunk).words == current.split_by_spacy(chunk)


def test_tokens_outlive_the_lexicon_that_made_them(monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_CHUNKS", 2)
    old, new = tokenize("Ferries resumed sailings today."), tokenize("Sailings resumed.")
    assert list(old[words.stem]) == ["ferri", "resum", "sail", "todai", "."]
    assert new[words.stem_hash][0] == old[words.stem_hash][2]


def test_classes_stored_for_other_tokens_do_not_shift_the_later_sentences():
    text = "The ferry sank off the cape. Divers recovered its bell."
    fresh, stored = annotate(text, "entities"), annotate(text, "entities")
    first, second = select(stored, WordClasses)
    first.tags = first.tags[1:]
    forget_views(stored)
    assert tags_of(stored) == OTHER * 7 + second.tags == OTHER * 7 + tags_of(fresh)[7:]
