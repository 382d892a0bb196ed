"""Finds dates. Each word has a one-character symbol, so the grammar is a regular expression."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from nutgraf.arrays import Bytes
from nutgraf.text import words
from nutgraf.text.series import Series
from nutgraf.wordlists import word_groups

_GROUP_SYMBOLS = {
    "weekday": "W", "day": "D", "pointer": "L", "unit": "U", "units": "u", "season": "S",
    "day-part": "P", "shade": "e", "count": "n", "vague": "v", "ordinal": "O",
    "present": "R", "past": "R", "future": "R",
}  # fmt: skip
_WORD_SYMBOLS = {
    "the": "t", "of": "o", "a": "a", ",": ",", "-": "-", "–": "-", "ago": "A", "recent": "r",
    "past": "p", "that": "T", "same": "f", "following": "f", "previous": "f",
    "day": "y", "coming": "c", "future": "F", "quarter": "Q", "century": "K", "near": "c",
}  # fmt: skip
_FIGURES = re.compile(
    r"(?P<d>(?:0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?)|(?P<Y>(?:mid-)?(?:1[5-9]|20)\d\d)"
    r"|(?P<C>(?:mid-)?(?:1[5-9]|20)\d0'?s)|(?P<n>\d{2,3})",
    re.ASCII,
)

# M is a month, d a day's number, Y a year and C a decade; the tables above give the rest.
_SHADE = "(?:e-?)?"
_FORMS = {
    "iso": "Y-d-d",
    "calendar_day": "(?:W,?)?(?:Md(?!M)(?:(?:-d)?(?:,?Y|o?LU))?|(?:t(?=do))?do?M(?:,?Y|o?LU)?)",
    "month": f"{_SHADE}(?:M(?:[o,]?Y|o?LU)|L?M)",
    "weekday": f"{_SHADE}(?:L[pc]?)?WP?(?:o?LU)?",
    "day": f"{_SHADE}(?:DP?|LP)",
    "quarter": "t?Y?O-?Q(?:o?Y|o?LU)?",
    "season": f"{_SHADE}(?:Lp?S|t?So?Y)|tS",
    "period": f"{_SHADE}L[pc]?[UQK]|tU",
    "linked": "(?:T|tf|tL)[Uy](?![ofY])|[adn][uUy]e",
    "ago": "(?:a?vo?|[adn])[uUyK]A|uA",
    "century": "t?d-?K",
    "decade": f"t?{_SHADE}C",
    "year": f"{_SHADE}Y",
    "reference": "R|ru|tc?F|tp(?![undvUQK])|t?cu|t[Lp]vu",
}
_GRAMMAR = re.compile(
    "(?=[YWMtdeLDOSavnCRrcTu])(?:"
    + "|".join(f"(?P<{k}>{form})" for k, form in _FORMS.items())
    + ")"
)
# No form has an x, and each has more than "the", "of", "a", "that" and marks.
_IS_TELLING = np.array([chr(code) not in "xtoaT,-" for code in range(128)])
_NONE, _MONTH = ord("x"), ord("M")


@cache
def group(name: str) -> frozenset[str]:
    return frozenset(word_groups("time_words")[name])


@cache
def numbers() -> dict[str, int]:
    """The number of each weekday, month, count and ordinal, from 1."""
    groups = word_groups("time_words")
    names = ("weekday", "month", "short-month", "count", "ordinal")
    found = {word: number for name in names for number, word in enumerate(groups[name], 1)}
    return found | {"sept": found["sep"], "a": 1}


def bare(word: str) -> str:
    """A lower-cased word without the full stop of an abbreviation or the prefix "mid-"."""
    return word.removeprefix("mid-").rstrip(".")


@cache
def _symbol_of_word() -> dict[str, int]:
    symbols = {word: symbol for name, symbol in _GROUP_SYMBOLS.items() for word in group(name)}
    months = [*group("month"), *group("short-month"), "sept"]
    spellings = [*months, *(f"{month}." for month in months)]
    symbols |= dict.fromkeys(spellings, "M") | _WORD_SYMBOLS
    return {word: ord(symbol) for word, symbol in symbols.items()}


def _symbols(spellings: list[str]) -> Bytes:
    symbols = words.byte_values(spellings, _symbol_of_word(), _NONE)
    for at in (symbols == _MONTH).nonzero()[0].tolist():
        if spellings[at].islower():
            symbols[at] = _NONE
    for at in (words.has_digit(spellings) & (symbols == _NONE)).nonzero()[0].tolist():
        if figure := _FIGURES.fullmatch(spellings[at].lower()):
            symbols[at] = ord(figure.lastgroup or "x")
    return symbols


@lru_cache(maxsize=4096)
def _dates_in(run: str) -> list[tuple[str, int, str]]:
    """Few runs of symbols are common, so most are parsed once."""
    return [(found.lastgroup or "", found.start(), found[0]) for found in _GRAMMAR.finditer(run)]


def find_dates(series: Series) -> Iterator[tuple[str, int, str, int]]:
    """The form, the first token, the symbols and the sentence of each candidate."""
    codes = series.tokens[_symbols]
    at = (codes != _NONE).nonzero()[0]
    if not len(at):
        return
    sentence = series.of_token.take(at)
    # A run is of symbols that follow one another in one sentence.
    runs = np.append(0, (np.diff(at + sentence) > 1).nonzero()[0] + 1)
    telling = np.logical_or.reduceat(_IS_TELLING.take(codes.take(at)), runs)
    sizes, runs = np.diff(runs, append=len(at))[telling], runs[telling]
    symbols = codes.tobytes().decode()
    columns = at.take(runs).tolist(), sizes.tolist(), sentence.take(runs).tolist()
    for start, size, its_sentence in zip(*columns, strict=True):
        for form, offset, found in _dates_in(symbols[start : start + size]):
            yield form, start + offset, found, its_sentence
