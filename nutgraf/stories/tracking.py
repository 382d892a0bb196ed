"""Gives each event its story: an id that lasts from day to day, a status and a rank."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nutgraf.stories.linking import likely_links
from nutgraf.stories.muting import Muting
from nutgraf.stories.phrases import split_slugs
from nutgraf.stories.ranking import MAX_REPORTS, rank, tell
from nutgraf.stories.records import Cluster, DayIndex, Entry, Signature, Story
from nutgraf.stories.settings import Mute, StorySettings
from nutgraf.stories.versions import address

VERSION = 6

MAX_KNOWN = 6
MAX_COVERAGE_DAYS = 30
# An article that comes again or is corrected ties two days more firmly than any likeness.
SAME_ARTICLE = 2.0
# A second event that is this like the same earlier story is a part of its sequel.
SAME_STORY = 0.55
# One notice or offer is as like the next as a story is to its sequel.
ONE_DAY = ("routine", "deals")


@dataclass
class _Thread:
    """A story of the look-back days: its last telling, and its reports, the last day's first."""

    story: Story
    reports: dict[str, Signature] = field(default_factory=dict)


@dataclass
class _Sequel:
    """The events, by place, that continue a thread, and the articles of it that they revise."""

    thread: _Thread
    events: list[int] = field(default_factory=list)
    revised: list[str] = field(default_factory=list)


def link_stories(
    day: DayIndex,
    clusters: Sequence[Cluster],
    past: Sequence[DayIndex],
    settings: StorySettings,
    mute: Mute,
    models: Path | None = None,
) -> list[Story]:
    """The day's stories, ranked. `day.stories` are those of its previous run, if it had one."""
    copies = defaultdict(list)
    for key, verdict in sorted(day.verdicts.items()):
        if verdict.state == "duplicate":
            copies[verdict.of].append(key)
    muting = Muting(mute)

    def story_of(members: list[str]) -> Story:
        return tell(members, [copy for key in members for copy in copies[key]], day, muting)

    stories = [story_of(cluster.members) for cluster in clusters]
    threads = _threads(past[max(0, len(past) - settings.look_back) :])
    sequels = _sequels(stories, threads, day, past, models)
    taken = {place for sequel in sequels for place in sequel.events}
    told = [story for place, story in enumerate(stories) if place not in taken]
    for sequel in sequels:
        parts = sorted((stories[place] for place in sequel.events), key=rank)
        whole = story_of([key for s in parts for key in s.members]) if parts[1:] else parts[0]
        told.append(_carry_on(whole, sequel, day))
    for story in told:
        story.coverage[day.date.isoformat()] = len(story.members) + len(story.copies)
        if any(_is_correction(key, day) for key in story.members):
            story.status = "corrected"
    _give_ids(told, day, taken={story.id for earlier in past for story in earlier.stories})
    return sorted(told, key=rank)


def _threads(past: Sequence[DayIndex]) -> list[_Thread]:
    threads: dict[str, _Thread] = {}
    for day in reversed(past):
        for story in day.stories:
            thread = threads.setdefault(story.id, _Thread(story))
            for key in story.reports[: MAX_REPORTS - len(thread.reports)]:
                if key in day.signatures:
                    thread.reports[key] = day.signatures[key]
    return [thread for _, thread in sorted(threads.items()) if thread.reports]


def _sequels(
    stories: list[Story],
    threads: list[_Thread],
    day: DayIndex,
    past: Sequence[DayIndex],
    models: Path | None,
) -> list[_Sequel]:
    if not threads:
        return []
    links = likely_links(
        [[day.signatures[key] for key in s.reports if s.section not in ONE_DAY] for s in stories],
        [list(t.reports.values()) if t.story.section not in ONE_DAY else [] for t in threads],
        models,
    )
    places = {thread.story.id: place for place, thread in enumerate(threads)}
    told: dict[str, tuple[int, str]] = {}
    for earlier in past:
        for story in earlier.stories:
            if story.id in places:
                for key in (*story.members, *story.copies):
                    used = earlier.verdicts[key].of or key
                    for name in _names(earlier.entries[key]):
                        told[name] = places[story.id], used
    revised = defaultdict(list)
    for place, story in enumerate(stories):
        for key in story.members:
            for name in (day.verdicts[key].corrects or key, *_names(day.entries[key])):
                if name in told:
                    thread, used = told[name]
                    revised[place, thread].append(used)
    links += [(SAME_ARTICLE + len(keys), *pair) for pair, keys in revised.items()]
    sequels: dict[int, _Sequel] = {}
    placed = set()
    for strength, place, thread in sorted(links, key=lambda link: (-link[0], *link[1:])):
        if place not in placed and (thread not in sequels or strength >= SAME_STORY):
            placed.add(place)
            sequel = sequels.setdefault(thread, _Sequel(threads[thread]))
            sequel.events.append(place)
            sequel.revised += revised.get((place, thread), [])
    return list(sequels.values())


def _names(entry: Entry) -> list[str]:
    url = address(entry) if entry.url else None
    return [entry.key, url] if url else [entry.key]


def _carry_on(story: Story, sequel: _Sequel, day: DayIndex) -> Story:
    before = sequel.thread.story
    story.id, story.status = before.id, "updated"
    seen = dict.fromkeys([*sequel.revised, *sequel.thread.reports])
    story.known = [key for key in seen if key not in day.entries][:MAX_KNOWN]
    story.coverage = dict(sorted(before.coverage.items())[1 - MAX_COVERAGE_DAYS :])
    return story


def _is_correction(key: str, day: DayIndex) -> bool:
    entry = day.entries[key]
    slugged = entry.status == "correction" and "corrected" in split_slugs(entry.headline or "")[0]
    return slugged or bool(day.verdicts[key].corrects)


def _give_ids(stories: list[Story], day: DayIndex, taken: set[str]) -> None:
    """An id of the day's previous run stays with the story that has most of its articles."""
    owner = {key: old.id for old in day.stories for key in (*old.members, *old.copies)}
    overlaps = Counter(
        (owner[key], place)
        for place, story in enumerate(stories)
        if not story.id
        for key in (*story.members, *story.copies)
        if key in owner
    )
    prefix = f"{day.date:%Y%m%d}-"
    for (old, place), _ in sorted(overlaps.items(), key=lambda item: (-item[1], item[0])):
        # An earlier day's id is kept only by a link, so that the status agrees with it.
        if old.startswith(prefix) and old not in taken and not stories[place].id:
            stories[place].id = old
            taken.add(old)
    for story in stories:
        if not story.id:
            seed = min((*story.members, *story.copies), key=lambda k: (day.entries[k].time or 0, k))
            while (story_id := prefix + seed[:8]) in taken:
                seed = hashlib.sha256(seed.encode()).hexdigest()
            story.id = story_id
            taken.add(story_id)
