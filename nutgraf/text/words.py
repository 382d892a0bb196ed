"""Word tables that several stages use. `tokens[table]` gives a table's value for each token."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, wraps
from hashlib import blake2b
from itertools import repeat
from typing import TypeVar
from unicodedata import normalize

import numpy as np
import Stemmer
from numpy.typing import NDArray

from nutgraf.arrays import Bytes, Flags, Hashes, Indices
from nutgraf.text.lexicon import NewWords
from nutgraf.wordlists import word_set

V = TypeVar("V", bound=np.generic)


def _shared(describe: Callable[[list[str]], NDArray[V]]) -> Callable[[list[str]], NDArray[V]]:
    """Other tables build on this one, and a new word's value is worked out once for them all."""

    @wraps(describe)
    def once(words: list[str]) -> NDArray[V]:
        return words.rows_in(describe) if isinstance(words, NewWords) else describe(words)

    return once


def stable_hashes(strings: Iterable[str]) -> Hashes:
    """64-bit hashes that are the same in every process."""
    blank, digests = blake2b(digest_size=8), []
    for string in strings:
        # Copying a hash takes half the time of making one.
        state = blank.copy()
        state.update(string.encode())
        digests.append(state.digest())
    return np.frombuffer(b"".join(digests), "<u8").copy()


@_shared
def lower(words: list[str]) -> NDArray[np.object_]:
    """The word in lower case, with a straight apostrophe and composed accents."""
    small = map(str.lower, words)
    return np.array(
        [word if word.isascii() else normalize("NFC", word).replace("’", "'") for word in small],
        object,
    )


def folded(words: list[str]) -> list[str]:
    """`lower` as a list."""
    spellings: list[str] = lower(words).tolist()
    return spellings


def byte_values(words: list[str], values: Mapping[str, int], default: int = 0) -> Bytes:
    """What a mapping holds for each folded word."""
    return np.frombuffer(bytearray(map(values.get, folded(words), repeat(default))), np.uint8)


def _flags(answers: Iterable[bool]) -> Flags:
    return np.frombuffer(bytearray(answers), np.bool_)


def spelling(words: list[str]) -> NDArray[np.object_]:
    return np.array(words, object)


def length(words: list[str]) -> Indices:
    return np.fromiter(map(len, words), np.intp, len(words))


@_shared
def stem(words: list[str]) -> NDArray[np.object_]:
    """The Porter stem of the lower-cased word."""
    return np.array(Stemmer.Stemmer("porter", 0).stemWords(folded(words)), object)


@_shared
def stem_hash(words: list[str]) -> Hashes:
    return stable_hashes(stem(words).tolist())


@_shared
def is_word(words: list[str]) -> Flags:
    """It has a letter or a digit."""
    return _flags([word.isalnum() or any(map(str.isalnum, word)) for word in words])


@_shared
def is_capitalized(words: list[str]) -> Flags:
    return _flags([word[0].isupper() for word in words])


@_shared
def has_digit(words: list[str]) -> Flags:
    return _flags([not word.isalpha() and any(map(str.isdigit, word)) for word in words])


@cache
def listed(name: str) -> Callable[[list[str]], Flags]:
    """The table that says whether the lower-cased word is in a word list."""

    @_shared
    def is_listed(words: list[str]) -> Flags:
        return _flags(map(word_set(name).__contains__, folded(words)))

    return is_listed


is_stopword = listed("stopwords")


def is_content(words: list[str]) -> Flags:
    """A word, and no stopword."""
    content: Flags = is_word(words) & ~is_stopword(words)
    return content
