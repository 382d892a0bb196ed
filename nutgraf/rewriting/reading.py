"""An article as the rules see it: its words, and a string with one character for each of them.

That string, the shape, is the word classes of `nutgraf.text.tags` with these changes:

    F  a finite verb              S  one of speech or thought
    b  because, if, although      a  after, as, since: a preposition or a subordinator
    h  that, opening a clause     _  a dash        ;  a semicolon
    &  a comma that parts no clauses, as in a list, a date or a quotation
    x  a token inside brackets, or inside a pair of dashes, which show as brackets
    Q  the mark that closes a quotation after a comma
"""

import re
from bisect import bisect_left
from functools import cache

import numpy as np
from cassis import Cas

from nutgraf.arrays import Bytes, Flags, Indices
from nutgraf.rewriting.lexicon import listed
from nutgraf.text.series import Series
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import tokens_of
from nutgraf.text.words import byte_values
from nutgraf.typesystem import NamedEntity, select, text_of

# How many tokens before a date its relative clause may begin.
RELATIVE_REACH = 60

# Full stops past the last token, so that a rule may look a little way beyond any sentence.
_MARGIN = "..."
_MARGIN_WORDS = list(_MARGIN)
_ANY_TAG = "".join(map(chr, range(128)))
# For some words: the tags that change, and what they become.
_OVERRIDES = (
    (listed("finite"), _ANY_TAG.replace("P", "").replace("N", ""), "F"),
    (listed("speech"), "DvZ", "S"),
    (listed("subordinators"), "I", "b"),
    (listed("prepositions_or_subordinators"), "I", "a"),
    ({"that"}, "IW", "h"),
    (listed("dashes"), _ANY_TAG, "_"),
    ({";"}, _ANY_TAG, ";"),
    ({","}, _ANY_TAG, ","),
    ({"(", "["}, _ANY_TAG, "("),
    ({")", "]"}, _ANY_TAG, ")"),
    ({"-"}, ":", "_"),
    ({"%"}, _ANY_TAG, "N"),
)
_OVERRIDE_OF = {word: row for row, (words, _, _) in enumerate(_OVERRIDES, 1) for word in words}
_IN_QUOTATION = np.frombuffer(
    _ANY_TAG.translate(str.maketrans(",_;:()", "&?????")).encode(), np.uint8
)
_TO_LAST_FINITE, _TO_LAST_VERB = re.compile("(?s).*[FS]"), re.compile("(?s).*[FSdVG]")
_BRACKETS = re.compile(r"\([^().]{1,60}\)")
_DASH = re.compile("_")
_SPEECH_WITH_OBJECT = re.compile("S(?<![,Q]S)(?=P?[TuJ9$Nn][^FSh.,]{0,30}[.,])")
_TIMES = listed("pointers", "near_days", "measures")
_TRANSITIVE = listed("speech_with_object")
_DASHES = re.compile(r"_[^_.]{1,45}_(?![^_.]{1,45}_)")
_ITEM = r"[Tu]?[JKLdG9$NnPs\"-]{0,6}[NnP9J\")]"
_LIST = re.compile(rf",(?<=[NnP9J)],)(?:{_ITEM}(?:I{_ITEM})?,){{0,12}}{_ITEM}(?:,?C(?!R?[FSU]))")
_DESCRIPTION = re.compile(r"P,[Tu]?[JLP9s-]*[Nn]+C")
_INNER_COMMA = re.compile(
    r",(?:(?<=[JK],)(?=[JKd]-?[JdG]?[Nn,])|(?<=P9,)9,?|(?<=P,)P{1,2}(?:,|(?=[.Ia])))"
)
_OPEN_RELATIVE = re.compile(",W[^,.]*F[^,.]*$")

_MONTHS = listed("months")


def _override(words: list[str]) -> Bytes:
    return byte_values(words, _OVERRIDE_OF)


@cache
def _shapes() -> Bytes:
    """The shape for each override and tag."""
    plain = _ANY_TAG.translate(str.maketrans("DvZM,()", "FFFF???"))
    rows = [plain] + [
        "".join(shape if tag in tags else usual for tag, usual in zip(_ANY_TAG, plain, strict=True))
        for _, tags, shape in _OVERRIDES
    ]
    return np.array([list(row.encode()) for row in rows], np.uint8)


def shapes_of(series: Series, first: Indices, stop: Indices) -> tuple[str, Flags]:
    """The shape before any pattern changes it, and which tokens lie in the quotations given."""
    shapes = _shapes()[series.tokens[_override], series.tag_codes]
    first, stop = first[first < stop], stop[first < stop]
    # A comma may stand before a possessive's mark, or that of an inner quotation.
    last = stop - 2
    for _ in range(2):
        last -= (last >= first) & ((shapes[last] == ord('"')) | (shapes[last] == ord("s")))
    closing = np.where((last >= first) & (shapes[last] == ord(",")), ord("Q"), ord('"'))
    quoted = covered(first, stop, len(shapes))
    shapes[quoted] = _IN_QUOTATION.take(shapes[quoted])
    shapes[stop - 1] = closing
    return shapes.tobytes().decode(), quoted


