"""Which stages of a stored day are stale, and why. Nothing is computed or written."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nutgraf.config import Settings
from nutgraf.day.past import Past
from nutgraf.day.plan import Plan
from nutgraf.day.publishing import is_published
from nutgraf.day.reading import unread
from nutgraf.day.stored import StoredDay
from nutgraf.readers import Source
from nutgraf.store.backends import open_backend
from nutgraf.store.manifest import Ledger
from nutgraf.store.pins import Pin

_STAGE_OF_STEP = {"index": "copies", "articles": "splitter"}


@dataclass(frozen=True)
class DayStatus:
    """`stages` says why each stage is stale, or None. Those not in `causes` only follow others."""

    date: dt.date
    stages: dict[str, str | None]
    causes: list[str]
    ledger: Ledger
    unapplied_pins: list[str]

    @property
    def stale(self) -> list[str]:
        return [stage for stage, why in self.stages.items() if why]


def status_of(
    day: StoredDay,
    settings: Settings,
    pins: dict[str, list[Pin]],
    sources: Sequence[Source] = (),
    rerun: str | None = None,
) -> DayStatus:
    """What a run with these sources would compute."""
    manifest = day.manifest
    plan = Plan(settings if sources else settings.remembering(manifest.flags))
    why = {
        stage: reason
        for stage in plan.stages
        if (reason := _difference(manifest.recipes.get(stage), plan.recipes[stage]))
    }
    if rerun:
        why[plan.following([rerun])[0]] = "a rerun was asked for"
    if new := unread(sources, manifest.origins):
        why["read"] = f"{len(new)} new or changed files, such as {new[0].name}"
    now = Past(day.store, day.date, plan.settings.stories.look_back).digests
    if changed := sorted({date for date, _ in now.items() ^ manifest.earlier.items()}):
        why.setdefault("copies", f"the earlier day {changed[0]} has changed")
    for step, output in manifest.outputs.items():
        stage = _STAGE_OF_STEP.get(step, step)
        if damaged := day.store.damaged(output.objects):
            why[stage] = f"{day.store.backend.url(damaged[0])} is missing or truncated"
    unapplied: list[str] = []
    if not {"read", "copies"} & why.keys():
        applied, unapplied = _sort_pins(day, pins) if pins else ([], [])
        for stage, _ in sorted(plan.pinned(applied).items() ^ manifest.pins.items()):
            why.setdefault(stage, "a pin has changed")
    for failure in manifest.ledger.failures:
        if failure.stage in plan.pipeline.stages:
            why.setdefault(failure.stage, f"it failed on {failure.where}, and will try that again")
    if not why and not is_published(day, open_backend(plan.settings.out)):
        why["report"] = f"{plan.settings.out} does not have the day's files as they were written"
    return DayStatus(day.date, _with_followers(plan, why), list(why), manifest.ledger, unapplied)


def _with_followers(plan: Plan, why: dict[str, str]) -> dict[str, str | None]:
    stages: dict[str, str | None] = {}
    for stage in plan.stages:
        stages[stage] = why.get(stage)
        if not stages[stage] and (stale := [name for name in plan.parents[stage] if stages[name]]):
            # An article's annotations depend on the day only through its verdict.
            per_article = stage in (*plan.pipeline.stages, "signatures")
            own = any(name in why for name in plan.until(stage) if name not in ("read", "copies"))
            stages[stage] = (
                f"follows {stale[-1]}" if own or not per_article else "new articles only"
            )
    return stages


def _difference(old: dict[str, Any] | None, new: dict[str, Any]) -> str | None:
    if old is None:
        return "it has not run"
    changes = [
        f"{name} changed"
        if name.startswith("model ") or isinstance(new.get(name), dict | list)
        else f"{name} changed from {old.get(name)} to {new.get(name)}"
        for name in new | old
        if old.get(name) != new.get(name)
    ]
    return "; ".join(changes) or None


def _sort_pins(day: StoredDay, pins: dict[str, list[Pin]]) -> tuple[list[Pin], list[str]]:
    """The pins of the articles that the day uses, and a line on each of those that it does not."""
    applied, unapplied = [], []
    for key, verdict in day.screening.verdicts.items():
        if verdict.state == "used":
            applied += pins.get(key, [])
            lost = (
                pins.get(verdict.corrects or "", []) if verdict.corrects not in day.entries else []
            )
        else:
            lost = pins.get(key, [])
        for pin in lost:
            cause = "is a copy of another" if verdict.reason == "copy" else "has a new version"
            unapplied.append(f"{pin.layer.rpartition('.')[2]} of {day.entries[key].id}: it {cause}")
    return applied, unapplied
