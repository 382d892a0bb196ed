"""The words that this process has met, so that whatever is true of a word is worked out once."""

import re
import threading
from collections.abc import Callable
from functools import cache
from operator import concat, itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Indices
from nutgraf.wordlists import word_list

# Past this many runs of characters a new lexicon begins, which bounds a long run's memory.
MAX_CHUNKS = 400_000
# A longer run without white space is one token: spaCy's affix search is quadratic in it.
MAX_CHUNK_LENGTH = 120

WordTable = Callable[[list[str]], NDArray[Any]]
"""Gives one value, or one row of values, for each of some words."""

# A match ends where a space was lost: `Monday.”He`, `said,"We`, `(Agency)--The`, `end.[1]`.
_LOST_SPACE = re.compile(
    r"""(?:[0-9a-z%)\]"”’]|[A-Z]{2})(?<!www)[.!?]+["”’']*(?=[“‘]?(?:[A-Z][a-z]|[AI]$|I['’]))"""
    r"""|[A-Z]\.[A-Z]\.(?=[A-Z][a-z])"""
    r"""|[a-z][,:](?=["“][A-Za-z])|\w\)(?=-+[A-Z]|-+$|[A-Z])|(?<=\))-+(?=[A-Z])"""
    r"""|[a-z][.!?]["”]?(?=\[)|\w(?=\([A-Z]{2})|\](?=\()"""
)
# A line has run into the next after a small word, initials or an agency: "nowThe", "GMTPolice".
# Names have no such seam: "McAdam", "PowerGrid", "eBooks" and "ICBMs" stay whole.
_CREDITED = "|".join(sorted({name.split()[-1] for name in word_list("agencies")}))
_RUN_ON = re.compile(
    r"[a-z]{3,}+(?=[A-Z](?![A-Z]\b))|(?:UTC|GMT)(?=[A-Z])|[A-Z]{3,5}(?=[A-Z](?!s\b)[a-z])"
    rf"|(?:{_CREDITED})(?<=[a-z])(?=[A-Z])"
)
# Words and figures with the usual marks around them. Outside its exceptions, spaCy splits them
# at the marks and at the hyphens.
_USUAL = re.compile(
    r"""(["“(\[]|'(?=[A-Za-z]{2}))?"""
    r"""(?:((?:[0-9]+(?:st|nd|rd|th)?-(?=[a-z]))?[A-Za-z]++(?:-[A-Za-z]++)*+)"""
    r"""(?<=[A-Za-z][a-z]|[A-Z]{2})(['’]s)?"""
    r"""|([0-9]++(?:s|st|nd|rd|th|(?:-[0-9]++)++))"""
    r"""|([$£€])?([0-9]++(?:[.,:][0-9]++)*+)(%)?)"""
    r"""(['"”\]]|\)(?![:;]))?([.,;:?!])?(?:('(?="))?(["”'])|(?<=[.,?!])(\)))?"""
)
_HYPHEN = re.compile("(-)")
# spaCy takes these for "I've" and the like. In edited text they are names or words of their own.
_NO_CONTRACTIONS = frozenset({"Ive", "Im", "Id", "id", "Ima", "wed", "Wed"})


@cache
def _english_rules() -> dict[str, Any]:
    from spacy.lang.en import English
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

    english: Any = English.Defaults
    rules = english.tokenizer_exceptions
    return {
        "rules": {word: tokens for word, tokens in rules.items() if word not in _NO_CONTRACTIONS},
        "prefix_search": compile_prefix_regex(["``", *english.prefixes]).search,
        "suffix_search": compile_suffix_regex(english.suffixes).search,
        "infix_finditer": compile_infix_regex(english.infixes).finditer,
        "url_match": lambda chunk: chunk.startswith(("http://", "https://", "www.")),
    }


class NewWords(list[str]):
    """The words by which a table is being extended. Other tables may know them already."""

    def __init__(self, lexicon: "Lexicon", first: int, stop: int) -> None:
        super().__init__(lexicon.words[first:stop])
        self._lexicon, self._rows = lexicon, slice(first, stop)

    def rows_in(self, describe: WordTable) -> NDArray[Any]:
        return self._lexicon.table(describe)[self._rows].copy()


