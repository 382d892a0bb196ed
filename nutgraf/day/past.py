"""What a day reads of the days before it."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator

from nutgraf.day.records import Intake, Unit
from nutgraf.day.stored import StoredDay
from nutgraf.store.manifest import Manifest, load_manifest, stored_days
from nutgraf.store.objects import Store
from nutgraf.stories.records import DayIndex


class Past:
    """The stored days among the `look_back` days before `date`, oldest first.

    It keeps only their manifests, so that a step holds no more of them than it asks for.
    """

    def __init__(self, store: Store, date: dt.date, look_back: int) -> None:
        self._store, self._date = store, date
        self._stored = stored_days(store)
        self._manifests = [*self._load(d for d in self._stored if 0 < (date - d).days <= look_back)]
        self.digests = {str(manifest.date): manifest.digest for manifest in self._manifests}

    def indexes(self) -> list[DayIndex]:
        return [day.index for day in self._open(self._manifests)]

    def screened(self) -> list[DayIndex]:
        """The indexes as screening left them, with no signatures or stories."""
        days = self._open(self._manifests)
        return [DayIndex(day.date, day.entries, day.screening.verdicts, {}, []) for day in days]

    def intakes(self) -> dict[dt.date, Intake]:
        return {day.date: day.screening.intake for day in self._open(self._manifests)}

    def units(self, keys: Collection[str]) -> dict[str, Unit]:
        """Those of the articles that have a CAS, each from the last day that has it."""
        days = self._open(self._manifests if keys else ())
        return {key: day.units[key] for day in days for key in keys if key in day.units}

    def undated_elsewhere(self) -> set[str]:
        """The undated articles that any other day has, earlier or later, and this one has not."""
        days = {day.date: day.undated() for day in self._open(self._load(self._stored))}
        own = days.pop(self._date, ())
        return set().union(*days.values()).difference(own)

    def _load(self, dates: Iterable[dt.date]) -> Iterator[Manifest]:
        return filter(None, (load_manifest(self._store, date)[0] for date in dates))

    def _open(self, manifests: Iterable[Manifest]) -> Iterator[StoredDay]:
        return (StoredDay(self._store, manifest, summaries=False) for manifest in manifests)
