"""Judges each word of an article in its context: will the highlights take their words from here?

A word starts as its features and a few learned vectors. Each layer then mixes in the words on
either side of it, the means of its own sentence and of those next to it, and the article's mean.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from nutgraf.arrays import Floats, Indices, Singles
from nutgraf.methods.default.features import Columns, Groups, spread_features
from nutgraf.methods.default.reading import Mentions

# How far away the words are that each layer mixes in.
REACHES = (1, 2)
# Word classes and the marks before words are ASCII characters.
CHARACTERS = 128

Weights = Mapping[str, Singles]


@dataclass(frozen=True)
class Words:
    """One article: a row of `features` for each word, and a column of `codes`."""

    features: Singles
    codes: Indices
    """The rows of the learned vectors for a word's class, the mark before it, and its stem."""
    lengths: Indices
    """The words of each sentence."""

    def sentence_sums(self, values: Singles) -> Singles:
        return np.add.reduceat(values, self.lengths.cumsum() - self.lengths)

    @cached_property
    def shares(self) -> Singles:
        """Each sentence's part in the article's vector, which falls with its position."""
        parts = 1 / np.arange(3, 3 + len(self.lengths), dtype=np.float32)
        return np.asarray(parts / parts.sum())

    @cached_property
    def sizes(self) -> Singles:
        return self.lengths.astype(np.float32)[:, None]


def articles_of(
    groups: Groups, pairs: Mentions, stem_priors: Columns, pair_priors: Columns, common: Indices
) -> Iterator[Words]:
    """`common` numbers the commonest stems from 1, and is 0 for any other."""
    reading, stem = groups.reading, groups.stem_of_word
    position, sentence = reading.position, reading.sentence
    by_sentence = [
        np.log1p(position),
        *(position == number for number in range(3)),
        groups.progress,
        np.log(reading.length),
        reading.opener,
        reading.is_sound,
    ]
    by_pair = [
        np.log(pairs.count),
        np.log(pairs.total(1 / (1 + position[sentence[pairs.word]]))),
        *pair_priors,
    ]
    remaining = reading.length[sentence] - reading.offset - 1
    by_word = [
        *(reading.is_content, reading.is_capitalized, reading.has_digit, reading.is_quoted),
        *map(np.log1p, (reading.clause, reading.offset, remaining, groups.depth)),
        groups.stems.first[stem] == np.arange(len(stem)),
    ]
    features = np.hstack(
        [
            np.array(by_word, np.float32).T,
            _spread(by_sentence, sentence),
            _spread(spread_features(groups, groups.stems) + stem_priors, stem),
            _spread(by_pair, pairs.of_word(len(stem))),
        ]
    )
    codes = np.array([reading.tag, CHARACTERS + reading.mark, 2 * CHARACTERS + common[stem]])
    edges = reading.article.searchsorted(np.arange(len(reading.task) + 1))
    word_edges = sentence.searchsorted(edges).tolist()
    for (first, stop), its in zip(pairwise(word_edges), pairwise(edges.tolist()), strict=True):
        yield Words(features[first:stop], codes[:, first:stop], reading.length[slice(*its)])


def _spread(columns: Columns, rows: Indices) -> Singles:
    """Some rows of a table. Row -1 is all zeros, for a word that begins no pair."""
    table = np.zeros((len(columns[0]) + 1, len(columns)), np.float32)
    table[:-1] = np.array(columns, np.float32).T
    return table.take(rows, 0)


def mixed(values: Singles, weights: Singles, reach: int) -> Singles:
    """Each row times the middle weights, plus the rows `reach` away times the outer ones."""
    result: Singles = values @ weights[1]
    result[reach:] += values[:-reach] @ weights[0]
    result[:-reach] += values[reach:] @ weights[2]
    return result


def states_of(weights: Weights, words: Words) -> list[Singles]:
    """The words' vectors before the first layer, and after each.

    An article is computed alone, so single precision gives one result whatever the batch.
    """
    state = words.features @ weights["features"]
    for codes in words.codes:
        state += weights["vectors"].take(codes, 0)
    states = [np.maximum(state, 0, out=state)]
    for layer, reach in enumerate(REACHES):
        means = words.sentence_sums(state) / words.sizes
        context = mixed(means, weights[f"sentences{layer}"], 1)
        context += words.shares @ means @ weights[f"article{layer}"] + weights[f"biases{layer}"]
        change = mixed(state, weights[f"words{layer}"], reach)
        change += context.repeat(words.lengths, 0)
        states.append(state := np.add(state, np.maximum(change, 0, out=change), out=change))
    return states


def rates_of(weights: Weights, state: Singles) -> Floats:
    """Two rows: each word's part of the odds of its stem, and of the pair that it begins."""
    logs = weights["output"].T @ state.T + weights["output_biases"][:, None]
    # A pair's rate has a term from each of its words.
    logs[1, :-1] += logs[2, 1:]
    return np.exp(logs[:2], dtype=np.float64)
