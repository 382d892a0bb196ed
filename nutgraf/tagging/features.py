"""What the tagger's three networks see. Training and tagging share it.

Every array here is padded: PADDING rows of BOUNDARY stand before, between and after sentences,
so that a window is one gather and never sees another sentence.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Bytes, Flags, Indices, SignedBytes
from nutgraf.tagging.labels import CLASSES
from nutgraf.tagging.vocabulary import BOUNDARY

PADDING = 4
NO_CLASS = len(CLASSES)
"""The class of the padding."""

ONE = 32
"""Features are whole numbers that fit a byte. This one stands for 1."""

NEVER, LINK, SEED = range(3)
"""A word's part in names: a LINK ("of", "&") can be in one only between two SEEDs."""

_NEAR = np.arange(-2, 3)
_WIDE = np.arange(-3, 4)
_SIDES = np.array([-1, 1])
_CLAUSE = np.array([-4, -3, -2, -1, 1, 2, 3])
_GROUPS = ("Nn9", "P", "U", "V", "vZM", "D", "d", "G", "JKLR", "Tus$", "I", "O", "C", "Ww", ",:")


def _among(classes: str) -> Flags:
    return np.array([tag in classes for tag in CLASSES] + [False])


_IS_PADDING = ~_among(CLASSES)
_GROUP_CODES = ONE * np.column_stack([*map(_among, _GROUPS), _IS_PADDING]).astype(np.int8)
_IS_VERB = _among("VvZDdGM") | _IS_PADDING
_IS_FINITE = _among("vZDM")
_SHAPES_CLAUSE = _IS_VERB | _among("CWw,:")


@dataclass(frozen=True)
class Profiles:
    """What is known of each row of the vocabulary."""

    syntax: SignedBytes
    naming: SignedBytes
    usual_class: Bytes
    ambiguous: Flags
    name_part: Bytes


def padded_places(sentence_of_token: Indices) -> Indices:
    """Where each token stands in a padded array."""
    return np.arange(PADDING, PADDING + len(sentence_of_token)) + PADDING * sentence_of_token


def pad(values: Indices, places: Indices) -> Indices:
    padded = np.full(places[-1] + 1 + PADDING, BOUNDARY)
    padded[places] = values
    return padded


def _rows_of(table: SignedBytes, rows: NDArray[np.integer]) -> SignedBytes:
    """The table's rows side by side, for each line of row numbers."""
    return table.take(rows.ravel(), axis=0).reshape(len(rows), -1)


def window_features(profiles: Profiles, rows: Indices, at: Indices) -> SignedBytes:
    """For a first guess at a word's class: the two words on either side."""
    return _rows_of(profiles.syntax, rows.take(at[:, None] + _NEAR))


def clause_features(profiles: Profiles, rows: Indices, classes: Bytes, at: Indices) -> SignedBytes:
    """For a second look: also the first guesses at the sentence's verbs, commas and conjunctions.

    Whether "killed" is finite depends on whether its clause has another verb, however far off.
    """
    in_frame = _SHAPES_CLAUSE.take(classes)
    frame = in_frame.nonzero()[0]
    # Counted from the word's own place, whether or not it is in the frame itself.
    ranks = frame.searchsorted(at)[:, None] - ((_CLAUSE > 0) & ~in_frame.take(at)[:, None])
    clause = classes.take(frame.take(_CLAUSE + ranks))
    verbs = _IS_VERB.take(classes).nonzero()[0]
    words = np.empty((len(at), len(_NEAR) + 1), np.intp)
    words[:, 1:] = at[:, None] + _NEAR
    words[:, 0] = verbs.take(verbs.searchsorted(at) - 1)
    padding = (classes == NO_CLASS).nonzero()[0]
    following = padding.searchsorted(at)
    edges = np.column_stack([padding.take(following - 1), at, at + 1, padding.take(following)])
    finite = _IS_FINITE.take(classes).nonzero()[0].searchsorted(edges)
    others = ONE * np.minimum(finite[:, 1::2] - finite[:, ::2], 2)
    guesses = np.concatenate([clause, classes.take(at[:, None] + _WIDE)], axis=1)
    blocks = [_rows_of(profiles.syntax, rows.take(words)), _rows_of(_GROUP_CODES, guesses)]
    return np.concatenate([*blocks, others], axis=1, dtype=np.int8)


def name_candidates(profiles: Profiles, rows: Indices) -> Indices:
    """The places of the words that could be in a name."""
    part = profiles.name_part.take(rows)
    seed = part == SEED
    bridges = (part[2:-2] == LINK) & (seed[:-4] | seed[1:-3]) & (seed[3:-1] | seed[4:])
    seed[2:-2] |= bridges
    return np.flatnonzero(seed)


def name_features(
    profiles: Profiles, rows: Indices, classes: Bytes, words: Indices, at: Indices
) -> SignedBytes:
    """For a word's place in a name: its window, and its neighbours wherever the article has it.

    `words` is equal for equal words. "Ms Okoro said" tells what "Okoro" is elsewhere too.
    """
    window = _rows_of(profiles.naming, rows.take(at[:, None] + _WIDE))
    _, word, uses = np.unique(words.take(at), return_inverse=True, return_counts=True)
    sides = _rows_of(profiles.naming, rows.take(at[:, None] + _SIDES))
    cells = np.arange(len(uses) * sides.shape[1]).reshape(len(uses), -1)
    totals = np.bincount(cells.take(word, axis=0).ravel(), sides.ravel()).reshape(cells.shape)
    elsewhere = np.rint(totals / uses[:, None]).astype(np.int8).take(word, axis=0)
    near = _rows_of(_GROUP_CODES, classes.take(at[:, None] + _NEAR[1:]))
    return np.concatenate([window, near, elsewhere], axis=1, dtype=np.int8)
