"""From the model's estimates to the weights of concepts and the scores of sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from nutgraf.arrays import Floats, Indices
from nutgraf.methods.base import Scoring
from nutgraf.methods.default.cascade import (
    Estimates,
    FittedJudge,
    estimate_articles,
    estimate_stories,
)
from nutgraf.methods.default.figures import revisions_in
from nutgraf.methods.default.focus import Focus
from nutgraf.methods.default.reading import Mentions, Reading, ranks, read
from nutgraf.methods.task import Task
from nutgraf.models import Model
from nutgraf.models.network import sigmoid
from nutgraf.text import words

# A weight is a chance in these parts, times the concept's worth.
SCALE = 1000


@dataclass(frozen=True)
class Weighing:
    """A stem's worth beside a pair's, and how many concepts of each kind are kept."""

    stem_worth: float
    kept: int


ARTICLE = Weighing(stem_worth=0.45, kept=100)
STORY = Weighing(stem_worth=0.2, kept=1000)


def score_tasks(model: Model, tasks: Sequence[Task]) -> list[Scoring]:
    """One article is weighed as for its highlights, and several as a story."""
    scorings = {task: Scoring(np.zeros(len(task.outline))) for task in tasks}
    judge = FittedJudge(model)
    for are_stories in (False, True):
        group = [
            task
            for task in tasks
            if task.has_words and (len(task.outline.members) > 1) == are_stories
        ]
        if group:
            estimates = estimate_articles(judge, read(group))
            if are_stories:
                estimates = estimate_stories(judge, estimates)
            scorings.update(zip(group, weigh(model, group, estimates), strict=True))
    return list(scorings.values())


def weigh(model: Model, tasks: Sequence[Task], estimates: Estimates) -> Iterator[Scoring]:
    groups, focus = estimates.groups, Focus(tasks, estimates)
    reading, stems, pairs = groups.reading, groups.stems, estimates.pair_mentions
    weighing = STORY if groups.are_stories else ARTICLE

    def weights_of(name: str, mentions: Mentions, logits: Floats) -> Floats:
        for weight, column in zip(model[f"focus.{name}"], focus.features(mentions), strict=False):
            logits = logits + weight * column
        return SCALE * sigmoid(logits)

    stem_weights = weighing.stem_worth * weights_of("stems", stems, estimates.stems)
    pair_weights = weights_of("pairs", pairs, estimates.pairs)
    density = reading.mean(
        stem_weights[groups.stem_of_word] + pairs.by_word(pair_weights, len(reading.stem))
    )
    tables = [
        _named(reading, mentions, weights, len(tasks), weighing.kept)
        for mentions, weights in ((stems, stem_weights), (pairs, pair_weights))
    ]
    edges = groups.of_sentence.searchsorted(np.arange(len(tasks) + 1)).tolist()
    for task, (first, stop), *named in zip(tasks, pairwise(edges), *tables, strict=True):
        values = np.zeros(len(task.outline))
        values[reading.place[first:stop]] = density[first:stop] / SCALE
        yield _with_latest_figures(task, Scoring(values, dict(chain(*named))))


def _named(
    reading: Reading, mentions: Mentions, weights: Floats, groups: int, count: int
) -> Iterator[Iterator[tuple[str, int]]]:
    """For each group, the names and the whole weights of its heaviest concepts."""
    kept = _heaviest(mentions, weights, count)
    names = reading.stem[mentions.first[kept]].tolist()
    if mentions.is_pair:
        seconds = reading.stem[mentions.first[kept] + 1].tolist()
        names = list(map(" ".join, zip(names, seconds, strict=True)))
    whole = np.ceil(weights[kept]).astype(int).tolist()
    for first, stop in pairwise(mentions.group[kept].searchsorted(np.arange(groups + 1)).tolist()):
        yield zip(names[first:stop], whole[first:stop], strict=True)


def _with_latest_figures(task: Task, scoring: Scoring) -> Scoring:
    """The figure that stands inherits the weight of those that it overtook."""
    if not (revisions := revisions_in(task)):
        return scoring
    stems, concepts, values = task.tokens[words.stem], scoring.concepts, scoring.sentences
    bequests: dict[str, str] = {}
    for revision in revisions:
        old, new = revision.old, revision.new
        before, figure, after = stems[old.token - 1], stems[old.token], stems[old.token + 1]
        for concept in (figure, f"{before} {figure}", f"{figure} {after}"):
            bequests[concept] = stems[new.token]
        values[new.sentence] = max(values[new.sentence], values[old.sentence])
    inherited = [(heir, concepts.get(concept, 0)) for concept, heir in bequests.items()]
    for heir, weight in inherited:
        concepts[heir] = concepts.get(heir, 0) + weight
    return scoring


def _heaviest(mentions: Mentions, weights: Floats, count: int) -> Indices:
    """Each group's `count` heaviest concepts, the heaviest first."""
    size = len(mentions)
    keys = (mentions.group + 1) * 2 * SCALE - np.ceil(weights).astype(int)
    order = np.sort(keys * size + np.arange(size)) % max(size, 1)
    return np.asarray(order[ranks(mentions.group) < count])
