"""Fits the tagger to a spaCy pipeline's labels on the articles in train/.

A network must learn how far to trust a word's profile in an article that did not shape it. So
the articles are dealt into folds by topic, and each fold is described by the counts of the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from nutgraf.arrays import Indices, SignedBytes
from nutgraf.errors import InputError
from nutgraf.models import pack_strings, save_model
from nutgraf.models.network import network_arrays
from nutgraf.tagging import features
from nutgraf.tagging.features import NO_CLASS, ONE, Profiles
from nutgraf.tagging.labels import CLASSES, KINDS
from nutgraf.tagging.network import Network
from nutgraf.tagging.tagger import ALONE, BEGIN, INSIDE, LAST, guess_classes
from nutgraf.tagging.vocabulary import form_of, word_code
from nutgraf.training.tagging.names import name_lists
from nutgraf.training.tagging.profiles import NAME_CLASSES, Describer, count
from nutgraf.training.tagging.teacher import Example, read_examples

FOLDS = 8
MIN_WORDS = 2000
# Each network's hidden layers, and its passes over the examples.
NETWORKS = {"window": ((48,), 3), "clause": ((96, 48), 10), "names": ((96, 64), 14)}
_WORDS_PER_STEP = 50_000
_BATCH = 500

Arrays = dict[str, NDArray[Any]]
Sample = tuple[SignedBytes, Indices]


@dataclass
class Lesson:
    """An article as padded arrays."""

    topic: int
    forms: Indices
    words: Indices
    classes: Indices
    names: Indices


def _lesson(example: Example, form_table: Any) -> Lesson:
    places, (tags, found) = features.padded_places(example.sentence_of_token), example.labels
    names = np.zeros(len(places), np.intp)
    for first, stop, kind in found:
        base = 1 + 4 * KINDS.index(kind)
        names[first:stop] = base + INSIDE
        names[first], names[stop - 1] = base + BEGIN, base + (LAST if stop > first + 1 else ALONE)
    forms, words = example.tokens[form_table], example.tokens[word_code]
    forms, words, names = (features.pad(values, places) for values in (forms, words, names))
    classes = np.full(len(forms), NO_CLASS)
    classes[places] = list(map(CLASSES.index, tags))
    return Lesson(example.topic, forms, words, classes, names)


def _fit_network(name: str, samples: Sequence[Sample], classes: int) -> Arrays:
    """Fit an MLP. Its weights are averaged over the last third of the steps, to settle them."""
    inputs, targets = (np.concatenate(part) for part in zip(*samples, strict=True))
    hidden, passes = NETWORKS[name]
    mlp = MLPClassifier(
        hidden, alpha=0.003, learning_rate_init=0.002, shuffle=False, random_state=0
    )
    random = np.random.default_rng(0)
    parts = -(-len(inputs) // _WORDS_PER_STEP)
    steps = [
        s for _ in range(passes) for s in np.array_split(random.permutation(len(inputs)), parts)
    ]
    late = []
    for number, step in enumerate(steps):
        mlp.set_params(batch_size=min(_BATCH, len(step)))
        mlp.partial_fit(inputs[step] / np.float32(ONE), targets[step], classes=np.arange(classes))
        if number >= 2 * len(steps) // 3:
            late.append(network_arrays(name, mlp))
    return {key: np.mean([each[key] for each in late], axis=0) for key in late[0]}


def _fit_networks(described: Sequence[tuple[Lesson, Profiles, Indices]]) -> Arrays:
    def windows() -> Iterator[Sample]:
        for lesson, profiles, rows in described:
            if len(at := np.flatnonzero(profiles.ambiguous[rows])):
                yield features.window_features(profiles, rows, at), lesson.classes[at]

    arrays = _fit_network("window", list(windows()), len(CLASSES))
    window = Network(arrays, "window")
    guesses = [guess_classes(profiles, window, rows) for _, profiles, rows in described]
    samples = [
        (features.clause_features(profiles, rows, classes, at), lesson.classes[at])
        for (lesson, profiles, rows), (classes, at) in zip(described, guesses, strict=True)
        if len(at)
    ]
    arrays |= _fit_network("clause", samples, len(CLASSES))
    samples = [
        (features.name_features(profiles, rows, classes, lesson.words, at), lesson.names[at])
        for (lesson, profiles, rows), (classes, _) in zip(described, guesses, strict=True)
        if len(at := features.name_candidates(profiles, rows))
    ]
    return arrays | _fit_network("names", samples, NAME_CLASSES)


def fit(examples: Sequence[Example]) -> Arrays:
    numbers = {"": 0}

    def form_table(words: list[str]) -> Indices:
        return np.array([numbers[form] if (form := form_of(w)) in numbers else 0 for w in words])

    for form in sorted({form_of(word) for e in examples for word in set(e.tokens.words)}):
        numbers[form] = len(numbers)
    forms = list(numbers)
    lessons = [_lesson(example, form_table) for example in examples]
    folds = [[lesson for lesson in lessons if lesson.topic % FOLDS == n] for n in range(FOLDS)]
    if not all(folds) or sum(len(example.tokens) for example in examples) < MIN_WORDS:
        raise InputError(
            f"The tagger needs {FOLDS} articles or topics and {MIN_WORDS} words or more"
        )
    counts = []
    for fold in folds:
        columns = [(x.forms, x.classes, x.names, np.full(len(x.forms), x.topic)) for x in fold]
        counts.append(count(len(forms), *map(np.concatenate, zip(*columns, strict=True))))
    describer = Describer(forms)
    vocabulary, final, within = describer.describe(reduce(add, counts))
    described = []
    for number, fold in enumerate(folds):
        known, profiles, _ = describer.describe(reduce(add, counts[:number] + counts[number + 1 :]))
        present = np.unique(np.concatenate([lesson.forms for lesson in fold]))
        row_of = np.zeros(len(forms), np.intp)
        row_of[present] = known.table([forms[form] for form in present])
        described += [(lesson, profiles, row_of[lesson.forms]) for lesson in fold]
    return {
        "keys": pack_strings(vocabulary.rows),
        **vars(final),
        "within": np.minimum(within, 2**16 - 1).astype(np.uint16),
        **name_lists(examples),
        **_fit_networks(described),
    }


def train(data: Path, out: Path) -> None:
    save_model(out, "entities", fit(read_examples(data, out)))
