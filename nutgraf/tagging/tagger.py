"""Tags articles with three small networks, each asked only of the words that need it.

Most words have one class and are in no name, so a table settles them. The first network guesses
the class of the ambiguous ones, the second looks again at its doubtful guesses with the whole
sentence in view, and the third places each possible part of a name.
"""

from functools import cache

import numpy as np

from nutgraf.arrays import Bytes, Indices, Singles
from nutgraf.models import Model
from nutgraf.tagging import features
from nutgraf.tagging.casing import recased_rows
from nutgraf.tagging.features import SEED, Profiles
from nutgraf.tagging.labels import CLASSES, KINDS
from nutgraf.tagging.network import LOGIT, Network
from nutgraf.tagging.vocabulary import Vocabulary, is_among, word_code
from nutgraf.text.series import Series

BEGIN, INSIDE, LAST, ALONE = PLACES = range(4)
"""The name network's class is 0 outside a name, and else 1 + 4 * kind + place."""

# A first guess gets a second look if another class is within this many logits.
DOUBT = 2.5
# A name is kept if its kind has at least this share of its words' votes.
SURE_KIND = 0.45
# A word that ends a person's name elsewhere in the article gains this many logits as one.
SURNAME_BONUS = 2.0

_PERSON, _PROPER = KINDS.index("PER"), CLASSES.index("P")
_CHARACTERS = np.frombuffer(CLASSES.encode(), np.uint8)
_CLASS_NUMBERS = np.arange(len(CLASSES), dtype=np.uint8)[:, None]
# The columns sum the classes by kind, then those that join the word before, the next, and all.
_JOINS_BACK, _JOINS_ON, _ALL = range(len(KINDS), len(KINDS) + 3)
_VOTES = np.array(
    [[0] * _ALL + [1]]
    + [
        [*(kind == other for other in KINDS), place in (INSIDE, LAST), place in (BEGIN, INSIDE), 1]
        for kind in KINDS
        for place in PLACES
    ],
    np.float32,
)


def _best(scores: Singles) -> Bytes:
    """The top class of each column: `argmax` is several times slower across rows."""
    best: Bytes = ((scores == 0) * _CLASS_NUMBERS).max(axis=0)
    return best


def guess_classes(profiles: Profiles, network: Network, rows: Indices) -> tuple[Bytes, Indices]:
    """The first guess at each class, and the places of the doubtful guesses."""
    classes = profiles.usual_class.take(rows)
    at = profiles.ambiguous.take(rows).nonzero()[0]
    if len(at):
        scores = network(features.window_features(profiles, rows, at))
        classes[at] = _best(scores)
        at = at[(scores > -DOUBT * LOGIT).sum(axis=0, dtype=np.uint8) > 1]
    return classes, at


def decode_names(scores: Singles, at: Indices) -> Indices:
    """Three rows: each name's first place, its last place, and the kind that its words vote for."""
    votes = _VOTES.T @ np.rint(LOGIT * np.exp(scores / LOGIT))
    votes /= votes[_ALL]
    inside = (votes[: len(KINDS)].sum(axis=0) > 0.5).nonzero()[0]
    if not len(inside):
        return np.empty((3, 0), np.intp)
    at, votes = at.take(inside), votes.take(inside, axis=1)
    edge = np.ones(len(at) + 1, bool)
    edge[1:-1] = (at[1:] - at[:-1] > 1) | (votes[_JOINS_BACK, 1:] + votes[_JOINS_ON, :-1] < 1)
    edges = edge.nonzero()[0]
    kinds = np.add.reduceat(votes[: len(KINDS)], edges[:-1], axis=1)
    names = np.array([at.take(edges[:-1]), at.take(edges[1:] - 1), kinds.argmax(axis=0)])
    return names[:, kinds.max(axis=0) >= SURE_KIND * np.diff(edges)]


class Tagger:
    def __init__(self, model: Model) -> None:
        self._profiles = Profiles(
            model["syntax"], model["naming"], model["usual_class"], model["ambiguous"],
            model["name_part"],
        )  # fmt: skip
        self._within = model["within"]
        keys = model.strings("keys")
        usual = _CHARACTERS.take(model["usual_class"], mode="clip").tobytes().decode()
        self._vocabulary = Vocabulary(dict(zip(keys, range(len(keys)), strict=True)), usual)
        self._window, self._clause, self._names = (
            Network(model.arrays, name) for name in ("window", "clause", "names")
        )

    def label(self, series: Series) -> tuple[str, Indices]:
        """Each token's class, and three rows: each name's first token, its stop and its kind."""
        article = np.arange(len(series.cases)).repeat(np.diff(series.starts))
        words = series.tokens[word_code] + (article << 32)
        rows = recased_rows(self._vocabulary, self._within, series, words)
        places = features.padded_places(series.of_token)
        classes, (first, last, kinds) = self._label_padded(
            features.pad(rows, places), features.pad(words, places)
        )
        tags = _CHARACTERS.take(classes.take(places)).tobytes().decode()
        return tags, np.array([places.searchsorted(first), places.searchsorted(last) + 1, kinds])

    def _label_padded(self, rows: Indices, words: Indices) -> tuple[Bytes, Indices]:
        profiles = self._profiles
        classes, at = guess_classes(profiles, self._window, rows)
        if len(at):
            classes[at] = _best(self._clause(features.clause_features(profiles, rows, classes, at)))
        if not len(at := features.name_candidates(profiles, rows)):
            return classes, np.empty((3, 0), np.intp)
        scores = self._names(features.name_features(profiles, rows, classes, words, at))
        names = decode_names(scores, at)
        if len(surnames := words.take(names[1, names[2] == _PERSON])):
            known = is_among(words.take(at), surnames)
            known[at.searchsorted(names[1])] = False
            scores[1 + 4 * _PERSON + ALONE, known] += SURNAME_BONUS * LOGIT
            names = decode_names(scores, at)
        classes[names[1, names[2] == _PERSON]] = _PROPER
        # "Bank of" is a name cut short, and worse than none.
        is_whole = (profiles.name_part.take(rows.take(names[:2])) == SEED).all(axis=0)
        return classes, names[:, is_whole]


@cache
def tagger_of(model: Model) -> Tagger:
    return Tagger(model)
