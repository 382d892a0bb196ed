"""The flows. A day's steps, each a task, are in `nutgraf.day.run`:

    read -> copies -> articles (the annotators, by shard) -> stories -> links -> watches
         -> summaries (scorer and selector, by shard) -> report

`config` is the path of a nutgraf.toml, and `flags` are settings that outrank it.
"""

import datetime as dt
from contextlib import closing
from typing import Any

from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.runtime import flow_run

from nutgraf.config import Settings, load_settings
from nutgraf.day.run import DayResult, run_day, sources_for
from nutgraf.errors import SettingsError
from nutgraf.flows.artifacts import record_run
from nutgraf.flows.engine import PrefectEngine

Flags = dict[str, Any] | None


@flow(name="nutgraf-run", persist_result=False)
def run(
    inputs: list[str],
    date: dt.date | None = None,
    until: str | None = None,
    replace: bool = False,
    config: str | None = None,
    flags: Flags = None,
) -> DayResult:
    """Add the inputs to a day, and write its briefing."""
    return _day(load_settings(config, **flags or {}), inputs, date, until=until, replace=replace)


@flow(name="nutgraf-rerun", persist_result=False)
def rerun(
    stage: str, date: dt.date | None = None, config: str | None = None, flags: Flags = None
) -> DayResult:
    """Compute a stage again, and all that depends on it, from what is stored."""
    return _day(load_settings(config, **flags or {}), [], date, rerun=stage)


@flow(name="nutgraf-daily", persist_result=False)
def daily(date: dt.date | None = None, config: str | None = None, flags: Flags = None) -> DayResult:
    """Wait for the dump of the day that this run was scheduled for, and write its briefing."""
    settings = load_settings(config, **flags or {})
    date = date or scheduled_day(flow_run.scheduled_start_time, settings)
    schedule = settings.schedule
    patient = find_dump.with_options(
        retries=schedule.retries, retry_delay_seconds=schedule.retry_seconds
    )
    patient(settings, scheduled_inputs(settings), date)
    return _day(settings, scheduled_inputs(settings), date)


@task(cache_policy=NO_CACHE, task_run_name="dump of {date}")
def find_dump(settings: Settings, inputs: list[str], date: dt.date) -> None:
    sources_for(settings, inputs, date)


def scheduled_inputs(settings: Settings) -> list[str]:
    if not settings.schedule.input:
        raise SettingsError('nutgraf.toml needs [schedule] with an input, such as "dumps/{date}"')
    return list(settings.schedule.input)


def scheduled_day(scheduled: dt.datetime, settings: Settings) -> dt.date:
    """Prefect gives the scheduled time in UTC, whatever the zone of the cron."""
    return scheduled.astimezone(settings.tzinfo).date() - dt.timedelta(settings.schedule.days_back)


def _day(settings: Settings, inputs: list[str], date: dt.date | None, **how: Any) -> DayResult:
    with closing(PrefectEngine(settings)) as engine:
        result = run_day(settings, inputs, date, engine=engine, **how)
    record_run(result)
    return result
