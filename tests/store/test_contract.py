"""What both back ends must do."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from nutgraf.errors import StoreError
from nutgraf.store.backends import MissingObject, open_backend
from nutgraf.store.manifest import Manifest, commit, load_manifest, stored_days
from nutgraf.store.objects import DamagedObject, Store

DAY = dt.date(2031, 5, 6)


@pytest.fixture
def backend(location):
    return open_backend(location)


def test_reads_back_what_was_written_whole_or_in_part(backend):
    backend.write("a/b ü.txt", b"0123456789")
    assert backend.read("a/b ü.txt") == b"0123456789"
    assert backend.read("a/b ü.txt", 2, 3) == b"234"
    assert backend.size("a/b ü.txt") == 10
    with backend.open("a/b ü.txt") as stream:
        assert stream.read() == b"0123456789"


def test_a_missing_object_is_named(backend):
    with pytest.raises(MissingObject, match="no/such"):
        backend.read("no/such")
    assert backend.size("no/such") is None
    assert backend.find("no/such") is None
    backend.delete("no/such")


def test_lists_by_prefix_in_order_with_tags_that_follow_the_content(backend):
    for name in ("b/2", "a/1", "b/10", "bc"):
        backend.write(name, b"x")
    assert [entry.name for entry in backend.list()] == ["a/1", "b/10", "b/2", "bc"]
    assert [entry.name for entry in backend.list("b/")] == ["b/10", "b/2"]
    (before,) = backend.list("a/")
    backend.write("a/1", b"yy")
    backend.delete("bc")
    assert next(backend.list("a/")).tag != before.tag
    assert list(backend.list("bc")) == []


def test_lists_past_a_thousand_objects(backend):
    names = [f"many/{number:04}" for number in range(1005)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(backend.write, names, [b""] * len(names)))
    assert [entry.name for entry in backend.list("many/")] == names


def test_of_many_writers_of_one_name_each_succeeds_and_one_stands_whole(backend):
    contents = [bytes([number]) * 20_000 for number in range(60)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(backend.write, ["a/b"] * len(contents), contents))
    assert backend.read("a/b") in contents
    assert [entry.name for entry in backend.list()] == ["a/b"]


def test_a_swap_needs_the_content_that_was_read(backend):
    assert not backend.swap("m", b"never", b"one")
    assert backend.swap("m", None, b"one")
    assert not backend.swap("m", None, b"two")
    assert not backend.swap("m", b"other", b"two")
    assert backend.swap("m", b"one", b"two")
    assert backend.read("m") == b"two"


def test_any_frames_of_a_shard_come_back_in_the_order_asked(location):
    store = Store(location)
    frames = [f"frame {number}".encode() * number for number in range(9)]
    slots = store.put_frames("cases", frames)
    for wanted in ([3], [8, 1], [7, 0, 2, 5, 2, 6]):
        assert store.frames([slots[n] for n in wanted]) == [frames[n] for n in wanted]


@pytest.mark.parametrize("damage", [lambda data: data[:5], lambda data: data[:-1] + b"?"])
def test_a_damaged_shard_is_named(location, damage):
    store = Store(location)
    _, slot = store.put_frames("cases", [b"one", b"two"])
    store.backend.write(slot.shard, damage(store.backend.read(slot.shard)))
    with pytest.raises(DamagedObject, match=slot.shard):
        store.frames([slot])


def test_only_the_first_of_two_commits_wins(location):
    store = Store(location)
    assert commit(store, Manifest(date=DAY, digest="first"), None)
    assert not commit(store, Manifest(date=DAY, digest="second"), None)
    assert load_manifest(store, DAY)[0].digest == "first"
    assert stored_days(store) == [DAY]


def test_an_unknown_format_is_refused_by_name(location):
    store = Store(location)
    store.backend.write(f"days/{DAY}.json", b'{"format": 99, "date": []}')
    with pytest.raises(StoreError, match="store format 99"):
        load_manifest(store, DAY)
