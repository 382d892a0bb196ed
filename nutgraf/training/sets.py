"""The training sets that a data folder has, annotated as the methods are given them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from nutgraf.evaluation.corpora import Topic, read_topics, training_files
from nutgraf.evaluation.runner import Bench
from nutgraf.methods.task import Task

TOPICS_AT_ONCE = 256
ANY_BUDGET = 100


def training_topics(data: Path) -> list[Topic]:
    return [topic for path in training_files(data) for topic in read_topics(path)]


def annotated(topics: Sequence[Topic], models: Path | None) -> Iterator[Task]:
    """Each topic's task, with few of them in memory at a time."""
    for start in range(0, len(topics), TOPICS_AT_ONCE):
        batch = topics[start : start + TOPICS_AT_ONCE]
        single = all(len(topic.articles) == 1 and not topic.known for topic in batch)
        yield from Bench(batch, None if single else ANY_BUDGET).tasks(models=models)
