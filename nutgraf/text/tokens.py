"""Tokens as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Indices
from nutgraf.text import words
from nutgraf.text.lexicon import Lexicon, current_lexicon
from nutgraf.typesystem import text_of

V = TypeVar("V", bound=np.generic)


_LAST_SPACE = 0x3000
_IS_INK = np.array([not chr(code).isspace() for code in range(_LAST_SPACE + 2)])


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of a text. They cover every character but white space, and never overlap."""

    begin: Indices
    end: Indices
    _numbers: Indices
    lexicon: Lexicon

    @classmethod
    def joined(cls, parts: Sequence["Tokens"], shifts: Indices) -> "Tokens":
        """The tokens of texts that begin at those offsets of a longer one. They share a lexicon."""
        shift = shifts.repeat([*map(len, parts)])
        begin = np.concatenate([part.begin for part in parts]) + shift
        end = np.concatenate([part.end for part in parts]) + shift
        return cls(begin, end, np.concatenate([part._numbers for part in parts]), parts[0].lexicon)

    def __len__(self) -> int:
        return len(self.begin)

    def __getitem__(self, table: Callable[[list[str]], NDArray[V]]) -> NDArray[V]:
        """A word table's value for each token. The table is kept, so pass the same function."""
        return self.lexicon.table(table).take(self._numbers, axis=0)

    def word(self, token: int) -> str:
        """One token's spelling, for those who need too few to pay for `words`."""
        return self.lexicon.words[self._numbers.item(token)]

    @cached_property
    def words(self) -> list[str]:
        spellings: list[str] = self[words.spelling].tolist()
        return spellings

    @cached_property
    def lower(self) -> list[str]:
        spellings: list[str] = self[words.lower].tolist()
        return spellings


def tokenize_all(texts: Sequence[str]) -> list[Tokens]:
    """Tokenize texts together, so that each word table is extended once for all of them."""
    lexicon = current_lexicon()
    numbered = [lexicon.number(text) for text in texts]
    lengths = lexicon.table(words.length)
    results = []
    for text, numbers in zip(texts, numbered, strict=True):
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        ink = np.flatnonzero(_IS_INK.take(codes, mode="clip"))
        sizes = lengths[numbers]
        begin = ink[sizes.cumsum() - sizes]
        results.append(Tokens(begin, begin + sizes, numbers, lexicon))
    return results


def tokenize(text: str) -> Tokens:
    return tokenize_all([text])[0]


def tokens_of_all(batch: Sequence[Cas]) -> list[Tokens]:
    """Each CAS's tokens. The text never changes, so they are computed once and kept with it."""
    if new := [cas for cas in batch if "_tokens" not in vars(cas)]:
        for cas, tokens in zip(new, tokenize_all([text_of(cas) for cas in new]), strict=True):
            cas._tokens = tokens
    return [cas._tokens for cas in batch]


def tokens_of(cas: Cas) -> Tokens:
    tokens: Tokens | None = vars(cas).get("_tokens")
    return tokens_of_all([cas])[0] if tokens is None else tokens
