"""Fits the first-sentence classifier on the openings and later sentences of articles."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from cassis import Cas
from scipy.sparse import csr_matrix, vstack
from sklearn.linear_model import LogisticRegression

from nutgraf.annotators.first_sentence import features, token_share
from nutgraf.arrays import Flags
from nutgraf.article import Article
from nutgraf.evaluation.annotated import annotated, training_articles
from nutgraf.models import save_model
from nutgraf.models.linear import SLOTS, linear_arrays
from nutgraf.text.outline import outline_of
from nutgraf.text.series import Series

# Later sentences are many and alike: a large set gives at most about this many.
MAX_LATER_SENTENCES = 40_000
# An article of a small set counts as the set's size to this power, so that no outlet's style rules.
BALANCE = -0.35
INVERSE_PENALTY = 0.25


def train(data: Path, out: Path) -> None:
    sets = [examples(articles, out) for articles in training_articles(data).values()]
    save_model(out, "first_sentence", linear_arrays(fit(sets)))


def examples(articles: Sequence[Article], models: Path) -> tuple[csr_matrix, Flags]:
    """The features of a set's sentences, and which of them are first."""
    rows, first = zip(*_rows(annotated(articles, "entities", models)), strict=True)
    matrix, labels = vstack(rows, "csr"), np.concatenate(first)
    kept = labels | (
        np.random.default_rng(0).random(len(labels)) < MAX_LATER_SENTENCES / len(labels)
    )
    return matrix[kept], labels[kept]


def fit(sets: Sequence[tuple[csr_matrix, Flags]]) -> LogisticRegression:
    matrix, labels = vstack([rows for rows, _ in sets]), np.concatenate([y for _, y in sets])
    weights = np.concatenate([np.full(len(y), max(y.sum(), 1) ** BALANCE) for _, y in sets])
    classifier = LogisticRegression(
        C=INVERSE_PENALTY, solver="liblinear", dual=True, random_state=0
    )
    return classifier.fit(matrix, labels, weights / weights.mean())


def _rows(cases: Iterator[Cas]) -> Iterator[tuple[csr_matrix, Flags]]:
    for cas in cases:
        if not len(outline := outline_of(cas)):
            continue
        of_tokens, of_sentences, lengths = features(Series([cas]))
        shares = token_share(lengths)[outline.of_token]
        values = np.append(np.tile(shares, len(of_tokens)), np.ones(of_sentences.size))
        sentence = np.append(
            np.tile(outline.of_token, len(of_tokens)),
            np.tile(np.arange(len(outline)), len(of_sentences)),
        )
        places = sentence, np.append(of_tokens, of_sentences)
        matrix = csr_matrix((values, places), (len(outline), SLOTS), np.float32)
        body = outline.position >= 0
        yield matrix[body], outline.position[body] == 0
