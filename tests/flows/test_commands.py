"""The commands that run flows, each in a process of its own, against a real Prefect server."""

import json
import os
import shutil
import signal

from tests.days import MONDAY, TUESDAY, published
from tests.services import ask, free_port, listens, program, running, wait_for

# Kills the first worker that reaches it. It adds no annotation, so the briefing stays the same.
SABOTEUR = """
import os, signal
from nutgraf import Annotator, register_annotator
from nutgraf.typesystem import Sentence

@register_annotator
class Saboteur(Annotator):
    name = "saboteur"
    requires = (Sentence,)
    produces = ()

    def process(self, batch):
        try:
            os.mkdir({done!r})
        except FileExistsError:
            return
        os.kill(os.getpid(), signal.SIGKILL)
"""

# Kills the scheduler as a worker imports it.
OUTAGE = """
import os, signal, sys, time
if "worker" in sys.argv:
    os.kill({pid}, signal.SIGKILL)
    time.sleep(5)
"""

HUGE_DAY = """
from multiprocessing import active_children
from nutgraf.day import run
from nutgraf.day.steps import DaySteps

def watch(name, when):
    step = getattr(DaySteps, name)
    def watched(*arguments):
        step(*arguments)
        print(len(active_children()), "workers", when)
    setattr(DaySteps, name, watched)

run.MANY_ARTICLES = 10
watch("stories", "while clustering")
watch("summaries", "after the summaries")
"""


def test_a_backfill_then_nothing_to_do_then_a_rerun(nutgraf, examples, tmp_path, undisturbed):
    shutil.copytree(examples, tmp_path / "dumps")
    first = nutgraf("run", "dumps/{date}.jsonl", "--from", MONDAY, "--to", TUESDAY)
    assert os.environ["PREFECT_API_URL"] in first.stderr
    assert f"briefings/{TUESDAY}/briefing.html" in first.stdout
    assert published(tmp_path / "briefings") == undisturbed
    assert (
        "Computed: no stage" in nutgraf("run", f"dumps/{TUESDAY}.jsonl", "--date", TUESDAY).stdout
    )
    shutil.rmtree(tmp_path / "dumps")
    assert "Computed: selector, report\n" in nutgraf("rerun", "selector", "--date", MONDAY).stdout
    days = json.loads(nutgraf("status", "--json").stdout)["days"]
    assert [(day["date"], day["stale"]) for day in days] == [(str(MONDAY), []), (str(TUESDAY), [])]

    artifacts = {artifact["key"] for artifact in ask("artifacts/filter")}
    assert {f"{kind}-{TUESDAY}" for kind in ("briefing", "ledger", "stages")} <= artifacts
    stages = ["read", "splitter", "selector", "stories", "report"]
    for stage in stages:
        wait_for(lambda stage=stage: ask("task_runs/filter", task_runs={"name": {"any_": [stage]}}))


def test_a_run_needs_no_server_and_shares_its_shards(
    nutgraf, monday, tmp_path, undisturbed, monkeypatch
):
    monkeypatch.delenv("PREFECT_API_URL")
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path / "prefect"))
    monkeypatch.setenv("NUTGRAF_SHARD_SIZE", "9")
    assert "a temporary server" in nutgraf("run", *monday, "--workers", 2).stderr
    assert published(tmp_path / "briefings") == undisturbed


def test_a_huge_day_does_without_its_workers_while_it_finds_stories(
    nutgraf, monday, tmp_path, undisturbed
):
    (tmp_path / "huge.py").write_text(HUGE_DAY)
    (tmp_path / "nutgraf.toml").write_text('plugins = ["huge.py"]\nshard_size = 2\nworkers = 2\n')
    said = nutgraf("run", *monday).stdout
    assert "0 workers while clustering\n" in said
    assert "2 workers after the summaries\n" in said
    assert published(tmp_path / "briefings") == undisturbed


def test_a_cluster_survives_the_death_of_a_worker_and_names_that_of_its_scheduler(
    nutgraf, bucket, monday, tmp_path, undisturbed
):
    plugin = tmp_path / "saboteur.py"
    plugin.write_text(SABOTEUR.format(done=str(tmp_path / "killed")))
    (tmp_path / "nutgraf.toml").write_text(f"plugins = [{str(plugin)!r}]\nshard_size = 6\n")
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    quiet = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    worker = program("dask"), "worker", address, "--nthreads", 1, "--no-nanny", *quiet
    with (
        running(program("dask"), "scheduler", "--port", port, *quiet) as scheduler,
        running(*worker) as one,
        running(*worker) as other,
    ):
        wait_for(lambda: listens(port), scheduler)
        nutgraf("run", *monday, "--store", f"{bucket}/store", "--cluster", address)
        assert {one.poll(), other.poll()} == {None, -signal.SIGKILL}
        assert published(tmp_path / "briefings") == undisturbed

        # Under another name, the surviving worker imports it too.
        plugin = plugin.rename(tmp_path / "outage.py")
        plugin.write_text(OUTAGE.format(pid=scheduler.pid))
        (tmp_path / "nutgraf.toml").write_text(f"plugins = [{str(plugin)!r}]\n")
        failed = nutgraf("run", *monday, "--cluster", address, code=1)
        assert "The step read failed: the Dask scheduler went away" in failed.stderr
