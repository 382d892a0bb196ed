"""The back end for a folder."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from nutgraf.errors import SettingsError, StoreError
from nutgraf.store.backends import Backend, Entry, MissingObject

LOCK = ".lock"


class FolderBackend(Backend):
    def __init__(self, location: str) -> None:
        if "://" in location:
            scheme = location.partition("://")[0]
            raise SettingsError(
                f"{scheme}:// is not supported; give a folder or s3://bucket/prefix"
            )
        self._root = Path(location).expanduser().resolve()
        self.location = self._root.as_posix()

    def open(self, name: str) -> BinaryIO:
        with self._named("read", name):
            return (self._root / name).open("rb")

    def read(self, name: str, offset: int = 0, length: int | None = None) -> bytes:
        with self.open(name) as file, self._named("read", name):
            file.seek(offset)
            return file.read(-1 if length is None else length)

    def write(self, name: str, data: bytes) -> None:
        """Each name has a hidden folder for drafts, so a write clears up after a killed one.

        It may also clear away the draft of a living writer, who then starts again.
        """
        path = self._root / name
        drafts = path.with_name(
            f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:24]}.partial"
        )
        with self._named("write", name):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                while not _moved_in(data, drafts / uuid.uuid4().hex, path):
                    pass
            finally:
                shutil.rmtree(drafts, ignore_errors=True)

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        with self._named("write", name), FileLock(self._root / LOCK):
            if unchanged := self.find(name) == old:
                self.write(name, new)
            return unchanged

    def size(self, name: str) -> int | None:
        with suppress(MissingObject), self._named("read", name):
            return (self._root / name).stat().st_size
        return None

    def list(self, prefix: str = "") -> Iterator[Entry]:
        with self._named("list", prefix):
            paths = (self._root / prefix.rpartition("/")[0]).rglob("*")
            names = {path.relative_to(self._root).as_posix(): path for path in paths}
            for name in sorted(names):
                # Another run may be moving its draft.
                with suppress(FileNotFoundError):
                    if name.startswith(prefix) and name != LOCK and names[name].is_file():
                        stat = names[name].stat()
                        tag = f"{stat.st_size}-{stat.st_mtime_ns}"
                        yield Entry(name, stat.st_size, stat.st_mtime, tag)

    def delete(self, name: str) -> None:
        with self._named("delete", name):
            (self._root / name).unlink(missing_ok=True)

    @contextmanager
    def _named(self, action: str, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            kind = MissingObject if isinstance(error, FileNotFoundError) else StoreError
            raise kind(f"Cannot {action} {self.url(name)}: {error.strerror}") from error


def _moved_in(data: bytes, draft: Path, path: Path) -> bool:
    with suppress(FileExistsError):
        draft.parent.mkdir()
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except FileNotFoundError:
        return False
    return True
