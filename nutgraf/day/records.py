"""The records that a day's steps store."""

import msgspec
from msgspec import Struct

from nutgraf.store.manifest import Failure
from nutgraf.store.objects import Slot
from nutgraf.stories.records import Change, Signature, Verdict
from nutgraf.summary import Summary

NO_SUMMARIES = msgspec.Raw(b"{}")


class Arrival(Struct, array_like=True, gc=False):
    """An article as it was read, and where it is stored."""

    key: str
    date: str | None
    slot: Slot


class Reading(Struct):
    """All that one file gave."""

    name: str
    arrivals: list[Arrival]
    failures: list[Failure]


class Intake(Struct):
    """The articles that belong to a day, in order of arrival, and what became of the others.

    `marks` says which are late or undated. Those `ahead` wait for a later day.
    """

    slots: dict[str, Slot] = {}
    marks: dict[str, str] = {}
    ahead: list[Arrival] = []
    repeated: int = 0
    set_aside: dict[str, int] = {}
    failures: list[Failure] = []


class Correction(Struct):
    """The article `key` supersedes the article `old`, of this day or an earlier one."""

    key: str
    old: str
    changes: list[Change]


class Screening(Struct):
    intake: Intake
    verdicts: dict[str, Verdict]
    corrections: list[Correction]


class Unit(Struct, omit_defaults=True, gc=False):
    """The stored CAS of an article, a story or a watch, with what later steps need of it.

    `basis` hashes what the CAS was made from, and `layers` the stages whose layers a story takes
    over. `previous` is the CAS that this one replaced.
    """

    key: str
    basis: str = ""
    layers: str = ""
    slot: Slot | None = None
    previous: Slot | None = None
    encoded_summaries: msgspec.Raw = NO_SUMMARIES
    signature: Signature | None = None
    failure: Failure | None = None

    @property
    def summaries(self) -> dict[str, Summary]:
        return msgspec.json.decode(self.encoded_summaries, type=dict[str, Summary])


class Shard(Struct):
    """Units that were annotated together, with the fingerprints of the stages that they have."""

    fingerprints: dict[str, str]
    units: list[Unit]


class WatchHits(Struct):
    """The keys of the articles that match a watch, the best first."""

    id: str
    title: str
    query: str
    keys: list[str]
