"""The reading step: files in; shards of articles, and a record of what each file gave, out."""

import dataclasses
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from nutgraf import readers
from nutgraf.article import Article
from nutgraf.day.jobs import Bench, Job, Workshop
from nutgraf.day.records import Arrival, Reading
from nutgraf.day.stored import encode_article
from nutgraf.errors import StoreError
from nutgraf.readers import MissingInput, Source
from nutgraf.store.manifest import Failure, Origin, Output
from nutgraf.store.objects import QUICK_LEVEL, Ref, Store, fingerprint

# Small files are read together, so that they share shards and tasks.
JOB_FILES = 400
JOB_BYTES = 4_000_000


def identity(source: Source) -> str:
    """The file's name, the same from any working directory."""
    named = source.name == "-" or source.name.startswith("s3://")
    return source.name if named else Path(source.name).resolve().as_posix()


class ReadJob(Job):
    def __init__(self, sources: Sequence[Source], recipe: str) -> None:
        self.names = [identity(source) for source in sources]
        # A worker may have another working directory.
        self.sources = [
            dataclasses.replace(source, copy=source.copy or name)
            for source, name in zip(sources, self.names, strict=True)
        ]
        self.portable = not any(source.copy for source in sources)
        stamps = [source.stamp for source in sources]
        self.fingerprint = fingerprint("read", recipe, self.names, stamps)

    def run(self, bench: Bench) -> Output:
        start, settings = time.perf_counter(), bench.plan.settings
        readings = [Reading(name, [], []) for name in self.names]
        waiting: list[tuple[Reading, Article]] = []
        shards: list[Ref] = []

        def flush() -> None:
            frames = (encode_article(article) for _, article in waiting)
            slots = bench.store.put_frames("articles", frames, QUICK_LEVEL)
            for (reading, article), slot in zip(waiting, slots, strict=True):
                reading.arrivals.append(Arrival(article.key, article.iso_date, slot))
            shards.extend(slot.shard for slot in slots[:1])
            waiting.clear()

        for source, reading in zip(self.sources, readings, strict=True):
            for item in readers.read(source, settings.input):
                if isinstance(item, Article):
                    waiting.append((reading, item))
                else:
                    reading.failures.append(Failure(item.where, "read", item.cause))
                if len(waiting) == settings.shard_size:
                    flush()
        flush()
        items = sum(len(reading.arrivals) + len(reading.failures) for reading in readings)
        bench.tally.count("read", items, time.perf_counter() - start)
        return Output([bench.store.put(readings)], shards, [self.marker])


def unread(sources: Sequence[Source], origins: Sequence[Origin]) -> list[Source]:
    seen = {(origin.name, origin.stamp) for origin in origins}
    return [source for source in sources if (identity(source), source.stamp) not in seen]


def read_sources(
    workshop: Workshop, sources: Sequence[Source], whole: bool, forced: bool = False
) -> tuple[list[Origin], list[str]]:
    """An origin for each source, and the markers of the jobs that read them."""
    recipe = fingerprint(workshop.plan.recipes["read"])
    jobs = [ReadJob(group, recipe) for group in _grouped(sources)]
    origins = [
        Origin(name, source.stamp, recipe, output.records[0], whole)
        for job, output in zip(jobs, workshop.do("read", jobs, forced), strict=True)
        for name, source in zip(job.names, job.sources, strict=True)
    ]
    return origins, [job.marker for job in jobs]


def read_again(
    workshop: Workshop,
    origins: Sequence[Origin],
    given: Sequence[Source],
    check: bool,
    forced: bool,
) -> list[Origin]:
    """The origins, read anew where the reader has changed or, with `check`, an object is damaged.

    A file that has since gone or changed keeps its stored reading, if that is whole.
    """
    recipe = fingerprint(workshop.plan.recipes["read"])
    records = {origin.record for origin in origins} if check else set()
    damaged = {record for record in records if not _is_whole(workshop.store, record)}
    at_hand = {identity(source): source for source in given}
    sources, kept = [], []
    for origin in origins:
        if forced or origin.recipe != recipe or origin.record in damaged:
            source = at_hand.get(origin.name) or _found_again(origin.name)
            if source and source.stamp == origin.stamp:
                sources.append(source)
            elif origin.record in damaged and origin.name in at_hand:
                continue
            elif origin.record in damaged:
                raise StoreError(
                    f"The stored articles of {origin.name} are damaged, and the file is no longer "
                    "as it was read. Give it as input again, or start afresh with --replace"
                )
        kept.append(origin)
    fresh = {(o.name, o.stamp): o for o in read_sources(workshop, sources, False, forced)[0]}
    return [
        Origin(old.name, old.stamp, new.recipe, new.record, old.whole)
        for old in kept
        for new in [fresh.get((old.name, old.stamp), old)]
    ]


def readings_of(store: Store, origins: Sequence[Origin]) -> list[Reading]:
    records = {
        record: {reading.name: reading for reading in store.get(record, list[Reading])}
        for record in {origin.record for origin in origins}
    }
    return [records[origin.record][origin.name] for origin in origins]


def _is_whole(store: Store, record: Ref) -> bool:
    if not store.intact(record):
        return False
    readings = store.get(record, list[Reading])
    return not store.damaged(a.slot.shard for reading in readings for a in reading.arrivals)


def _found_again(name: str) -> Source | None:
    with suppress(MissingInput):
        return None if name == "-" else readers.find_sources([name])[0]
    return None


def _grouped(sources: Sequence[Source]) -> Iterator[list[Source]]:
    group: list[Source] = []
    size = 0
    for source in sources:
        if group and (len(group) == JOB_FILES or size + source.size > JOB_BYTES):
            yield group
            group, size = [], 0
        group.append(source)
        size += source.size
    if group:
        yield group
