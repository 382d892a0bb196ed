"""Each fault is survived, or named and then repaired, and the briefing comes out the same."""

import errno
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest

from nutgraf import Annotator
from nutgraf.annotators import registry
from nutgraf.day import run
from nutgraf.day.records import Shard
from nutgraf.day.run import run_day
from nutgraf.errors import NutgrafError, StoreError
from nutgraf.store.backends import open_backend
from nutgraf.store.manifest import Output
from nutgraf.store.objects import Store
from nutgraf.typesystem import Member, Sentence, select
from tests.days import MONDAY, dump, published, rows

KILLS = int(os.environ.get("TEST_KILLS", 3))

# Dies as it is about to make the n-th of its files visible.
DOOMED_RUN = """
import datetime, itertools, os, signal, sys
from nutgraf.config import Settings
from nutgraf.day.run import run_day

store, out, source, fatal = sys.argv[1:]
writes, fsync = itertools.count(-int(fatal)), os.fsync
os.fsync = lambda f: os.kill(os.getpid(), signal.SIGKILL) if next(writes) == 0 else fsync(f)
run_day(Settings(store=store, out=out, shard_size=4), [source], datetime.date(2031, 5, 5))
"""
WRITES_OF_A_RUN = 55

DOOMED_RERUN = """
import os, pathlib, signal, sys
from nutgraf.config import Settings
from nutgraf.day.run import run_day

store, out = sys.argv[1:]
pathlib.Path.replace = lambda draft, path: (
    os.kill(os.getpid(), signal.SIGKILL) if path.suffix == ".html" else os.replace(draft, path)
)
run_day(Settings(store=store, out=out), rerun="report")
"""


def articles_finished(store):
    markers = [entry.name for entry in store.backend.list("steps/") if entry.name[6:].isalnum()]
    outputs = [msgspec.json.decode(store.backend.read(name), type=Output) for name in markers]
    records = [o.records[0] for o in outputs if o.shards and o.shards[0].startswith("cases/")]
    shards = [store.get(record, Shard) for record in records]
    return sum(len(shard.units) for shard in shards if "splitter" in shard.fingerprints)


@pytest.mark.parametrize("fatal", random.Random(6).sample(range(WRITES_OF_A_RUN), KILLS))
def test_a_killed_run_redoes_only_its_unfinished_shards(fatal, settings_in, monday, undisturbed):
    settings = settings_in(shard_size=4)
    arguments = [settings.store, settings.out, monday[0], str(fatal)]
    killed = subprocess.run([sys.executable, "-c", DOOMED_RUN, *arguments])
    assert killed.returncode == -signal.SIGKILL
    finished = articles_finished(Store(settings.store))
    result = run_day(settings, monday, MONDAY)
    assert result.computed.items["splitter"] == len(result.day.units) - finished
    assert published(settings.out) == undisturbed


def test_the_next_run_clears_up_after_one_killed_while_it_wrote_the_briefing(
    settings_in, monday, undisturbed
):
    settings = settings_in()
    run_day(settings, monday, MONDAY)
    killed = subprocess.run([sys.executable, "-c", DOOMED_RERUN, settings.store, settings.out])
    assert killed.returncode == -signal.SIGKILL
    assert list(Path(settings.out).rglob(".*"))
    run_day(settings, monday, MONDAY)
    assert not list(Path(settings.out).rglob(".*"))
    assert published(settings.out) == undisturbed


@pytest.mark.parametrize("fault", [503, "hang up"])
def test_a_brief_outage_of_s3_is_survived(
    fault, bucket, unreliable_s3, settings_in, monday, undisturbed
):
    requests = itertools.count()
    unreliable_s3.fault = lambda method, path: fault if next(requests) in (2, 3, 20) else None
    run_day(settings_in(store=f"{bucket}/store", out=f"{bucket}/out"), monday, MONDAY)
    assert next(requests) > 20
    assert published(f"{bucket}/out") == undisturbed


@pytest.mark.parametrize("lost", ["/in/", "/cases/", "/days/", "briefing.md"])
def test_a_long_outage_of_s3_is_named_and_then_repaired(
    lost, bucket, unreliable_s3, settings_in, monday, undisturbed, monkeypatch
):
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    open_backend(bucket).write("in/monday.jsonl", Path(monday[0]).read_bytes())
    settings = settings_in(store=f"{bucket}/store", out=f"{bucket}/out")
    unreliable_s3.fault = lambda method, path: "hang up" if lost in path else None
    with pytest.raises(StoreError, match=f"{lost}.*S3 does not answer"):
        run_day(settings, [f"{bucket}/in"], MONDAY)
    unreliable_s3.fault = lambda method, path: None
    run_day(settings, [f"{bucket}/in"], MONDAY)
    assert published(settings.out) == undisturbed


