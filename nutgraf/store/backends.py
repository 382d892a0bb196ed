"""Named bytes in a folder or under an S3 prefix: the one interface of both."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import BinaryIO, TypeVar

from nutgraf.errors import StoreError

T = TypeVar("T")
R = TypeVar("R")


class MissingObject(StoreError):
    """There is no object of that name."""


@dataclass(frozen=True)
class Entry:
    """One object. `modified` is seconds since 1970; `tag` changes whenever it is written anew."""

    name: str
    size: int
    modified: float
    tag: str


class Backend(ABC):
    """Names are relative and use `/`. A write is seen whole or not at all."""

    location: str

    def url(self, name: str) -> str:
        return f"{self.location}/{name}"

    @abstractmethod
    def open(self, name: str) -> BinaryIO:
        """A stream of the object's bytes."""

    @abstractmethod
    def read(self, name: str, offset: int = 0, length: int | None = None) -> bytes: ...

    @abstractmethod
    def write(self, name: str, data: bytes) -> None: ...

    @abstractmethod
    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        """Write `new` only if the object still holds `old`, where None is no object."""

    @abstractmethod
    def size(self, name: str) -> int | None:
        """None if there is no such object."""

    @abstractmethod
    def list(self, prefix: str = "") -> Iterator[Entry]:
        """The objects whose names start with `prefix`, by name."""

    @abstractmethod
    def delete(self, name: str) -> None:
        """It is no error if there is no such object."""

    def each(self, request: Callable[[T], R], items: Collection[T]) -> Iterator[R]:
        """Make a request for each item: several at a time, where that saves waiting."""
        return map(request, items)

    def find(self, name: str) -> bytes | None:
        try:
            return self.read(name)
        except MissingObject:
            return None


def open_backend(location: str) -> Backend:
    """The back end of a folder's path, or of `s3://bucket/prefix`."""
    if location.startswith("s3://"):
        from nutgraf.store.s3 import S3Backend

        return S3Backend(location)
    from nutgraf.store.folder import FolderBackend

    return FolderBackend(location)
