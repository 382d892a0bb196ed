"""Renders a stored day as the briefing's files."""

import datetime as dt
import io
import uuid
from collections.abc import Iterable
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from nutgraf.day.stored import StoredDay
from nutgraf.report import content
from nutgraf.report.edition import FOLDED_SECTIONS, MAX_ITEMS, Edition
from nutgraf.report.records import FORMAT
from nutgraf.report.rendering import fill, fill_page
from nutgraf.report.sources import sources

VERSION = 3
"""Raise it with any change to what the files hold."""

MAX_PAGE_BYTES = 4_900_000
WHOLE_SOURCES_BYTES = 2_000_000
FEED_ITEMS = 40
DIGEST_ITEMS = 5


def render(day: StoredDay) -> dict[str, bytes]:
    """The content of each file, by its name. It depends on the day alone."""
    edition, page = _page(Edition.of(day))
    highlights = _lines(content.articles(day))
    return {
        "briefing.html": page,
        "briefing.md": _text("briefing.md", edition, digest=False).encode(),
        "briefing.json": _json(day, highlights),
        "briefing.atom": _feed(edition).encode(),
        "highlights.jsonl": highlights,
        "ledger.json": msgspec.json.format(msgspec.json.encode(day.manifest.ledger)) + b"\n",
    }


def digest_markdown(day: StoredDay) -> str:
    """The top of the briefing, short enough for a Prefect artifact."""
    return _text("briefing.md", Edition.of(day).shortened(DIGEST_ITEMS), digest=True)


def _page(edition: Edition) -> tuple[Edition, bytes]:
    """The page, with as much of the edition as fits."""
    count, room = MAX_ITEMS, WHOLE_SOURCES_BYTES
    while True:
        quoted = sources(edition.day, edition.sentences(), room)
        page = fill_page("briefing", **vars(edition), titles=FOLDED_SECTIONS, sources=quoted)
        encoded = page.encode()
        if len(encoded) <= MAX_PAGE_BYTES or not count:
            return edition, encoded
        count, room = count // 2, room * 2 // 3
        edition = edition.shortened(count)


def _text(template: str, edition: Edition, **values: Any) -> str:
    return fill(template, **vars(edition), titles=FOLDED_SECTIONS, **values)


def _feed(edition: Edition) -> str:
    day = edition.day
    midnight = dt.datetime.combine(day.date, dt.time(), ZoneInfo(day.zone)).timestamp()
    newest = max([midnight, *(entry.time for entry in day.entries.values() if entry.time)])
    updated = dt.datetime.fromtimestamp(min(newest, midnight + 24 * 3600), dt.UTC)
    return _text("briefing.atom", edition.shortened(FEED_ITEMS), updated=updated, urn=_urn)


def _urn(*names: object) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, "/".join(map(str, ("nutgraf", *names)))).urn


def _lines(records: Iterable[msgspec.Struct]) -> bytes:
    lines = io.BytesIO()
    for record in records:
        # Python's splitlines, with which many read JSON Lines, also breaks at these three.
        line = msgspec.json.encode(record)
        if not line.isascii():
            for mark in "\x85\u2028\u2029":
                line = line.replace(mark.encode(), b"\\u%04x" % ord(mark))
        lines.write(line + b"\n")
    return lines.getvalue()


def _json(day: StoredDay, highlights: bytes) -> bytes:
    """A Briefing, with an item a line. It is written in pieces: its records could fill memory."""
    out = io.BytesIO()
    head = {"format": FORMAT, "date": day.date, "zone": day.zone, "ledger": day.manifest.ledger}
    out.write(msgspec.json.encode(head).removesuffix(b"}"))
    for name, lines in {
        "corrections": map(msgspec.json.encode, content.corrections(day)),
        "watches": map(msgspec.json.encode, content.watches(day)),
        "stories": map(msgspec.json.encode, content.stories(day)),
        "articles": (line.rstrip(b"\n") for line in io.BytesIO(highlights)),
        "unused": map(msgspec.json.encode, content.unused(day)),
    }.items():
        out.write(f',\n"{name}":['.encode())
        for number, line in enumerate(lines):
            out.write((b",\n" if number else b"\n") + line)
        out.write(b"]")
    out.write(b"}\n")
    return out.getvalue()
