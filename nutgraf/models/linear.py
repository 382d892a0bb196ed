"""A linear model over hashed features. A feature is a row of 64-bit codes, one for each item."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Hashes, Indices

BITS = 18
SLOTS = 1 << BITS

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_ODD = np.uint64(0xD6E8FEB86659FD93)


def string_codes(strings: Sequence[str]) -> Hashes:
    encoded = map(str.encode, strings, repeat("utf-8"), repeat("replace"))
    return np.fromiter(map(crc32, encoded), np.uint64, len(strings))


def joined(first: Hashes, *others: Hashes) -> Hashes:
    """The code of a conjunction of features."""
    for other in others:
        first = first * _ODD + other
    return first


def slots(features: Sequence[Hashes] | Hashes, salt: int = 0) -> Indices:
    """The place of each code among the weights. Equal codes in two rows get two places."""
    codes = np.array(features, np.uint64)
    codes += (np.arange(salt, salt + len(codes), dtype=np.uint64) << np.uint64(40))[:, None]
    codes *= _GOLDEN
    codes >>= np.uint64(64 - BITS)
    return codes.view(np.intp)


def linear_arrays(classifier: Any) -> dict[str, NDArray[Any]]:
    """The arrays of a fitted scikit-learn linear classifier."""
    return {"weights": classifier.coef_[0].astype(np.float16), "bias": classifier.intercept_}