def covered(first: Indices, stop: Indices, size: int) -> Flags:
    """Which of `size` places lie in any of the ranges `first:stop`."""
    steps = np.bincount(first, minlength=size + 1) - np.bincount(stop, minlength=size + 1)
    return steps[:size].cumsum() > 0


class Reading:
    """Each list and string has an item for each token.

    `quoted` has 1 for the tokens in a quotation, and `adjuncts` where an adjunct may begin.
    """

    __slots__ = (
        "_full_names", "_kinds", "adjuncts", "begin", "end", "quoted", "shape", "tags", "text",
        "words",
    )  # fmt: skip

    def __init__(
        self, cas: Cas, shape: str, quoted: bytes, adjuncts: bytes, names: list[tuple[int, int]]
    ) -> None:
        tokens = tokens_of(cas)
        self.text = text_of(cas)
        self.tags = tags_of(cas) + _MARGIN
        self.words = tokens.lower + _MARGIN_WORDS
        # Views give plain ints, as lists would, and cost nothing to make.
        self.begin, self.end = tokens.begin.data, tokens.end.data
        self.quoted, self.adjuncts = quoted + bytes(len(_MARGIN)), adjuncts
        self._kinds = {entity.end: entity.value for entity in select(cas, NamedEntity)}
        self._full_names = names
        shape = _SPEECH_WITH_OBJECT.sub(self._transitive, shape)
        shape = _DASH.sub(self._dash_or_hyphen, shape)
        shape = _DASHES.sub(_bracketed, _BRACKETS.sub(_bracketed, shape))
        self.shape = _INNER_COMMA.sub(self._inner_comma, _LIST.sub(_list_commas, shape + _MARGIN))

    def token_at(self, offset: int) -> int:
        """The first token that begins at or after an offset."""
        return bisect_left(self.begin, offset)

    def has(self, words: frozenset[str], first: int, stop: int) -> bool:
        return not words.isdisjoint(self.words[first:stop])

    def last_finite(self, first: int, stop: int) -> int:
        """The last finite verb among some tokens, or -1."""
        found = _TO_LAST_FINITE.match(self.shape, first, stop)
        return found.end() - 1 if found else -1

    def last_verb(self, first: int, stop: int) -> int:
        """The last verb of any form among some tokens, or -1."""
        found = _TO_LAST_VERB.match(self.shape, first, stop)
        return found.end() - 1 if found else -1

    def kind_ending_at(self, token: int) -> str | None:
        """The kind of the name whose last token this is."""
        return self._kinds.get(self.end[token])

    def full_names(self, first: int, stop: int) -> list[tuple[int, int]]:
        """The tokens of each person's name of several words that begins among these."""
        names = self._full_names
        return names[bisect_left(names, (first, 0)) : bisect_left(names, (stop, 0))]

    def _transitive(self, match: re.Match[str]) -> str:
        """ "announced a plan" waits for no further verb."""
        verb = match.start()
        has_object = _TIMES.isdisjoint(self.words[verb + 1 : verb + 3])
        return "F" if has_object and self.words[verb] in _TRANSITIVE else "S"

    def _dash_or_hyphen(self, match: re.Match[str]) -> str:
        token = match.start()
        is_tight = not self.text[self.begin[token] - 1].isspace()
        return "-" if is_tight and self.words[token] in ("-", "–", "_") else "_"

    def _inner_comma(self, match: re.Match[str]) -> str:
        """Commas between adjectives, in "May 6, 2031," and in "Dayton, Ohio," part no clauses."""
        comma, found = match.start(), match[0]
        if found[1:2] == "9" and self.words[comma - 2] not in _MONTHS:
            return found
        if found[1:2] == "P" and self.kind_ending_at(comma - 1) != "LOC":
            return found
        is_modifier = found[1:2] == "9" and match.string[comma - 3] == "T"
        is_closed = len(found) > 1 and found[-1] == ","
        following = match.string[match.end()] if is_closed else ""
        # The comma that closes a date may close an aside too, before the verb that it held up.
        resumes = following == "F" and _OPEN_RELATIVE.search(
            match.string, max(comma - RELATIVE_REACH, 0), comma
        )
        if is_closed and not is_modifier and (resumes or following in "TUuPWwCGdb"):
            return "&" + found[1:]
        return found.replace(",", "&")


def _bracketed(match: re.Match[str]) -> str:
    return f"({'x' * (len(match[0]) - 2)})"


def _list_commas(match: re.Match[str]) -> str:
    is_description = _DESCRIPTION.match(match.string, match.start() - 1)
    return match[0] if is_description else match[0].replace(",", "&")
