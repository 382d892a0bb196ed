"""Finds the model's row for a word: its own, or that of the words which look like it."""

from collections.abc import Iterator, Mapping
from itertools import repeat

import numpy as np

from nutgraf.arrays import Flags, Indices
from nutgraf.models.linear import string_codes

BOUNDARY = 0
"""The row of the padding between sentences."""

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "--"})


def form_of(word: str) -> str:
    """The spelling under which the model knows a word."""
    if word.isascii():
        return '"' if word in ("``", "''") else word
    return word.translate(_PLAIN_MARKS)


def shape_of(form: str) -> str:
    if form[0].isdigit():
        return "9" if form.isdigit() else "9x" if form[-1].isalpha() else "9.9"
    if form.isupper():
        return "XX" if form.isalpha() else "X."
    if form.istitle():
        return "Xx" if form.isalpha() else "Xx."
    if form.islower():
        return "x" if form.isalpha() else "x."
    return "xX" if any(map(str.isalpha, form)) else "."


def lookalikes(form: str, lower_class: str) -> Iterator[str]:
    """Keys for the words that look like this one, the closest first. No form has a space.

    `lower_class` is the usual class of a capitalized word in lower case, if it is known so.
    """
    shape = shape_of(form)
    for size in (4, 3, 2, 1):
        if size < len(form):
            yield f"{shape} {lower_class} {form[-size:]}"
    yield f"{shape} {lower_class} "
    yield " "


class Vocabulary:
    """`classes` has the usual class of each row."""

    def __init__(self, rows: Mapping[str, int], classes: str) -> None:
        self.rows = rows
        self.classes = classes

    def lower_class(self, form: str) -> str:
        row = None if form.islower() else self.rows.get(form.lower())
        return "" if row is None else self.classes[row]

    def row(self, word: str) -> int:
        rows, form = self.rows, form_of(word)
        if form in rows:
            return rows[form]
        for key in lookalikes(form, self.lower_class(form)):
            if key in rows:
                break
        return rows[key]

    def table(self, words: list[str]) -> Indices:
        rows = np.fromiter(map(self.rows.get, words, repeat(-1)), np.intp, len(words))
        unknown = (rows < 0).nonzero()[0]
        rows[unknown] = [self.row(words[at]) for at in unknown.tolist()]
        return rows


def word_code(words: list[str]) -> Indices:
    """A number that is the same for a word in any case, and in every process."""
    return string_codes([*map(str.lower, words)]).astype(np.intp)


def is_among(codes: Indices, wanted: Indices) -> Flags:
    """As `np.isin` for a few wanted codes, at a fraction of its cost."""
    wanted = np.sort(wanted)
    found: Flags = wanted.take(wanted.searchsorted(codes), mode="clip") == codes
    return found
