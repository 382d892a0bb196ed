"""Finds an article's fields in a record, under the names that dumps give them."""

import ast
import datetime as dt
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

from nutgraf.article import MAX_CHARACTERS
from nutgraf.errors import InputError
from nutgraf.readers.file import Draft, Failure, attempt
from nutgraf.readers.markup import from_html, plain_line, plain_text
from nutgraf.readers.settings import ReaderSettings
from nutgraf.readers.vocabulary import BLANKS, FIELD_NAMES, RECORDS

# An unknown field with this many words is a body, and a headline must not stand in for it.
MIN_BODY_WORDS = 40
MIN_SENTENCE_WORDS = 4
NAMES_SHOWN = 12

_PUNCTUATION = re.compile(r"[^\w$]|_")
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?::\d\d)?[^/-]{0,12}(?:-\d\d:?\d\d)?")
# Blogs have "published: true" beside their date, and a "time" may be only the time of day.
_NOT_A_DAY = re.compile(rf"true|false|yes|no|\d+ min.*|{_TIME_OF_DAY.pattern}", re.IGNORECASE)
_REMOVED = "[Removed]"
_ESCAPED_FORMULA = re.compile(r'="([^"]*)"')
_PRINTED_OPENINGS = ("{'", '{"', "['", '["')

Record = Mapping[Any, Any]
_Plan = dict[str, list[tuple[Any, tuple[str, ...]]]]


def simple(name: object) -> str:
    """`publishedAt`, `published_at` and `Published At` are one name."""
    return _PUNCTUATION.sub("", str(name).lower())


@lru_cache(maxsize=256)
def _plan(keys: tuple[Any, ...], mapped: tuple[tuple[str, str], ...]) -> _Plan:
    """For each field, the keys that may hold it, each with the path that follows it."""
    by_name = {simple(key): key for key in reversed(keys)}
    chosen = dict(mapped)
    taken = {simple(name) for name in chosen.values()}
    plan: _Plan = {}
    for field, usual in FIELD_NAMES.items():
        names = [name for name in usual if name not in taken]
        if field in chosen:
            names = [chosen[field], *names] if chosen[field] else []
        plan[field] = []
        for name in names:
            first, *path = map(simple, name.split("."))
            if simple(name) in by_name:
                plan[field].append((by_name[simple(name)], ()))
            elif path and first in by_name:
                plan[field].append((by_name[first], tuple(path)))
        # The usual names serve the other files of a mixed folder, not this one's blanks.
        if field in chosen and plan[field] and simple(plan[field][0][0]) not in usual:
            del plan[field][1:]
    return plan


def fields_named(keys: tuple[Any, ...], settings: ReaderSettings) -> set[str]:
    return {field for field, found in _plan(keys, tuple(settings.fields.items())).items() if found}


def _step(value: Any, name: str) -> Any:
    if isinstance(value, list):
        return value[int(name)] if name.isdecimal() and int(name) < len(value) else None
    if isinstance(value, Mapping):
        return next((inner for key, inner in value.items() if simple(key) == name), None)
    return None


def _scalar(value: Any, field: str) -> Any:
    """The text, number or date that a value stands for, or None."""
    if isinstance(value, Mapping):
        if field == "text" and any(simple(key) in FIELD_NAMES["headline"] for key in value):
            return None
        inner = (reduce(_step, name.split("."), value) for name in RECORDS["values"])
        value = next((one for one in inner if one and not isinstance(one, Mapping)), None)
    if isinstance(value, list):
        if not value or not all(isinstance(one, str) for one in value):
            return None
        return "\n\n".join(value) if field == "text" else value[0]
    if isinstance(value, bytes):
        text = value.decode(errors="replace")
        return value.hex() if field == "id" and not _is_legible(text) else text
    if isinstance(value, bool) or value != value:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) or field not in ("text", "teaser") else None


def _is_legible(text: str) -> bool:
    return text.isprintable() and "\ufffd" not in text


def _unprinted(cell: str, path: tuple[str, ...], field: str) -> Any:
    """pandas writes an object or a list into a CSV cell as Python prints it, others as JSON."""
    for parse in (json.loads, ast.literal_eval) if len(cell) <= MAX_CHARACTERS else ():
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            value = parse(cell)
            return value if path or field == "source" or _scalar(value, field) else cell
    return cell


