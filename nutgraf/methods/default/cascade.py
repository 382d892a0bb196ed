"""Estimates how likely a reference summary is to have each stem and pair, in three steps.

Stems are judged first, then sentences by their stems, then pairs by their stems and sentences.
Articles are judged alone, and a story's networks take those judgements as features.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nutgraf.arrays import Floats
from nutgraf.methods.default import features
from nutgraf.methods.default.features import Columns, Groups
from nutgraf.methods.default.reading import Mentions, Reading, mentions_of
from nutgraf.models import Model
from nutgraf.models.lookup import look_up
from nutgraf.models.network import forward, sigmoid

# A pair is judged only if the chances of its two stems multiply to this much.
FAINTEST_PAIR = 0.004
# What a logarithm is taken of, in place of no chance at all.
LEAST_CHANCE = 0.001


class Judge(Protocol):
    """The fitted parts. In training, each is fitted when it is first asked."""

    def priors(self, name: str, groups: Groups, mentions: Mentions) -> Columns:
        """For each concept: how common it is, how favoured in references, and its sentences."""

    def logits(self, name: str, columns: Columns, groups: Groups, rows: Mentions | None) -> Floats:
        """A network's output for some concepts or, without `rows`, for the sentences."""


@dataclass(frozen=True)
class FittedJudge:
    model: Model

    def priors(self, name: str, groups: Groups, mentions: Mentions) -> Columns:
        return list(look_up(self.model, name, mentions.hashes).T)

    def logits(self, name: str, columns: Columns, groups: Groups, rows: Mentions | None) -> Floats:
        return forward(self.model, name, np.array(columns, float).T)[:, 0]


@dataclass(frozen=True)
class Estimates:
    """Logits: of a reference having a stem or a pair, and of its having any pair of a sentence."""

    groups: Groups
    stems: Floats
    sentences: Floats
    pair_mentions: Mentions
    pairs: Floats


def estimate_articles(judge: Judge, reading: Reading) -> Estimates:
    return _estimate(judge, Groups(reading, np.arange(len(reading.task)), False), "article", None)


def estimate_stories(judge: Judge, alone: Estimates) -> Estimates:
    reading = alone.groups.reading
    return _estimate(judge, Groups(reading, reading.task, True), "story", alone)


def _estimate(judge: Judge, groups: Groups, level: str, alone: Estimates | None) -> Estimates:
    reading, stems = groups.reading, groups.stems
    priors = judge.priors(f"{level}.stems", groups, stems)
    columns = features.stem_features(groups, priors)
    if alone:
        columns += judge.priors("article.stems", groups, stems)
        columns += _votes(groups, stems, alone.groups.stems, alone.stems)
    stem_logits = judge.logits(f"{level}.stems", columns, groups, stems)

    columns = features.sentence_features(groups, stem_logits, priors)
    if alone:
        columns.append(alone.sentences)
    sentence_logits = judge.logits(f"{level}.sentences", columns, groups, None)

    chance, at = sigmoid(stem_logits)[groups.stem_of_word], reading.pair_starts
    pairs = mentions_of(reading, groups.of_word, at[chance[at] * chance[at + 1] >= FAINTEST_PAIR])
    columns = features.pair_features(groups, pairs, stem_logits, priors)
    columns += features.context_features(groups, pairs, sentence_logits)
    columns += judge.priors(f"{level}.pairs", groups, pairs)
    if alone:
        columns += judge.priors("article.pairs", groups, pairs)
        columns += _votes(groups, pairs, alone.pair_mentions, alone.pairs)
    pair_logits = judge.logits(f"{level}.pairs", columns, groups, pairs)
    return Estimates(groups, stem_logits, sentence_logits, pairs, pair_logits)


def _votes(groups: Groups, mentions: Mentions, alone: Mentions, logits: Floats) -> Columns:
    """A concept's chance in the highlights of the story's mean article, and of its likeliest."""
    chances = np.full(len(groups.of_word), 0.0)
    chances[alone.first] = sigmoid(logits)
    found = chances[mentions.word]
    mean = mentions.total(found) / groups.articles[mentions.group]
    return [np.log(mean + LEAST_CHANCE / 10), np.log(mentions.most(found) + LEAST_CHANCE)]
