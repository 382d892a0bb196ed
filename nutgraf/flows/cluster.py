"""The Dask cluster that shares a run's shards."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nutgraf.config import Settings
from nutgraf.errors import NutgrafError

LOOPBACK = "127.0.0.1"

_LOCAL_CONFIG = {
    # Dask has glibc return freed memory at once, so each large array is paged in anew.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 256 * 2**20,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 32 * 2**20,
    # These feed a dashboard that is not served, and each takes the GIL from the work.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.admin.tick.interval": "1s",
}


@contextmanager
def dask_runner(settings: Settings) -> Iterator[Any]:
    """A task runner on the existing `cluster`, or on `workers` processes of this machine."""
    import dask.config
    from prefect_dask.task_runners import DaskTaskRunner

    local = {
        "n_workers": settings.workers,
        "threads_per_worker": 1,
        # A worker holds no results that it could spill, so a limit would only pause it for good.
        "memory_limit": 0,
        "host": LOOPBACK,
        "dashboard_address": None,
        # Without a dashboard, the scheduler and the workers still serve HTTP.
        "scheduler_kwargs": {"dashboard_address": f"{LOOPBACK}:0"},
        "worker_dashboard_address": f"{LOOPBACK}:0",
        "silence_logs": logging.CRITICAL,
    }
    where: dict[str, Any] = (
        {"address": settings.cluster} if settings.cluster else {"cluster_kwargs": local}
    )
    with dask.config.set(_LOCAL_CONFIG), DaskTaskRunner(**where) as runner:
        try:
            runner.client  # noqa: B018 (this connects)
        except (OSError, ValueError) as error:
            raise NutgrafError(f"Cannot reach the Dask cluster: {error}") from None
        yield runner


@contextmanager
def cluster_faults(step: str) -> Iterator[None]:
    from distributed.client import ClosedClientError, FutureCancelledError
    from distributed.scheduler import KilledWorker

    try:
        yield
    except (ClosedClientError, FutureCancelledError, KilledWorker) as error:
        cause = (
            "one worker after another died on the same task, perhaps for lack of memory"
            if isinstance(error, KilledWorker)
            else "the Dask scheduler went away"
        )
        raise NutgrafError(f"The step {step} failed: {cause}. The next run carries on") from None
