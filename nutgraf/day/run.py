"""One day's run, from its input to its briefing."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from nutgraf.article import Article
from nutgraf.config import Settings
from nutgraf.day.intake import newest_day
from nutgraf.day.jobs import Engine, Tally, Workshop
from nutgraf.day.ledger import check_failures, check_usable, ledger_of
from nutgraf.day.plan import Plan
from nutgraf.day.publishing import publish, report_marker
from nutgraf.day.reading import identity, read_sources, readings_of
from nutgraf.day.steps import DaySteps
from nutgraf.day.stored import StoredDay
from nutgraf.errors import SettingsError
from nutgraf.readers import MissingInput, Source, find_sources, read
from nutgraf.store.backends import open_backend
from nutgraf.store.manifest import Manifest, Output, commit, load_manifest
from nutgraf.store.objects import DamagedObject, Store
from nutgraf.stories.health import outlet_warnings

# Clustering and linking more than this need the memory of the workers, who have nothing to do.
MANY_ARTICLES = 40_000


@dataclass(frozen=True)
class DayResult:
    """The day as it is now stored, what this run computed, and where the briefing is."""

    day: StoredDay
    computed: Tally
    briefing: str | None


def sources_for(settings: Settings, inputs: Sequence[str], date: dt.date | None) -> list[Source]:
    if date is None and any("{date}" in place for place in inputs):
        raise SettingsError("An input has {date} in it, so the run needs --date")
    places = [place.replace("{date}", str(date)) for place in inputs]
    # The output folder may well hold the input too, so only its days' files are left out.
    out = re.escape(open_backend(settings.out).location)
    written = re.compile(out + r"/\d{4}-\d\d-\d\d/(briefing\.\w+|highlights\.jsonl|ledger\.json)")
    found = find_sources(places, exclude=[settings.store])
    sources = [source for source in found if not written.fullmatch(identity(source))]
    if places and not sources:
        raise MissingInput(f"{', '.join(places)} holds only nutgraf's own output")
    return sources


def day_of_sources(settings: Settings, sources: Sequence[Source]) -> dt.date:
    """The day that a run without a date would write. This stores nothing."""
    items = (item for source in sources for item in read(source, settings.input))
    return newest_day(
        (item.iso_date for item in items if isinstance(item, Article)), settings.tzinfo
    )


def run_day(
    settings: Settings,
    inputs: Sequence[str] = (),
    date: dt.date | None = None,
    *,
    until: str | None = None,
    rerun: str | None = None,
    replace: bool = False,
    engine: Engine | None = None,
) -> DayResult:
    """Add the inputs to a day, and compute the stages that are stale or follow from `rerun`.

    Without `date` all the input is one day. Without inputs, the day must be in the store, and
    keeps the flags that it was run with.
    """
    if not inputs:
        stored_day = StoredDay.open(Store(settings.store), date)
        settings, date = settings.remembering(stored_day.manifest.flags), stored_day.date
    workshop = Workshop(plan := Plan(settings), engine or Engine())
    goal = plan.until(until or "report")
    if until == "read":
        raise SettingsError("A run can stop after copies at the earliest")
    if replace and not inputs:
        raise SettingsError("--replace starts the day afresh, so it needs input")
    forced = plan.following([rerun] if rerun else [])
    store, out = workshop.store, open_backend(settings.out)
    sources = sources_for(settings, inputs, date)
    whole = date is None
    # Prefect and pandas have subclasses of date, which JSON does not take.
    date = date and dt.date(date.year, date.month, date.day)
    try:
        if date is None:
            readings = readings_of(store, read_sources(workshop, sources, whole)[0])
            dates = (arrival.date for reading in readings for arrival in reading.arrivals)
            date = newest_day(dates, settings.tzinfo)
        while True:
            stored, loaded = load_manifest(store, date)
            old = stored if stored and not replace else Manifest(date=date)
            manifest = _compute(DaySteps(workshop, old, goal, forced), sources, whole, rerun)
            if "report" in goal:
                manifest.outputs["report"] = Output(markers=[report_marker(out, date)])
            # The loser of a race starts again from the winner's manifest, and finds its jobs done.
            if commit(store, manifest, loaded):
                break
        workshop.engine.close()
        day = StoredDay(store, manifest)
        if "report" not in goal:
            return DayResult(day, workshop.tally, None)
        workshop.engine.step("report", partial(publish, workshop, day, out, bool(rerun)))
    except DamagedObject as error:
        store.quarantine(error.ref)
        raise
    return DayResult(day, workshop.tally, out.url(f"{date}/briefing.html"))


def _compute(
    steps: DaySteps, sources: Sequence[Source], whole: bool, rerun: str | None
) -> Manifest:
    step, day, pipeline = steps.workshop.engine.step, steps.day, steps.plan.pipeline
    step("read", partial(steps.read, sources, whole))
    step("copies", steps.copies)
    check_usable(day)
    if any(stage in steps.goal for stage in pipeline.stages):
        step("articles", steps.articles)
        check_failures(day, steps.settings.max_failed_share)
    else:
        steps.new.outputs["articles"] = steps.old.outputs.get("articles", Output())
    if len(day.units) > MANY_ARTICLES:
        steps.workshop.engine.close()
    anew = "summaries" in steps.forced and rerun not in pipeline.story_stages
    for name, work in (
        ("stories", steps.stories),
        ("links", steps.links),
        ("watches", steps.watches),
        ("summaries", partial(steps.summaries, anew)),
    ):
        if name in steps.goal:
            step(name, work)
    steps.new.ledger = ledger_of(day)
    steps.new.ledger.warnings = [
        *outlet_warnings(day.index, steps.past.screened()),
        *(f"No summary of {failure}" for failure in day.failures("summaries")),
    ]
    return steps.seal()
