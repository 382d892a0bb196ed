"""Does a day's steps and shards as Prefect tasks, in this process or on Dask."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from contextvars import ContextVar
from queue import SimpleQueue
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from nutgraf.config import Settings
from nutgraf.day.jobs import FEW_JOBS, Assignment, Engine, Result, call
from nutgraf.flows.cluster import cluster_faults, dask_runner

# An existing cluster may grow with its queue, so it is given this many tasks at a time.
CLUSTER_WIDTH = 1000

Progress = Callable[[str, int, int], None]
PROGRESS: ContextVar[Progress | None] = ContextVar("progress", default=None)
"""Hears of each step: its name, and how many of how many tasks are done."""


class Local:
    """Work that closes over this process's memory.

    Prefect sends a task's arguments along with each task that it submits; this one stays behind.
    """

    def __init__(self, work: Callable[[], None]) -> None:
        self.work = work

    def __reduce__(self) -> tuple[Any, ...]:
        return str, ("local work",)


@task(cache_policy=NO_CACHE, persist_result=False)
def stage(local: Local) -> None:
    local.work()


def as_task(name: str, work: Callable[[], None]) -> None:
    stage.with_options(name=name, task_run_name=name)(Local(work))


@task(cache_policy=NO_CACHE, persist_result=False, task_run_name="{name}")
def shard(name: str, assignment: Assignment, nested: bool) -> Result:
    return assignment.perform(as_task if nested else call)


class PrefectEngine(Engine):
    """A cluster is started when a step has work to share, and runs until `close`."""

    def __init__(self, settings: Settings) -> None:
        self._cluster = ExitStack()
        self._runner: Any = None
        self._settings = settings
        self.width = CLUSTER_WIDTH if settings.cluster else settings.workers
        self._progress = PROGRESS.get() or (lambda name, done, total: None)

    def step(self, name: str, work: Callable[[], None]) -> None:
        self._progress(name, 0, 1)
        as_task(name, work)
        self._progress(name, 1, 1)

    def map(self, name: str, tasks: Sequence[Assignment]) -> list[Result]:
        # Task runs cost the server enough to slow a run on the same machine, and a thousand of
        # them can lock its SQLite database. So a large step's annotators are no tasks.
        nested = sum(len(one.jobs) for one in tasks) <= FEW_JOBS
        calls: list[dict[str, Any]] = [
            {"name": f"{name} {number}/{len(tasks)}", "assignment": one, "nested": nested}
            for number, one in enumerate(tasks, 1)
        ]
        shared = self._settings.cluster or min(self.width, len(tasks)) > 1
        if shared and all(one.portable for one in tasks):
            finished = self._on_workers(name, calls)
        else:
            finished = enumerate(shard(**arguments) for arguments in calls)
        results: dict[int, Result] = {}
        for place, result in finished:
            results[place] = result
            self._progress(name, len(results), len(tasks))
        return [results[place] for place in range(len(tasks))]

    def close(self) -> None:
        self._runner = None
        self._cluster.close()

    def _on_workers(
        self, name: str, calls: Sequence[dict[str, Any]]
    ) -> Iterator[tuple[int, Result]]:
        """Each task's place and result as it ends, and only then does the next one start.

        Given all at once, Dask would deal them out in advance and do them in an order of its own.
        """
        self._runner = self._runner or self._cluster.enter_context(dask_runner(self._settings))
        ended: SimpleQueue[tuple[int, Any]] = SimpleQueue()

        def submit(place: int) -> None:
            future = self._runner.submit(shard, calls[place])
            future.add_done_callback(lambda _: ended.put((place, future)))

        with cluster_faults(name):
            for place in range(min(self.width, len(calls))):
                submit(place)
            for following in range(self.width, self.width + len(calls)):
                place, future = ended.get()
                yield place, future.result()
                if following < len(calls):
                    submit(following)
