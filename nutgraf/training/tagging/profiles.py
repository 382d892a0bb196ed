"""Describes each word by counts: the labels that it takes, and those of the words beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.decomposition import PCA

from nutgraf.arrays import Indices, SignedBytes, Singles
from nutgraf.tagging.features import LINK, NEVER, NO_CLASS, ONE, SEED, Profiles
from nutgraf.tagging.labels import CLASSES, KINDS
from nutgraf.tagging.vocabulary import Vocabulary, lookalikes, shape_of

SYNTAX_SIZE = 32
NAMING_SIZE = 32
# A word that was seen less often is described by its lookalikes.
MIN_COUNT = 2
# Words in at most this many topics stand for the unknown ones.
RARE_TOPICS = 3
MIN_LOOKALIKES = 8
# How many sightings the wider class of words is worth, for a word's own labels and for its company.
OWN_SMOOTHING = 0.7
COMPANY_SMOOTHING = 4.0
LOOKALIKE_SMOOTHING = 6.0
# A word whose usual class is at least this likely always gets it.
SETTLED = 0.988
# The least share of a word's uses that are in names, for it to be a candidate.
SEED_SHARE, CAPITAL_SEED_SHARE, LINK_SHARE = 0.15, 0.02, 0.002

NAME_CLASSES = 1 + 4 * len(KINDS)
_SHAPES = ("9", "9x", "9.9", "XX", "X.", "Xx", "Xx.", "x", "x.", "xX", ".")
_WIDTHS = (len(CLASSES), NAME_CLASSES, NO_CLASS + 1, NO_CLASS + 1, NAME_CLASSES, NAME_CLASSES)
_EDGES = np.cumsum((0, *_WIDTHS))
_OWN = _EDGES[2]


@dataclass(frozen=True)
class Counts:
    """For each form: its labels and its neighbours', its topics, and its uses in mid-sentence."""

    labels: Singles
    topics: Singles
    within: Singles

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.labels + other.labels, self.topics + other.topics, self.within + other.within
        )


def count(size: int, forms: Indices, classes: Indices, names: Indices, topics: Indices) -> Counts:
    """Count padded arrays of form numbers, their labels and their topics."""
    at = np.flatnonzero(classes != NO_CLASS)
    seen = (classes[at], names[at], classes[at - 1], classes[at + 1], names[at - 1], names[at + 1])
    labels = [
        np.bincount(forms[at] * width + values, minlength=size * width).reshape(size, width)
        for width, values in zip(_WIDTHS, seen, strict=True)
    ]
    in_topics = np.bincount(np.unique(topics[at] * size + forms[at]) % size, minlength=size)
    opens = np.isin(classes[at - 1], [NO_CLASS, CLASSES.index('"'), CLASSES.index(":")])
    within = np.bincount(forms[at[~opens]], minlength=size)
    return Counts(np.hstack(labels, dtype=np.float32), *np.array([in_topics, within], np.float32))


def _smoothed(labels: Singles, prior: Singles, weight: float | Singles) -> Singles:
    shares: Singles = (labels + weight * prior) / (labels[:, : _EDGES[1]].sum(1)[:, None] + weight)
    return shares


def _lookalike_shares(chains: list[list[str]], labels: Singles) -> tuple[dict[str, int], Singles]:
    """The labels of the rare words under each key, smoothed toward those of the next wider key."""
    wider = {" ": " "} | {a: b for chain in chains for a, b in pairwise(chain)}
    numbers = {key: number for number, key in enumerate(wider)}
    keys = [numbers[key] for chain in chains for key in chain]
    words = np.repeat(np.arange(len(chains)), [len(chain) for chain in chains])
    members = sparse.csr_array((np.ones(len(keys), np.float32), (keys, words)))
    kept = [key for key, n in zip(wider, members.sum(1), strict=True) if n >= MIN_LOOKALIKES]
    rows = {key: row for row, key in enumerate(kept)}
    totals = members[[numbers[key] for key in kept]] @ _smoothed(labels, labels, 0)
    shares = _smoothed(totals, totals, 0)
    for _ in range(max(map(len, chains))):
        shares = _smoothed(totals, shares[[rows[wider[key]] for key in kept]], LOOKALIKE_SMOOTHING)
    return rows, shares


