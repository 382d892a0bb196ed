"""A signature's terms. Each is 32 bits: a hash of 24, three flags, and a weight of five."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, ShortHashes
from nutgraf.models import load_model
from nutgraf.text import words

MODEL = "stories"

HASH_SHIFT = 8
NAME, HEADLINE, LEAD = 0x80, 0x40, 0x20
WEIGHT = 0x1F
WEIGHT_STEPS = 6
LAST_LATIN = "\u2bff"

# The background tables have a place for each hash of this many bits, and hold whole steps.
TABLE_BITS = 20
RARITY_STEPS = 16
BURST_STEPS = 32
# The background is too small to tell one rare word from a rarer one.
MAX_RARITY = 6.5


def term_hashes(stems: Iterable[str]) -> ShortHashes:
    return _shortened(words.stable_hashes(stems))


def term_of(spellings: list[str]) -> ShortHashes:
    """The word table of terms: 0 for a stopword, a mark or a word in East Asian script."""
    bare = [word.replace(".", "") or word for word in spellings]
    latin = np.array([word.isascii() or max(word) <= LAST_LATIN for word in spellings], bool)
    hashes = _shortened(words.stem_hash(bare))
    return np.where(words.is_content(spellings) & latin, hashes, np.uint32(0))


def _shortened(hashes: NDArray[np.uint64]) -> ShortHashes:
    return (hashes >> np.uint64(32 + HASH_SHIFT)).astype(np.uint32)


def table_places(hashes: ShortHashes) -> ShortHashes:
    return hashes & np.uint32((1 << TABLE_BITS) - 1)


def rarity(hashes: ShortHashes, models: Path | None = None) -> Floats:
    """How rare each term is in news at large. `models` is a user's own folder."""
    steps: NDArray[np.uint8] = load_model(MODEL, models)["rarity"][table_places(hashes)]
    return np.minimum(steps / RARITY_STEPS, MAX_RARITY)


def burstiness(hashes: ShortHashes, models: Path | None = None) -> Floats:
    """The chance that an article which has a term repeats it, as it does its topic's words."""
    steps: NDArray[np.uint8] = load_model(MODEL, models)["burstiness"][table_places(hashes)]
    return steps / BURST_STEPS
