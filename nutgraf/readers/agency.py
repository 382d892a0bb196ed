"""What NITF, NewsML and ninjs share: an item's kind, state and embargo."""

import datetime as dt
from collections.abc import Iterable
from typing import cast

from nutgraf.article import Status
from nutgraf.errors import InputError
from nutgraf.readers.dates import parse_date_if_clear
from nutgraf.readers.file import Draft
from nutgraf.readers.vocabulary import STATUSES


def code(value: str | None) -> str:
    """The last part of a QCode or a URI: "stat:usable" gives "usable"."""
    return (value or "").replace("/", ":").rpartition(":")[2].strip().lower()


def require_text(kind: str | None) -> None:
    if code(kind) not in ("", "text"):
        raise InputError(f"an item of the kind {code(kind)!r}, not a text story")


def unless_blank(draft: Draft) -> Draft:
    # A withdrawal needs no text: its id says which item it takes back.
    if not (draft.text or draft.headline or draft.teaser) and draft.status == "usable":
        raise InputError("a news item with no text and no headline of its own")
    return draft


def status_of(marks: Iterable[str | None], issued: str | None, embargo: str | None) -> Status:
    """An embargo holds unless it had ended when the item was issued: the clock is never asked."""
    codes = {code(mark) for mark in marks}
    if embargo is not None and not _ended(embargo, issued):
        codes.add("embargoed")
    found = (status for status, words in STATUSES.items() if codes.intersection(words))
    return cast(Status, next(found, "usable"))


def _ended(embargo: str, issued: str | None) -> bool:
    end, start = parse_date_if_clear(embargo), parse_date_if_clear(issued)
    if end is None or start is None:
        return False
    end, start = (
        day if isinstance(day, dt.datetime) else dt.datetime.combine(day, dt.time())
        for day in (end, start)
    )
    return end.replace(tzinfo=end.tzinfo or start.tzinfo) <= start.replace(
        tzinfo=start.tzinfo or end.tzinfo
    )
