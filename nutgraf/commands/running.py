"""The commands that run flows: run, rerun and schedule."""

import datetime as dt
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nutgraf.commands import options
from nutgraf.commands.keeping import print_dry_run
from nutgraf.commands.terminal import complain, say, warn
from nutgraf.errors import InputError, SettingsError

if TYPE_CHECKING:
    from nutgraf.day.run import DayResult

FAILURES_PRINTED = 5

DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Only say what would be computed, and why.")
]


def run(
    inputs: Annotated[
        list[str] | None, typer.Argument(metavar="[INPUT]...", help=options.INPUT_HELP)
    ] = None,
    date: Annotated[
        dt.date | None, options.day_option("--date", "Take this day's articles.")
    ] = None,
    first: Annotated[
        dt.date | None, options.day_option("--from", "Backfill from this day.")
    ] = None,
    last: Annotated[dt.date | None, options.day_option("--to", "Backfill to this day.")] = None,
    store: options.StoreLocation = None,
    out: options.Out = None,
    zone: Annotated[
        str | None, typer.Option(help="The day's time zone.", show_default="UTC")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="STAGE", help="Stop after it.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Start the day afresh.")] = False,
    dry_run: DryRun = False,
    method: options.Method = None,
    words: options.Words = None,
    count: options.Count = None,
    verbatim: options.Verbatim = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    config: options.Config = None,
) -> None:
    """Turn a news dump into a briefing.

    Without --date, all the input is one briefing. A second run for a date adds to that day, and
    one without INPUT brings it up to date with the settings. {date} in an INPUT is the day.

    \b
    nutgraf run dumps/ --date 2031-05-06
    nutgraf run 's3://news/{date}' --from 2031-05-01 --to 2031-05-06 --workers 4
    """
    from nutgraf.config import load_settings, without_credentials
    from nutgraf.day.plan import Plan

    flags = _given(
        store=store, out=out, zone=zone, method=method, words=words, count=count,
        verbatim=verbatim, workers=workers, cluster=cluster,
    )  # fmt: skip
    places = [without_credentials(place) for place in inputs or ()]
    days = _days(date, first, last)
    if not places and days == [None]:
        raise SettingsError("Give the INPUT to read, or the --date of a stored day")
    if "-" in places and len(days) > 1:
        raise SettingsError("Standard input can be read only once; save it to backfill from it")
    plan = Plan(load_settings(config, **flags))
    plan.until(until or "report")
    if dry_run:
        for day in days:
            print_dry_run(plan, places, day, until=until, replace=replace)
        return
    code = 0
    with _prefect() as flows:
        for day in days:
            try:
                _print_result(flows.run(places, day, until, replace, _path(config), flags))
            except InputError as error:
                code = complain(error)
    raise typer.Exit(code)


def rerun(
    stage: Annotated[str, typer.Argument(help="A stage; `nutgraf status --date D` lists them.")],
    date: options.Day = None,
    store: options.StoreLocation = None,
    out: options.Out = None,
    drop_pins: Annotated[
        bool, typer.Option("--drop-pins", help="Delete the day's corrections of this stage.")
    ] = False,
    dry_run: DryRun = False,
    method: options.Method = None,
    words: options.Words = None,
    count: options.Count = None,
    verbatim: options.Verbatim = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    config: options.Config = None,
) -> None:
    """Compute a stage again, and what depends on it. It needs only the stored CASes.

    \b
    nutgraf rerun selector --date 2031-05-06 --words 60
    """
    from nutgraf.config import load_settings
    from nutgraf.day.plan import Plan
    from nutgraf.day.stored import StoredDay
    from nutgraf.store.objects import Store
    from nutgraf.store.pins import load_pins

    flags = _given(
        store=store, out=out, method=method, words=words, count=count, verbatim=verbatim,
        workers=workers, cluster=cluster,
    )  # fmt: skip
    plan = Plan(load_settings(config, **flags))
    plan.following([stage])
    day = StoredDay.open(Store(plan.settings.store), date)
    if dry_run:
        print_dry_run(plan, [], day.date, rerun=stage)
        return
    for key, pins in load_pins(day.store).items() if drop_pins else ():
        for pin in pins:
            if key in day.entries and stage in plan.pinned([pin]):
                day.store.backend.delete(pin.name)
                say(f"Dropped the pin {pin.name}")
    with _prefect() as flows:
        _print_result(flows.rerun(stage, day.date, _path(config), flags))


def schedule(
    name: Annotated[str, typer.Option(help="The name of the two deployments.")] = "nutgraf",
    store: options.StoreLocation = None,
    out: options.Out = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    config: options.Config = None,
) -> None:
    """Run every day, by nutgraf.toml's [schedule]. It serves that deployment, and one for reruns.

    \b
    PREFECT_API_URL=http://127.0.0.1:4200/api nutgraf schedule
    """
    from nutgraf.config import load_settings
    from nutgraf.flows.api_server import configured_api
    from nutgraf.flows.daily import scheduled_inputs
    from nutgraf.flows.deployments import serve_deployments

    flags = _given(store=store, out=out, workers=workers, cluster=cluster)
    settings = load_settings(config, **flags)
    settings.pipeline()
    scheduled_inputs(settings)
    if not (api := configured_api()):
        raise SettingsError(
            "A schedule needs a Prefect server: run `prefect server start` and set PREFECT_API_URL"
        )
    warn(f"Prefect API: {api}")
    serve_deployments(settings, name, {"config": _path(config), "flags": flags})


def _given(**flags: Any) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}


def _path(config: Path | None) -> str | None:
    return str(config.resolve()) if config else None


def _days(
    date: dt.date | None, first: dt.date | None, last: dt.date | None
) -> list[dt.date | None]:
    if not first and not last:
        return [date]
    if date or not first or not last or first > last:
        raise SettingsError("A backfill takes --from and a --to that is no earlier, and no --date")
    return [first + dt.timedelta(days) for days in range((last - first).days + 1)]


@contextmanager
def _prefect() -> Iterator[Any]:
    """The flows, with an API to report to, and progress bars in place of Prefect's console log."""
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    from rich.console import Console
    from rich.progress import Progress, TaskID

    from nutgraf.flows import daily
    from nutgraf.flows.api_server import prefect_api
    from nutgraf.flows.engine import PROGRESS

    bars = Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )
    shown: dict[str, TaskID] = {}

    def show(step: str, done: int, total: int) -> None:
        if step not in shown:
            shown[step] = bars.add_task(step)
        bars.update(shown[step], completed=done, total=total)

    with bars:
        show("Prefect", 0, 1)
        with prefect_api() as api:
            show("Prefect", 1, 1)
            warn(f"Prefect API: {api}")
            PROGRESS.set(show)
            yield daily


def _print_result(result: "DayResult") -> None:
    from nutgraf.day.ledger import counts

    day, ledger = result.day, result.day.manifest.ledger
    say(f"{day.date}: {counts(ledger)}")
    for failure in ledger.failures[:FAILURES_PRINTED]:
        warn(f"  Failed: {failure}")
    if len(ledger.failures) > FAILURES_PRINTED:
        warn(f"  ledger.json names {len(ledger.failures) - FAILURES_PRINTED} more.")
    for warning in ledger.warnings:
        warn(f"  Warning: {warning}")
    stages = [stage for stage in day.manifest.recipes if result.computed.items[stage]]
    say(f"  Computed: {', '.join(stages) or 'no stage; all were up to date'}")
    say(
        f"  Briefing: {result.briefing}" if result.briefing else f"  Stored in {day.store.location}"
    )
