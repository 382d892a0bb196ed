"""Reads a stored day: for the report, the viewer, and the days that follow it."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import msgspec
from cassis import Cas

from nutgraf.article import Article
from nutgraf.day.records import NO_SUMMARIES, Screening, Shard, Unit, WatchHits
from nutgraf.errors import StoreError
from nutgraf.store.manifest import Failure, Manifest, Output, load_manifest, stored_days
from nutgraf.store.objects import Ref, Slot, Store
from nutgraf.stories.ranking import headline_over
from nutgraf.stories.records import DayIndex, Entry, Story
from nutgraf.summary import Summary
from nutgraf.typesystem import from_json

T = TypeVar("T")


@dataclass(frozen=True)
class ToldStory:
    """A story with its summary and, if it has earlier days, what is new."""

    story: Story
    summary: Summary
    update: Summary | None


@dataclass(frozen=True)
class ToldWatch:
    """A watch with its summary, which is empty if there is nothing today."""

    hits: WatchHits
    summary: Summary


def encode_article(article: Article) -> bytes:
    fields = {name: getattr(article, name) for name in Article.__dataclass_fields__}
    return msgspec.json.encode(fields | {"date": article.iso_date})


def load_articles(store: Store, slots: Sequence[Slot]) -> list[Article]:
    rows: list[dict[str, Any]] = [msgspec.json.decode(frame) for frame in store.frames(slots)]
    return [Article(sentences=tuple(map(tuple, row.pop("sentences"))), **row) for row in rows]


def load_shard(store: Store, record: Ref, summaries: bool = False) -> Shard:
    """Summaries are three quarters of a shard's memory, and only what shows a day needs them."""
    shard = store.get(record, Shard)
    for unit in () if summaries else shard.units:
        unit.encoded_summaries = NO_SUMMARIES
    return shard


class StoredDay:
    """A property reads the store when it is first used. A step that has not run gives nothing."""

    def __init__(self, store: Store, manifest: Manifest, summaries: bool = True) -> None:
        self.store, self.manifest, self._with_summaries = store, manifest, summaries
        self.date, self.zone = manifest.date, manifest.zone
        self._loaded: dict[str, list[Unit]] = {}

    @classmethod
    def find(cls, store: Store, date: dt.date) -> "StoredDay | None":
        manifest, _ = load_manifest(store, date)
        return cls(store, manifest) if manifest else None

    @classmethod
    def open(cls, store: Store, date: dt.date | None = None) -> "StoredDay":
        """The given day, or the latest."""
        days = stored_days(store)
        if days and (day := cls.find(store, date or days[-1])):
            return day
        if not days:
            raise StoreError(f"The store {store.location} has no days yet")
        raise StoreError(f"The store has no day {date}; its days run from {days[0]} to {days[-1]}")

    def records(self, step: str, kind: type[T]) -> Iterator[T]:
        refs = self.manifest.outputs.get(step, Output()).records
        return self.store.backend.each(lambda ref: self.store.get(ref, kind), refs)

    @cached_property
    def screening(self) -> Screening:
        """Which articles are the day's, the verdict on each, and the corrections."""
        return next(self.records("copies", Screening))

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The day's articles, duplicates and those set aside included, in order of arrival."""
        return self.indexed(self.screening.intake.slots)

    def indexed(self, keys: Iterable[str]) -> dict[str, Entry]:
        found = {e.key: e for shard in self.records("index", list[Entry]) for e in shard}
        return {key: found[key] for key in keys}

    @cached_property
    def units(self) -> dict[str, Unit]:
        """The articles that are used and have a CAS, by key."""
        return {unit.key: unit for unit in self._units("articles") if unit.slot}

    @cached_property
    def story_units(self) -> dict[str, Unit]:
        """The stories and watches that have a CAS of their own, by id."""
        return {unit.key: unit for unit in self._units("summaries") if unit.slot}

    @property
    def stories(self) -> list[Story]:
        """A run asks before it has linked them, so only an answer from the store is kept."""
        return self._stories if "links" in self.manifest.outputs else []

    @cached_property
    def _stories(self) -> list[Story]:
        return next(self.records("links", list[Story]))

    @cached_property
    def watch_hits(self) -> list[WatchHits]:
        return next(self.records("watches", list[WatchHits]), [])

    @property
    def index(self) -> DayIndex:
        signatures = {k: u.signature for k, u in self.units.items() if u.signature is not None}
        return DayIndex(self.date, self.entries, self.screening.verdicts, signatures, self.stories)

    def highlights(self, key: str) -> Summary:
        return self.units[key].summaries.get("highlights", Summary())

    def told_stories(self) -> Iterator[ToldStory]:
        """The stories by rank. One that has a single report is summarized by its highlights."""
        index = self.index
        for story in self.stories:
            unit = self.story_units.get(story.id)
            summaries = unit.summaries if unit else {}
            update = summaries.get("update")
            if story.status == "updated" and update and not update.sentences:
                story = msgspec.structs.replace(story, status="unchanged")
            summary = summaries.get("summary") or self.highlights(story.reports[0])
            shown = update if update and update.sentences else summary
            if shown.sentences and len(story.reports) > 1:
                headline = headline_over(story, shown.text, shown.sentences[0].article_key, index)
                story = msgspec.structs.replace(story, headline=headline)
            yield ToldStory(story, summary, update)

    def told_watches(self) -> Iterator[ToldWatch]:
        for hits in self.watch_hits:
            unit = self.story_units.get(hits.id)
            yield ToldWatch(hits, unit.summaries["watch"] if unit else Summary())

    def articles(self, keys: Iterable[str]) -> list[Article]:
        """Any of the day's articles, as they were read."""
        return load_articles(self.store, [self.screening.intake.slots[key] for key in keys])

    def cases(self, slots: Iterable[Slot | None]) -> list[Cas]:
        """The CASes at units' `slot` or `previous`. `prune` may have removed a previous one."""
        return [from_json(frame) for frame in self.store.frames(list(filter(None, slots)))]

    def failures(self, step: str) -> list[Failure]:
        """Of the step `articles` or `summaries`."""
        return [unit.failure for unit in self._units(step) if unit.failure]

    def undated(self) -> list[str]:
        return self.store.get(self.manifest.outputs["copies"].records[1], list[str])

    def _units(self, step: str) -> list[Unit]:
        """Records also hold units that later ones replaced, and that the day no longer has."""
        if step not in self.manifest.outputs:
            return []
        if step not in self._loaded:
            load = partial(load_shard, self.store, summaries=self._with_summaries)
            shards = self.store.backend.each(load, self.manifest.outputs[step].records)
            latest = {unit.key: unit for shard in shards for unit in shard.units}
            if step == "articles":
                keys = [key for key, v in self.screening.verdicts.items() if v.state == "used"]
            else:
                keys = [story.id for story in self.stories if needs_cas(story)]
                keys += [hits.id for hits in self.watch_hits if hits.keys]
            self._loaded[step] = [latest[key] for key in sorted(keys) if key in latest]
        return self._loaded[step]


def needs_cas(story: Story) -> bool:
    return story.section != "muted" and (len(story.reports) > 1 or bool(story.known))
