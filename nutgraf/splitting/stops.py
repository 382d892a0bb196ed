"""Decides which marks end a sentence, from the words on each side (Gillick 2009)."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Hashes, Indices
from nutgraf.models import Model
from nutgraf.models.linear import joined, slots, string_codes
from nutgraf.splitting.paragraphs import STOPS
from nutgraf.text.tokens import Tokens
from nutgraf.wordlists import word_groups, word_set

# What a token is to the search for sentence ends. A straight quote may open or close.
# A STARTER is a word such as "The", whose capital suggests a sentence even where no mark does.
WORD, STARTER, STOP, ABBREVIATED, CLOSER, QUOTE, OPENER, GLUE, EDGE = range(9)
OPENING_HABIT = 6
MAX_CLOSERS = 3
# Rows of EDGE around each article, which keep its features apart from its neighbours'.
PADDING = 4

_MARKS = {
    **dict.fromkeys(["”", "’", ")", "]", "}", "»", ">"], CLOSER),
    **dict.fromkeys(['"', "'", "''", "’’", "*", "_", "**"], QUOTE),
    **dict.fromkeys(["“", "‘", "``", "`", "(", "[", "{", "«"], OPENER),
    **dict.fromkeys([",", ";", ":", "'s", "’s"], GLUE),
}
_ALIKE = {
    **dict.fromkeys(["”", "’", "''", "’’", "'", "“", "‘", "``", "`", "«", "»"], '"'),
    **dict.fromkeys(["…", "..", "...."], "..."),
    **dict.fromkeys(["—", "–", "_"], "--"),
    "[": "(", "{": "(", "]": ")", "}": ")",
}  # fmt: skip
_SMALL, _TITLED = string_codes(["a", "Aa"])
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")


@cache
def _abbreviations() -> dict[str, str]:
    return {word: kind for kind, words in word_groups("abbreviations").items() for word in words}


@cache
def _word_classes() -> dict[str, str]:
    groups = word_groups("continuations").items()
    continuing = {
        word: f"after {kind}" for kind, words in groups if kind != "region" for word in words
    }
    return dict.fromkeys(word_set("stopwords"), "stopword") | continuing


@cache
def _listed() -> frozenset[str]:
    return frozenset([*_abbreviations(), *_word_classes()])


def stem_of(word: str) -> str:
    """The word in lower case, without an abbreviation's last full stop."""
    return _ALIKE.get(word) or word.lower().rstrip(".") or word


def abbreviation_class(word: str) -> str | None:
    """The class of abbreviation to which a word would belong if a full stop followed it."""
    stem = stem_of(word)
    if len(stem) == 1 and word[0].isupper():
        return "initial"
    if kind := _abbreviations().get(stem):
        # Many are also words: "Ill." and "ill", "Sat" and "sat".
        capitalized = kind in ("title", "month", "day", "state") and len(stem) > 1
        return kind if word[0].isupper() or not capitalized else None
    return "initials" if "." in stem and _INITIALS.fullmatch(stem) else None


def _shape(word: str) -> str:
    if word[0].isalpha():
        return "a" if not word[0].isupper() else "AA" if word[:2].isupper() and word[1:] else "Aa"
    if word[0].isdigit():
        return "9" * min(len(word), 4) if word.isdigit() else "9.9"
    return _ALIKE.get(word, word[0])


def _mark(word: str) -> int:
    if word[-1] in STOPS:
        return ABBREVIATED if word[-1] == "." and word.strip(STOPS) else STOP
    return GLUE if word[0] == "," else _MARKS.get(word, WORD)


class Describer:
    """A word table: each word's mark, and the codes of its stem, shape, class and habit.

    A habit grades how often the word opens a sentence when it has a capital.
    """

    def __init__(self, habits: Mapping[str, int]) -> None:
        self._habits = habits

    def __call__(self, words: list[str]) -> NDArray[np.uint64]:
        # Most words are plain: letters alone, and on no list.
        stems, kinds = [*map(str.lower, words)], np.zeros(len(words), np.uint64)
        shapes, marks = np.full(len(words), _SMALL), np.full(len(words), WORD, np.uint64)
        is_titled = np.fromiter(map(str.istitle, words), bool, len(words))
        is_plain = is_titled | np.fromiter(map(str.islower, words), bool, len(words))
        is_plain &= np.fromiter(map(str.isalpha, words), bool, len(words))
        is_plain &= np.fromiter(map(len, words), np.intp, len(words)) > 1
        is_plain &= ~np.fromiter(map(_listed().__contains__, stems), bool, len(words))
        shapes[is_titled] = _TITLED
        others = np.flatnonzero(~is_plain).tolist()
        for at in others:
            stems[at] = stem_of(words[at])
        marks[others] = [_mark(words[at]) for at in others]
        shapes[others] = string_codes([_shape(words[at]) for at in others])
        kinds[others] = string_codes(
            [abbreviation_class(words[at]) or _word_classes().get(stems[at], "") for at in others]
        )
        habits = np.fromiter(map(self._habits.get, stems, repeat(0)), np.uint64, len(words))
        is_titled[[at for at in others if words[at] == "I"]] = False
        marks[(marks == WORD) & is_titled & (habits >= OPENING_HABIT)] = STARTER
        return np.stack([marks, string_codes(stems), shapes, kinds, habits], axis=1)


@dataclass(frozen=True)
class Candidates:
    """Places where a sentence may end: the article of each, and tokens counted within it.

    `left` is the word that bears the mark, `start` would open the next sentence, and `right` is
    the first word from there.
    """

    article: Indices
    left: Indices
    start: Indices
    right: Indices
    features: Indices
    marked: NDArray[np.bool_]


