"""Finds the articles in a JSON value, however they are wrapped."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from nutgraf.readers import ninjs, uima
from nutgraf.readers.fields import (
    fields_named,
    find_fields,
    is_article,
    no_article,
    simple,
    to_draft,
)
from nutgraf.readers.file import Draft, Failure, attempt
from nutgraf.readers.limits import MAX_NESTING, TOO_DEEP
from nutgraf.readers.settings import ReaderSettings
from nutgraf.readers.vocabulary import FIELD_NAMES, RECORDS

Items = list[Draft | Failure]


def articles_in(value: Any, where: str, settings: ReaderSettings) -> Items:
    """The articles in a value, or the one Failure that says why there are none."""
    if isinstance(value, str) and value.startswith('{"'):
        # A record that was made JSON twice.
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, str):
        return [to_draft({}, {"text": value}, where, None)]
    if isinstance(value, list) and all(isinstance(one, str) and " " in one for one in value):
        value = [{"text": one} for one in value]
    if found := _search(value, where, settings, 0):
        return found
    return [] if _is_empty_list(value) else [Failure(where, _why_not(value))]


def _is_empty_list(value: Any) -> bool:
    if isinstance(value, dict):
        return any(value.get(name) == [] for name in ("articles", "items", "results", "posts"))
    return bool(value == [])


def _why_not(value: Any) -> str:
    if isinstance(value, list) and value:
        value = value[0]
    if not isinstance(value, dict):
        return f"{str(value)[:40]!r} is not an article, which is an object with a text field"
    if "$schema" in value:
        return "a JSON Schema, not news"
    if value.get("status") == "error":
        return f"an error from the news service: {str(value.get('message'))[:200]}"
    return no_article(value)


def _search(value: Any, where: str, settings: ReaderSettings, depth: int) -> Items:
    if not isinstance(value, dict | list):
        return []
    if depth > MAX_NESTING:
        return [Failure(where, TOO_DEEP)]
    if isinstance(value, list):
        each = [_search(one, where, settings, depth + 1) for one in value]
        if not any(each):
            return []
        return [
            item
            for one, items in zip(value, each, strict=True)
            for item in items or ([] if _is_empty_list(one) else [Failure(where, _why_not(one))])
        ]
    if special := _special(value, where):
        return special
    if rows := _data_frame(value, settings):
        return _search(rows, where, settings, depth + 1)
    found = find_fields(value, settings)
    if not found.get("text"):
        if "$schema" in value and "properties" in value:
            return []
        inner = [
            item
            for child in _children(value, found)
            for item in _search(child, where, settings, depth + 1)
        ]
        if inner:
            return inner
    return [to_draft(value, found, where, None)] if is_article(found) else []


def _special(value: dict[Any, Any], where: str) -> Items:
    if "%FEATURE_STRUCTURES" in value:
        return [attempt(where, None, lambda: uima.from_json(value, where))]
    if ninjs.is_item(value):
        return [attempt(where, None, lambda: ninjs.to_draft(value, where))]
    return []


def _children(value: dict[Any, Any], found: dict[str, Any]) -> Iterator[Any]:
    """Where a wrapper may keep its articles. What has a headline of its own wraps only lists."""
    for key, child in value.items():
        name = simple(key)
        if name in RECORDS["attachments"] and not str(key).startswith("_"):
            continue
        listed = isinstance(child, list) and name not in FIELD_NAMES["text"] and "text" not in found
        if listed or not found.get("headline"):
            yield child


def _data_frame(value: dict[Any, Any], settings: ReaderSettings) -> list[dict[Any, Any]]:
    """The rows of a table that pandas wrote by column, or with its header apart."""
    header, data = value.get("columns"), value.get("data")
    if isinstance(header, list) and isinstance(data, list):
        names = [str(name) for name in header]
        return [dict(zip(names, row, strict=False)) for row in data if isinstance(row, list)]
    if isinstance(value.get("schema"), dict) and isinstance(data, list):
        return data
    columns = list(value.values())
    kind = type(columns[0]) if columns else None
    if kind not in (dict, list) or any(type(column) is not kind for column in columns):
        return []
    if not fields_named(tuple(value), settings) & {"text", "headline"}:
        return []
    if kind is list:
        if len(columns) == 1 or len({len(column) for column in columns}) > 1:
            return []
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    index = columns[0].keys()
    if any(column.keys() != index for column in columns) or is_article(
        find_fields(columns[0], settings)
    ):
        return []
    return [{name: column[row] for name, column in value.items()} for row in index]
