"""A Cut is an edit that a sentence needs or allows. This joins some into a printable whole."""

import re
from collections.abc import Iterable

from msgspec import Struct, field

from nutgraf.rewriting.lexicon import Phrases, listed
from nutgraf.rewriting.reading import Reading

REPAIR, LIGHT, ASIDE, TAIL, DETAIL = 1, 2, 4, 8, 16
"""The sorts of cut, as bits. A rewrite makes all the cuts of some sorts."""

_SCOPES = Phrases("scopes")
_AGENTS = listed("agents")
_OPENING = re.compile(r"[\s,]*(\w*)")


class Cut(Struct, gc=False):
    """An Edit and its sort. Unlike a dataclass, a Struct is made without running any Python."""

    begin: int
    end: int
    replacement: str
    kind: str
    sort: int = REPAIR


class Line(Struct, gc=False):
    """A sentence under rewriting: the characters `begin:end`, and the tokens `first:stop`."""

    reading: Reading
    begin: int
    end: int
    first: int
    start: int
    """The first token after any bullet or opening connective."""
    close: int
    """The final mark, or `stop` if there is none outside a quotation."""
    tail: int
    """The first token of the longest ending that may go."""
    stop: int
    cues: int
    is_body: bool
    flaw: str | None
    """One that no edit mends."""
    is_lead: bool = False
    """An article's first sentence has nothing earlier to refer to."""
    cuts: list[Cut] = field(default_factory=list)
    blemishes: list[tuple[int, str]] = field(default_factory=list)
    """Each offset has the flaw of any rewrite that keeps the character there."""

    def delete(self, first: int, stop: int, kind: str, sort: int, leaving: str = "") -> None:
        """Allow some tokens to go, with the space before them, unless that splits a quotation."""
        reading, quoted = self.reading, self.reading.quoted
        if kind in ("title", "appositive") and reading.has(_AGENTS, first, stop):
            # What a spokesman says is said by those whom he speaks for.
            return
        for token in (first, first + (stop - first > 1)):
            if reading.words[token] in _SCOPES.by_first and _SCOPES.length_at(reading.words, token):
                return
        if kind == "relative" and self._is_singled_out(first):
            return
        if first > self.first and quoted[first] and quoted[first - 1]:
            return
        if stop < self.stop and quoted[stop - 1] and quoted[stop]:
            return
        begin = reading.end[first - 1] if first > self.first else self.begin
        end = reading.end[stop - 1]
        if first > self.start and reading.text[begin - 1] in "-–—/":
            return
        if first > self.start and reading.text[begin - 1] == reading.text[end : end + 1] == ",":
            end += 1
        if stop == self.stop:
            # The full stop went with a closing quotation mark or an abbreviation.
            leaving = "."
        elif first > self.start and reading.text[end] not in ",.;:!?)'’":
            leaving += "" if reading.text[end].isspace() else " "
        if stop >= self.close and reading.text[begin - 1] == "." and first > self.first:
            end, leaving = self.end, ""
        if sort == TAIL and stop >= self.close:
            self.tail = min(self.tail, first)
        self.cuts.append(Cut(begin, end, leaving, kind, sort))

    def _is_singled_out(self, comma: int) -> bool:
        """In "the first port here, where ...", the clause says of what it is the first."""
        before = self.reading.words[self.start : comma]
        is_place = self.reading.words[comma + 1] == "where"
        return "only" in before or (is_place and "first" in before)

    def replace(self, first: int, stop: int, new: str, kind: str, sort: int = REPAIR) -> None:
        begin, end = self.reading.begin[first], self.reading.end[stop - 1]
        self.cuts.append(Cut(begin, end, new, kind, sort))

    def blame(self, token: int, flaw: str) -> None:
        self.blemishes.append((self.reading.begin[token], flaw))


def joined(text: str, begin: int, end: int, cuts: Iterable[Cut]) -> list[Cut]:
    """Make sorted cuts (the longest first) not overlap, and leave a capital at the start."""
    kept: list[Cut] = []
    reached = begin
    for cut in cuts:
        if cut.begin >= reached:
            kept.append(cut)
        elif cut.end <= reached:
            continue
        else:
            kept.append(Cut(reached, cut.end, cut.replacement, cut.kind))
        reached = cut.end
    return _reopened(text, begin, end, kept) if kept and kept[0].begin == begin else kept


def _reopened(text: str, begin: int, end: int, cuts: list[Cut]) -> list[Cut]:
    """Mend the opening of a sentence whose first words were edited."""
    capital = not text[begin].islower()
    for number, cut in enumerate(cuts):
        if cut.replacement.strip():
            new = cut.replacement.lstrip()
            new = new[0].upper() + new[1:] if capital else new
            cuts[number] = Cut(cut.begin, cut.end, new, cut.kind)
            break
        following = cuts[number + 1].begin if number + 1 < len(cuts) else end
        opening = _OPENING.match(text, cut.end, following)
        assert opening
        word, at = opening[1], opening.start(1)
        cuts[number] = Cut(cut.begin, at, "", cut.kind)
        if at < following:
            if capital and word.islower() and word[0].isalpha():
                cuts.insert(number + 1, Cut(at, at + 1, word[0].upper(), "capital"))
            break
    return cuts
