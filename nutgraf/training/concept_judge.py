"""Fits each prior and network of the default method at the moment when the cascade asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from nutgraf.arrays import Floats, Hashes, Indices
from nutgraf.methods.coverage import stems_of
from nutgraf.methods.default.cascade import COMMONEST, WORDS, FittedJudge
from nutgraf.methods.default.features import Columns, Groups
from nutgraf.methods.default.reading import Mentions, Reading
from nutgraf.methods.default.shares import Shares
from nutgraf.methods.default.word_network import Weights, Words
from nutgraf.methods.novelty import pair_hashes
from nutgraf.models import Model
from nutgraf.models.lookup import lookup_arrays
from nutgraf.models.network import network_arrays
from nutgraf.text.words import stable_hashes
from nutgraf.training import word_network

PRIOR_FOLDS = 8
# A prior needs this many groups, and is drawn to zero as if by this many expected mentions.
FEWEST_GROUPS = 3
PRIOR_STRENGTH = 2.0
CUE_STRENGTH = 1.0


@dataclass(frozen=True)
class Recipe:
    """Networks of one hidden layer, whose logits are averaged."""

    units: int
    networks: int
    epochs: int
    batch: int
    penalty: float


RECIPES = {
    "story.stems": Recipe(16, 6, 10, 256, 5e-2),
    "story.sentences": Recipe(8, 4, 12, 128, 1e-2),
    "story.pairs": Recipe(16, 6, 10, 256, 5e-2),
}
LEARNING_RATE = 0.004


class Draft(Model):
    """A model whose arrays are still being filled in."""

    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self.arrays = arrays


class Targets:
    """For each task, the share of its references that have each stem and each pair."""

    def __init__(self, references: Sequence[Sequence[str]]) -> None:
        self._shares = Shares(list(map(stable_hashes, stems_of(texts))) for texts in references)

    def of_concepts(self, reading: Reading, mentions: Mentions) -> Floats:
        return self._look_up(reading, mentions.hashes, mentions.first)

    def of_sentences(self, reading: Reading) -> Floats:
        """The mean target of a sentence's pairs."""
        at = reading.pair_starts
        shares = np.zeros(len(reading.hashes))
        pairs = pair_hashes(reading.hashes[at], reading.hashes[at + 1])
        shares[at] = self._look_up(reading, pairs, at)
        return reading.mean(shares)

    def _look_up(self, reading: Reading, hashes: Hashes, words: Indices) -> Floats:
        tasks = reading.task[reading.article[reading.sentence[words]]]
        return self._shares.of(hashes, tasks)


class FittingJudge:
    """Adds what `draft` lacks to it. The groups are the tasks; one of no weight is held out."""

    def __init__(self, draft: Draft, targets: Targets, weights: Floats, folds: Indices) -> None:
        self._arrays, self._fitted = draft.arrays, FittedJudge(draft)
        self._targets, self._weights, self._folds = targets, weights, folds % PRIOR_FOLDS

    def priors(self, name: str, groups: Groups, mentions: Mentions) -> Columns:
        """A task's own references must not reach its priors, so they come from the other folds."""
        if f"{name}.keys" in self._arrays:
            return self._fitted.priors(name, groups, mentions)
        reading = groups.reading
        keys, key = np.unique(mentions.hashes, return_inverse=True)
        weight, fold = self._weights[mentions.group], self._folds[mentions.group]
        sentence = reading.sentence[mentions.first]
        target = self._targets.of_concepts(reading, mentions)
        cue = self._targets.of_sentences(reading)[sentence]
        usual = _usual(groups, mentions)
        expected, expected_cue = (_mean_by(usual, values, weight) for values in (target, cue))

        def table(weights: Floats) -> Floats:
            seen, hits, due, cues, due_cues = (
                np.bincount(key, weights * values, len(keys))
                for values in (1, target, expected, cue, expected_cue)
            )
            lift = np.log((hits + PRIOR_STRENGTH) / (due + PRIOR_STRENGTH))
            cue_lift = np.log((cues + CUE_STRENGTH) / (due_cues + CUE_STRENGTH))
            return np.asarray(np.array([np.log1p(seen), lift, cue_lift]) * (seen >= FEWEST_GROUPS))

        whole = table(weight)
        values = whole[:, key]
        for number in range(PRIOR_FOLDS):
            inside = (fold == number) & (weight > 0)
            values[:, inside] = table(weight * ~inside)[:, key[inside]]
        kept = whole[0] > 0
        self._arrays |= lookup_arrays(name, keys[kept], whole.T[kept].round(2).astype(np.float32))
        return list(values)

    def logits(self, name: str, columns: Columns, groups: Groups, rows: Mentions | None) -> Floats:
        if f"{name}.weights0" not in self._arrays:
            reading = groups.reading
            if rows is None:
                targets = self._targets.of_sentences(reading)
                weights = self._weights[groups.of_sentence] * reading.length / reading.length.mean()
            else:
                targets, weights = (
                    self._targets.of_concepts(reading, rows),
                    self._weights[rows.group],
                )
            features = np.array(columns, np.float32).T
            self._arrays |= _fit_networks(name, features, targets, weights)
        return self._fitted.logits(name, columns, groups, rows)

    def commonest(self, stems: Mentions) -> Indices:
        hashes, articles = np.unique(stems.hashes, return_counts=True)
        hashes = hashes[np.argsort(-articles, kind="stable")[: word_network.COMMON_STEMS]]
        self._arrays |= lookup_arrays(COMMONEST, hashes, np.arange(len(hashes), dtype=np.int16) + 1)
        return self._fitted.commonest(stems)

    def word_weights(self, articles: Sequence[Words], groups: Groups, pairs: Mentions) -> Weights:
        stems, size = groups.stems, len(groups.of_word)
        targets = [self._targets.of_concepts(groups.reading, each) for each in (stems, pairs)]
        concepts = np.array([groups.stem_of_word, pairs.of_word(size)])
        concepts[1] += len(stems) * (concepts[1] >= 0)
        shares = np.concatenate(targets)
        parts = np.split(concepts, np.bincount(groups.of_word).cumsum()[:-1], 1)
        lessons = []
        for words, its, weight in zip(articles, parts, self._weights, strict=True):
            # An article's last word begins no pair, so -1 is always the first that is used.
            used, numbers = np.unique(its, return_inverse=True)
            if weight:
                lessons.append(word_network.Lesson(words, numbers - 1, shares[used[1:]]))
        weights = word_network.fit(lessons)
        self._arrays |= {WORDS + name: array for name, array in weights.items()}
        return weights


