"""Estimates how likely a reference summary is to have each stem and pair.

The word network judges each article alone. A story is then judged in three steps, which take those
judgements as features: its stems, its sentences by their stems, and its pairs by both.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nutgraf.arrays import Floats, Indices
from nutgraf.methods.default import features
from nutgraf.methods.default.features import Columns, Groups
from nutgraf.methods.default.reading import Mentions, Reading, mentions_of
from nutgraf.methods.default.word_network import Weights, Words, articles_of, rates_of, states_of
from nutgraf.models import Model
from nutgraf.models.lookup import look_up
from nutgraf.models.network import forward, sigmoid

# A pair is judged only if the chances of its two stems multiply to this much.
FAINTEST_PAIR = 0.004
# What a logarithm is taken of, in place of no chance at all.
LEAST_CHANCE = 0.001

# Names in the model.
COMMONEST = "article.commonest"
WORDS = "article.words."


class Judge(Protocol):
    """The fitted parts. In training, each is fitted when it is first asked."""

    def priors(self, name: str, groups: Groups, mentions: Mentions) -> Columns:
        """For each concept: how common it is, how favoured in references, and its sentences."""

    def logits(self, name: str, columns: Columns, groups: Groups, rows: Mentions | None) -> Floats:
        """A network's output for some concepts or, without `rows`, for the sentences."""

    def commonest(self, stems: Mentions) -> Indices:
        """Each stem's number among those that have a learned vector, or 0."""

    def word_weights(self, articles: Sequence[Words], groups: Groups, pairs: Mentions) -> Weights:
        """The arrays of the word network."""


@dataclass(frozen=True)
class FittedJudge:
    model: Model

    def priors(self, name: str, groups: Groups, mentions: Mentions) -> Columns:
        return list(look_up(self.model, name, mentions.hashes).T)

    def logits(self, name: str, columns: Columns, groups: Groups, rows: Mentions | None) -> Floats:
        return forward(self.model, name, np.array(columns, float).T)[:, 0]

    def commonest(self, stems: Mentions) -> Indices:
        return look_up(self.model, COMMONEST, stems.hashes).astype(np.intp)

    def word_weights(self, articles: Sequence[Words], groups: Groups, pairs: Mentions) -> Weights:
        arrays = self.model.arrays
        return {name.removeprefix(WORDS): arrays[name] for name in arrays if name.startswith(WORDS)}


@dataclass(frozen=True)
class Estimates:
    """Logits: of a reference having a stem or a pair."""

    groups: Groups
    stems: Floats
    pair_mentions: Mentions
    pairs: Floats


def estimate_articles(judge: Judge, reading: Reading) -> Estimates:
    """A concept's odds are the sum of its mentions' rates."""
    groups = Groups(reading, np.arange(len(reading.task)), are_stories=False)
    stems, pairs = groups.stems, mentions_of(reading, groups.of_word, reading.pair_starts)
    priors = judge.priors("article.stems", groups, stems)
    pair_priors = judge.priors("article.pairs", groups, pairs)
    articles = list(articles_of(groups, pairs, priors, pair_priors, judge.commonest(stems)))
    weights = judge.word_weights(articles, groups, pairs)
    rates = np.hstack([rates_of(weights, states_of(weights, words)[-1]) for words in articles])
    stem_odds, pair_odds = stems.total(rates[0][stems.word]), pairs.total(rates[1][pairs.word])
    return Estimates(groups, np.log(stem_odds), pairs, np.log(pair_odds))


def estimate_stories(judge: Judge, alone: Estimates) -> Estimates:
    reading = alone.groups.reading
    groups = Groups(reading, reading.task, are_stories=True)
    stems = groups.stems
    priors = judge.priors("story.stems", groups, stems)
    columns = features.stem_features(groups, priors)
    columns += judge.priors("article.stems", groups, stems)
    columns += _votes(groups, stems, alone.groups.stems, alone.stems)
    stem_logits = judge.logits("story.stems", columns, groups, stems)

    columns = features.sentence_features(groups, stem_logits, priors)
    chances = alone.pair_mentions.by_word(sigmoid(alone.pairs), len(reading.sentence))
    columns.append(np.log(reading.mean(chances) + LEAST_CHANCE))
    sentence_logits = judge.logits("story.sentences", columns, groups, None)

    chance, at = sigmoid(stem_logits)[groups.stem_of_word], reading.pair_starts
    pairs = mentions_of(reading, groups.of_word, at[chance[at] * chance[at + 1] >= FAINTEST_PAIR])
    columns = features.pair_features(groups, pairs, stem_logits, priors)
    columns += features.context_features(groups, pairs, sentence_logits)
    columns += judge.priors("story.pairs", groups, pairs)
    columns += judge.priors("article.pairs", groups, pairs)
    columns += _votes(groups, pairs, alone.pair_mentions, alone.pairs)
    pair_logits = judge.logits("story.pairs", columns, groups, pairs)
    return Estimates(groups, stem_logits, pairs, pair_logits)


def _votes(groups: Groups, mentions: Mentions, alone: Mentions, logits: Floats) -> Columns:
    """A concept's chance in the highlights of the story's mean article, and of its likeliest."""
    chances = np.full(len(groups.of_word), 0.0)
    chances[alone.first] = sigmoid(logits)
    found = chances[mentions.word]
    mean = mentions.total(found) / groups.articles[mentions.group]
    return [np.log(mean + LEAST_CHANCE / 10), np.log(mentions.most(found) + LEAST_CHANCE)]
