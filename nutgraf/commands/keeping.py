"""The commands that look after a store: status and prune, and the dry run."""

import datetime as dt
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from nutgraf.commands import options
from nutgraf.commands.terminal import say

if TYPE_CHECKING:
    from nutgraf.day.plan import Plan
    from nutgraf.day.status import DayStatus


def status(
    date: Annotated[
        dt.date | None, options.day_option("--date", "One day, stage by stage.")
    ] = None,
    store: options.StoreLocation = None,
    out: options.Out = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    config: options.Config = None,
) -> None:
    """Show the stored days, their ledgers and stale stages.

    \b
    nutgraf status --date 2031-05-06
    """
    import msgspec

    from nutgraf.config import load_settings
    from nutgraf.day.status import status_of
    from nutgraf.day.stored import StoredDay
    from nutgraf.store.manifest import stored_days
    from nutgraf.store.objects import Store
    from nutgraf.store.pins import load_pins

    settings = load_settings(config, store=store, out=out)
    opened = Store(settings.store)
    pins = load_pins(opened)
    dates = [date] if date else stored_days(opened)
    days = (StoredDay.find(opened, one) or StoredDay.open(opened, one) for one in dates)
    statuses = [status_of(day, settings, pins) for day in days]
    if as_json:
        rows = [msgspec.to_builtins(one) | {"stale": one.stale} for one in statuses]
        say(json.dumps({"store": opened.location, "days": rows}, indent=2))
        return
    if not statuses:
        say(f"The store {opened.location} has no days yet.")
    for one in statuses:
        _print_status(one, every_stage=bool(date))


def prune(
    store: options.StoreLocation = None,
    yes: Annotated[bool, typer.Option("--yes", help="Remove them.")] = False,
    config: options.Config = None,
) -> None:
    """List the stored objects that no day needs. Pins and anything under a day old are spared.

    \b
    nutgraf prune --yes
    """
    from nutgraf.config import load_settings
    from nutgraf.store.objects import Store
    from nutgraf.store.prune import unnamed_objects

    opened = Store(load_settings(config, store=store).store)
    entries = unnamed_objects(opened)
    for entry in entries:
        say(entry.name)
        if yes:
            opened.backend.delete(entry.name)
    amount = f"{len(entries)} objects, {sum(entry.size for entry in entries) / 1e6:.1f} MB"
    done = f"Removed {amount}." if yes else f"--yes removes these {amount}."
    say(done if entries else "Nothing to remove.")


def print_dry_run(
    plan: "Plan",
    inputs: Sequence[str],
    date: dt.date | None,
    until: str | None = None,
    rerun: str | None = None,
    replace: bool = False,
) -> None:
    from nutgraf.day.run import day_of_sources, sources_for
    from nutgraf.day.status import status_of
    from nutgraf.day.stored import StoredDay
    from nutgraf.store.objects import Store
    from nutgraf.store.pins import load_pins

    store, sources = Store(plan.settings.store), sources_for(plan.settings, inputs, date)
    date = date or day_of_sources(plan.settings, sources)
    day = StoredDay.find(store, date) if inputs else StoredDay.open(store, date)
    why: dict[str, str | None] = dict.fromkeys(plan.stages, "the day starts afresh")
    if day and not replace:
        why = status_of(day, plan.settings, load_pins(store), sources, rerun).stages
    stale = [stage for stage in plan.until(until or "report") if why[stage]]
    say(f"{date}: a run would compute{':' if stale else ' no stage.'}")
    for stage in stale:
        say(f"  {stage:<15} {why[stage]}")


def _print_status(day: "DayStatus", every_stage: bool) -> None:
    from nutgraf.day.ledger import counts

    say(f"{day.date}: {'stale' if day.stale else 'up to date'}; {counts(day.ledger)}")
    for stage, why in day.stages.items():
        if every_stage:
            say(f"  {stage:<15} {f'stale: {why}' if why else 'up to date'}")
        elif stage in day.causes:
            say(f"  {stage:<15} {why}")
    for line in day.unapplied_pins:
        say(f"  Pin not applied: {line}")
    for warning in day.ledger.warnings:
        say(f"  Warning: {warning}")
    for failure in day.ledger.failures if every_stage else ():
        say(f"  Failed: {failure}")
