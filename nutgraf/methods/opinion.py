"""The opinion filter, which any method's candidates pass."""

from collections.abc import Collection

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Indices
from nutgraf.edits import decode_edits
from nutgraf.methods.query import Query, parse_query, term_hits
from nutgraf.opinion.lexicon import cues_of
from nutgraf.text.outline import beginnings, outline_of
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import Rewrite, derived, select
from nutgraf.typesystem.evidence import Sentiment

# At this confidence about four of five verdicts are right, on held-out training sentences.
MIN_CONFIDENCE = 0.6


def opinionated(cas: Cas, opinion: str, query: Query) -> NDArray[np.bool_]:
    """For each sentence: has it this opinion, towards the query's subject if there is one?

    Where no opinion's target is the subject, one on a nameless thing beside the subject counts,
    as "its battery is poor" does for a phone. What the subject says of things does not.
    """
    outline, sentiments = outline_of(cas), voiced(cas)
    sentences, subject = outline.locate(sentiments), query.title
    counts = np.ones(len(sentiments), bool)
    if subject:
        direct = np.array([_is(each.target, subject) for each in sentiments], bool)
        is_held = np.array([_is(each.holder, subject) for each in sentiments], bool)
        is_thing = np.array([not each.named for each in sentiments], bool)
        is_beside = np.asarray(term_hits(subject, tokens_of(cas), outline).any(axis=1))
        is_beside[sentences[direct]] = False
        counts = direct | (is_thing & ~is_held & is_beside[sentences])
    wanted = np.array([opinion in ("any", sentiment.polarity) for sentiment in sentiments], bool)
    found = np.zeros(len(outline), bool)
    found[sentences[counts & wanted]] = True
    return found


def keeps_opinion(cas: Cas, rewrite: Rewrite) -> bool:
    """Does a rewrite delete no target and no word of opinion?"""
    begins, edits = _bearers(cas), decode_edits(rewrite.edits, rewrite.begin)
    return not any(
        begins.searchsorted(edit.begin) < begins.searchsorted(edit.end)
        for edit in edits
        if not any(map(str.isalnum, edit.replacement))
    )


@derived
def voiced(cas: Cas) -> list[Sentiment]:
    """The sure sentiments whose sentence has a word of their polarity, and that are about another.

    People who voice an opinion are not its target, however it reflects on them.
    """
    outline, signs, sentiments = outline_of(cas), cues_of(cas).polarity, select(cas, Sentiment)
    worded = {
        "positive": set(outline.of_token[signs > 0].tolist()),
        "negative": set(outline.of_token[signs < 0].tolist()),
    }
    return [
        sentiment
        for sentiment, sentence in zip(sentiments, outline.locate(sentiments).tolist(), strict=True)
        if sentiment.confidence >= MIN_CONFIDENCE
        and sentence in worded[sentiment.polarity]
        and (not sentiment.holder or sentiment.holder != sentiment.target)
    ]


@derived
def _bearers(cas: Cas) -> Indices:
    polar = tokens_of(cas).begin[cues_of(cas).polarity != 0]
    return np.union1d(polar, beginnings(voiced(cas)))


def _is(name: str | None, subject: Collection[str]) -> bool:
    """Whether a name has most of the subject's terms, or the subject has all of the name's."""
    terms = parse_query(name).terms if name else ()
    shared = sum(term in subject for term in terms)
    return shared > 0 and (2 * shared > len(subject) or shared == len(terms))