def _usual(groups: Groups, mentions: Mentions) -> Indices:
    """Classes of concepts that are alike in frequency, first position and their story's size."""
    reading = groups.reading
    frequency = np.log2(mentions.count) + 8 * (groups.articles[mentions.group] > FEWEST_GROUPS)
    earliest = -mentions.most(-np.log2(1 + reading.position[reading.sentence[mentions.word]]))
    return np.asarray(frequency.astype(int) * 16 + earliest.astype(int).clip(max=5))


def _mean_by(classes: Indices, values: Floats, weights: Floats) -> Floats:
    means = np.bincount(classes, values * weights) / (np.bincount(classes, weights) + 1e-9)
    return np.asarray(means[classes])


def with_soft_labels(targets: Floats, weights: Floats) -> tuple[Indices, Indices, Floats]:
    """Rows, labels and weights for a classifier: a share is a positive row and a negative one."""
    shares = np.concatenate([(1 - targets) * weights, targets * weights])
    kept = np.flatnonzero(shares > 0)
    return kept % len(targets), kept // len(targets), shares[kept]


def _fit_networks(
    name: str, features: NDArray[np.float32], targets: Floats, weights: Floats
) -> dict[str, NDArray[np.float32]]:
    """Several networks side by side are one wider network."""
    recipe = RECIPES[name]
    rows, labels, weights = with_soft_labels(targets, weights)
    scaler = StandardScaler(copy=False)
    features = scaler.fit_transform(np.ascontiguousarray(features[rows]))
    fitted = []
    for seed in range(recipe.networks):
        network = MLPClassifier(
            (recipe.units,),
            alpha=recipe.penalty,
            batch_size=min(recipe.batch, len(rows)),
            learning_rate_init=LEARNING_RATE,
            random_state=np.random.RandomState(seed),
        )
        for epoch in range(recipe.epochs):
            network.partial_fit(features, labels, weights.astype(np.float32), classes=[0, 1])
            # scikit-learn has no schedule for Adam, and a falling rate settles the weights.
            network._optimizer.learning_rate_init = (
                LEARNING_RATE * (1 - (epoch + 1) / recipe.epochs) ** 2
            )
        fitted.append(list(network_arrays(name, network, scaler).items()))
    first, second, first_bias, second_bias = (
        (parts[0][0], [array for _, array in parts]) for parts in zip(*fitted, strict=True)
    )
    return {
        first[0]: np.hstack(first[1]),
        second[0]: np.vstack(second[1]) / np.float32(recipe.networks),
        first_bias[0]: np.hstack(first_bias[1]),
        second_bias[0]: np.mean(second_bias[1], axis=0),
    }