class Starts(NamedTuple):
    """The tokens of a text that open a sentence: after a mark, and where a line break was lost."""

    marked: list[int]
    unmarked: list[int]


def find_candidates(batch: Sequence[Tokens], describe: Describer) -> Candidates:
    padding = np.zeros((PADDING, 5), np.uint64)
    padding[:, 0] = EDGE
    rows = np.concatenate([padding, *(part for t in batch for part in (t[describe], padding))])
    apart = np.ones(PADDING + 1, bool)
    joins = (part for t in batch for part in (t.begin[1:] > t.end[:-1], apart[not len(t) :]))
    spaced = np.concatenate([apart, *joins])
    marks = rows[:, 0].astype(np.int8)

    is_stop = (marks == STOP) | (marks == ABBREVIATED)
    stop = np.flatnonzero(is_stop)
    start = stop + 1
    for _ in range(MAX_CLOSERS):
        closes = (marks[start] == QUOTE) & (~spaced[start] | spaced[start + 1])
        start += closes | (marks[start] == CLOSER)
    possible = np.isin(marks[start], (WORD, STARTER, ABBREVIATED, QUOTE, OPENER))
    # A mark that leans on the next word belongs to it, as in a Markdown image.
    possible &= ~spaced[stop] | spaced[stop + 1] | (marks[stop] == ABBREVIATED) | (start > stop + 1)
    stop, start = _with_unmarked(stop[possible], start[possible], marks, spaced)

    left = stop - (marks[stop] == STOP)
    right = start.copy()
    for _ in range(2):
        right += (marks[right] == QUOTE) | (marks[right] == OPENER)
    offsets = PADDING + np.cumsum([0, *(len(tokens) + PADDING for tokens in batch)])
    article = offsets.searchsorted(stop, "right") - 1
    features = slots(_features(rows, spaced, left, stop, start, right))
    base, marked = offsets[article], is_stop[stop]
    return Candidates(article, left - base, start - base, right - base, features, marked)


def _with_unmarked(
    stop: Indices, start: Indices, marks: NDArray[np.int8], spaced: NDArray[np.bool_]
) -> tuple[Indices, Indices]:
    """Add the starters that follow no mark, as they do where a line break was lost."""
    unmarked = (marks == STARTER) & spaced[:-1]
    unmarked[start] = False
    starters = np.flatnonzero(unmarked)
    starters = starters[np.isin(marks[starters - 1], (WORD, STARTER, CLOSER))]
    order = np.append(start, starters).argsort(kind="stable")
    return np.append(stop, starters - 1)[order], np.append(start, starters)[order]


def _features(
    rows: Hashes,
    spaced: NDArray[np.bool_],
    left: Indices,
    stop: Indices,
    start: Indices,
    right: Indices,
) -> list[Hashes]:
    _, word0, shape0, kind0, _ = rows[left - 1].T
    _, word1, shape1, kind1, habit1 = rows[left].T
    _, word2, shape2, kind2, habit2 = rows[right].T
    _, word3, shape3, _, habit3 = rows[right + 1].T
    stems = rows[:, 1]
    mark = np.where(left == stop, rows[stop, 0], stems[stop])
    mark[rows[stop, 0] == ABBREVIATED] = string_codes(["."])
    closer = np.where(start > stop + 1, stems[start - 1], 0)
    opener = np.where(right > start, stems[start], 0)
    ending = joined(mark, closer)
    before = joined(mark, np.where(kind1, kind1, joined(shape1, (habit1 > 0).astype(np.uint64))))
    kind = joined(ending, kind1)
    after, next_word = joined(shape2, habit2), joined(shape2, word2)
    gaps = (2 * spaced[stop] + spaced[start]).astype(np.uint64)
    return [
        ending, before, after, next_word, joined(mark, word1), joined(mark, word1, shape1, shape2),
        joined(kind, opener), joined(kind, shape2, opener), joined(kind, after, opener),
        joined(kind, next_word), joined(kind, shape2, kind2), joined(before, closer, shape2),
        joined(word1, next_word), joined(mark, gaps, shape2), joined(mark, gaps, opener),
        joined(before, word0), joined(before, shape0, kind0), joined(word0, word1),
        joined(kind, shape0, after), joined(kind, after, shape3), joined(kind, shape2, word3),
        joined(kind, after, shape3, habit3), joined(gaps, before, after),
        joined(kind, word0, shape2, kind2), joined(kind, stems[left - 2], word0),
        joined(gaps, next_word), joined(ending, shape2, word3),
    ]  # fmt: skip


@cache
def _prepared(model: Model) -> tuple[Describer, NDArray[np.float64]]:
    habits = dict(zip(model.strings("words"), model["habits"].tolist(), strict=True))
    return Describer(habits), model["weights"].astype(np.float64)


def sentence_starts(batch: Sequence[Tokens], model: Model) -> list[Starts]:
    describe, weights = _prepared(model)
    found = find_candidates(batch, describe)
    ends = weights.take(found.features).sum(0) + model["bias"] > 0

    def by_article(chosen: NDArray[np.bool_]) -> list[list[int]]:
        edges = found.article[chosen].searchsorted(np.arange(len(batch) + 1)).tolist()
        starts = found.start[chosen].tolist()
        return [starts[first:stop] for first, stop in pairwise(edges)]

    return [*map(Starts, by_article(ends & found.marked), by_article(ends & ~found.marked))]
