"""How a step's jobs are shared among tasks."""

from types import SimpleNamespace

import pytest

from nutgraf.day.jobs import shares


@pytest.mark.parametrize(
    ("count", "per_task", "width", "sizes"),
    [
        (8, 1, 1, [1] * 8),
        (50, 1, 2, [12, 10, 7, 6, 4, 3, 2, 2, 1, 1, 1, 1]),
        (20, 1, 1000, [1] * 20),
        (20, 6, 2, [6, 6, 6, 2]),
    ],
)
def test_tasks_get_smaller_and_hold_each_job_once(count, per_task, width, sizes):
    jobs = [SimpleNamespace(per_task=per_task, number=number) for number in range(count)]
    tasks = list(shares(jobs, width))
    assert list(map(len, tasks)) == sizes
    assert [job for task in tasks for job in task] == jobs
