"""Immutable objects, named by their content: records, and shards of zstd frames."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import zstandard

from nutgraf.errors import StoreError
from nutgraf.store.backends import MissingObject, open_backend

T = TypeVar("T")

Ref = str
"""An object's name, KIND/HASH-SIZE. The size shows a truncated object without reading it."""

COMPRESSION_LEVEL = 6
# Articles are compressed as their file is read, by one process. This takes half the time.
QUICK_LEVEL = 3
# It saves a tenth of a small frame. It was trained on the CASes of examples/, and is part of the
# store's format: no frame can be read with another.
_DICTIONARY = zstandard.ZstdCompressionDict(Path(__file__).with_name("frames.zdict").read_bytes())
# From this many frames of one shard, a single read of their whole range is cheaper.
FRAMES_WORTH_ONE_READ = 4

_REPAIR = "`nutgraf status` shows its day, and running that day again repairs it"


class DamagedObject(StoreError):
    """An object is missing, or is not as it was written."""

    def __init__(self, message: str, ref: Ref = "") -> None:
        super().__init__(message)
        self.ref = ref


class Slot(msgspec.Struct, frozen=True, order=True, array_like=True, gc=False):
    """Where one frame lies: one ranged read fetches it."""

    shard: Ref
    offset: int
    length: int


def fingerprint(*parts: Any) -> str:
    """A hash of values that JSON can hold."""
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:24]


class Store:
    def __init__(self, location: str) -> None:
        self.backend = open_backend(location)
        self.location = self.backend.location

    def put_frames(
        self, kind: str, frames: Iterable[bytes], level: int = COMPRESSION_LEVEL
    ) -> list[Slot]:
        """Write one shard, with each frame compressed on its own."""
        compressor = zstandard.ZstdCompressor(level, _DICTIONARY, write_checksum=True)
        packed = [compressor.compress(frame) for frame in frames]
        if not packed:
            return []
        data = b"".join(packed)
        ref = f"{kind}/{hashlib.sha256(data).hexdigest()[:24]}-{len(data)}"
        self.backend.write(ref, data)
        offsets = accumulate(map(len, packed), initial=0)
        return [Slot(ref, start, len(frame)) for frame, start in zip(packed, offsets, strict=False)]

    def frames(self, slots: Sequence[Slot]) -> list[bytes]:
        by_shard: dict[Ref, list[Slot]] = {}
        for slot in sorted(set(slots)):
            by_shard.setdefault(slot.shard, []).append(slot)
        runs: list[list[Slot]] = []
        for wanted in by_shard.values():
            runs += [wanted] if len(wanted) >= FRAMES_WORTH_ONE_READ else [[s] for s in wanted]
        read = chain.from_iterable(self.backend.each(self._read, runs))
        found = dict(zip(chain.from_iterable(runs), read, strict=True))
        return [found[slot] for slot in slots]

    def put(self, record: Any) -> Ref:
        return self.put_frames("records", [msgspec.json.encode(record)])[0].shard

    def get(self, ref: Ref, kind: type[T]) -> T:
        return msgspec.json.decode(self._read([Slot(ref, 0, _size(ref))])[0], type=kind)

    def intact(self, ref: Ref) -> bool:
        return self.backend.size(ref) == _size(ref)

    def damaged(self, refs: Iterable[Ref]) -> list[Ref]:
        """Those of the objects that are not intact."""
        refs = list(dict.fromkeys(refs))
        found = zip(refs, self.backend.each(self.intact, refs), strict=True)
        return [ref for ref, intact in found if not intact]

    def quarantine(self, ref: Ref) -> None:
        """Move a damaged object out of the way, so that the next run makes it again."""
        if ref and (data := self.backend.find(ref)) is not None:
            self.backend.write(f"damaged/{ref}", data)
            self.backend.delete(ref)

    def _read(self, run: Sequence[Slot]) -> list[bytes]:
        ref, start = run[0].shard, run[0].offset
        decompressor = zstandard.ZstdDecompressor(_DICTIONARY)
        try:
            data = self.backend.read(ref, start, run[-1].offset + run[-1].length - start)
            frames = (data[slot.offset - start : slot.offset - start + slot.length] for slot in run)
            return [decompressor.decompress(frame) for frame in frames]
        except (zstandard.ZstdError, MissingObject) as error:
            fault = "missing" if isinstance(error, MissingObject) else "damaged"
            message = f"{self.backend.url(ref)} is {fault}; {_REPAIR}"
            raise DamagedObject(message, ref) from None


def _size(ref: Ref) -> int:
    return int(ref.rpartition("-")[2])
