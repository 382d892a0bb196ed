"""FastSum's classifier (Schilder et al. 2008): could this sentence open an article?"""

from collections.abc import Sequence
from functools import cache
from itertools import repeat

import numpy as np
from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.arrays import Floats, Hashes, Indices, Singles
from nutgraf.models import Model
from nutgraf.models.linear import joined, slots, string_codes
from nutgraf.models.network import sigmoid
from nutgraf.text.outline import OUTLINE_TYPES, outline_of
from nutgraf.text.series import Series, in_series
from nutgraf.typesystem import NamedEntity, Opener, WordClasses, add, select
from nutgraf.wordlists import word_groups

MAX_LENGTH_STEP, LENGTH_STEP = 14, 4

_NAME_CLASSES = {"PER": 1, "ORG": 2, "LOC": 3}
_ALIKE = {"“": '"', "”": '"', "``": '"', "''": '"', "’s": "'s", "—": "--", "_": "--", "–": "--"}


class FirstSentenceClassifier(Annotator):
    """It sees one sentence at a time, and never the sentence's position."""

    name = "first_sentence"
    requires = (*OUTLINE_TYPES, WordClasses, NamedEntity)
    produces = (Opener,)
    model_names = ("first_sentence",)

    def process(self, batch: Sequence[Cas]) -> None:
        model = self.model("first_sentence")
        weights = _weights(model)
        for series in in_series(batch):
            of_tokens, of_sentences, lengths = features(series)
            sums = np.add.reduceat(weights.take(of_tokens).sum(0), series.first)
            scores = sums * token_share(lengths) + weights.take(of_sentences).sum(0) + model["bias"]
            chances = iter(sigmoid(scores).round(3).tolist())
            for cas in series.cases:
                add(cas, [Opener(s.begin, s.end, next(chances)) for s in outline_of(cas).sentences])


def token_share(lengths: Indices) -> Floats:
    """What one token counts for in a sentence of each length."""
    shares: Floats = 2 / np.sqrt(lengths + 10)
    return shares


def features(series: Series) -> tuple[Indices, Indices, Indices]:
    """The slots of the features of each token, and of each sentence; and the sentences' lengths.

    The paper's capitalized words, pronouns, definite articles, connectors and quotes are all
    among the words, their kinds and their classes.
    """
    first, last = series.first, series.stop - 1
    word, kind = series.tokens[_word_codes].T.copy()
    kind = np.where(kind, kind, _classes(series))

    def previous(codes: Hashes) -> Hashes:
        shifted = np.empty_like(codes)
        shifted[1:] = codes[:-1]
        shifted[first] = 0
        return shifted

    kind_before, word_before = previous(kind), previous(word)
    pair = joined(kind_before, kind)
    triple = joined(previous(pair), kind)
    second, third = np.minimum(first + 1, last), np.minimum(first + 2, last)
    final = np.maximum(last - 1, first)
    length = np.minimum((last - first) // LENGTH_STEP, MAX_LENGTH_STEP).astype(np.uint64)
    of_tokens = [word, kind, pair, triple, joined(word_before, word), joined(kind_before, word)]
    of_sentences = [
        length, word[first], kind[first], word[second], pair[second], triple[third],
        joined(word[first], word[second]), word[last], word[final], triple[last],
    ]  # fmt: skip
    return slots(of_tokens), slots(of_sentences, salt=len(of_tokens)), series.stop - first


def _classes(series: Series) -> Hashes:
    """Each token's word class. The first token of a name has the name's type instead."""
    classes = series.tag_codes.astype(np.uint64)
    names = [select(cas, NamedEntity) for cas in series.cases]
    opening, _ = series.locate(names)
    classes[opening] = [_NAME_CLASSES.get(name.value or "", 4) for its in names for name in its]
    return classes


@cache
def _kind_codes() -> dict[str, int]:
    groups = word_groups("opener_cues")
    codes = zip(string_codes([*groups]).tolist(), groups.values(), strict=True)
    return {word: code for code, words in codes for word in words}


def _word_codes(words: list[str]) -> Hashes:
    """The code of each word, and that of its kind or 0. One weekday is as good as another."""
    folded = [*map(_ALIKE.get, words, map(str.lower, words))]
    kinds = np.fromiter(map(_kind_codes().get, folded, repeat(0)), np.uint64, len(words))
    is_weekday = kinds == string_codes(["weekday"])
    return np.stack([np.where(is_weekday, kinds, string_codes(folded)), kinds], axis=1)


@cache
def _weights(model: Model) -> Singles:
    return model["weights"].astype(np.float32)
