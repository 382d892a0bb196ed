"""What an annotated article is about: its heaviest terms, and where they stand."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import ShortHashes
from nutgraf.stories import terms
from nutgraf.stories.index import opening_words
from nutgraf.stories.records import Signature
from nutgraf.text import outline as roles
from nutgraf.text import words
from nutgraf.text.outline import OUTLINE_TYPES, beginnings, outline_of
from nutgraf.text.tokens import tokens_of, tokens_of_all
from nutgraf.typesystem import NamedEntity, Part, Span, select

VERSION = 4

REQUIRES: tuple[type[Span], ...] = (*OUTLINE_TYPES, NamedEntity)

MAX_TERMS = 80
HEADLINE_WEIGHT = 3.0
# A word at the start of the body counts this much more than one at its end.
LEAD_BONUS = 1.5
LEAD_WORDS = 25
SUBJECT_WORDS = 3
LAST_LATIN = "\u2bff"
WEEKDAY_TOKENS = 120

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def signatures(batch: Sequence[Cas], models: Path | None = None) -> list[Signature]:
    tokens_of_all(batch)
    return [Signature(_terms(cas, models).tobytes(), _weekday(cas), _lead(cas)) for cas in batch]


def term_of(spellings: list[str]) -> ShortHashes:
    """The word table of terms: 0 for a stopword, a mark or a word in East Asian script."""
    bare = [word.replace(".", "") or word for word in spellings]
    latin = np.array([word.isascii() or max(word) <= LAST_LATIN for word in spellings], bool)
    hashes = terms.shortened(words.stem_hash(bare))
    return np.where(words.is_content(spellings) & latin, hashes, np.uint32(0))


def _terms(cas: Cas, models: Path | None) -> NDArray[np.uint32]:
    tokens, outline = tokens_of(cas), outline_of(cas)
    if not len(outline):
        return np.zeros(0, "<u4")
    hashes, role = tokens[term_of], outline.role[outline.of_token]
    in_body = role == roles.BODY
    if not (in_body & (hashes > 0)).any():
        in_body = role == roles.TEASER
    kept = np.flatnonzero((hashes > 0) & (role != roles.CLUTTER))
    capital = tokens[words.is_capitalized]
    # The tagger misses some names, which a capital in mid-sentence gives away.
    inner = np.append(False, tokens[_is_small][:-1]) & (role != roles.HEADLINE)
    named, capital = (_in_names(cas) | (capital & inner))[kept], capital[kept]
    hashes, role, in_body = hashes[kept], role[kept], in_body[kept]
    place = (in_body.cumsum() - 1) * in_body
    in_headline = role == roles.HEADLINE
    weights = np.where(in_body, 1 + LEAD_BONUS * np.exp(-place / LEAD_WORDS), 1.0)
    weights[in_headline] = HEADLINE_WEIGHT

    distinct, of_token = np.unique(hashes, return_inverse=True)
    weight = np.log1p(np.bincount(of_token, weights, len(distinct)))
    flags = np.zeros(len(distinct), np.uint32)
    # A headline's capitals say little, so its names are those that the text has too.
    flags[of_token[named & ~in_headline]] |= terms.NAME
    if not flags[of_token[in_headline]].any():
        # A notice names its company in the headline alone, and first.
        first = np.flatnonzero(in_headline)[:SUBJECT_WORDS]
        alone = np.bincount(of_token[~in_headline], minlength=len(distinct))[of_token[first]] == 0
        flags[of_token[first[alone & capital[first]]]] |= terms.NAME
    flags[of_token[in_headline]] |= terms.HEADLINE
    flags[of_token[in_body & (place < LEAD_WORDS)]] |= terms.LEAD
    steps = np.clip(np.rint(weight * terms.WEIGHT_STEPS), 1, terms.WEIGHT).astype(np.uint32)
    packed = distinct << np.uint32(terms.HASH_SHIFT) | flags | steps
    heaviest = np.argsort(-weight * terms.rarity(distinct, models), kind="stable")[:MAX_TERMS]
    return np.sort(packed[heaviest]).astype("<u4")


def _lead(cas: Cas) -> str | None:
    outline = outline_of(cas)
    headlines = [part.covered for part in select(cas, Part) if part.kind == "headline"]
    body = np.flatnonzero(outline.role == roles.BODY)
    if not len(body) or (headlines and headlines[0].isascii()):
        return None
    return opening_words(outline.sentences[body[0]].covered)


def _is_small(spellings: list[str]) -> NDArray[np.bool_]:
    return np.array([word.islower() or word in (",", "(", "<") for word in spellings], bool)


def _weekday_of(spellings: list[str]) -> NDArray[np.int8]:
    numbers = {name: number for number, name in enumerate(_WEEKDAYS, 1)}
    return np.array([numbers.get(word, 0) for word in spellings], np.int8)


def _weekday(cas: Cas) -> int:
    outline = outline_of(cas)
    days = tokens_of(cas)[_weekday_of][outline.role[outline.of_token] == roles.BODY]
    named = days[:WEEKDAY_TOKENS].nonzero()[0]
    return int(days[named[0]]) if len(named) else 0


def _in_names(cas: Cas) -> NDArray[np.bool_]:
    names, begins = select(cas, NamedEntity), tokens_of(cas).begin
    ends = np.array([0, *(name.end for name in names)])
    inside: NDArray[np.bool_] = begins < ends[beginnings(names).searchsorted(begins, "right")]
    return inside
