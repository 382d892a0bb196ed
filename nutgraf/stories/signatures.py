"""What an annotated article is about: its heaviest terms, and where they stand."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Flags, Floats, Indices, ShortHashes
from nutgraf.stories import terms
from nutgraf.stories.index import opening_words
from nutgraf.stories.records import Signature
from nutgraf.text import outline as roles
from nutgraf.text import words
from nutgraf.text.outline import OUTLINE_TYPES, beginnings, outline_of
from nutgraf.text.tokens import tokens_of, tokens_of_all
from nutgraf.typesystem import NamedEntity, Part, Span, select
from nutgraf.wordlists import word_groups

VERSION = 5

REQUIRES: tuple[type[Span], ...] = (*OUTLINE_TYPES, NamedEntity)

MAX_TERMS = 80
HEADLINE_WEIGHT = 3.0
FIGURE_WEIGHT = 1.4
# A word at the start of the body counts this much more than one at its end.
LEAD_BONUS = 1.5
LEAD_WORDS = 25
SUBJECT_WORDS = 3
WEEKDAY_TOKENS = 120

_SHAPES = re.compile(r"([(<:])|([)>])|([A-Z][A-Z.]{0,6})|([A-Za-z]*[a-z][A-Z][A-Za-z]*)")
OPENS, CLOSES, SYMBOL, CAMEL = range(1, 5)


def signatures(batch: Sequence[Cas], models: Path | None = None) -> list[Signature]:
    if not batch:
        return []
    tokens = _Tokens(batch)
    found = zip(_terms(tokens, models), _weekdays(tokens), map(_lead, batch), strict=True)
    return [Signature(*fields) for fields in found]


class _Tokens:
    """The tokens of a batch's articles in one row, since a call to NumPy costs more than a text.

    Each array has an item for each token.
    """

    def __init__(self, batch: Sequence[Cas]) -> None:
        self.count = len(batch)
        self._all = tokens_of_all(batch)
        parts = [_roles(cas) for cas in batch]
        self.role = np.concatenate(parts)
        self.article = np.repeat(np.arange(self.count), [len(part) for part in parts])
        self.in_entity = np.concatenate([_in_entities(cas) for cas in batch])

    def __getitem__(self, table: Callable[[list[str]], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([tokens[table] for tokens in self._all])

    def beside(self, flags: Flags, step: int) -> Flags:
        """For each token, whether the one `step` before it is flagged, and of its article."""
        found: Flags = np.roll(flags, step) & (np.roll(self.article, step) == self.article)
        found[slice(0, step) if step > 0 else slice(step, None)] = False
        return found

    def any(self, flags: Flags) -> Flags:
        """For each token, whether its article has a flagged one."""
        return (np.bincount(self.article[flags], minlength=self.count) > 0)[self.article]


def _terms(tokens: _Tokens, models: Path | None) -> list[bytes]:
    hashes, role = tokens[terms.term_of], tokens.role
    in_body = (role == roles.BODY) & (hashes > 0)
    in_body |= (role == roles.TEASER) & ~tokens.any(in_body)
    kept = np.flatnonzero((hashes > 0) & (role != roles.CLUTTER))
    named, may_name = (flags[kept] for flags in _names(tokens))
    article, in_body, in_headline = (
        tokens.article[kept],
        in_body[kept],
        role[kept] == roles.HEADLINE,
    )
    place = _places(article, in_body)
    weights = np.where(in_body, 1 + LEAD_BONUS * np.exp(-place / LEAD_WORDS), 1.0)
    weights[in_headline] = HEADLINE_WEIGHT
    weights[tokens[words.has_digit][kept]] *= FIGURE_WEIGHT

    cells, term = np.unique(article << 32 | hashes[kept], return_inverse=True)
    owner, distinct = cells >> 32, cells.astype(np.uint32)
    flags = np.zeros(len(cells), np.uint32)
    flags[term[named]] |= terms.NAME
    # A notice names its company in the headline alone, and first.
    unnamed = np.bincount(article, in_headline & (flags[term] > 0))[article] == 0
    alone = np.bincount(term, ~in_headline)[term] == 0
    first = in_headline & (_places(article, in_headline) < SUBJECT_WORDS)
    flags[term[unnamed & alone & first & may_name]] |= terms.NAME
    flags[term[in_headline]] |= terms.HEADLINE
    flags[term[in_body & (place < LEAD_WORDS)]] |= terms.LEAD
    weight = np.log1p(np.bincount(term, weights))
    steps = np.clip(np.rint(weight * terms.WEIGHT_STEPS), 1, terms.WEIGHT).astype(np.uint32)
    packed = (distinct << np.uint32(terms.HASH_SHIFT) | flags | steps).astype("<u4")

    lightness = -weight * terms.rarity(distinct, models)
    starts = owner.searchsorted(np.arange(tokens.count + 1)).tolist()
    return [_heaviest(packed[a:b], lightness[a:b]) for a, b in pairwise(starts)]


def _heaviest(packed: ShortHashes, lightness: Floats) -> bytes:
    return np.sort(packed[lightness.argsort(kind="stable")[:MAX_TERMS]]).tobytes()


def _names(tokens: _Tokens) -> tuple[Flags, Flags]:
    """Whether each token is a name, and whether it is spelt as one."""
    undated = ~tokens[_is_date]
    capital = tokens[words.is_capitalized] & undated
    # The tagger misses some names, which a capital in mid-sentence gives away.
    inner = capital & tokens.beside(tokens[_is_small], 1)
    # A headline's capitals say little, but a ticker in brackets does, or a spelling like "eBay".
    shape = tokens[_shape]
    ticker = (
        tokens.beside(shape == OPENS, 1) & (shape == SYMBOL) & tokens.beside(shape == CLOSES, -1)
    )
    in_text = ((tokens.in_entity & undated) | inner) & (tokens.role != roles.HEADLINE)
    return in_text | ticker | (shape == CAMEL), capital


def _weekdays(tokens: _Tokens) -> list[int]:
    days, in_body = tokens[_weekday_of], tokens.role == roles.BODY
    named = in_body & (days > 0) & (_places(tokens.article, in_body) < WEEKDAY_TOKENS)
    articles, first = np.unique(tokens.article[named], return_index=True)
    found = np.zeros(tokens.count, int)
    found[articles] = days[named][first]
    return [*map(int, found)]


def _places(article: Indices, counted: Flags) -> Indices:
    """For each token, how many counted ones come before it in its article."""
    before, totals = counted.cumsum() - counted, np.bincount(article, counted).astype(np.intp)
    places: Indices = before - (totals.cumsum() - totals)[article]
    return places


def _lead(cas: Cas) -> str | None:
    headlines = [part.covered for part in select(cas, Part) if part.kind == "headline"]
    if headlines and headlines[0].isascii():
        return None
    outline = outline_of(cas)
    body = np.flatnonzero(outline.role == roles.BODY)
    return opening_words(outline.sentences[body[0]].covered) if len(body) else None


def _roles(cas: Cas) -> Indices:
    outline = outline_of(cas)
    if not len(outline):
        return np.full(len(tokens_of(cas)), roles.CLUTTER)
    return outline.role[outline.of_token]


def _in_entities(cas: Cas) -> Flags:
    names, begins = select(cas, NamedEntity), tokens_of(cas).begin
    ends = np.array([0] + [name.end for name in names])
    inside: Flags = begins < ends[beginnings(names).searchsorted(begins, "right")]
    return inside


def _shape(spellings: list[str]) -> NDArray[np.int8]:
    found = map(_SHAPES.fullmatch, spellings)
    return np.array([match.lastindex if match else 0 for match in found], np.int8)


def _is_small(spellings: list[str]) -> Flags:
    return np.array([word.islower() or word in (",", "(", "<") for word in spellings], bool)


def _is_date(spellings: list[str]) -> Flags:
    groups = word_groups("time_words")
    dates = {*groups["weekday"], *groups["month"], *groups["short-month"]}
    return np.array([word.lower().rstrip(".") in dates for word in spellings], bool)


def _weekday_of(spellings: list[str]) -> NDArray[np.int8]:
    numbers = {day.title(): at for at, day in enumerate(word_groups("time_words")["weekday"], 1)}
    return np.array([numbers.get(word, 0) for word in spellings], np.int8)
