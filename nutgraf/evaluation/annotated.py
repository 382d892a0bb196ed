"""Articles from a data folder, annotated up to one stage, for measuring and fitting annotators."""

import tarfile
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from cassis import Cas

from nutgraf.annotators.registry import build_pipeline
from nutgraf.article import Article
from nutgraf.documents import article_cas
from nutgraf.errors import InputError
from nutgraf.evaluation.corpora import read_topics, training_files

BATCH = 200


def annotated(articles: Sequence[Article], stage: str, models: Path | None = None) -> Iterator[Cas]:
    pipeline = build_pipeline(models=models)
    for start in range(0, len(articles), BATCH):
        batch = [article_cas(article) for article in articles[start : start + BATCH]]
        pipeline.process(batch, pipeline.until(stage))
        yield from batch


def training_articles(data: Path) -> dict[str, list[Article]]:
    """The articles of each file in train/."""
    sets = {
        path.name: articles
        for path in training_files(data)
        if (articles := [article for topic in read_topics(path) for article in topic.articles])
    }
    if not sets:
        raise InputError(
            f"There are no articles to fit on: {data / 'train'} has no .jsonl with any"
        )
    return sets


def archived_files(path: Path, pattern: str) -> list[bytes]:
    """The files of a tar archive whose names match a pattern, in the order of their names."""
    try:
        with tarfile.open(path) as archive:
            files = {
                member.name: file.read()
                for member in archive
                if fnmatch(member.name, pattern) and (file := archive.extractfile(member))
            }
    except (OSError, EOFError, tarfile.TarError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error
    if not files:
        raise InputError(f"{path} has no {pattern}")
    return [files[name] for name in sorted(files)]
