"""Makes a sentence's Rewrites from its cuts: the least edited first, and then shorter ones."""

from bisect import bisect_right
from dataclasses import replace
from operator import attrgetter

from nutgraf.edits import apply_edits, encode_edits
from nutgraf.rewriting.cues import UNEVEN
from nutgraf.rewriting.cuts import ASIDE, DETAIL, LIGHT, REPAIR, TAIL, Cut, Line, joined
from nutgraf.typesystem import Rewrite

# A sentence cut shorter than this seldom says anything.
MIN_WORDS = 5

_BEGIN = attrgetter("begin")


def _choices(present: int) -> list[int]:
    """Which sorts of cut each shorter variant makes, given the sorts that a sentence has."""
    light = REPAIR | LIGHT
    middle = [light | ASIDE, light | TAIL] if present & ASIDE and present & TAIL else [light]
    deep = [present & ~DETAIL] if len(middle) == 1 else []
    return list(dict.fromkeys(sorts & present for sorts in (REPAIR, *middle, *deep, present)))[1:]


_CHOICES = [_choices(present) for present in range(2 * DETAIL)]


def rewrites_of(line: Line, scope: str) -> list[Rewrite]:
    if not line.cuts:
        return [_unedited(line, scope)]
    text, begin, end, cuts = line.reading.text, line.begin, line.end, line.cuts
    present = 0
    for cut in cuts:
        present |= cut.sort
    if len(cuts) > 1:
        cuts = sorted(cuts, key=_longest_first)
    rewrites = [_repaired(line, cuts, scope) if present & REPAIR else _unedited(line, scope)]
    if present <= REPAIR or line.flaw:
        return rewrites
    texts = [rewrites[0].text]
    for sorts in _CHOICES[present]:
        made = cuts if sorts == present else [cut for cut in cuts if cut.sort & sorts]
        made = joined(text, begin, end, made)
        if line.blemishes and _remaining_flaw(line, made):
            continue
        printed = _printed(line, made)
        if printed.count(" ") + 1 >= MIN_WORDS and printed not in texts:
            rewrites.append(Rewrite(begin, end, printed, encode_edits(made, begin), scope))
            texts.append(printed)
    if len(rewrites) > 2:
        rewrites[1:] = sorted(rewrites[1:], key=lambda rewrite: -rewrite.text.count(" "))
    return rewrites


def _unedited(line: Line, scope: str) -> Rewrite:
    printed = line.reading.text[line.begin : line.end]
    if line.cues & UNEVEN:
        printed = " ".join(printed.split())
    flaw = line.flaw or (line.blemishes[0][1] if line.blemishes else None)
    return Rewrite(line.begin, line.end, printed, "", scope, flaw)


def _repaired(line: Line, cuts: list[Cut], scope: str) -> Rewrite:
    begin, end = line.begin, line.end
    made = joined(line.reading.text, begin, end, [cut for cut in cuts if cut.sort == REPAIR])
    if not (printed := _printed(line, made)):
        return replace(_unedited(line, scope), flaw="fragment")
    flaw = line.flaw or _remaining_flaw(line, made)
    return Rewrite(begin, end, printed, encode_edits(made, begin), scope, flaw)


def _printed(line: Line, cuts: list[Cut]) -> str:
    text = apply_edits(line.reading.text, line.begin, line.end, cuts)
    return " ".join(text.split()) if line.cues & UNEVEN or "  " in text else text.strip()


def _longest_first(cut: Cut) -> tuple[int, int]:
    return cut.begin, -cut.end


def _remaining_flaw(line: Line, cuts: list[Cut]) -> str | None:
    for offset, flaw in line.blemishes:
        following = bisect_right(cuts, offset, key=_BEGIN)
        last = cuts[following - 1] if following else None
        if not last or last.end <= offset or last.kind == "capital":
            return flaw
    return None
