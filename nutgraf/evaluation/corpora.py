"""Articles and references from a data folder, which has train/, test/ and components/."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nutgraf.article import Article
from nutgraf.errors import InputError
from nutgraf.readers import Failure, ReaderSettings, table
from nutgraf.readers.dates import parse_date
from nutgraf.readers.file import File
from nutgraf.readers.formats import DEFAULTS
from nutgraf.readers.settings import DateOrder
from nutgraf.readers.unpack import unpack

TEXT_KEYS = ("text", "article", "document", "body", "content")
REFERENCE_KEYS = ("references", "highlights", "reference", "summary")

Row = dict[str, Any]


@dataclass(frozen=True)
class Topic:
    """Articles with reference summaries. A single article's highlights are a topic of one."""

    id: str
    articles: tuple[Article, ...]
    references: tuple[str, ...]
    query: str | None = None
    known: tuple[Article, ...] = ()


def read_rows(path: Path) -> list[Row]:
    """The objects of a JSON Lines file, packed or not."""
    return list(_read(path, _json_lines, DEFAULTS))


def read_records(path: Path, settings: ReaderSettings = DEFAULTS) -> list[Row]:
    """The rows of a JSON Lines, JSON or CSV file, with their keys in lower case."""
    return list(_read(path, _records, settings))


def holds_topics(path: Path, settings: ReaderSettings) -> bool:
    """Whether a file's first record has documents or a reference."""
    try:
        first = next(_read(path, _records, settings), {})
    except InputError:
        # The readers take many more formats, and name the fault if there is one.
        return False
    return "documents" in first or all(
        first.keys() & set(keys) for keys in (TEXT_KEYS, REFERENCE_KEYS)
    )


def read_topics(path: Path) -> list[Topic]:
    """The topics of a file, or its single articles. The query is the title and the narrative."""
    return topics_in(read_rows(path), path)


def read_update_topics(path: Path, later: str = "update") -> list[Topic]:
    """Set B (`update`) or set C (`update2`) of each topic, with the earlier sets as known."""
    rows = read_rows(path)
    topics = topics_in(rows, path)
    for key in ("update", "update2") if later == "update2" else (later,):
        if not all(f"{key}_documents" in row for row in rows):
            raise InputError(f"Each topic of {path} needs {key}_documents")
        sets = [
            {"documents": row[f"{key}_documents"], "references": row.get(f"{key}_references")}
            for row in rows
        ]
        topics = [
            replace(new, id=old.id, query=old.query, known=old.known + old.articles)
            for old, new in zip(topics, topics_in(sets, path), strict=True)
        ]
    return topics


def topics_in(rows: list[Row], path: Path, order: DateOrder | None = None) -> list[Topic]:
    topics = []
    for number, row in enumerate(rows, 1):
        try:
            topics.append(_topic(row, str(row.get("id") or number), order))
        except InputError as error:
            raise InputError(f"Record {number} of {path}: {error}") from error
    return topics


def _topic(row: Row, name: str, order: DateOrder | None) -> Topic:
    key = next((key for key in REFERENCE_KEYS if row.get(key)), "")
    texts = [row[key]] if isinstance(row.get(key), str) else row.get(key, [])
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{key} must be a text or a list of texts")
    references = texts if key in ("references", "") else ["\n".join(texts)]
    documents = row.get("documents", [row])
    if not isinstance(documents, list) or not documents:
        raise InputError("documents must be a list of articles")
    # A single article's title is its headline, and no question.
    parts = ("query", "title", "narrative") if "documents" in row else ("query",)
    query = "\n".join(str(row[part]) for part in parts if row.get(part))
    articles = tuple(_article(document, order) for document in documents)
    return Topic(name, articles, tuple(filter(str.strip, references)), query or None)


def _article(document: object, order: DateOrder | None) -> Article:
    if isinstance(document, str):
        return Article(document)
    if not isinstance(document, Mapping) or not document.keys() & set(TEXT_KEYS):
        raise InputError(f"an article needs one of the keys {', '.join(TEXT_KEYS)}")
    text = next(document[key] for key in TEXT_KEYS if key in document)
    headline = document.get("headline") or document.get("title")
    date = parse_date(document.get("date"), order)
    return Article(text, document.get("id"), headline, date, document.get("source"))


def _read(
    path: Path, read: Callable[[File], Iterator[Row | Failure]], settings: ReaderSettings
) -> Iterator[Row]:
    """A figure from part of a set would mislead, so here one bad record stops all."""
    for row in unpack(lambda: path.open("rb"), str(path), path.name, settings, read):
        if isinstance(row, Failure):
            raise InputError(f"Cannot read {row.where}: {row.cause}")
        yield row


def _json_lines(file: File) -> Iterator[Row | Failure]:
    for number, line in file.lines():
        if isinstance(line, Failure):
            yield line
        elif line.strip():
            try:
                yield _object(json.loads(line))
            except ValueError as error:
                raise InputError(f"line {number} is not a JSON object") from error


def _object(value: object) -> Row:
    if not isinstance(value, dict):
        raise InputError("a record is not a JSON object")
    return value


def _records(file: File) -> Iterator[Row | Failure]:
    rows: Iterator[Row | Failure] = iter(())
    if file.suffix in ("csv", "tsv"):
        rows = (row for _, row in table.records(file))
    elif file.suffix == "json":
        value = json.loads("".join(file.chunks()))
        rows = map(_object, value if isinstance(value, list) else [value])
    elif file.suffix in ("jsonl", "ndjson"):
        rows = _json_lines(file)
    for row in rows:
        yield row if isinstance(row, Failure) else {k.strip().lower(): v for k, v in row.items()}


def training_files(data: Path) -> list[Path]:
    """The files of articles and topics in train/, whatever their names."""
    found = [*(data / "train").glob("*.jsonl"), *(data / "train").glob("*.jsonl.gz")]
    files = sorted(path for path in found if "_peers." not in path.name)
    if not files:
        raise InputError(f"{data / 'train'} has no .jsonl or .jsonl.gz file of articles or topics")
    return files
