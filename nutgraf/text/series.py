"""Several articles end to end, so that a stage makes each NumPy call once for all of them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Protocol, TypeVar

import numpy as np
from cassis import Cas

from nutgraf.arrays import Bytes, Indices
from nutgraf.text.outline import outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import Tokens, tokens_of_all
from nutgraf.typesystem import text_of

T = TypeVar("T")

# The arrays of this many tokens stay in the processor's cache.
SERIES_TOKENS = 32_000


class Stretch(Protocol):
    @property
    def begin(self) -> int: ...

    @property
    def end(self) -> int: ...


class Series:
    """Tokens, sentences and characters are counted through all the CASes, none of them blank.

    CAS `n` has the tokens `starts[n]:starts[n + 1]`, and likewise for `sentence_starts`. Sentence
    `i` has the tokens `first[i]:stop[i]`. Nothing marks where two CASes meet, so whatever looks
    at a token's neighbours must stop there.
    """

    def __init__(self, cases: Sequence[Cas]) -> None:
        self.cases, self._parts = cases, tokens_of_all(cases)
        outlines = [outline_of(cas) for cas in cases]
        self._shifts = np.cumsum([0, *(len(text_of(cas)) for cas in cases[:-1])])
        self.tokens = Tokens.joined(self._parts, self._shifts)
        self.starts: Indices = np.cumsum([0, *map(len, self._parts)])
        self.sentence_starts: Indices = np.cumsum([0, *map(len, outlines)])
        shift = self.starts[:-1].repeat(np.diff(self.sentence_starts))
        self.first: Indices = np.concatenate([outline.first for outline in outlines]) + shift
        self.stop: Indices = np.concatenate([outline.stop for outline in outlines]) + shift
        self.role: Indices = np.concatenate([outline.role for outline in outlines])

    @cached_property
    def of_token(self) -> Indices:
        """The sentence of each token."""
        return np.arange(len(self.first)).repeat(self.stop - self.first)

    @cached_property
    def text(self) -> str:
        return "".join(map(text_of, self.cases))

    @cached_property
    def lower(self) -> list[str]:
        return list(chain.from_iterable(tokens.lower for tokens in self._parts))

    @cached_property
    def tags(self) -> str:
        return "".join(map(tags_of, self.cases))

    @cached_property
    def tag_codes(self) -> Bytes:
        return np.frombuffer(self.tags.encode(), np.uint8)

    def case_of(self, tokens: Indices) -> Indices:
        return self.starts.searchsorted(tokens, "right") - 1

    def locate(self, by_case: Sequence[Sequence[Stretch]]) -> tuple[Indices, Indices]:
        """The first token, and the one after the last, of some stretches of each CAS's text."""
        shift = self._shifts.repeat([*map(len, by_case)])
        stretches = [*chain.from_iterable(by_case)]
        begins = np.array([stretch.begin for stretch in stretches], np.intp) + shift
        ends = np.array([stretch.end for stretch in stretches], np.intp) + shift
        # A person's correction may begin inside a token.
        return self.tokens.end.searchsorted(begins, "right"), self.tokens.begin.searchsorted(ends)

    def offsets(self, first: Indices, stop: Indices) -> tuple[list[int], list[int]]:
        """Where each of the stretches of tokens `first:stop` begins and ends in its own CAS."""
        shift = self._shifts.take(self.case_of(first))
        begins, ends = self.tokens.begin.take(first), self.tokens.end.take(stop - 1)
        return (begins - shift).tolist(), (ends - shift).tolist()

    def by_case(self, items: list[T], tokens: Indices) -> list[list[T]]:
        """Each CAS's share of some items, which stand at those tokens, in order."""
        return [items[a:b] for a, b in pairwise(tokens.searchsorted(self.starts).tolist())]


def in_series(batch: Sequence[Cas]) -> Iterator[Series]:
    """The CASes that have any token, in order, some at a time."""
    cases: list[Cas] = []
    size, lexicon = 0, None
    for cas, tokens in zip(batch, tokens_of_all(batch), strict=True):
        if not tokens:
            continue
        if cases and (size >= SERIES_TOKENS or tokens.lexicon is not lexicon):
            yield Series(cases)
            cases, size = [], 0
        cases.append(cas)
        size, lexicon = size + len(tokens), tokens.lexicon
    if cases:
        yield Series(cases)
