"""Cues: a bit for each rule, on the tokens that could set it off. The rule skips all others.

A cue may be set where its rule then finds nothing, but never the other way about.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nutgraf.rewriting.lexicon import listed
from nutgraf.text.series import Series
from nutgraf.text.words import folded

Cues = NDArray[np.int32]

(
    MARKUP, BULLET, CONNECTIVE, SEQUEL, INNER_CONNECTIVE, SET_OFF, REFERENCE, DEMONSTRATIVE, THAT,
    BACK_REFERENCE, FIRST_PERSON, SAYING, PLACE, FILLER, ADJUNCT, CONJUNCT, MEANS, FULL_NAME,
    FIGURE, BRACKET, LOWER_CASE, NO_FULL_STOP, UNEVEN, LOOSE_MARK,
) = (1 << bit for bit in range(24))  # fmt: skip
NO_COMMA = ADJUNCT | CONJUNCT | MEANS
"""Where a cut that no comma sets off may begin."""

_COLUMNS = 1 + 2 + 3
_AT_OPENING = BULLET | CONNECTIVE | REFERENCE | LOWER_CASE
_MARKUP_SIGNS = frozenset("[*_`<")
_BULLET_SIGNS = "-*•●▪◦‣>_—#"
_CONNECTIVES = listed("connectives", "set_off_connectives")

_PHRASES: dict[int, Iterable[str]] = {
    MARKUP: ["'+'", ",+,"],
    CONNECTIVE: _CONNECTIVES | listed("binding_connectives"),
    SEQUEL: [f"{word}+," for word in listed("sequels")],
    INNER_CONNECTIVE: listed("inner_connectives") | {"added", "adds"},
    SET_OFF: [f",+{phrase}" for phrase in _CONNECTIVES - listed("serial_connectives")],
    REFERENCE: listed("references"),
    DEMONSTRATIVE: listed("demonstratives"),
    THAT: ["that"],
    BACK_REFERENCE: listed("back_references"),
    FIRST_PERSON: listed("first_person"),
    SAYING: listed("sayings", "need_no_that"),
    PLACE: [f"{word}+of" for word in listed("kinds_of_place")],
    FILLER: listed("fillers"),
    ADJUNCT: [*listed("adjuncts"), *(f"to+{verb}" for verb in listed("purposes"))],
    # The tag of the next word can stand in for "that".
    CONJUNCT: ["and+that"],
    MEANS: ["by+that"],
}


def _by_word() -> dict[str, list[int]]:
    """A word's cues by itself, at each place of a pair, and at a longer phrase's first three."""
    rows: defaultdict[str, list[int]] = defaultdict(lambda: [0] * _COLUMNS)
    for cue, phrases in _PHRASES.items():
        for words in (phrase.split("+")[:3] for phrase in phrases):
            for column, word in enumerate(words, sum(range(len(words)))):
                rows[word][column] |= cue
    return dict(rows)


def _on_tags(cue: int, tags: str) -> Cues:
    return np.array([cue * (chr(code) in tags) for code in range(128)], np.int32)


_BY_WORD = _by_word()
_ROW_OF = {word: row for row, word in enumerate(_BY_WORD, 1)}
_ROWS: Cues = np.array([[0] * _COLUMNS, *_BY_WORD.values()], np.int32)
_TAG_ALLOWS = ~(THAT | FIRST_PERSON) | _on_tags(THAT, "T") | _on_tags(FIRST_PERSON, "Uu")
_TAG_ALONE = _on_tags(FIGURE, "9")
_TAG_AS_SECOND = _on_tags(CONJUNCT, "RDvZMUETu") | _on_tags(MEANS, "G")


def _word_cues(words: list[str]) -> Cues:
    rows = _ROWS.take([_ROW_OF.get(word, 0) for word in folded(words)], axis=0)
    rows[:, 0] |= np.array([word[0].islower() for word in words]) * LOWER_CASE | NO_FULL_STOP
    for row, word in enumerate(words):
        if not word.isalnum():
            rows[row, 0] = 0 if word == "." else rows[row, 0] | _sign_cues(word)
    return rows


def _sign_cues(word: str) -> int:
    cues = MARKUP * ("''" in word or not _MARKUP_SIGNS.isdisjoint(word))
    cues |= BRACKET * ("(" in word or ")" in word)
    return cues | (BULLET | LOWER_CASE) * (word[0] in _BULLET_SIGNS)


def token_cues(series: Series) -> Cues:
    """All but FULL_NAME. A phrase's cue is on its first token, and UNEVEN after odd white space."""
    tokens, tags = series.tokens, series.tag_codes
    alone, as_first, as_second, *of_three = tokens[_word_cues].T
    cues: Cues = alone & _TAG_ALLOWS.take(tags) | _TAG_ALONE.take(tags)
    cues[:-1] |= as_first[:-1] & (as_second | _TAG_AS_SECOND.take(tags))[1:]
    cues[:-2] |= of_three[0][:-2] & of_three[1][1:-1] & of_three[2][2:]
    characters = np.frombuffer(series.text.encode("utf-32-le", "surrogatepass"), "<u4")
    gaps = tokens.begin[1:] - tokens.end[:-1]
    is_uneven = gaps > (characters.take(tokens.end[:-1]) == ord(" "))
    cues[1:][is_uneven] |= UNEVEN
    initials = characters.take(tokens.begin[1:])
    cues[1:][(gaps > 0) & ((initials == ord(",")) | (initials == ord(".")))] |= LOOSE_MARK
    return cues


def sentence_cues(series: Series, cues: Cues) -> Cues:
    """The cues of each sentence's tokens. A few count only on its first token, or on its last."""
    padded = np.append(cues, np.int32(0))
    opening = padded[series.first] & _AT_OPENING
    padded[series.first] &= ~UNEVEN
    anywhere = np.bitwise_or.reduceat(padded, series.first) & ~(_AT_OPENING | NO_FULL_STOP)
    found: Cues = anywhere | opening | padded[series.stop - 1] & NO_FULL_STOP
    return found
