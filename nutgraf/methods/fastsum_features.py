"""FastSum's features (Schilder and Kondadadi 2008). Each gives a value for every sentence."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Flags, Floats
from nutgraf.methods.features import by_sentence, terms_of, word_counts
from nutgraf.methods.query import parse_query
from nutgraf.methods.task import Task
from nutgraf.text.outline import CLUTTER, HEADLINE
from nutgraf.typesystem import NamedEntity, select

SHORTEST_SENTENCE, LONGEST_SENTENCE = 8, 50
# Lengths and positions are cut here, so that one outlier does not outweigh the other features.
LATEST_POSITION = 30

Feature = Callable[[Task], NDArray[Any]]


def topic_title_frequency(task: Task) -> Floats:
    """The share of the sentence's content words that are in the query's first line."""
    terms = terms_of(task.cas)
    return terms.mean(terms.among(task.query.title))


def topic_narrative_frequency(task: Task) -> Floats:
    """The same for the rest of the query, with any terms by which the query was expanded."""
    terms, narrative = terms_of(task.cas), (task.request.query or "").partition("\n")[2]
    added = set(task.query_terms) - set(task.query.terms)
    return terms.mean(terms.among([*added, *(parse_query(narrative).terms if narrative else ())]))


def content_word_frequency(task: Task) -> Floats:
    """The mean relative frequency of the sentence's content words in the cluster."""
    return _mean_frequency(task, task.content)


def document_frequency(task: Task) -> Floats:
    """The mean share of the articles that have each of its content words."""
    terms = terms_of(task.cas)
    return terms.mean(terms.article_share(task.content))


def headline_frequency(task: Task) -> Floats:
    return _mean_frequency(task, (task.outline.role == HEADLINE) & ~task.known)


def sentence_length_binary(task: Task) -> Flags:
    lengths = word_counts(task)
    return (lengths >= SHORTEST_SENTENCE) & (lengths <= LONGEST_SENTENCE)


def sentence_length(task: Task) -> Floats:
    return np.minimum(word_counts(task), LONGEST_SENTENCE)


def sentence_position_binary(task: Task) -> Flags:
    return np.asarray(task.outline.position == 0)


def sentence_position(task: Task) -> Floats:
    return np.clip(task.outline.position, 0, LATEST_POSITION).astype(np.float64)


def old_content_word_frequency(task: Task) -> Floats:
    return _mean_frequency(task, _old(task))


def old_document_frequency(task: Task) -> Floats:
    terms = terms_of(task.cas)
    return terms.mean(terms.article_share(_old(task)))


def old_entities(task: Task) -> Floats:
    """How many of the sentence's names the reader has met."""
    names = select(task.cas, NamedEntity)
    sentence = task.outline.locate(names)
    keys = [(name.identifier or name.covered).casefold() for name in names]
    met = {key for key, is_old in zip(keys, _old(task)[sentence], strict=True) if is_old}
    return by_sentence(task.outline, sentence, np.array([key in met for key in keys], bool))


def new_entities(task: Task) -> Floats:
    names = by_sentence(task.outline, task.outline.locate(select(task.cas, NamedEntity)))
    return names - old_entities(task)


def entity_ratio(task: Task) -> Floats:
    return new_entities(task) / (old_entities(task) + 1)


def old_words(task: Task) -> Floats:
    terms = terms_of(task.cas)
    return terms.total(terms.counts(_old(task)) > 0)


def new_words(task: Task) -> Floats:
    return terms_of(task.cas).lengths - old_words(task)


def word_ratio(task: Task) -> Floats:
    return old_words(task) / (new_words(task) + 1)


def _old(task: Task) -> Flags:
    return np.asarray(task.known & (task.outline.role != CLUTTER))


def _mean_frequency(task: Task, sentences: Flags) -> Floats:
    terms = terms_of(task.cas)
    counts = terms.counts(sentences)
    return terms.mean(counts / max(1, counts.sum()))


def _named(*features: Feature) -> dict[str, Feature]:
    return {feature.__name__: feature for feature in features}


SUMMARY_FEATURES = _named(
    topic_title_frequency, topic_narrative_frequency, content_word_frequency, document_frequency,
    headline_frequency, sentence_length_binary, sentence_length, sentence_position_binary,
    sentence_position,
)  # fmt: skip
UPDATE_FEATURES = SUMMARY_FEATURES | _named(
    old_content_word_frequency, old_document_frequency, old_entities, new_entities, entity_ratio,
    new_words, old_words, word_ratio,
)  # fmt: skip
FEATURES = {"summary": SUMMARY_FEATURES, "update": UPDATE_FEATURES}
