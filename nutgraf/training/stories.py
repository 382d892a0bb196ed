"""Fits the model of stories: how rare each word is in news, and when two groups are one event."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from nutgraf.arrays import Floats
from nutgraf.errors import InputError
from nutgraf.evaluation.corpora import read_topics
from nutgraf.evaluation.events import Report, read_reports
from nutgraf.models import Model, save_model
from nutgraf.models.network import forward, network_arrays
from nutgraf.stories import terms
from nutgraf.stories.clustering import agglomerate
from nutgraf.stories.graph import NETWORK, Graph
from nutgraf.stories.records import Signature
from nutgraf.stories.sketches import unpack
from nutgraf.stories.vectors import ALL
from nutgraf.text.tokens import tokenize

BACKGROUND = ("cnn", "duc2003", "duc2003_task3", "tac2010", "duc2007_update", "multiling2011_en")
EVENTS = ("basil", "neus2021")
# Most of a real day's articles are alone with their event, as are those of a sample of these.
LONERS = ("bbc",)

# A word that this many articles have says as much about its own burstiness as all words do.
USUAL_BURSTINESS, TELLING_ARTICLES = 0.27, 3

NETWORKS, HIDDEN_UNITS, PENALTY, EPOCHS = 3, 16, 0.25, 50
PASSES = 2
FLASH_SHARE, LARGE_SHARE, OWN_TERM_SHARE = 0.03, 0.02, 0.15
# Two loners as alike as this are one event after all.
TWIN_COSINE = 0.4


def train(data: Path, out: Path) -> None:
    background, events, loners = (_present(data, names) for names in (BACKGROUND, EVENTS, LONERS))
    if not background or not events:
        missing = " or ".join(
            f"train/{name}.jsonl.gz" for name in (EVENTS if background else BACKGROUND)
        )
        raise InputError(f"The stories model needs {missing} in {data}")
    tables = _tables(data, background)
    # Signatures and graphs read the tables from a folder, and `out` must get no half-made model.
    with TemporaryDirectory() as name:
        draft = Path(name)
        save_model(draft, terms.MODEL, tables)
        sets, others = (
            [[r for r in read_reports(data, name, out, draft) if not r.held_out] for name in names]
            for names in (events, loners)
        )
        networks = fit(list(practice_days(sets, list(chain.from_iterable(others)))), draft)
    save_model(out, terms.MODEL, tables | networks)


def _present(data: Path, names: Sequence[str]) -> list[str]:
    return [name for name in names if (data / "train" / f"{name}.jsonl.gz").exists()]


def _tables(data: Path, names: Sequence[str]) -> dict[str, NDArray[Any]]:
    having, repeating = np.zeros((2, 1 << terms.TABLE_BITS))
    total = 0
    for name in names:
        for topic in read_topics(data / "train" / f"{name}.jsonl.gz"):
            for article in topic.articles:
                hashes = tokenize(article.full_text)[terms.term_of]
                places, counts = np.unique(terms.table_places(hashes), return_counts=True)
                having[places] += 1
                repeating[places] += counts > 1
                total += 1
    rarity = np.log((total + 1) / np.maximum(having, 2)).clip(0)
    burstiness = (repeating + USUAL_BURSTINESS * TELLING_ARTICLES) / (having + TELLING_ARTICLES)
    return {
        "rarity": np.rint(rarity * terms.RARITY_STEPS).astype(np.uint8),
        "burstiness": np.rint(burstiness * terms.BURST_STEPS).astype(np.uint8),
    }


def practice_days(sets: list[list[Report]], loners: list[Report]) -> Iterator[list[Report]]:
    """Days of all sizes, whose events have lost reports, or gained flashes or many more reports."""
    random = np.random.default_rng(0)
    events: dict[str, list[Report]] = {}
    for report in chain.from_iterable(sets):
        events.setdefault(report.event, []).append(report)

    def day(event_share: float, report_share: float, loner_share: float) -> list[Report]:
        reports = [report for report in loners if random.random() < loner_share]
        for members in events.values():
            if random.random() < event_share:
                reports += [report for report in members if random.random() < report_share]
                if random.random() < LARGE_SHARE:
                    reports += [_retold(members, random) for _ in range(random.integers(2, 25))]
        return [_flash(report) if random.random() < FLASH_SHARE else report for report in reports]

    yield from sets
    for _ in range(3):
        yield day(0.9, 1, 0.2)
        yield day(1, 0.4, 0.4)
        yield day(0.3, 0.6, 0.4)
    for share in (0.01, 0.02, 0.05, 0.1) * 4:
        yield day(share, 0.6, share / 2)


def _retold(members: list[Report], random: np.random.Generator) -> Report:
    """One more report of an event: terms drawn from the real ones, and some of its own."""
    base = members[random.integers(len(members))]
    pool = random.permutation(unpack(b"".join(report.signature.terms for report in members)))
    drawn = pool[: len(pool) // len(members)]
    own = random.integers(0, 2**24, len(drawn), np.uint32) << terms.HASH_SHIFT | drawn & 0xFF
    drawn = np.where(random.random(len(drawn)) < OWN_TERM_SHARE, own, drawn)
    distinct = drawn[np.unique(drawn >> terms.HASH_SHIFT, return_index=True)[1]]
    return replace(
        base, signature=Signature(distinct.astype("<u4").tobytes(), base.signature.weekday)
    )


def _flash(report: Report) -> Report:
    packed = unpack(report.signature.terms)
    headline = packed[packed & terms.HEADLINE > 0] & ~np.uint32(terms.LEAD | terms.WEIGHT) | 8
    return (
        replace(report, signature=Signature(headline.astype("<u4").tobytes()))
        if len(headline)
        else report
    )


def fit(days: Sequence[list[Report]], draft: Path) -> dict[str, NDArray[np.float32]]:
    """Learn from the pairs that clustering meets, under contrast alone and then under the network.

    The model in the folder `draft` has the tables that weigh the terms.
    """
    days = [day for day in days if day]
    graphs = [Graph.of([r.signature for r in day], [r.entry for r in day], draft) for day in days]
    model, rows, labels = None, [], []
    for _ in range(PASSES):
        for graph, day in zip(graphs, days, strict=True):
            for features, same in _examples(graph, day, model):
                rows.append(features)
                labels.append(same)
        features, first = np.unique(np.vstack(rows).round(4), axis=0, return_index=True)
        networks = _networks(features, np.concatenate(labels)[first])
        model = Model(save_model(draft, NETWORK, networks))
    return networks


def _examples(
    graph: Graph, day: list[Report], model: Model | None
) -> list[tuple[Floats, NDArray[np.bool_]]]:
    """Each group's best pair in each round, and whether it is one event for the most part."""
    events = np.unique([report.event for report in day], return_inverse=True)[1]
    examples: list[tuple[Floats, NDArray[np.bool_]]] = []

    def score(graph: Graph) -> Floats:
        features = graph.features()
        scores = forward(model, NETWORK, features)[:, 0] if model else graph.contrast
        best = graph.best(scores, -np.inf)
        met = (scores == best[graph.first]) | (scores == best[graph.second])
        shares = graph.traits[:, width:]
        same = (shares[graph.first[met]] * shares[graph.second[met]]).sum(1) >= 0.5
        twins = (graph.products[met, ALL] > TWIN_COSINE) & ~same
        examples.append((features[met][~twins], same[~twins]))
        return scores

    # Traits are averaged as groups merge, so further columns keep track of their true events.
    width = graph.traits.shape[1]
    truth = np.eye(events.max() + 1)[events]
    agglomerate(replace(graph, traits=np.hstack([graph.traits, truth])), score, -0.5)
    return examples


def _networks(features: Floats, same: NDArray[np.bool_]) -> dict[str, NDArray[np.float32]]:
    """Several small networks side by side, as one whose output is their mean."""
    if same.all() or not same.any():
        raise InputError("The stories model needs more events: it found no pairs to tell apart")
    scaler = StandardScaler().fit(features)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        fitted = [
            MLPClassifier(
                HIDDEN_UNITS,
                alpha=PENALTY,
                max_iter=EPOCHS,
                learning_rate_init=0.004,
                random_state=seed,
            ).fit(scaler.transform(features), same)
            for seed in range(NETWORKS)
        ]
    joint = fitted[0]
    joint.coefs_, joint.intercepts_ = (
        [
            np.hstack([m.coefs_[0] for m in fitted]),
            np.vstack([m.coefs_[1] for m in fitted]) / NETWORKS,
        ],
        [
            np.hstack([m.intercepts_[0] for m in fitted]),
            np.mean([m.intercepts_[1] for m in fitted], 0),
        ],
    )
    return network_arrays(NETWORK, joint, scaler)
