"""Finds the stored articles, stories and watches, by id or by search."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cassis import Cas

from nutgraf.day.records import Unit
from nutgraf.day.stored import StoredDay
from nutgraf.documents import article_cas
from nutgraf.errors import InputError
from nutgraf.report import content
from nutgraf.report.wording import byline, counted, title_of
from nutgraf.store.manifest import stored_days
from nutgraf.store.objects import Store

Kind = Literal["article", "story", "watch"]


@dataclass(frozen=True)
class Document:
    """What a CAS is of. `key` is unique in the day; `unit` is None if it was never annotated."""

    day: StoredDay
    kind: Kind
    key: str
    id: str
    title: str
    about: str
    unit: Unit | None
    url: str | None = None

    def cas(self) -> Cas:
        if self.unit:
            return self.day.cases([self.unit.slot])[0]
        return article_cas(self.day.articles([self.key])[0])

    @property
    def why_bare(self) -> str | None:
        """Why it has no annotations."""
        if self.unit:
            return None
        verdict = self.day.screening.verdicts.get(self.key)
        if not verdict or verdict.state == "used":
            return "its run stopped or failed before annotating it"
        if verdict.state == "set_aside":
            return f"it was set aside ({verdict.reason})"
        other = self.day.entries.get(verdict.of or "")
        return f"it is a duplicate ({verdict.reason})" + (f" of {other.id}" if other else "")


def days_of(store: Store, date: dt.date | None) -> Iterator[StoredDay]:
    """The given day or else all, the latest first."""
    first = StoredDay.open(store, date)
    yield first
    for earlier in [] if date else stored_days(store)[-2::-1]:
        yield StoredDay.open(store, earlier)


def article_document(day: StoredDay, key: str) -> Document:
    report = content.report(day, key)
    about = byline(report, day.zone)
    unit = day.units.get(key)
    return Document(day, "article", key, report.id, title_of(report), about, unit, report.url)


def documents(day: StoredDay) -> Iterator[Document]:
    """Those that have a CAS of their own: watches, then stories by rank. Then all the articles."""
    yield from _joined(day)
    ranked = [key for story in day.stories for key in story.members]
    for key in dict.fromkeys([*ranked, *day.units, *day.entries]):
        if key in day.entries:
            yield article_document(day, key)


def named(day: StoredDay, name: str) -> list[Document]:
    """The documents with this key or id. A story of one report is that article."""
    if name in day.entries:
        return [article_document(day, name)]
    if found := [document for document in _joined(day) if document.key == name]:
        return found
    keys = [key for key, entry in day.entries.items() if entry.id == name]
    keys = keys or [story.reports[0] for story in day.stories if story.id == name]
    return [article_document(day, key) for key in [k for k in keys if k in day.units] or keys]


def find_named(store: Store, date: dt.date | None, name: str) -> list[Document]:
    """`named`, in the latest day that has any."""
    return next(filter(None, (named(day, name) for day in days_of(store, date))), [])


def require_named(store: Store, date: dt.date | None, name: str) -> list[Document]:
    if found := find_named(store, date, name):
        return found
    raise InputError(
        f"There is no article or story {name!r} in {date or store.location}; "
        "`nutgraf view` lists them with their ids"
    )


def search(day: StoredDay, query: str) -> Iterator[Document]:
    """Those with all the words in their title, id or outlet, and then those with them anywhere."""
    words = _folded(query).split()

    def matches(*texts: str) -> bool:
        text = _folded(" ".join(texts))
        return all(word in text for word in words)

    others = []
    for document in documents(day):
        if matches(document.title, document.id, document.key, document.about):
            yield document
        elif document.kind == "article":
            others.append(document.key)
    others.sort(key=day.screening.intake.slots.__getitem__)
    for key, article in content.as_read(day, others):
        if matches(article.full_text, article.source or ""):
            yield article_document(day, key)


def search_days(store: Store, date: dt.date | None, query: str) -> Iterator[Document]:
    return (document for day in days_of(store, date) for document in search(day, query))


def _folded(text: str) -> str:
    return text.replace("’", "'").casefold()


def _joined(day: StoredDay) -> Iterator[Document]:
    for hits in day.watch_hits:
        if unit := day.story_units.get(hits.id):
            about = counted(len(hits.keys), "article")
            yield Document(day, "watch", hits.id, hits.id, hits.title, about, unit)
    for story in (told.story for told in day.told_stories()):
        if unit := day.story_units.get(story.id):
            about = counted(len(story.members), "article")
            yield Document(day, "story", story.id, story.id, story.headline, about, unit)
