"""Takes the time and the peak memory of a call or a command."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

NUTGRAF = str(Path(sys.executable).with_name("nutgraf"))
RUSAGE_BYTES = 1 if sys.platform == "darwin" else 1024


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def of_call(work, warm_up, argument):
    """Its seconds, and the MB that it adds to this process's peak, after a call on `warm_up`."""
    work(warm_up)
    before = _peak()
    return seconds(work, argument), _peak() - before


def of_command(*command):
    """Its seconds, and the peak of its processes' resident memory together, in MB."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            # Sampling takes a core's time too, so a long command is sampled less often.
            time.sleep(min(0.25, max(0.01, (time.perf_counter() - began) / 100)))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, peak / 1e6


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RUSAGE_BYTES / 1e6
