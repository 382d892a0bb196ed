"""A Cut is an edit that a sentence needs or allows. This joins some into a printable whole."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nutgraf.edits import Edit
from nutgraf.rewriting.lexicon import Phrases, listed
from nutgraf.rewriting.reading import Reading

REPAIR, LIGHT, ASIDE, TAIL, DETAIL = 1, 2, 4, 8, 16
"""The sorts of cut, as bits. A rewrite makes all the cuts of some sorts."""

_SCOPES = Phrases("scopes")
_AGENTS = listed("agents")
_OPENING = re.compile(r"[\s,]*(\w*)")


class Cut(NamedTuple):
    sort: int
    edit: Edit


class Blemish(NamedTuple):
    """A flaw of any rewrite that keeps the character at `offset`."""

    offset: int
    flaw: str


class Line:
    """A sentence under rewriting: the tokens `first:stop`, with its final marks from `close` on."""

    __slots__ = (
        "begin",
        "blemishes",
        "close",
        "cues",
        "cuts",
        "end",
        "first",
        "flaw",
        "reading",
        "start",
        "stop",
        "tail",
    )

    def __init__(self, reading: Reading, first: int, stop: int, cues: int) -> None:
        self.reading, self.first, self.stop, self.cues = reading, first, stop, cues
        self.begin, self.end = reading.begin[first], reading.end[stop - 1]
        ends_outside = reading.words[stop - 1] in ".!?" and stop - first > 1
        self.close = stop - ends_outside
        self.start = first
        """The first token after any opening connective."""
        self.tail = stop
        """The first token of the longest ending that may go."""
        self.flaw: str | None = None
        """One that no edit mends."""
        self.cuts: list[Cut] = []
        self.blemishes: list[Blemish] = []

    def delete(self, first: int, stop: int, kind: str, sort: int, leaving: str = "") -> None:
        """Allow some tokens to go, with the space before them, unless that splits a quotation."""
        reading, quoted = self.reading, self.reading.quoted
        if kind in ("title", "appositive") and reading.has(_AGENTS, first, stop):
            # What a spokesman says is said by those whom he speaks for.
            return
        if any(_SCOPES.length_at(reading.words, token) for token in range(first, stop)[:2]):
            return
        # In "not the only man here, who ...", the clause says of what he is not the only one.
        if kind == "relative" and "only" in reading.words[self.start : first]:
            return
        if first > self.first and quoted[first] and quoted[first - 1]:
            return
        if stop < self.stop and quoted[stop - 1] and quoted[stop]:
            return
        begin = reading.end[first - 1] if first > self.first else self.begin
        end = reading.end[stop - 1]
        if first > self.start and reading.text[begin - 1] in "-–—/":
            return
        if stop == self.stop:
            # The full stop went with a closing quotation mark or an abbreviation.
            leaving = "."
        elif first > self.start and reading.text[end] not in ",.;:!?)'’":
            leaving += "" if reading.text[end].isspace() else " "
        if stop >= self.close and reading.text[begin - 1] == "." and first > self.first:
            end, leaving = self.end, ""
        if sort == TAIL and stop >= self.close:
            self.tail = min(self.tail, first)
        self.cuts.append(Cut(sort, Edit(begin, end, leaving, kind)))

    def replace(self, first: int, stop: int, new: str, kind: str, sort: int = REPAIR) -> None:
        begin, end = self.reading.begin[first], self.reading.end[stop - 1]
        self.cuts.append(Cut(sort, Edit(begin, end, new, kind)))

    def blame(self, token: int, flaw: str) -> None:
        self.blemishes.append(Blemish(self.reading.begin[token], flaw))


def joined(text: str, begin: int, end: int, edits: Iterable[Edit]) -> list[Edit]:
    """Make sorted edits (the longest first) not overlap, and leave a capital at the start."""
    kept: list[Edit] = []
    reached = begin
    for edit in edits:
        if edit.begin >= reached:
            kept.append(edit)
        elif edit.end <= reached:
            continue
        else:
            kept.append(Edit(reached, edit.end, edit.replacement, edit.kind))
        reached = edit.end
    return _reopened(text, begin, end, kept) if kept and kept[0].begin == begin else kept


def _reopened(text: str, begin: int, end: int, edits: list[Edit]) -> list[Edit]:
    """Mend the opening of a sentence whose first words were edited."""
    capital = not text[begin].islower()
    for number, edit in enumerate(edits):
        if edit.replacement.strip():
            new = edit.replacement.lstrip()
            new = new[0].upper() + new[1:] if capital else new
            edits[number] = Edit(edit.begin, edit.end, new, edit.kind)
            break
        following = edits[number + 1].begin if number + 1 < len(edits) else end
        opening = _OPENING.match(text, edit.end, following)
        assert opening
        word, at = opening[1], opening.start(1)
        edits[number] = Edit(edit.begin, at, "", edit.kind)
        if at < following:
            if capital and word.islower() and word[0].isalpha():
                edits.insert(number + 1, Edit(at, at + 1, word[0].upper(), "capital"))
            break
    return edits
