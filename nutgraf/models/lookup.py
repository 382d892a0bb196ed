"""A fitted table from the codes of words or phrases to numbers."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Hashes, ShortHashes
from nutgraf.models import Model


def lookup_arrays(name: str, codes: Hashes, values: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The arrays of a table with a value, or a row of values, for each code."""
    # Half of a code makes about one false match in 20,000, and halves the file.
    keys, first = np.unique(codes.astype(np.uint32), return_index=True)
    return {f"{name}.keys": keys, f"{name}.values": values[first]}


class _Table:
    """Most codes are found at one probe, which takes a fraction of a binary search's time."""

    def __init__(self, keys: ShortHashes, values: NDArray[Any]) -> None:
        # A last row of zeros answers for the codes that the table lacks.
        self._keys = np.append(keys, np.uint32(np.iinfo(np.uint32).max))
        self._values = np.concatenate([values, np.zeros((1, *values.shape[1:]), values.dtype)])
        bits = len(keys).bit_length() + 1
        self._shift = 32 - bits
        sizes = np.bincount(keys >> self._shift, minlength=1 << bits)
        self._bucket_starts = (sizes.cumsum() - sizes).astype(np.int32)

    def values_of(self, wanted: ShortHashes) -> Floats:
        keys = self._keys
        places = self._bucket_starts.take(wanted >> self._shift).astype(np.intp)
        places += keys.take(places) < wanted
        further = (keys.take(places) < wanted).nonzero()[0]
        places[further] = keys.searchsorted(wanted.take(further))
        places = np.where(keys.take(places) == wanted, places, len(keys) - 1)
        return self._values.take(places, axis=0).astype(np.float64)


@cache
def _table(model: Model, name: str) -> _Table:
    return _Table(model[f"{name}.keys"], model[f"{name}.values"])


def look_up(model: Model, name: str, codes: Hashes) -> Floats:
    """The values of some codes, and zero for those that the table lacks."""
    return _table(model, name).values_of(codes.astype(np.uint32))
