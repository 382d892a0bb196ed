"""Articles whose events are known, indexed as the daily run does it, and B-cubed."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nutgraf.annotators.registry import build_pipeline
from nutgraf.article import Article
from nutgraf.documents import article_cas
from nutgraf.evaluation.corpora import read_topics
from nutgraf.stories.index import index_articles
from nutgraf.stories.records import Entry, Signature
from nutgraf.stories.signatures import signatures

BATCH = 200


@dataclass(frozen=True)
class Report:
    event: str
    article: Article
    entry: Entry
    signature: Signature

    @property
    def held_out(self) -> bool:
        """Half of the events are kept for reporting, by a hash of their id."""
        return bool(hashlib.sha256(self.event.encode()).digest()[0] & 1)


def read_reports(
    data: Path, name: str, models: Path | None = None, tables: Path | None = None
) -> list[Report]:
    """The articles of a training set, with their dates hidden. A topic is an event.

    The annotators read the folder `models`, and the signatures the stories model in `tables`.
    """
    topics = read_topics(data / "train" / f"{name}.jsonl.gz")
    pairs = ((topic.id, replace(a, date=None)) for topic in topics for a in topic.articles)
    pipeline = build_pipeline(models=models)
    reports: list[Report] = []
    while batch := list(islice(pairs, BATCH)):
        events, articles = zip(*batch, strict=True)
        cases = [article_cas(article) for article in articles]
        pipeline.process(cases, pipeline.until("entities"))
        reports += map(
            Report, events, articles, index_articles(articles, dt.UTC), signatures(cases, tables)
        )
    return reports


def b_cubed(
    gold: Sequence[str], found: ArrayLike, scored: NDArray[np.bool_] | None = None
) -> float:
    """Bagga and Baldwin's (1998) F1, in percent, over all articles or the scored ones."""
    truth, guess = (
        np.unique(labels, return_inverse=True)[1] for labels in (np.array(gold), np.array(found))
    )
    _, cell, counts = np.unique(truth * len(gold) + guess, return_inverse=True, return_counts=True)
    precision, recall = (
        np.average(counts[cell] / np.bincount(labels)[labels], weights=scored)
        for labels in (guess, truth)
    )
    return float(200 * precision * recall / (precision + recall))
