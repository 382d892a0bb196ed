"""The compact records that the per-day steps read and write. All are stored as JSON."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from nutgraf.article import Status

TEASER_ONLY, HEADLINE_ONLY, PARTIAL = "teaser only", "headline only", "partial"

Kind = Literal["news", "routine", "deals", "feature"]
Section = Literal["news", "routine", "deals", "muted"]


class Entry(Struct, omit_defaults=True):
    """What is known of an article without its text. `time` is seconds since 1970, for ordering.

    `opening` stands in for a headline that is missing or `foreign`. `language` names the body's,
    unless that is English. `words` counts the body's, `figures` those that are numbers, and `echo`
    is the percentage of the headline's that the body repeats. `gate` says whether a subscription
    notice is the whole body or ends it. `sketch` is the MinHash; `facts` and `lines` are hashes.
    """

    key: str
    id: str
    headline: str | None = None
    date: str | None = None
    time: float | None = None
    source: str | None = None
    url: str | None = None
    opening: str | None = None
    status: Status = "usable"
    kind: Kind = "news"
    language: str | None = None
    foreign: str | None = None
    teaser: bool = False
    foreign_teaser: str | None = None
    words: int = 0
    figures: int = 0
    echo: int = 100
    gate: Literal["whole", "end"] | None = None
    cut: bool = False
    note: bool = False
    sketch: bytes = b""
    facts: bytes = b""
    lines: bytes = b""


class Verdict(Struct, omit_defaults=True):
    """What becomes of an article. Only those that are used are annotated.

    A duplicate's reason is version, copy or corrected, and `of` is the key of the article that
    stands for it. `corrects` is the key of the article, of any day, that this one supersedes.
    `marks` are words for the reader, such as "teaser only", "headline only" or "partial".
    `headline` is the one to show, where the article's own is missing or foreign. `boilerplate`
    holds the hashes of the lines that its outlet repeats.
    """

    state: Literal["used", "duplicate", "set_aside"] = "used"
    reason: str | None = None
    of: str | None = None
    corrects: str | None = None
    headline: str | None = None
    marks: tuple[str, ...] = ()
    boilerplate: tuple[int, ...] = ()

    @property
    def bodiless(self) -> bool:
        """Nothing of the body may be quoted."""
        return TEASER_ONLY in self.marks or HEADLINE_ONLY in self.marks


class Signature(Struct, omit_defaults=True):
    """What an annotated article is about: its heaviest terms, packed as `terms.py` describes.

    `weekday` is the day that its lead names, from 1 for Monday, or 0. `lead` has its first words,
    where its headline is missing or may be foreign.
    """

    terms: bytes = b""
    weekday: int = 0
    lead: str | None = None


class Cluster(Struct, omit_defaults=True):
    """The used articles of one event, the most telling first."""

    members: list[str]


class Story(Struct, omit_defaults=True):
    """An event as the briefing tells it.

    `members` are the keys of its used articles and `copies` those of their duplicates. It is
    summarized from `reports`, against the earlier days' `known`; both are bounded. `why` explains
    its `weight`, which ranks it in its section.
    `coverage` counts its articles by ISO date, this day's included.
    """

    id: str
    headline: str
    members: list[str]
    reports: list[str]
    copies: list[str] = []
    outlets: list[str] = []
    section: Section = "news"
    status: Literal["new", "updated", "corrected", "unchanged"] = "new"
    why: str = ""
    weight: float = 0.0
    known: list[str] = []
    coverage: dict[str, int] = {}


class Change(Struct):
    """A passage as it stood, and as corrected."""

    old: str
    new: str


@dataclass(frozen=True)
class DayIndex:
    """A day so far, by article key. Signatures are of the articles that are used and annotated."""

    date: dt.date
    entries: dict[str, Entry]
    verdicts: dict[str, Verdict]
    signatures: dict[str, Signature]
    stories: list[Story]
