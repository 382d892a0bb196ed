"""From the inputs that a user names to the files that they stand for."""

import atexit
import glob
import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO

from nutgraf.errors import InputError
from nutgraf.readers.limits import MAX_PAGE_BYTES, MEGABYTE
from nutgraf.readers.vocabulary import FILES

S3 = "s3://"
STANDARD_INPUT = "-"


class MissingInput(InputError):
    """An input does not exist, or holds no file."""


@dataclass(frozen=True)
class Source:
    """One top-level file. `stamp` changes whenever its content, or the right to read it, may have.

    A pipe can be read only once and by one process, so `copy` names a file with its content.
    """

    name: str
    size: int
    stamp: str
    copy: str | None = None

    def open(self) -> IO[bytes]:
        if not self.name.startswith(S3):
            return Path(self.copy or self.name).open("rb")
        from nutgraf.store.backends import open_backend

        bucket, _, key = self.name.removeprefix(S3).partition("/")
        return open_backend(S3 + bucket).open(key)


def find_sources(inputs: Sequence[str], exclude: Sequence[str] = ()) -> list[Source]:
    """The files of the inputs, sorted and each once, but for those under `exclude`."""
    folders = [Path(place).expanduser().resolve() for place in exclude if not place.startswith(S3)]
    prefixes = tuple(place.rstrip("/") + "/" for place in exclude if place.startswith(S3))
    found: dict[str, Source] = {}
    for typed in dict.fromkeys(inputs):
        if typed == STANDARD_INPUT:
            sources = {typed: _copy_of(typed, sys.stdin.buffer)}
        elif typed.startswith(S3):
            sources = {s.name: s for s in _in_bucket(typed) if not s.name.startswith(prefixes)}
        else:
            sources = dict(_on_disk(typed, folders))
        if not sources:
            aside = " (hidden files, the store and the output are never read)"
            raise MissingInput(f"{typed} has no files to read{aside}")
        for identity, source in sources.items():
            found.setdefault(identity, source)
    return sorted(found.values(), key=lambda source: source.name)


def is_litter(path: str) -> bool:
    """Whether a relative path is hidden, or something that an operating system leaves behind."""
    return any(
        (part.startswith((".", "~$")) and part not in (".", ".."))
        or part.endswith("~")
        or part.lower() in FILES["litter"]
        for part in path.split("/")
    )


def _on_disk(typed: str, excluded: list[Path]) -> Iterator[tuple[str, Source]]:
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises for "~draft.txt")
    if "://" in typed and not os.path.lexists(path):
        raise MissingInput(f"{typed} is an address, and nutgraf fetches none: download it first")
    if typed and os.path.lexists(path):
        if path.is_fifo() or path.is_char_device():
            with path.open("rb") as pipe:
                yield typed, _copy_of(typed, pipe)
            return
        matches = [path]
    else:
        names = glob.glob(str(path), recursive=True) if typed else []  # noqa: PTH207
        matches = [Path(name) for name in sorted(names) if not is_litter(Path(name).name)]
    if not matches:
        problem = "matches no file" if glob.has_magic(typed) else "does not exist"
        raise MissingInput(f"{typed or repr(typed)} {problem}")
    seen: set[Path] = set()
    for match in matches:
        real = Path(os.path.realpath(match))
        if not any(real.is_relative_to(folder) for folder in excluded):
            yield from _walk(match, real, excluded, seen)


def _walk(
    path: Path, real: Path, excluded: list[Path], seen: set[Path]
) -> Iterator[tuple[str, Source]]:
    if real in seen or real in excluded:
        return
    seen.add(real)
    try:
        if not path.is_dir():
            about = path.stat()
            if path.is_file():
                # A copy can keep the old time of modification, but not the time of change.
                stamp = f"{about.st_size}-{about.st_mtime_ns}-{about.st_ctime_ns}"
                yield str(real), Source(str(path), about.st_size, stamp)
            return
        children = sorted(path.iterdir())
    except OSError:
        # Reading it will name the cause in the ledger.
        yield str(real), Source(str(path), 0, "unreadable")
        return
    for child in children:
        if is_litter(child.name) or _holds_parts_of_a_page(child):
            continue
        target = real / child.name
        if os.path.islink(child):  # noqa: PTH114 (Path's own raises in a closed folder)
            target = Path(os.path.realpath(child))
            if any(target.is_relative_to(folder) for folder in excluded):
                continue
        yield from _walk(child, target, excluded, seen)


def _holds_parts_of_a_page(folder: Path) -> bool:
    """Whether this is the NAME_files from which a saved NAME.html loads its pictures and frames."""
    for end in filter(folder.name.endswith, FILES["page_parts"]):
        loads = re.compile(rb'src="[^"]{0,1000}%s/' % end.encode())
        for suffix in (".html", ".htm"):
            page = folder.with_name(folder.name.removesuffix(end) + suffix)
            with suppress(OSError), page.open("rb") as opened:
                return bool(loads.search(opened.read(MAX_PAGE_BYTES)))
    return False


def _in_bucket(typed: str) -> Iterator[Source]:
    from nutgraf.store.backends import open_backend

    bucket, _, wanted = typed.removeprefix(S3).partition("/")
    prefix = re.split(r"[*?[]", wanted)[0]
    folder = wanted.rstrip("/") + "/" if wanted else ""
    for entry in open_backend(S3 + bucket).list(prefix):
        key = entry.name
        named = key.startswith(folder) or (prefix != wanted and fnmatchcase(key, wanted))
        below = key[len(prefix) :] if prefix == wanted else key[prefix.rfind("/") + 1 :]
        if not key.endswith("/") and (key == wanted or (named and not is_litter(below))):
            yield Source(f"{S3}{bucket}/{key}", entry.size, entry.tag)


def _copy_of(name: str, pipe: IO[bytes]) -> Source:
    digest = hashlib.sha256()
    with tempfile.NamedTemporaryFile(prefix="nutgraf-input-", delete=False) as copy:
        atexit.register(Path(copy.name).unlink, missing_ok=True)
        while data := pipe.read(MEGABYTE):
            digest.update(data)
            copy.write(data)
        return Source(name, copy.tell(), digest.hexdigest(), copy.name)
