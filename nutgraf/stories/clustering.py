"""Groups a day's articles into events, by average linkage over a graph of neighbours."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import structs
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from nutgraf.arrays import Floats, Indices
from nutgraf.models import load_model
from nutgraf.stories import terms
from nutgraf.stories.graph import Graph
from nutgraf.stories.matching import belonging, day_prior, same_event
from nutgraf.stories.records import Cluster, DayIndex
from nutgraf.stories.settings import StorySettings
from nutgraf.stories.vectors import ALL, TOP, Vectors, rows_of

VERSION = 7

MAX_ROUNDS = 40
# From this round on a group may join one that prefers another, so that a huge story is soon whole.
PATIENT_ROUNDS = 8
# A pair this far below the threshold will never merge, unless only a rule holds it back.
HOPELESS, RULED_OUT_COSINE = 5.0, 0.26
TELLING_WORDS = 200


def find_clusters(
    day: DayIndex, settings: StorySettings, models: Path | None = None
) -> list[Cluster]:
    """The events among the articles that have signatures. `models` is a user's own folder."""
    keys = sorted(day.signatures)
    if not keys:
        return []
    # A paywall's words are not the article's.
    entries = [
        structs.replace(day.entries[key], words=0)
        if day.verdicts[key].bodiless
        else day.entries[key]
        for key in keys
    ]
    graph = Graph.of([day.signatures[key] for key in keys], entries, models)
    model = load_model(terms.MODEL, models)
    prior = day_prior(graph, model)
    # Flashes count for their reports, but stay out of the linkage, whose means they would thin.
    briefs, reports = _attachments(graph)
    attached = np.isin(graph.first, briefs) | np.isin(graph.second, briefs)
    told = replace(graph.keep(~attached), size=graph.size + np.bincount(reports, None, len(keys)))
    score = partial(same_event, model=model, prior=prior)
    events = agglomerate(told, score, _log_odds(settings.threshold))
    bonds = np.hstack([np.stack([briefs, reports]), _corrections(keys, day)])
    events = np.unique(_components(events[bonds], len(keys))[events], return_inverse=True)[1]
    # A brief is as central as a full report, but tells less.
    fullness = np.sqrt([min(entry.words, TELLING_WORDS) + 1 for entry in entries])
    telling = (_centrality(graph.vectors, events) + 1e-6) * fullness
    members: dict[int, list[str]] = {}
    for place in np.argsort(-telling, kind="stable").tolist():
        members.setdefault(int(events[place]), []).append(keys[place])
    return [Cluster(members[event]) for event in sorted(members)]


def _attachments(graph: Graph) -> tuple[Indices, Indices]:
    """The flashes and notices that belong to a report, and the best report for each."""
    margins, ends = belonging(graph).ravel(), graph.ends
    ranked = np.flatnonzero(margins > 0)
    ranked = ranked[np.argsort(-margins[ranked], kind="stable")]
    briefs, best = np.unique(ends.ravel()[ranked], return_index=True)
    return briefs, ends[::-1].ravel()[ranked[best]]


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def agglomerate(graph: Graph, score: Callable[[Graph], Floats], threshold: float) -> Indices:
    """Label each article's event. In a round, groups merge that are each other's best pair."""
    count = len(graph.size)
    article = np.arange(count)
    joined = [np.zeros((2, 0), np.intp)]
    for round_number in range(MAX_ROUNDS):
        scores = score(graph)
        best = graph.best(scores, -np.inf)
        wishes = (scores == best[graph.first]).astype(int) + (scores == best[graph.second])
        chosen = (scores > threshold) & (wishes >= (2 if round_number < PATIENT_ROUNDS else 1))
        if not chosen.any():
            break
        pairs = graph.ends[:, chosen]
        joined.append(article[pairs])
        labels = _components(pairs, len(graph.size))
        hopeful = (scores > threshold - HOPELESS) | (graph.products[:, ALL] >= RULED_OUT_COSINE)
        graph, places = graph.keep(hopeful).merge(labels)
        article = article[places >= 0][np.unique(places[places >= 0], return_index=True)[1]]
    return _components(np.hstack(joined), count)


def _components(pairs: Indices, count: int) -> Indices:
    links = sparse.coo_array((np.ones(pairs.shape[1], bool), tuple(pairs)), (count, count))
    labels: Indices = connected_components(links, directed=False)[1].astype(np.intp)
    return labels


def _corrections(keys: list[str], day: DayIndex) -> Indices:
    """A note that mends a report belongs with it, however little it repeats."""
    places = {key: place for place, key in enumerate(keys)}
    mended = ((places[key], day.verdicts[key].corrects or "") for key in keys)
    return (
        np.array([(at, places[key]) for at, key in mended if key in places], np.intp)
        .reshape(-1, 2)
        .T
    )


def _centrality(vectors: Vectors, events: Indices) -> Floats:
    """How like its event each article is, in all its terms and in its headline and lead."""
    cells = events[rows_of(vectors.starts)] * vectors.width + vectors.columns
    cells = np.unique(cells, return_inverse=True)[1]
    others = np.bincount(cells, vectors.values[:, ALL])[cells] - vectors.values[:, ALL]
    return vectors.totals(others * (vectors.values[:, ALL] + vectors.values[:, TOP])).round(6)
