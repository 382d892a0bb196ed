"""AURUM's features (Kastner and Monz 2009). Each gives a value for every sentence."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Hashes, Indices
from nutgraf.methods.features import (
    PHRASE_SIZES,
    by_sentence,
    phrases,
    tagged,
    terms_of,
    word_codes,
    word_counts,
)
from nutgraf.methods.task import Task
from nutgraf.models import Model
from nutgraf.models.linear import joined
from nutgraf.models.lookup import look_up
from nutgraf.text import words
from nutgraf.typesystem import Timex, select
from nutgraf.wordlists import word_groups

# The columns of the fitted table of phrases.
NGRAM, TRIGGER, SPAWNED = range(3)


@dataclass(frozen=True, eq=False)
class Wording:
    """A task's words and phrases. `token` and `sentence` have an item for each word."""

    task: Task

    @cached_property
    def token(self) -> Indices:
        return np.flatnonzero(self.task.tokens[words.is_word])

    @cached_property
    def sentence(self) -> Indices:
        return self.task.outline.of_token[self.token]

    @cached_property
    def phrases(self) -> dict[int, tuple[Indices, Hashes]]:
        """By size, each phrase's first word and its code."""
        codes = self.task.tokens[words.stem_hash][self.token]
        return {size: phrases(codes, self.sentence, size) for size in PHRASE_SIZES}


@dataclass(frozen=True, eq=False)
class Reading(Wording):
    """The wording, with what the model knows of it."""

    model: Model

    @cached_property
    def learned(self) -> dict[int, Floats]:
        """By size, a row for each phrase."""
        return {
            size: look_up(self.model, "phrases", codes) for size, (_, codes) in self.phrases.items()
        }

    @cached_property
    def lengths(self) -> Floats:
        return np.maximum(word_counts(self.task), 1)

    def total(self, first_words: Indices, values: NDArray[Any] | None = None) -> Floats:
        return by_sentence(self.task.outline, self.sentence[first_words], values)

    def count(self, wanted: Hashes) -> Floats:
        """How many of the phrases with these sorted codes each sentence has."""
        starts, codes = self._every_phrase
        return self.total(starts[wanted.take(wanted.searchsorted(codes), mode="clip") == codes])

    def tagged(self, tag: str) -> Floats:
        return self.total(np.flatnonzero(tagged(self.task.cas, tag)[self.token]))

    @cached_property
    def _every_phrase(self) -> tuple[Indices, Hashes]:
        starts, codes = zip(*self.phrases.values(), strict=True)
        return np.concatenate(starts), np.concatenate(codes)


@lru_cache(maxsize=1024)
def phrase_codes(*cues: str) -> Hashes:
    """The sorted codes of some phrases, each cut to the longest size that is counted."""
    each = [word_codes(cue.replace("_", " "))[: max(PHRASE_SIZES), None] for cue in cues]
    return np.unique(np.array([joined(*codes)[0] for codes in each if len(codes)], np.uint64))


def _cues(group: str) -> Hashes:
    return phrase_codes(*word_groups("aurum_cues")[group])


def _verbs(model: Model, group: str) -> Hashes:
    return phrase_codes(*model.strings(f"{group} verbs"))


def position(text: Reading) -> Floats:
    """1 − log i / log N, for sentence i of its article's N."""
    outline = text.task.outline
    sizes = np.bincount(outline.member, outline.position >= 0)[outline.member]
    scores: Floats = 1 - np.log(np.maximum(outline.position + 1, 1)) / np.log(np.maximum(sizes, 2))
    return scores


def numbers_or_dates(text: Reading) -> NDArray[np.bool_]:
    found = text.tagged("9") > 0
    found[text.task.outline.locate(select(text.task.cas, Timex))] = True
    return found


def source_attribution(text: Reading) -> NDArray[np.bool_]:
    return text.count(_cues("attribution")) > 0


def negation(text: Reading) -> NDArray[np.bool_]:
    negates = text.task.tokens[words.listed("negations")]
    return by_sentence(text.task.outline, text.task.outline.of_token, negates) > 0


def causal_adverb(text: Reading) -> NDArray[np.bool_]:
    return text.count(_cues("causal")) > 0


def temporal_adverb(text: Reading) -> NDArray[np.bool_]:
    weekdays = phrase_codes(*word_groups("time_words")["weekday"])
    return text.count(_cues("temporal")) + text.count(weekdays) > 0


def outlet_mention(text: Reading) -> NDArray[np.bool_]:
    """The paper's mention of CNN: the sentence names its own article's source."""
    outline = text.task.outline
    found = np.zeros(len(outline), bool)
    sources = [member.source or "" for member in outline.members]
    for source in dict.fromkeys(sources):
        if len(codes := phrase_codes(source)):
            is_own = np.array([other == source for other in sources])[outline.member]
            found |= is_own & (text.count(codes) > 0)
    return found


def bonus_words(text: Reading) -> Floats:
    return text.count(_cues("bonus")) / text.lengths


def talk_verbs(text: Reading) -> Floats:
    return text.count(_verbs(text.model, "talk")) / text.lengths


def action_verbs(text: Reading) -> Floats:
    return text.count(_verbs(text.model, "action")) / text.lengths


def proper_nouns(text: Reading) -> Floats:
    return text.tagged("P") / text.lengths


def superlatives(text: Reading) -> Floats:
    return text.tagged("L") / text.lengths


def lexical_frequency(text: Reading) -> Floats:
    """The sum of the relative frequencies that its content words have in the text."""
    terms = terms_of(text.task.cas)
    counts = terms.counts(text.task.content)
    return terms.total(counts / max(1, counts.sum()))


def phrase_score(column: int, size: int, text: Reading) -> Floats:
    """The fitted n-gram, trigger or spawned scores of the phrases of one size, for each word."""
    return text.total(text.phrases[size][0], text.learned[size][:, column]) / text.lengths


FEATURES: dict[str, Callable[[Reading], NDArray[Any]]] = {
    feature.__name__: feature
    for feature in (
        position, numbers_or_dates, source_attribution, negation, causal_adverb, temporal_adverb,
        outlet_mention, bonus_words, talk_verbs, action_verbs, proper_nouns, superlatives,
        lexical_frequency,
    )
} | {
    name.format(size): partial(phrase_score, column, size)
    for column, name in enumerate(("{}-gram_score", "trigger_{}-gram", "spawned_{}-gram"))
    for size in PHRASE_SIZES
}  # fmt: skip