class Describer:
    """Turns counts into profiles. The first counts fix the axes, so that all profiles compare."""

    def __init__(self, forms: Sequence[str]) -> None:
        self._forms = forms
        numbers = {form: number for number, form in enumerate(forms)}
        self._lower = np.array([numbers.get(form.lower(), 0) for form in forms])
        self._axes: dict[int, PCA] = {}

    def describe(self, counts: Counts) -> tuple[Vocabulary, Profiles, Singles]:
        """The vocabulary, its profiles, and how often each row was seen in mid-sentence."""
        uses = counts.labels[:, : _EDGES[1]].sum(1)
        known = np.flatnonzero(uses >= MIN_COUNT).tolist()
        keys = ["", *(self._forms[form] for form in known)]
        usual = "?" + "".join([CLASSES[n] for n in counts.labels[known, : _EDGES[1]].argmax(1)])
        vocabulary = Vocabulary({key: row for row, key in enumerate(keys)}, usual)
        chains = {
            number: list(lookalikes(form, vocabulary.lower_class(form)))
            for number in np.flatnonzero(uses).tolist()
            for form in [self._forms[number]]
        }
        rare = np.flatnonzero((uses > 0) & (counts.topics <= RARE_TOPICS)).tolist()
        alike, priors = _lookalike_shares([chains[form] for form in rare], counts.labels[rare])
        nearest = [next(alike[key] for key in chains[form] if key in alike) for form in known]
        weights = np.where(np.arange(_EDGES[-1]) < _OWN, OWN_SMOOTHING, COMPANY_SMOOTHING)
        own = _smoothed(counts.labels[known], priors[nearest], weights.astype(np.float32))
        shares = np.vstack([np.zeros_like(own[:1]), own, priors])

        def by_row(values: Singles) -> Singles:
            return np.pad(values[known], (1, len(alike)))

        shapes = ["", *map(shape_of, keys[1:]), *(key.partition(" ")[0] for key in alike)]
        keys += alike
        in_lower = counts.within[self._lower]
        lower_share = by_row(in_lower / (in_lower + counts.within + 1))
        lower_share[-len(alike) :] = [0.7 * bool(key[1:] and key.split(" ")[1]) for key in alike]
        lower_share *= np.char.startswith(shapes, "X")
        fame = np.log1p(np.minimum(by_row(counts.topics), 100)) / 4
        facts = [lower_share, fame.astype(np.float32)]
        profiles = self._profiles(shares, np.array(shapes), facts, by_row(uses))
        rows = {key: row for row, key in enumerate(keys)}
        return Vocabulary(rows, usual), profiles, by_row(counts.within)

    def _profiles(
        self, shares: Singles, shapes: NDArray[np.str_], facts: list[Singles], uses: Singles
    ) -> Profiles:
        classes, names, before, after, name_before, name_after = np.split(
            np.sqrt(shares), _EDGES[1:-1], axis=1
        )
        capital = np.char.startswith(shapes, "X")
        looks = np.column_stack([*(shapes == shape for shape in _SHAPES), capital, *facts])
        syntax = [classes, 0.8 * before, 0.8 * after, 0.4 * looks]
        naming = [1.5 * names, name_before, name_after, 0.4 * classes, 0.4 * before, 0.4 * after]
        in_names = 1 - shares[:, _EDGES[1]]
        seed = in_names >= np.where(capital, CAPITAL_SEED_SHARE, SEED_SHARE)
        part = np.select([seed, in_names >= LINK_SHARE], [SEED, LINK], NEVER).astype(np.uint8)
        part[np.isin(classes.argmax(1), [CLASSES.index(mark) for mark in '()"'])] = NEVER
        usual, ambiguous = classes.argmax(1).astype(np.uint8), classes.max(1) ** 2 < SETTLED
        usual[0], ambiguous[0], part[0] = NO_CLASS, False, NEVER
        return Profiles(
            self._reduced(0, np.hstack(syntax, dtype=np.float32), SYNTAX_SIZE, uses),
            self._reduced(
                1, np.hstack([*naming, 0.7 * looks], dtype=np.float32), NAMING_SIZE, uses
            ),
            usual,
            ambiguous,
            part,
        )

    def _reduced(self, which: int, values: Singles, size: int, uses: Singles) -> SignedBytes:
        """The main axes of the values, as whole numbers. Minor axes are stretched half-way."""
        if which not in self._axes:
            weights = (uses.astype(float) + 1) ** 0.8
            sample = np.random.default_rng(0).choice(len(uses), 50_000, p=weights / weights.sum())
            self._axes[which] = PCA(size, svd_solver="covariance_eigh").fit(values[sample])
        axes = self._axes[which]
        reduced = axes.transform(values) / (axes.explained_variance_ + 1e-4) ** 0.25
        whole: SignedBytes = np.clip(np.rint(ONE * reduced), -127, 127).astype(np.int8)
        # The padding must look like no word.
        whole[0] = ONE * (-1) ** np.arange(size)
        return whole
