"""The Article: what readers yield and what every call takes."""

import datetime as dt
import hashlib
import json
import re
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

from nutgraf.errors import InputError

MAX_CHARACTERS = 2_000_000
PART_SEPARATOR = "\n\n"

Status = Literal["usable", "correction", "withdrawn", "embargoed"]

# XML 1.0 cannot hold these, and a byte order mark is no letter. Each is swapped for one character.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff\ufffe\uffff]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_ASCII_CONTROLS = bytes(code for code in range(128) if _CONTROLS.match(chr(code)))


def clean(text: str) -> str:
    """Replace what XMI cannot carry, one character for one, so that offsets do not move."""
    if text.isascii() and len(text.encode().translate(None, _ASCII_CONTROLS)) == len(text):
        return text
    return _SURROGATES.sub("\ufffd", _CONTROLS.sub(" ", text))


def parse_iso(text: str) -> dt.date:
    """Read an ISO 8601 date, or date and time. A bare date stays a date."""
    try:
        if len(text) <= len("YYYY-MM-DD"):
            return dt.date.fromisoformat(text)
        return dt.datetime.fromisoformat(text)
    except ValueError:
        raise InputError(
            f"{text!r} is not an ISO date, such as 2031-05-06 or 2031-05-06T09:00:00Z"
        ) from None


def timestamp(moment: dt.date, zone: dt.tzinfo = dt.UTC) -> float:
    """Seconds since 1970. A bare date is its midnight; `zone` serves if the time has none."""
    if not isinstance(moment, dt.datetime):
        moment = dt.datetime.combine(moment, dt.time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()


@dataclass(frozen=True)
class Article:
    """One news item. `date` is a date, a datetime or ISO text; `source` is the outlet.

    `status` and `language` are what an agency's own markup says of the item. `sentences` holds
    the boundaries of an item that another tool has already split.
    """

    text: str
    id: str | None = None
    headline: str | None = None
    date: dt.date | str | None = None
    source: str | None = None
    url: str | None = None
    teaser: str | None = None
    _: KW_ONLY
    status: Status = "usable"
    language: str | None = None
    sentences: tuple[tuple[int, int], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"An article's text must be a str, not {type(self.text).__name__}")
        size = len(self.text) + len(str(self.headline or "")) + len(str(self.teaser or ""))
        if size > MAX_CHARACTERS:
            raise InputError(
                f"The article has {size:,} characters; the limit is {MAX_CHARACTERS:,}"
            )
        object.__setattr__(self, "text", clean(self.text))
        for name in ("id", "headline", "source", "url", "teaser"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, clean(str(value)).strip() or None)
        if isinstance(self.date, str):
            typed = self.date.strip()
            object.__setattr__(self, "date", parse_iso(typed) if typed else None)
        elif not isinstance(self.date, dt.date | None):
            raise InputError(f"An article's date must be a date or ISO text, not {self.date!r}")

    @property
    def published(self) -> dt.date | None:
        """The date, parsed: a datetime if the article has a time of day."""
        assert not isinstance(self.date, str)
        return self.date

    @property
    def iso_date(self) -> str | None:
        return self.published.isoformat() if self.published else None

    @property
    def full_text(self) -> str:
        """The text of the article's CAS. The body is first, so that offsets index the input."""
        return PART_SEPARATOR.join([self.text, *filter(None, (self.headline, self.teaser))])

    @cached_property
    def key(self) -> str:
        """A hash of the text and the metadata."""
        about = [self.id, self.headline, self.iso_date, self.source, self.url, self.teaser]
        head = json.dumps([*about, self.status, self.language, self.sentences])
        return hashlib.sha256((head + self.text).encode()).hexdigest()[:20]