def find_fields(record: Record, settings: ReaderSettings) -> dict[str, Any]:
    """The fields that a record has. One that is there but blank is an empty string."""
    found: dict[str, Any] = {}
    for field, places in _plan(tuple(record), tuple(settings.fields.items())).items():
        for key, path in places:
            value = record[key]
            if isinstance(value, str) and value.startswith(_PRINTED_OPENINGS):
                value = _unprinted(value, path, field)
            for name in path:
                value = _step(value, name)
            if value is None and not path:
                found[field] = ""
                continue
            if not isinstance(value, str) and (value := _scalar(value, field)) is None:
                continue
            if field == "date" and _NOT_A_DAY.fullmatch(str(value)):
                continue
            found[field] = value
            if value != "" and not (isinstance(value, str) and value.isspace()):
                if field == "text" and "html" in simple(key):
                    found["html"] = True
                break
    return found


def is_article(found: dict[str, Any]) -> bool:
    placed = "url" in found or "date" in found
    return "text" in found or "headline" in found or ("teaser" in found and placed)


def no_article(names: Record | list[str]) -> str:
    shown = ", ".join(str(name)[:40] for name in list(names)[:NAMES_SHOWN])
    return (
        f"no field holds an article's text or headline (the fields are: {shown or 'none'}). "
        'If one does, name it under [input.fields], as in text = "story"'
    )


def to_draft(
    record: Record, found: dict[str, Any], where: str, number: int | None
) -> Draft | Failure:
    return attempt(where, number, lambda: _draft(record, found, where))


def _draft(record: Record, found: dict[str, Any], where: str) -> Draft:
    def text_of(field: str) -> str:
        value = str(found.get(field, ""))
        return guard[1] if (guard := _ESCAPED_FORMULA.fullmatch(value)) else value

    def unless_blank(field: str) -> str | None:
        value = text_of(field)
        return None if value.strip().lower() in BLANKS else value

    if not is_article(found):
        raise InputError(no_article(record))
    if "text" not in found:
        _refuse_unknown_body(record, found)
    text = found.get("text", "")
    if text == _REMOVED:
        raise InputError("the news service has removed this article")
    return Draft(
        where,
        text=_html_body(text) if "html" in found else plain_text(text),
        id=unless_blank("id"),
        headline=plain_line(text_of("headline")),
        date=_with_time(found.get("date"), found.get("time")),
        source=unless_blank("source"),
        url=unless_blank("url"),
        teaser=plain_text(unless_blank("teaser") or ""),
    )


def _html_body(source: str) -> str:
    if not re.search(r"<html[\s>]", source[:2000], re.IGNORECASE):
        return from_html(source)
    from nutgraf.readers.page import read_page

    return read_page(source, "").text


def _refuse_unknown_body(record: Record, found: dict[str, Any]) -> None:
    for key, value in record.items():
        if simple(key) in FIELD_NAMES["text"] and value != [] and value == value:
            raise InputError(
                f"the field {key!r} holds a {type(value).__name__}, not text. "
                f'If the text is inside it, give its path under [input.fields]: text = "{key}.name"'
            )
        if isinstance(value, str) and value not in found.values() and _is_body(simple(key), value):
            raise InputError(
                f"the text seems to be in {key!r}, which is not a usual name for it: "
                f'set text = "{key}" under [input.fields]'
            )


def _is_body(name: str, value: str) -> bool:
    if name in FIELD_NAMES["teaser"] or any(word in name for word in RECORDS["notes"]):
        return False
    is_sentence = value.rstrip('"”’ \n').endswith((".", "!", "?"))
    return value.count(" ") >= (MIN_SENTENCE_WORDS if is_sentence else MIN_BODY_WORDS)


def _with_time(date: Any, time: Any) -> Any:
    """Spreadsheets often have a column for the day and another for the time."""
    if date and time and not isinstance(date, dt.datetime) and ":" not in str(date):
        return f"{date} {time}" if _TIME_OF_DAY.fullmatch(str(time).strip()) else date
    return date if isinstance(date, dt.date | str | None) else str(date)
