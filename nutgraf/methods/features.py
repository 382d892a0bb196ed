"""What several methods measure: the terms and phrases of a text, summed by sentence."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import msgspec
import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Flags, Floats, Hashes, Indices
from nutgraf.methods.task import Task
from nutgraf.models.linear import joined
from nutgraf.text import words
from nutgraf.text.outline import Outline, outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import tokenize, tokens_of
from nutgraf.typesystem import derived
from nutgraf.typesystem.evidence import Filtered, SentenceFeatures

T = TypeVar("T")


PHRASE_SIZES = (1, 2, 3)
FEATURE_DECIMALS = 3


@dataclass(frozen=True, eq=False)
class Terms:
    """The content words of a CAS. A term is a stem, numbered by its place in `codes`.

    `token`, `term` and `sentence` have an item for each occurrence.
    """

    outline: Outline
    codes: Hashes
    token: Indices
    term: Indices
    sentence: Indices

    def counts(self, sentences: Flags) -> Indices:
        """For each term: how often do these sentences have it?"""
        return np.bincount(self.term[sentences[self.sentence]], minlength=len(self.codes))

    def article_share(self, sentences: Flags) -> Floats:
        """For each term: what share of these sentences' articles has it there?"""
        inside = sentences[self.sentence]
        articles = self.outline.member[self.sentence[inside]]
        counts = articles_with(self.term[inside], articles, len(self.codes))
        return counts / max(1, len(np.unique(articles)))

    def among(self, stems: Iterable[str]) -> Flags:
        """For each term: is it one of these stems?"""
        return np.isin(self.codes, words.stable_hashes(stems))

    def total(self, values: NDArray[Any]) -> Floats:
        """For each sentence, the sum of a value of each term over its content words."""
        return by_sentence(self.outline, self.sentence, values[self.term])

    def mean(self, values: NDArray[Any]) -> Floats:
        return self.total(values) / np.maximum(self.lengths, 1)

    @cached_property
    def lengths(self) -> Floats:
        return by_sentence(self.outline, self.sentence)

    def matrix(self, sentences: Sequence[int]) -> Floats:
        """A row of term counts for each of some sentences, with only the terms that they have."""
        row = np.full(len(self.outline), -1)
        row[sentences] = np.arange(len(sentences))
        inside = row[self.sentence] >= 0
        present, column = np.unique(self.term[inside], return_inverse=True)
        counts = np.zeros((len(sentences), len(present)))
        np.add.at(counts, (row[self.sentence[inside]], column), 1)
        return counts


@derived
def terms_of(cas: Cas) -> Terms:
    tokens, outline = tokens_of(cas), outline_of(cas)
    token = np.flatnonzero(tokens[words.is_content])
    codes, term = np.unique(tokens[words.stem_hash][token], return_inverse=True)
    return Terms(outline, codes, token, term, outline.of_token[token])


def phrases(codes: Hashes, runs: Indices, size: int) -> tuple[Indices, Hashes]:
    """Where each `size` neighbouring words of one run begin, and their code.

    `codes` are the words' stem hashes, and `runs` never falls from one word to the next.
    """
    starts = np.flatnonzero(runs[: max(0, len(runs) - size + 1)] == runs[size - 1 :])
    return starts, joined(*(codes[starts + step] for step in range(size)))


def word_codes(text: str) -> Hashes:
    """The stem hashes of a text's words."""
    tokens = tokenize(text)
    return tokens[words.stem_hash][tokens[words.is_word]]


def articles_with(items: Indices, articles: Indices, size: int) -> Indices:
    """For each of `size` items, in how many articles it occurs."""
    return np.bincount(np.unique(articles * size + items) % max(size, 1), minlength=size)


def by_sentence(outline: Outline, sentence: Indices, values: NDArray[Any] | None = None) -> Floats:
    """For each sentence, the sum of the values that lie in it, or their number."""
    return np.bincount(sentence, values, len(outline)).astype(np.float64)


def tagged(cas: Cas, classes: str) -> Flags:
    """For each token: is it of one of these word classes?"""
    return np.isin(np.frombuffer(tags_of(cas).encode(), np.uint8), list(classes.encode()))


def word_counts(task: Task) -> Floats:
    return by_sentence(task.outline, task.outline.of_token, task.tokens[words.is_word])


def feature_matrix(features: Mapping[str, Callable[[T], NDArray[Any]]], view: T) -> Floats:
    """A row for each sentence and a column for each feature."""
    return np.column_stack([feature(view) for feature in features.values()]).astype(np.float64)


def feature_evidence(task: Task, names: Iterable[str], matrix: Floats) -> list[SentenceFeatures]:
    """Each content sentence's features, less those that are zero."""
    labels, evidence = list(names), []
    numbers = np.flatnonzero(task.content)
    rows = matrix[numbers].round(FEATURE_DECIMALS).tolist()
    for number, row in zip(numbers.tolist(), rows, strict=True):
        values = {name: value for name, value in zip(labels, row, strict=True) if value}
        sentence, encoded = task.outline.sentences[number], msgspec.json.encode(values).decode()
        evidence.append(
            SentenceFeatures(sentence.begin, sentence.end, task.request.purpose, encoded)
        )
    return evidence


def filter_evidence(task: Task, held: Mapping[str, Flags]) -> list[Filtered]:
    """By cause, the sentences of the content that a filter holds back."""
    sentences = task.outline.sentences
    return [
        Filtered(sentences[number].begin, sentences[number].end, task.request.purpose, cause)
        for cause, flags in held.items()
        for number in np.flatnonzero(task.content & flags)
    ]
