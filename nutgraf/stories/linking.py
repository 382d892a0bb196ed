"""Finds the earlier story that each of today's events continues."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from nutgraf.stories.graph import Graph
from nutgraf.stories.matching import closeness
from nutgraf.stories.records import Signature
from nutgraf.stories.vectors import Vectors

# A company is in the news every day, so a link needs more than a merge within the day does. Two
# lone reports need the most: a wire words each bond sale like the last.
MIN_ODDS, MIN_LONE_ODDS = 2.5, 3.5
# A report takes 10 kB while it is compared. So the earlier ones come in parts: of this many, or of
# a third of today's.
REPORTS_AT_ONCE = 35_000


def likely_links(
    today: Sequence[Sequence[Signature]],
    earlier: Sequence[Sequence[Signature]],
    models: Path | None,
) -> list[tuple[float, int, int]]:
    """The strength of each link, with the places of its event and its earlier story."""
    room = max(REPORTS_AT_ONCE, sum(map(len, today)) // 3)
    parts = math.ceil(sum(map(len, earlier)) / room)
    return [
        (strength, event, part + parts * story)
        for part in range(parts)
        for strength, event, story in _links(today, earlier[part::parts], models)
    ]


def _links(
    today: Sequence[Sequence[Signature]],
    earlier: Sequence[Sequence[Signature]],
    models: Path | None,
) -> list[tuple[float, int, int]]:
    both = [*today, *earlier]
    if not any(today) or not any(earlier):
        return []
    sizes = np.array([len(group) for group in both], np.float64)
    places = np.arange(len(both))
    groups = np.repeat(places, sizes.astype(np.intp))
    vectors = Vectors.of([signature for group in both for signature in group], models)
    means = vectors.means(groups, 1 / sizes[groups], len(both))
    graph = replace(Graph.between(means, places[: len(today)], places[len(today) :]), size=sizes)
    sure = closeness(graph) > np.where(graph.lone, MIN_LONE_ODDS, MIN_ODDS)
    events, stories = graph.first[sure].tolist(), (graph.second[sure] - len(today)).tolist()
    return list(zip(graph.centroid_cosine[sure].tolist(), events, stories, strict=True))
