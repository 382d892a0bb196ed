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
from nutgraf.methods.default.features import DECAY_WORDS, Columns, Groups
from nutgraf.methods.default.reading import Mentions, ranks

# How far away the words are that each layer mixes in.
REACHES = (1, 2)
# Word classes and the marks before words are ASCII characters.
CHARACTERS = 128
# The share of sentences that open a paragraph, which stands in where a text has none.
USUAL_OPENINGS = 0.58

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
    features = np.hstack(
        [
            np.array(_word_features(groups), np.float32).T,
            _spread(_sentence_features(groups), reading.sentence),
            _spread(_stem_features(groups) + stem_priors, stem),
            _spread(_concept_features(groups, pairs) + pair_priors, pairs.of_word(len(stem))),
        ]
    )
    codes = np.array([reading.tag, CHARACTERS + reading.mark, 2 * CHARACTERS + common[stem]])
    edges = reading.article.searchsorted(np.arange(len(reading.task) + 1))
    word_edges = reading.sentence.searchsorted(edges).tolist()
    for (first, stop), its in zip(pairwise(word_edges), pairwise(edges.tolist()), strict=True):
        yield Words(features[first:stop], codes[:, first:stop], reading.length[slice(*its)])


def _word_features(groups: Groups) -> Columns:
    reading, stems = groups.reading, groups.stems
    remaining = reading.length[reading.sentence] - reading.offset - 1
    # How often its stem came before, and how near the last time was.
    earlier, nearness = np.zeros((2, len(remaining)))
    earlier[stems.word] = rank = ranks(stems.concept)
    gaps = np.diff(reading.sentence[stems.word], prepend=0)
    nearness[stems.word] = (rank > 0) / (1 + gaps.clip(0))
    counts = reading.clause, reading.offset, remaining, groups.depth, earlier
    return [
        *(reading.is_content, reading.is_capitalized, reading.has_digit, reading.is_quoted),
        *[np.log1p(count, dtype=np.float32) for count in counts],
        earlier == 0,
        nearness,
    ]


def _sentence_features(groups: Groups) -> Columns:
    reading, position = groups.reading, groups.reading.position
    has_paragraphs = np.bincount(reading.article, reading.opens_paragraph * (position > 0)) > 0
    return [
        np.log1p(position),
        *(position == 0, position == 1),
        groups.progress,
        groups.log_words[groups.of_sentence],
        np.log(reading.length),
        reading.opener,
        reading.is_sound,
        np.where(has_paragraphs[reading.article], reading.opens_paragraph, USUAL_OPENINGS),
        # It follows a subheading or other clutter.
        (np.diff(reading.place, prepend=0) > 1) & (position > 0),
    ]


def _concept_features(groups: Groups, mentions: Mentions) -> Columns:
    position = groups.reading.position[groups.reading.sentence[mentions.word]]
    return [
        np.log(mentions.count),
        np.log(mentions.total(1 / (1 + position))),
        np.log1p(groups.depth[mentions.first]),
    ]


def _stem_features(groups: Groups) -> Columns:
    reading, stems = groups.reading, groups.stems
    first, last = reading.sentence[stems.word[[stems.starts, stems.starts + stems.count - 1]]]
    return [
        *_concept_features(groups, stems),
        np.sqrt(stems.total(np.exp(groups.depth[stems.word] / -DECAY_WORDS))),
        stems.count == 1,
        reading.position[first] == 0,
        groups.progress[last],
    ]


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
