"""A signature's terms. Each is 32 bits: a hash of 24, three flags, and a weight of five."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import ShortHashes
from nutgraf.models import load_model
from nutgraf.text.words import stable_hashes

MODEL = "stories"

HASH_SHIFT = 8
NAME, HEADLINE, LEAD = 0x80, 0x40, 0x20
WEIGHT = 0x1F
WEIGHT_STEPS = 6

# The background table gives each term's inverse document frequency, in steps of 1/16.
TABLE_BITS = 20
RARITY_STEPS = 16
# The background is too small to tell one rare word from a rarer one.
MAX_RARITY = 6.5


def term_hashes(stems: Iterable[str]) -> ShortHashes:
    return shortened(stable_hashes(stems))


def shortened(hashes: NDArray[np.uint64]) -> ShortHashes:
    return (hashes >> np.uint64(32 + HASH_SHIFT)).astype(np.uint32)


def table_places(hashes: ShortHashes) -> ShortHashes:
    return hashes & np.uint32((1 << TABLE_BITS) - 1)


def rarity(hashes: ShortHashes, models: Path | None = None) -> NDArray[np.float64]:
    """How rare each term is in news at large. `models` is a user's own folder."""
    steps: NDArray[np.uint8] = load_model(MODEL, models)["rarity"][table_places(hashes)]
    return np.minimum(steps / RARITY_STEPS, MAX_RARITY)
