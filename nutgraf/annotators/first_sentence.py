"""FastSum's classifier (Schilder et al. 2008): could this sentence open an article?"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.annotators.base import Annotator
from nutgraf.arrays import Floats, Hashes, Indices
from nutgraf.models import Model
from nutgraf.models.linear import joined, slots, string_codes
from nutgraf.models.network import sigmoid
from nutgraf.text.outline import OUTLINE_TYPES, beginnings, outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import NamedEntity, Opener, WordClasses, add, select
from nutgraf.wordlists import word_groups

MAX_LENGTH_STEP, LENGTH_STEP = 14, 4
# The features of this many articles stay in the processor's cache.
ARTICLES_AT_ONCE = 12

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
        for start in range(0, len(batch), ARTICLES_AT_ONCE):
            group = [cas for cas in batch[start : start + ARTICLES_AT_ONCE] if len(outline_of(cas))]
            if not group:
                continue
            of_tokens, of_sentences, lengths = features(group)
            sums = np.add.reduceat(weights.take(of_tokens).sum(0), lengths.cumsum() - lengths)
            scores = sums * token_share(lengths) + weights.take(of_sentences).sum(0) + model["bias"]
            chances = iter(sigmoid(scores).round(3).tolist())
            for cas in group:
                add(cas, [Opener(s.begin, s.end, next(chances)) for s in outline_of(cas).sentences])


def token_share(lengths: Indices) -> Floats:
    """What one token counts for in a sentence of each length."""
    shares: Floats = 2 / np.sqrt(lengths + 10)
    return shares


def features(batch: Sequence[Cas]) -> tuple[Indices, Indices, Indices]:
    """The slots of the features of each token, and of each sentence; and the sentences' lengths.

    The paper's capitalized words, pronouns, definite articles, connectors and quotes are all
    among the words, their kinds and their classes.
    """
    lengths = np.concatenate([outline.stop - outline.first for outline in map(outline_of, batch)])
    last = lengths.cumsum() - 1
    first = last + 1 - lengths
    word, kind = np.concatenate([tokens_of(cas)[_word_codes] for cas in batch]).T.copy()
    kind = np.where(kind, kind, np.concatenate([*map(_classes, batch)]))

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
    return slots(of_tokens), slots(of_sentences, salt=len(of_tokens)), lengths


def _classes(cas: Cas) -> Hashes:
    """Each token's word class. The first token of a name has the name's type instead."""
    classes = np.frombuffer(tags_of(cas).encode(), np.uint8).astype(np.uint64)
    names = select(cas, NamedEntity)
    opening = tokens_of(cas).begin.searchsorted(beginnings(names))
    classes[opening] = [_NAME_CLASSES.get(name.value or "", 4) for name in names]
    return classes


@cache
def _kinds() -> dict[str, str]:
    return {word: kind for kind, words in word_groups("opener_cues").items() for word in words}


def _word_codes(words: list[str]) -> NDArray[np.uint64]:
    """The code of each word, and that of its kind or 0. One weekday is as good as another."""
    folded = [_ALIKE.get(word) or word.lower() for word in words]
    kinds = [_kinds().get(word, "") for word in folded]
    plain = [kind if kind == "weekday" else word for word, kind in zip(folded, kinds, strict=True)]
    return np.stack([string_codes(plain), string_codes(kinds)], axis=1)


@cache
def _weights(model: Model) -> NDArray[np.float32]:
    return model["weights"].astype(np.float32)
