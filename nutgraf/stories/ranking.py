"""Tells an event as a story: its headline, its reports, its section, its rank and why."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from nutgraf.stories.muting import Muting
from nutgraf.stories.phrases import roots, split_slugs
from nutgraf.stories.records import DayIndex, Entry, Section, Story

MAX_REPORTS = 8
SECTIONS: tuple[Section, ...] = ("news", "routine", "deals", "muted")

# What each further report adds to a story's weight, beside the 1 of a new outlet's own report.
SAME_OUTLET_WEIGHT = 0.6
BRIEF_WEIGHT = 0.4
FEATURE_WEIGHT = 0.4
CARRIER_WEIGHT = 0.4
# Where several outlets report an event, each counts this much, however short its report.
REPORTING_WEIGHT = 0.75
# Among equals, a wire's longer report is the one that its editors thought more of.
LENGTH_WEIGHT = 0.25
FULL_LENGTH = 600
# A report counts in full from this many words, less those that only carry a figure.
PROSE_WORDS = 200
WORDS_PER_FIGURE = 10
LEAST_WEIGHT = 0.15
# A text answers to a headline if it has this share of its content words.
TOLD_SHARE = 0.6


def tell(members: Sequence[str], copies: Sequence[str], day: DayIndex, muting: Muting) -> Story:
    """The story of some articles, the most telling first. It has no id yet."""
    entries = [day.entries[key] for key in members]
    heard = [entry for entry in entries if not muting.hides_outlet(entry)]
    carriers = [day.entries[key] for key in copies if not muting.hides_outlet(day.entries[key])]
    muted = not (heard or carriers) or muting.hides_subject(entries, day)
    if heard and not muted:
        entries = heard
    outlets = Counter(e.source for e in [*entries, *carriers] if e.source)
    full = [entry for entry in entries if not day.verdicts[entry.key].bodiless]
    return Story(
        id="",
        headline=_headline(_fittest(entries, entries, day), day),
        members=list(members),
        reports=_reports(full or entries, day),
        copies=list(copies),
        outlets=sorted(outlets, key=lambda outlet: (-outlets[outlet], outlet)),
        section="muted" if muted else _section(entries),
        why=_why(entries, len(full), outlets),
        weight=round(_weight(entries, len(outlets), day), 3),
    )


def rank(story: Story) -> tuple[int, bool, float, str]:
    return SECTIONS.index(story.section), story.status == "unchanged", -story.weight, story.id


def headline_over(story: Story, text: str, teller: str, day: DayIndex) -> str:
    """The story's headline or, if its text tells something else, that of the report it is from."""
    wanted = roots(story.headline)
    if len(wanted & roots(text)) >= TOLD_SHARE * len(wanted):
        return story.headline
    reports = [day.entries[key] for key in (teller, *story.reports)]
    best = _fittest(reports, [day.entries[key] for key in story.members], day)
    return _headline(best, day) if best.key == teller else story.headline


def _fittest(entries: Sequence[Entry], members: Sequence[Entry], day: DayIndex) -> Entry:
    """The first of the entries whose headline is best suited to stand above the members' story."""
    counted = [entry for entry in members if _figures(entry)]
    latest = max(counted, key=lambda entry: entry.time or 0, default=members[0])

    def fitness(entry: Entry) -> tuple[bool, ...]:
        verdict = day.verdicts[entry.key]
        real = bool(entry.headline) and not entry.foreign
        # "Toll reaches 12" must not stand above a summary that has the later 16.
        is_current = _figures(entry) <= _figures(latest) or entry.time == latest.time
        return real, not entry.note, entry.kind == "news", not verdict.bodiless, is_current

    return max(entries, key=fitness)


def _headline(entry: Entry, day: DayIndex) -> str:
    # The lead is free of clutter, which the opening words need not be.
    verdict, lead = day.verdicts[entry.key], day.signatures[entry.key].lead
    headline = verdict.headline or entry.headline or entry.id
    if lead and verdict.headline and verdict.headline == entry.opening:
        headline = lead
    return split_slugs(headline)[1] or headline


def _figures(entry: Entry) -> set[str]:
    return set(re.findall(r"\b\d++(?:[.,]\d++)*+(?=(?:bn|m)?\b)", entry.headline or ""))


def _reports(entries: Sequence[Entry], day: DayIndex) -> list[str]:
    """The latest report, then the most telling of each outlet in turn."""
    entries = [entry for entry in entries if not entry.note] or entries
    latest = max(entries, key=lambda entry: entry.time or 0)
    seen: Counter[str | None] = Counter()
    turns = {}
    for entry in entries:
        corrects = bool(day.verdicts[entry.key].corrects)
        turns[entry.key] = (entry is not latest, not corrects, seen[entry.source])
        seen[entry.source] += 1
    chosen = set(sorted(turns, key=turns.__getitem__)[:MAX_REPORTS])
    return [entry.key for entry in entries if entry.key in chosen]


def _section(entries: Sequence[Entry]) -> Section:
    kinds = Counter(entry.kind for entry in entries)
    if 2 * kinds["deals"] >= len(entries):
        return "deals"
    reported = kinds["news"] - sum(entry.note for entry in entries)
    return "routine" if kinds["routine"] and reported <= kinds["routine"] else "news"


def _worth(entry: Entry, day: DayIndex) -> float:
    """What one report adds: less if it is short, mostly figures, or no report of an event."""
    if entry.note:
        return 0.0
    worth = 1.0 if entry.kind == "news" else FEATURE_WEIGHT
    if day.verdicts[entry.key].bodiless:
        return worth * BRIEF_WEIGHT
    prose = entry.words - WORDS_PER_FIGURE * entry.figures
    return worth * min(1, max(LEAST_WEIGHT, math.sqrt(max(0, prose) / PROSE_WORDS)))


def _weight(entries: Sequence[Entry], outlets: int, day: DayIndex) -> float:
    full = [entry for entry in entries if not day.verdicts[entry.key].bodiless]
    reporting = {entry.source or entry.key for entry in full if entry.kind == "news"}
    if len(reporting) == 1:
        reporting.clear()
    by_outlet: dict[str, list[float]] = {}
    for entry in entries:
        by_outlet.setdefault(entry.source or entry.key, []).append(_worth(entry, day))
    own = sum(
        max(*worths, REPORTING_WEIGHT * (outlet in reporting))
        + SAME_OUTLET_WEIGHT * math.log2(1 + sum(worths) - max(worths))
        for outlet, worths in by_outlet.items()
    )
    carried = CARRIER_WEIGHT * math.log2(1 + max(0, outlets - len(by_outlet)))
    words = sum(entry.words for entry in full)
    return own + carried + LENGTH_WEIGHT * words / (words + FULL_LENGTH)


def _why(entries: Sequence[Entry], full: int, outlets: Counter[str]) -> str:
    parts = [_count(full, "independent report")] if full else []
    if brief := len(entries) - full:
        parts.append(_count(brief, "headline or teaser", "headlines or teasers"))
    why = " and ".join(parts)
    own = {entry.source for entry in entries if entry.source}
    if own:
        why += f" from {next(iter(own)) if len(own) == 1 else _count(len(own), 'outlet')}"
    if len(outlets) > len(own):
        why += f", carried by {_count(len(outlets), 'outlet')}"
    return why


def _count(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
