"""Jobs: the idempotent pieces of a step, which any process that reaches the store can do."""

import math
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import msgspec

from nutgraf.annotators.pipeline import collector_paused
from nutgraf.day.plan import Plan
from nutgraf.errors import SettingsError
from nutgraf.store.manifest import Output
from nutgraf.store.objects import Store

T = TypeVar("T")

# A task costs Prefect a tenth of a second, so in a step of more jobs than this they share tasks.
FEW_JOBS = 8
# A worker that dies loses its whole task, and progress is shown by the task.
MAX_JOBS_PER_TASK = 12

Nest = Callable[[str, Callable[[], None]], None]
"""Runs a named piece of work. Prefect's makes a task of it."""


def call(name: str, work: Callable[[], None]) -> None:
    work()


def chunked(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@dataclass
class Tally:
    """For each stage that was computed: on how many articles or stories, and for how long."""

    items: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)

    def count(self, stage: str, items: int, seconds: float) -> None:
        self.items[stage] += items
        self.seconds[stage] = self.seconds.get(stage, 0) + seconds

    def absorb(self, other: "Tally") -> None:
        for stage, items in other.items.items():
            self.count(stage, items, other.seconds[stage])

    def timed(self, stage: str, items: int, work: Callable[[], T]) -> T:
        start = time.perf_counter()
        result = work()
        self.count(stage, items, time.perf_counter() - start)
        return result


Result = tuple[list[Output], Tally]
"""Of a task: the output of each job, and what was computed."""


@dataclass(frozen=True)
class Bench:
    """What a job works with."""

    store: Store
    plan: Plan
    tally: Tally
    nest: Nest


class Job(ABC):
    """Its fingerprint names all that decides its output."""

    fingerprint: str
    portable = True
    """Whether another machine could do it."""
    per_task = 1
    """So many are worth a task."""

    @abstractmethod
    def run(self, bench: Bench) -> Output:
        """Write the objects. An output with the job's `marker` is never computed again."""

    @property
    def marker(self) -> str:
        return f"steps/{self.fingerprint}"

    def finished(self, store: Store) -> Output | None:
        """What an earlier run of this job left, if all of it is intact."""
        try:
            output = msgspec.json.decode(store.backend.find(self.marker) or b"", type=Output)
        except msgspec.DecodeError:
            return None
        return output if all(map(store.intact, output.objects)) else None


class Assignment:
    """The jobs of one task. They hold keys and places, never documents.

    It is no dataclass, since Prefect and Dask would walk through all that one holds.
    """

    def __init__(self, store: Store, plan: Plan, jobs: Sequence[Job]) -> None:
        self.location, self.settings, self.digest = store.location, plan.settings, plan.digest
        self.jobs = jobs
        self.portable = all(job.portable for job in jobs)

    def perform(self, nest: Nest = call) -> Result:
        bench = Bench(Store(self.location), Plan(self.settings), Tally(), nest)
        if bench.plan.digest != self.digest:
            raise SettingsError(
                "A worker has other annotators, models or versions than the run. Install the same "
                "nutgraf everywhere, and list your own annotators' modules under `plugins`"
            )
        outputs = []
        for job in self.jobs:
            with collector_paused():
                outputs.append(output := job.run(bench))
            if output.markers:
                bench.store.backend.write(job.marker, msgspec.json.encode(output))
        return outputs, bench.tally


class Engine:
    """Does steps and tasks in this process. flows/ has the one that does them through Prefect."""

    width = 1
    """How many tasks it does at a time."""

    def step(self, name: str, work: Callable[[], None]) -> None:
        work()

    def map(self, name: str, tasks: Sequence[Assignment]) -> Iterable[Result]:
        return (task.perform() for task in tasks)

    def close(self) -> None:
        """Let the workers go. If more tasks come, it starts others."""


def shares(jobs: Sequence[Job], width: int) -> Iterator[Sequence[Job]]:
    """Ever smaller tasks, so that there are few and yet the workers finish together.

    This is Polychronopoulos and Kuck's (1987) guided self-scheduling, at half their sizes.
    """
    most = MAX_JOBS_PER_TASK if len(jobs) > FEW_JOBS else 1
    start = 0
    while start < len(jobs):
        size = max(jobs[start].per_task, min(most, math.ceil((len(jobs) - start) / (2 * width))))
        yield jobs[start : start + size]
        start += size


@dataclass
class Workshop:
    """Gives an engine the jobs that no run has finished."""

    plan: Plan
    engine: Engine
    tally: Tally = field(default_factory=Tally)

    @cached_property
    def store(self) -> Store:
        return Store(self.plan.settings.store)

    def do(self, name: str, jobs: Sequence[Job], forced: bool) -> list[Output]:
        """The output of each job."""
        store = self.store
        found = store.backend.each(lambda job: None if forced else job.finished(store), jobs)
        done = {job.marker: output for job, output in zip(jobs, found, strict=True) if output}
        pending = [job for job in jobs if job.marker not in done]
        groups = shares(pending, self.engine.width)
        tasks = [Assignment(store, self.plan, group) for group in groups]
        if tasks:
            for task, (outputs, tally) in zip(tasks, self.engine.map(name, tasks), strict=True):
                done.update(zip([job.marker for job in task.jobs], outputs, strict=True))
                self.tally.absorb(tally)
        return [done[job.marker] for job in jobs]


def joined(outputs: Sequence[Output]) -> Output:
    return Output(
        [ref for output in outputs for ref in output.records],
        [ref for output in outputs for ref in output.shards],
        [name for output in outputs for name in output.markers],
    )