@pytest.mark.parametrize("room", [0, 7, 18])
def test_a_full_disk_is_named_and_then_repaired(room, settings_in, monday, undisturbed, tmp_path):
    writes = itertools.count()

    def fsync(file):
        if next(writes) >= room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(StoreError, match=r"Cannot write .*: No space left"):
            run_day(settings_in(), monday, MONDAY)
    assert not list(tmp_path.rglob("*.partial"))
    run_day(settings_in(), monday, MONDAY)
    assert published(settings_in().out) == undisturbed


def test_any_truncated_object_is_made_again(settings_in, monday, undisturbed, tmp_path):
    manifest = run_day(settings_in(), monday, MONDAY).day.manifest
    for ref in sorted({ref for output in manifest.outputs.values() for ref in output.objects}):
        shutil.copytree(tmp_path / "store", tmp_path / ref / "store")
        path = tmp_path / ref / "store" / ref
        path.write_bytes(path.read_bytes()[:-3])
        day = run_day(settings_in(ref), monday, MONDAY).day
        assert all(day.store.intact(r) for o in day.manifest.outputs.values() for r in o.objects)
        assert published(settings_in(ref).out) == undisturbed, ref


def test_a_corrupted_shard_is_named_and_then_repaired(settings_in, monday, undisturbed, tmp_path):
    day = run_day(settings_in(), monday, MONDAY).day
    path = tmp_path / "store" / day.manifest.outputs["articles"].shards[0]
    path.write_bytes(b"\0" * 50 + path.read_bytes()[50:])
    with pytest.raises(StoreError, match=f"{path.name} is damaged"):
        run_day(settings_in(), date=MONDAY, rerun="selector")
    run_day(settings_in(), date=MONDAY)
    assert published(settings_in().out) == undisturbed


@pytest.mark.parametrize("parts", [1, 2])
def test_two_runs_that_race_lose_nothing(
    parts, location, settings_in, monday, undisturbed, tmp_path, monkeypatch
):
    items = rows(Path(monday[0]))
    halves = [[dump(tmp_path / f"{n}.jsonl", *items[n::parts])] for n in (0, parts - 1)]
    both_ready, commit, outcomes = threading.Barrier(2), run.commit, []
    turn = threading.Lock()

    def late_commit(*arguments):
        if not outcomes:
            both_ready.wait(120)
        with turn:
            outcomes.append(commit(*arguments))
            return outcomes[-1]

    monkeypatch.setattr(run, "commit", late_commit)
    settings = settings_in(store=location)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda inputs: run_day(settings, inputs, MONDAY), halves))
    assert outcomes == [True, False, True]
    files = published(settings.out)
    # Where the winner had half the input, its stories keep their ids, as after any late file.
    without_ids = [f"{MONDAY}/{name}" for name in ("briefing.html", "briefing.md", "ledger.json")]
    for name in undisturbed if parts == 1 else without_ids:
        assert files[name] == undisturbed[name]


class Fussy(Annotator):
    name = "fussy"
    requires = (Member, Sentence)
    produces = ()

    def process(self, batch):
        for cas in batch:
            if select(cas, Member)[0].articleId.startswith(os.environ["FUSSY_ABOUT"]):
                raise RuntimeError("no sport, please")


@pytest.fixture
def fussy(monkeypatch):
    monkeypatch.setitem(registry._REGISTERED, "fussy", Fussy)
    return lambda prefix: monkeypatch.setenv("FUSSY_ABOUT", prefix)


def test_an_article_that_makes_a_stage_raise_fails_alone(fussy, settings_in, monday, undisturbed):
    fussy("mon-football")
    ledger = run_day(settings_in(), monday, MONDAY).day.manifest.ledger
    assert list(map(str, ledger.failures)) == [
        "mon-football (fussy): RuntimeError: no sport, please"
    ]
    assert (ledger.used, ledger.failed) == (17, 1)
    fussy("nothing")
    assert run_day(settings_in(), monday, MONDAY).computed.items["splitter"] == 1
    assert published(settings_in().out) == undisturbed


def test_the_run_fails_when_too_many_articles_do(fussy, settings_in, monday, tmp_path):
    fussy("mon-f")
    with pytest.raises(NutgrafError, match=r"of 18 articles failed.*\n.*no sport"):
        run_day(settings_in(max_failed_share=0.1), monday, MONDAY)
    assert not (tmp_path / "out").exists()