class _Numbers(dict[str, bytes]):
    """Maps each word to its place in `words`, packed."""

    def __init__(self) -> None:
        self.words: list[str] = []

    def __missing__(self, word: str) -> bytes:
        packed = self[word] = len(self.words).to_bytes(4, "little")
        self.words.append(word)
        return packed


class Lexicon(dict[str, bytes]):
    """Numbers words in the order of meeting them. That order must never reach a result.

    It maps each run of characters between white space to its tokens' numbers, packed.
    """

    def __init__(self) -> None:
        from spacy.tokenizer import Tokenizer
        from spacy.vocab import Vocab

        self._tokenizer = Tokenizer(Vocab(), **_english_rules())
        self._lock = threading.RLock()
        self._numbers = _Numbers()
        self.words = self._numbers.words
        self._tables: dict[WordTable, tuple[NDArray[Any], int]] = {}
        # These three are tokens by the rules too.
        self._exceptions = _english_rules()["rules"].keys() - {"'", "'s", "’s"}
        # A table learns the shape of its rows from its first words, so there is always one.
        self.number(".")

    def number(self, text: str) -> Indices:
        """The numbers of a text's tokens. Only the runs of characters that are new are split."""
        chunks = text.split()
        with self._lock:
            # `itemgetter` is faster than `map`, but gives a tuple only for several keys.
            packed = itemgetter(*chunks)(self) if len(chunks) > 1 else [self[c] for c in chunks]
        return np.frombuffer(b"".join(packed), "<i4").astype(np.intp)

    def __missing__(self, chunk: str) -> bytes:
        numbers, exceptions = self._numbers, self._exceptions
        # Three in four new runs are a bare word, or one with a comma or full stop.
        word = chunk[:-1] if chunk[-1] in ",." else chunk
        if (
            word.isalpha()
            and word.isascii()
            and word not in exceptions
            and (word[1:].islower() or not _RUN_ON.match(chunk))
            and (word is chunk or (chunk not in exceptions and word[-1].islower()))
        ):
            packed = numbers[word] if word is chunk else numbers[word] + numbers[chunk[-1]]
        else:
            tokens = self.split_usual(chunk) or self.split_by_spacy(chunk)
            packed = b"".join(map(numbers.__getitem__, tokens))
        self[chunk] = packed
        return packed

    def table(self, describe: WordTable) -> NDArray[Any]:
        """What `describe` says of each word, by its number."""
        rows, filled = self._tables.get(describe, (None, 0))
        if rows is not None and filled == len(self.words):
            return rows
        with self._lock:
            rows, filled = self._tables.get(describe, (None, 0))
            size = len(self.words)
            if rows is None:
                rows = describe(NewWords(self, 0, size))
            elif size > filled:
                if size > len(rows):
                    grown = np.empty((2 * size, *rows.shape[1:]), rows.dtype)
                    grown[:filled] = rows[:filled]
                    rows = grown
                rows[filled:size] = describe(NewWords(self, filled, size))
            self._tables[describe] = rows, size
            return rows

    def split_usual(self, chunk: str) -> list[str] | None:
        """What spaCy gives for the commonest shapes, without the cost of a Doc."""
        exceptions = self._exceptions
        if len(chunk) > MAX_CHUNK_LENGTH:
            return [chunk]
        if not (match := _USUAL.fullmatch(chunk)) or _RUN_ON.match(chunk):
            return None
        parts = [*filter(None, match.groups())]
        if "-" in chunk:
            parts = [piece for part in parts for piece in _HYPHEN.split(part)]
        # An exception may take in a mark, as "Mr." and "'em" do.
        pairs = map(concat, parts, parts[1:])
        return parts if exceptions.isdisjoint(parts) and exceptions.isdisjoint(pairs) else None

    def split_by_spacy(self, chunk: str) -> list[str]:
        words, scheme, address = chunk.partition("://")
        if line_end := _RUN_ON.match(words):
            words = f"{line_end[0]} {words[line_end.end() :]}"
        spaced = _LOST_SPACE.sub(r"\g<0> ", words) + scheme + address
        return [token.text for token in self._tokenizer(spaced)]


@cache
def _shared() -> Lexicon:
    return Lexicon()


def current_lexicon() -> Lexicon:
    if len(_shared()) > MAX_CHUNKS:
        _shared.cache_clear()
    return _shared()
