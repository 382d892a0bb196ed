"""NewsMTSC (Hamborg and Donnay 2021): news sentences with the sentiment towards each target."""

import json
import tarfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cassis import Cas

from nutgraf.annotators.registry import build_pipeline
from nutgraf.arrays import Indices
from nutgraf.article import Article
from nutgraf.documents import article_cas
from nutgraf.errors import InputError
from nutgraf.evaluation.corpora import Row, read_rows
from nutgraf.opinion.classifier import POLARITIES
from nutgraf.text.tokens import tokens_of

FOLDER = "components/sentiment"
_LABELS = dict(zip((2, 4, 6), POLARITIES, strict=True))


@dataclass(frozen=True)
class Labelled:
    """A tagged sentence, and for each of its targets the tokens `first:stop` and the polarity."""

    cas: Cas
    first: Indices
    stop: Indices
    polarities: list[str]


def read_labelled(data: Path, name: str, models: Path | None = None) -> list[Labelled]:
    """The sentences of NAME.jsonl, which lies in the folder or in its newsmtsc.tar.gz."""
    try:
        found = [_labelled(row) for row in _rows(data / FOLDER, f"{name}.jsonl")]
    except (KeyError, TypeError) as error:
        raise InputError(f"{name}.jsonl is not in NewsMTSC's format: {error}") from error
    pipeline = build_pipeline(models=models)
    pipeline.process([each.cas for each in found], pipeline.until("entities"))
    return found


def _rows(folder: Path, name: str) -> list[Row]:
    if (folder / name).exists():
        return read_rows(folder / name)
    try:
        with tarfile.open(folder / "newsmtsc.tar.gz") as archive:
            return [json.loads(line) for line in archive.extractfile(name) or () if line.strip()]
    except (OSError, KeyError, ValueError, tarfile.TarError) as error:
        raise InputError(f"{folder} has no {name}, nor a newsmtsc.tar.gz with it") from error


def _labelled(row: Row) -> Labelled:
    text, targets = row["sentence_normalized"], row["targets"]
    cas = article_cas(Article(text, sentences=((0, len(text)),)))
    tokens = tokens_of(cas)
    first = tokens.end.searchsorted([target["from"] for target in targets], "right")
    first = np.minimum(first, len(tokens) - 1)
    stop = np.maximum(tokens.begin.searchsorted([target["to"] for target in targets]), first + 1)
    return Labelled(cas, first, stop, [_LABELS[target["polarity"]] for target in targets])
