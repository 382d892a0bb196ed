"""Fits the word network by backpropagation. scikit-learn has no layer that looks at neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csc_array

from nutgraf.arrays import Floats, Indices, Singles
from nutgraf.methods.default.word_network import (
    CHARACTERS,
    REACHES,
    Weights,
    Words,
    mixed,
    rates_of,
    states_of,
)

UNITS = 32
COMMON_STEMS = 200
EPOCHS = 8
ARTICLES_A_STEP = 16
LEARNING_RATE = 0.012
WARMING_STEPS = 50
WEIGHT_DECAY = 0.2
MOMENTUM, VARIANCE_MOMENTUM = 0.9, 0.999
# The logarithm of a usual word's rate for its stem, and for its pair.
USUAL_RATES = (-3.0, -4.5, 0.0)


@dataclass(frozen=True)
class Lesson:
    """An article, each word's stem and pair as numbers, and their shares of the references."""

    words: Words
    concepts: Indices
    """Two rows. The pairs' numbers follow the stems'; a word that begins no pair has -1."""
    targets: Floats

    def odds(self, rates: Floats) -> Floats:
        sums = np.bincount(self.concepts.ravel() + 1, rates.ravel(), len(self.targets) + 1)
        return sums[1:].astype(float, copy=False)


def fit(lessons: Sequence[Lesson], seed: int = 0) -> dict[str, Singles]:
    """The weights that minimize the concepts' cross-entropy, by AdamW."""
    sample = np.concatenate([lesson.words.features[::7] for lesson in lessons])
    mean, scale = sample.mean(0), sample.std(0) + np.float32(0.01)
    random = np.random.default_rng(seed)
    weights = initial_weights(len(mean), random)
    moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in weights.items()}
    order = np.concatenate([random.permutation(len(lessons)) for _ in range(EPOCHS)])
    steps = np.array_split(order, max(len(order) // ARTICLES_A_STEP, 1))
    for step, numbers in enumerate(steps, 1):
        found = [gradients(weights, _scaled(lessons[number], mean, scale)) for number in numbers]
        rate = LEARNING_RATE * min(step / WARMING_STEPS, np.cos(np.pi / 2 * step / len(steps)) ** 2)
        for name, array in weights.items():
            gradient, (first, second) = sum(each[name] for each in found), moments[name]
            first += (1 - MOMENTUM) * (gradient - first)
            second += (1 - VARIANCE_MOMENTUM) * (gradient**2 - second)
            spread = np.sqrt(second / (1 - VARIANCE_MOMENTUM**step)) + 1e-4
            array -= np.float32(rate) * (first / spread + WEIGHT_DECAY * array)
    # The scaling is folded into the first layer. Each word has one class, which takes the shift.
    weights["features"] /= scale[:, None]
    weights["vectors"][:CHARACTERS] -= mean @ weights["features"]
    return weights


def _scaled(lesson: Lesson, mean: Singles, scale: Singles) -> Lesson:
    words = replace(lesson.words, features=(lesson.words.features - mean) / scale)
    return replace(lesson, words=words)


def initial_weights(features: int, random: np.random.Generator) -> dict[str, Singles]:
    def drawn(spread: float, *shape: int) -> Floats:
        return random.normal(0, spread / np.sqrt(np.prod(shape[:-1])), shape)

    weights = {
        "features": drawn(1, features, UNITS),
        "vectors": np.zeros((2 * CHARACTERS + COMMON_STEMS + 1, UNITS)),
        "output": drawn(0.1, UNITS, len(USUAL_RATES)),
        "output_biases": np.array(USUAL_RATES),
    }
    for layer in range(len(REACHES)):
        weights[f"words{layer}"] = drawn(0.7, 3, UNITS, UNITS)
        weights[f"sentences{layer}"] = drawn(0.7, 3, UNITS, UNITS)
        weights[f"article{layer}"] = drawn(0.3, UNITS, UNITS)
        weights[f"biases{layer}"] = np.zeros(UNITS)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def gradients(weights: Weights, lesson: Lesson) -> dict[str, Singles]:
    """Of one article's cross-entropy. `slope` is the gradient of the state at each step back."""
    words = lesson.words
    states = states_of(weights, words)
    rates = rates_of(weights, states[-1])
    odds = lesson.odds(rates)
    errors = np.append((odds / (1 + odds) - lesson.targets) / odds, 0)[lesson.concepts] * rates
    errors = np.vstack([errors, np.append(0, errors[1, :-1])]).T.astype(states[0].dtype)
    found = {"output": states[-1].T @ errors, "output_biases": errors.sum(0)}
    slope = errors @ weights["output"].T
    for layer, reach in reversed(list(enumerate(REACHES))):
        state = states[layer]
        change = slope * (states[layer + 1] > state)
        context = words.sentence_sums(change)
        means = words.sentence_sums(state) / words.sizes
        found[f"biases{layer}"] = total = context.sum(0)
        found[f"article{layer}"] = np.outer(words.shares @ means, total)
        found[f"words{layer}"], by_word = _unmixed(state, weights[f"words{layer}"], reach, change)
        name = f"sentences{layer}"
        found[name], by_sentence = _unmixed(means, weights[name], 1, context)
        by_sentence += np.outer(words.shares, weights[f"article{layer}"] @ total)
        slope += by_word + (by_sentence / words.sizes).repeat(words.lengths, 0)
    slope *= states[0] > 0
    kinds, size = words.codes.shape
    uses = np.ones(kinds * size, slope.dtype), words.codes.T.ravel(), kinds * np.arange(size + 1)
    found["vectors"] = csc_array(uses, (len(weights["vectors"]), size)) @ slope
    found["features"] = words.features.T @ slope
    return found


def _unmixed(
    values: Singles, weights: Singles, reach: int, slope: Singles
) -> tuple[Singles, Singles]:
    """The gradients of the weights and the values of `mixed`, from that of its result."""
    before, after = values[:-reach].T @ slope[reach:], values[reach:].T @ slope[:-reach]
    backwards = weights[::-1].transpose(0, 2, 1)
    return np.array([before, values.T @ slope, after]), mixed(slope, backwards, reach)
