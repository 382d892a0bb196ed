"""The words of opinion, and where a negation reverses them."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Indices
from nutgraf.text import words
from nutgraf.text.lexicon import WordTable
from nutgraf.text.outline import outline_of
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import derived
from nutgraf.wordlists import word_groups, word_list

GROUPS = ("good", "bad", "praise", "blame", "gain", "harm", "speech", "flip", "turn")
GOOD, BAD, PRAISE, BLAME, GAIN, HARM, SPEECH, FLIP, TURN = range(1, len(GROUPS) + 1)

NEGATION_REACH = 4

_POLARITY = np.array([0, 1, -1, 1, -1, 1, -1, 0, 0, 0])
_ENDINGS = {"good": ("s", "ly"), "bad": ("s", "ly")}
_VERB_ENDINGS = ("s", "es", "ed", "ing", "ly")


@dataclass(frozen=True)
class Cues:
    """For each token: its group or 0, its polarity (1, -1 or 0) after negation, and its clause."""

    group: Indices
    polarity: Indices
    clause: Indices


@derived
def cues_of(cas: Cas) -> Cues:
    tokens, outline = tokens_of(cas), outline_of(cas)
    group, place = tokens[_group], np.arange(len(tokens))
    is_word = tokens[words.is_word]
    opens = group == TURN
    opens[outline.first] = True
    # "Good" in "the Good Friday accord" judges nothing.
    inner = is_word.cumsum() - (is_word.cumsum() - is_word)[outline.first][outline.of_token] > 1
    group[tokens[_is_titled] & inner & np.roll(is_word, 1)] = 0
    is_not_only = np.roll(tokens[_among("unflip")], -1)
    negation = np.maximum.accumulate(np.where((group == FLIP) & ~is_not_only, place, -1))
    barrier = np.maximum.accumulate(np.where(opens | tokens[_among("pause")], place, 0))
    negated = (negation >= barrier) & (place - negation <= NEGATION_REACH)
    # "Could not be better" and "never been worse" stress what they seem to deny.
    negated &= ~(tokens[_among("comparative")] & np.roll(tokens[_among("bare-be")], 1))
    return Cues(group, _POLARITY[group] * np.where(negated, -1, 1), opens.cumsum())


@cache
def _groups() -> dict[str, int]:
    listed = word_groups("opinion_words")
    found = dict.fromkeys(word_list("negations"), FLIP)
    for number, name in enumerate(GROUPS, 1):
        for word in listed[name]:
            found.setdefault(word, number)
    for number, name in enumerate(GROUPS[:HARM], 1):
        for word in listed[name]:
            for ending in _ENDINGS.get(name, _VERB_ENDINGS):
                for base in _bases(word, ending):
                    found.setdefault(base + ending, number)
    return {word: number for word, number in found.items() if word not in listed["plain"]}


def _bases(word: str, ending: str) -> tuple[str, ...]:
    if word.endswith("y") and ending in ("ly", "ed", "es"):
        return word, word[:-1] + "i"
    if ending in ("ed", "ing"):
        return word.removesuffix("e"), word + word[-1]
    return (word,)


def _group(spellings: list[str]) -> Indices:
    return np.array([_groups().get(word, 0) for word in words.lower(spellings)], np.intp)


def _is_titled(spellings: list[str]) -> NDArray[np.bool_]:
    return np.array([word.istitle() for word in spellings], bool)


@cache
def _among(group: str) -> WordTable:
    members = word_groups("opinion_words")[group]
    return lambda spellings: np.array([word.lower() in members for word in spellings], bool)
