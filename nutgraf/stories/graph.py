"""Groups of articles, the pairs of them that may be one event, and what speaks for each pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from nutgraf.arrays import Flags, Floats, Indices
from nutgraf.models import Model
from nutgraf.models.network import forward
from nutgraf.stories.records import Entry, Signature
from nutgraf.stories.search import neighbours
from nutgraf.stories.vectors import (
    ALL,
    COSINES,
    NEWS,
    NEWS_SHARES,
    OPENING_SHARES,
    SUBJECT_SHARES,
    SUBJECTS,
    TOP,
    Vectors,
)

NEIGHBOURS = 10
NEAREST = 5
MIN_COSINE = 0.06
WEEKDAY_WEIGHT, CHANCE_SAME_DAY = 0.28, 0.4
# Contrast is even at the usual crowding, and falls a little faster than crowding grows.
USUAL_CROWDING, CROWDING_POWER = 0.3, 1.2
# A report of this many words has room for all that its rivals open with.
FULL_WORDS = 300
NETWORK = "same_event"

# Columns of a group's traits, each of which is a mean over its articles.
DENSITY, HAS_SUBJECT, HAS_NEWS, ROUTINE, DEALS, BRIEF, FULLNESS, UNTITLED, WEEKDAY = (
    slice(0, 3),
    *range(3, 10),
    slice(10, 17),
)
# Two of the columns of density.
NEAR, FAR = 1, 2

NO_OUTLET = -1


@dataclass(frozen=True)
class Graph:
    """`outlet` numbers a group's outlet if it has just one. Each pair has a row of `products`."""

    vectors: Vectors
    size: Floats
    traits: Floats
    outlet: Indices
    first: Indices
    second: Indices
    products: Floats

    @classmethod
    def of(
        cls, signatures: Sequence[Signature], entries: Sequence[Entry], models: Path | None = None
    ) -> "Graph":
        """A group for each article, paired with its neighbours."""
        vectors = Vectors.of(signatures, models)
        everyone = np.arange(len(vectors))
        graph = cls.between(vectors, everyone, everyone)
        numbers = {name: at for at, name in enumerate(dict.fromkeys(e.source for e in entries))}
        graph.outlet[:] = [numbers[e.source] if e.source else NO_OUTLET for e in entries]
        words = np.array([entry.words for entry in entries])
        graph.traits[:, BRIEF], graph.traits[:, FULLNESS] = (
            words == 0,
            (words / FULL_WORDS).clip(0, 1),
        )
        graph.traits[:, [ROUTINE, DEALS]] = [
            (e.kind == "routine", e.kind == "deals") for e in entries
        ]
        graph.traits[:, UNTITLED] = [not e.headline or bool(e.foreign) for e in entries]
        graph.traits[:, WEEKDAY] = np.eye(8)[[signature.weekday for signature in signatures], 1:]
        return graph

    @classmethod
    def between(cls, vectors: Vectors, queries: Indices, targets: Indices) -> "Graph":
        """A group for each vector, of no outlet, with pairs between the queries and the targets."""
        first, second, _ = _distinct(*neighbours(vectors, queries, targets, NEIGHBOURS))
        products = vectors.products(first, second)
        traits = np.zeros((len(vectors), WEEKDAY.stop))
        traits[:, DENSITY] = _density(first, second, products[:, ALL], len(vectors))
        traits[:, HAS_SUBJECT] = vectors.totals(vectors.values[:, SUBJECTS])
        traits[:, HAS_NEWS] = vectors.totals(vectors.values[:, NEWS])
        outlet = np.full(len(vectors), NO_OUTLET)
        graph = cls(vectors, np.ones(len(vectors)), traits, outlet, first, second, products)
        return graph.keep(products[:, ALL] >= MIN_COSINE)

    @cached_property
    def ends(self) -> Indices:
        return np.stack([self.first, self.second])

    def keep(self, pairs: Flags) -> "Graph":
        return replace(
            self, first=self.first[pairs], second=self.second[pairs], products=self.products[pairs]
        )

    def merge(self, labels: Indices) -> tuple["Graph", Indices]:
        """Join the groups that have one label, and drop those that are then in no pair.

        Also gives each old group's new place, or -1.
        """
        first, second, pair = _distinct(labels[self.first], labels[self.second])
        live = np.zeros(len(labels), bool)
        live[first] = live[second] = True
        renumbered = np.where(live, live.cumsum() - 1, -1)
        first, second, places = renumbered[first], renumbered[second], renumbered[labels]
        old = np.flatnonzero(places >= 0)
        groups, count = places[old], int(live.sum())
        size = np.bincount(groups, self.size[old], count).astype(np.float64)
        shares = self.size[old] / size[groups]
        vectors = self.vectors.take(old).means(groups, shares, count)
        traits = sparse.csr_array((shares, (groups, old)), (count, len(labels))) @ self.traits
        outlet = np.zeros(count, np.intp)
        outlet[groups] = self.outlet[old]
        outlet[groups[outlet[groups] != self.outlet[old]]] = NO_OUTLET
        grown = np.bincount(groups, minlength=count) > 1
        stale = (
            grown[first] | grown[second] | (labels[self.first[pair]] > labels[self.second[pair]])
        )
        products = self.products[pair]
        products[stale] = vectors.products(first[stale], second[stale])
        return Graph(vectors, size, traits, outlet, first, second, products), places

    def best(self, scores: Floats, floor: float) -> Floats:
        """Each group's highest score among its pairs."""
        best = np.full(len(self.size), floor)
        np.maximum.at(best, self.first, scores)
        np.maximum.at(best, self.second, scores)
        return best

    @cached_property
    def cohesion(self) -> Floats:
        """The mean cosine among each group's own articles."""
        return self.vectors.totals(self.vectors.values[:, ALL] ** 2)

    @property
    def centroid_cosine(self) -> Floats:
        """For each pair, the cosine of its two means. What each report has alone averages out."""
        lengths = np.sqrt(self.cohesion[self.first] * self.cohesion[self.second])
        cosines: Floats = self.products[:, ALL] / lengths
        return cosines

    @property
    def opening_cosine(self) -> Floats:
        """The same for their openings alone: the headlines with the leads."""
        own = self.vectors.totals(self.vectors.values[:, TOP] ** 2) + 1e-9
        cosines: Floats = self.products[:, TOP] / np.sqrt(own[self.ends].prod(axis=0))
        return cosines

    @property
    def lone(self) -> Flags:
        """For each pair, whether both sides are single articles."""
        lone: Flags = self.size[self.first] + self.size[self.second] == 2
        return lone

    @cached_property
    def named(self) -> Flags:
        """For each side of each pair, whether it has subjects."""
        return self.mostly(HAS_SUBJECT)

    @cached_property
    def subject_shares(self) -> Floats:
        """For each side of each pair, how much of its subjects the other side has."""
        return self.products[:, SUBJECT_SHARES].T / np.maximum(self.sides(HAS_SUBJECT), 1e-6)

    @cached_property
    def news_shares(self) -> Floats:
        """The same for the rest of its headlines. A headline of names alone asks for nothing."""
        return self.products[:, NEWS_SHARES].T + 1 - self.sides(HAS_NEWS)

    @property
    def opening_shares(self) -> Floats:
        """The same for its openings."""
        return self.products[:, OPENING_SHARES].T

    @cached_property
    def _weekdays(self) -> tuple[Floats, Floats]:
        """How often the two sides' leads name the same weekday, and how often both name one."""
        days, others = (self.traits[end, WEEKDAY] for end in self.ends)
        return (days * others).sum(1), days.sum(1) * others.sum(1)

    @property
    def contrast(self) -> Floats:
        """The log of each pair's cosine over that of its articles' nearest neighbours.

        A crowded subject then needs more likeness than a quiet one. The weekday gives a nudge.
        """
        same_day, both_dated = self._weekdays
        crowding = _log(self.sides(NEAR)).mean(axis=0)
        contrast: Floats = _log(self.products[:, ALL]) - crowding
        contrast -= (CROWDING_POWER - 1) * (crowding - np.log(USUAL_CROWDING))
        return contrast + WEEKDAY_WEIGHT * (same_day - CHANCE_SAME_DAY * both_dated)

    def sides(self, trait: int) -> Floats:
        return self.traits[:, trait][self.ends]

    def mostly(self, trait: int) -> Flags:
        return self.sides(trait) >= 0.5

    def features(self) -> Floats:
        """A row for each pair. What is true of one side comes as the lower and the higher value."""
        cosine, ends = self.products[:, ALL], self.ends
        own = np.column_stack(
            [_log(self.traits[:, DENSITY]), _log(self.cohesion), self.traits[:, HAS_SUBJECT]]
        )
        nearest, runner_up = self.best(cosine, 0.0), np.zeros(len(self.size))
        for end in ends:
            np.maximum.at(runner_up, end, np.where(cosine < nearest[end], cosine, 0))
        one, other = (
            np.column_stack(
                [
                    own[end],
                    _log(np.where(cosine < nearest[end], nearest[end], runner_up[end])),
                    self.news_shares[side],
                    self.subject_shares[side],
                ]
            )
            for side, end in enumerate(ends)
        )
        sides = np.minimum(one, other), np.maximum(one, other)
        return np.column_stack([_log(self.products[:, COSINES]), *sides, *self._weekdays])

    def odds(self, model: Model) -> Floats:
        """The log odds that each pair is one event, if different outlets tell it."""
        return forward(model, NETWORK, self.features())[:, 0]


def _density(first: Indices, second: Indices, cosines: Floats, count: int) -> Floats:
    """How crowded it is around each row: the cosine of its nearest, next and far neighbours."""
    ends, cosines = np.append(first, second), np.append(cosines, cosines)
    order = np.lexsort((-cosines, ends))
    ends, cosines = ends[order], cosines[order]
    rank = np.arange(len(ends)) - ends.searchsorted(ends)
    near = np.zeros((count, NEIGHBOURS))
    near[ends[rank < NEIGHBOURS], rank[rank < NEIGHBOURS]] = cosines[rank < NEIGHBOURS]
    return np.column_stack([near[:, 0], near[:, :NEAREST].mean(1), near[:, NEAREST - 1 :].mean(1)])


def _distinct(first: Indices, second: Indices) -> tuple[Indices, Indices, Indices]:
    """Each pair of two different groups once, the lower first, and where it stood."""
    low, high = np.minimum(first, second).astype(np.intp), np.maximum(first, second)
    apart = np.flatnonzero(low != high)
    kept = apart[np.unique((low << 32 | high)[apart], return_index=True)[1]]
    return low[kept], high[kept].astype(np.intp), kept


def _log(values: Floats) -> Floats:
    logs: Floats = np.log(values + 0.03)
    return logs
