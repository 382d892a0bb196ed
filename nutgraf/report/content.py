"""Turns a stored day into the briefing's records, one at a time, so that a large day streams."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nutgraf.article import Article
from nutgraf.day.stored import StoredDay
from nutgraf.report.headlines import without_tickers
from nutgraf.report.records import (
    CorrectionItem,
    Highlights,
    Passage,
    Report,
    StoryItem,
    Unused,
    WatchItem,
)
from nutgraf.summary import Summary

ARTICLES_A_READ = 400


def corrections(day: StoredDay) -> Iterator[CorrectionItem]:
    for correction in day.screening.corrections:
        yield CorrectionItem(report(day, correction.key), correction.old, correction.changes)


def watches(day: StoredDay) -> Iterator[WatchItem]:
    for told in day.told_watches():
        hits = told.hits
        yield WatchItem(
            hits.id, hits.title, hits.query, _passage(told.summary), _reports(day, hits.keys)
        )


def stories(day: StoredDay) -> Iterator[StoryItem]:
    for rank, told in enumerate(day.told_stories(), 1):
        story = told.story
        yield StoryItem(
            id=story.id,
            rank=rank,
            headline=without_tickers(story.headline),
            section=story.section,
            status=story.status,
            why=story.why,
            summary=_passage(told.summary),
            update=_passage(told.update) if told.update else None,
            outlets=story.outlets,
            coverage=dict(sorted(story.coverage.items())),
            articles=_reports(day, story.members),
            copies=_reports(day, story.copies),
        )


def articles(day: StoredDay) -> Iterator[Highlights]:
    story_of = {key: story.id for story in day.stories for key in story.members}
    for key in dict.fromkeys([*story_of, *day.units]):
        if key in day.units:
            chosen = day.highlights(key)
            yield Highlights(
                **_particulars(day, key),
                story=story_of.get(key),
                text=chosen.text,
                sentences=chosen.sentences,
                note=chosen.note,
                solver=chosen.solver,
            )


def unused(day: StoredDay) -> Iterator[Unused]:
    """Those that were set aside come before the duplicates."""
    for state in ("set_aside", "duplicate"):
        for key in sorted(day.entries):
            if (verdict := day.screening.verdicts.get(key)) and verdict.state == state:
                yield Unused(
                    **_particulars(day, key), state=state, reason=verdict.reason, of=verdict.of
                )


def as_read(day: StoredDay, keys: Sequence[str]) -> Iterator[tuple[str, Article]]:
    """The articles with their texts, of which only a batch is in memory at a time."""
    for start in range(0, len(keys), ARTICLES_A_READ):
        batch = keys[start : start + ARTICLES_A_READ]
        yield from zip(batch, day.articles(batch), strict=True)


def report(day: StoredDay, key: str) -> Report:
    return Report(**_particulars(day, key))


def _reports(day: StoredDay, keys: Iterable[str]) -> list[Report]:
    return [report(day, key) for key in keys if key in day.entries]


def _particulars(day: StoredDay, key: str) -> dict[str, Any]:
    entry, verdict = day.entries[key], day.screening.verdicts.get(key)
    arrival = day.screening.intake.marks.get(key)
    headline = (verdict and verdict.headline) or entry.headline
    if headline == entry.opening and key in day.units and (signed := day.units[key].signature):
        # The opening words may be clutter, and the lead is not.
        headline = signed.lead or headline
    return {
        "id": entry.id,
        "key": key,
        "headline": headline and without_tickers(headline),
        "source": entry.source,
        "date": entry.date,
        "url": entry.url,
        "marks": (*([arrival] if arrival else ()), *(verdict.marks if verdict else ())),
    }


def _passage(summary: Summary) -> Passage:
    return Passage(summary.text, summary.sentences, summary.note, summary.solver)
