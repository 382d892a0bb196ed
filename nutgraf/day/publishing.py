"""The report step: writes a committed day's files to OUT/DATE/, unless they are there already."""

import datetime as dt

import msgspec

from nutgraf.day.jobs import Workshop
from nutgraf.day.stored import StoredDay
from nutgraf.report.briefing import render
from nutgraf.store.backends import Backend
from nutgraf.store.objects import fingerprint


def report_marker(out: Backend, date: dt.date) -> str:
    return f"steps/report-{fingerprint(out.location, date)}"


def is_published(day: StoredDay, out: Backend) -> bool:
    """Whether the files were made from this manifest, and none has been touched since."""
    marker = day.store.backend.find(report_marker(out, day.date)) or b"{}"
    state = _state(day, out)
    try:
        written = msgspec.json.decode(marker, type=dict[str, str])
    except msgspec.DecodeError:
        return False
    return bool(written) and written.items() <= state.items()


def publish(workshop: Workshop, day: StoredDay, out: Backend, forced: bool) -> None:
    if not forced and is_published(day, out):
        return
    files = workshop.tally.timed("report", len(day.units), lambda: render(day))
    # If the run is killed from here on, the next one writes every file, and so clears its drafts.
    day.store.backend.write(report_marker(out, day.date), b"{}")
    for name, content in files.items():
        out.write(f"{day.date}/{name}", content)
    written = {name: tag for name, tag in _state(day, out).items() if name in files or not name}
    day.store.backend.write(report_marker(out, day.date), msgspec.json.encode(written))
    # Another run may have committed, and written its files, while these were being rendered.
    latest = StoredDay.open(day.store, day.date)
    if latest.manifest != day.manifest and "report" in latest.manifest.recipes:
        publish(workshop, latest, out, forced=True)


def _state(day: StoredDay, out: Backend) -> dict[str, str]:
    """The tag of each file in the day's folder and, under no name, a hash of the manifest."""
    folder = f"{day.date}/"
    tags = {entry.name.removeprefix(folder): entry.tag for entry in out.list(folder)}
    return tags | {"": fingerprint(day.manifest)}
