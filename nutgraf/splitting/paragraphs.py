"""Tells the line breaks that end a paragraph from those of hard wrapping."""

import re
from itertools import pairwise
from statistics import median

from nutgraf.wordlists import word_set

# The widths, in characters, at which people wrap text.
MIN_WIDTH, MAX_WIDTH = 25, 135
# A line was wrapped if the next word would have taken it past this share of the width.
FULL_LINE = 0.85
# Text is hard-wrapped if this share of its single line breaks come before a small letter.
MIN_RUN_ON_SHARE = 0.15

STOPS = ".!?…。！？"
CLOSERS = "\"'”’»)]>*_\u200b\xa0"

_BREAK = re.compile(r"\n\s*")
_PLAIN_BREAK = re.compile(r"\n\n(?=[^\sa-zß-ÿ])")
_OTHER_BREAKS = "\r\x85\u2028\u2029"
_BULLET = re.compile(r"(?:[-*•·▪►●–—_#>|]+|\d{1,2}[.)])\s|!\[")
COLUMNS = re.compile(r"\S(?: {3,}|\t)\S|\d  +\d")


def ends_with_stop(stretch: str) -> bool:
    return stretch.rstrip(CLOSERS + " ").endswith(tuple(STOPS))


def is_unfinished(stretch: str) -> bool:
    """It ends with a comma, or with a word such as "the" or "of"."""
    return stretch.endswith(",") or stretch[-12:].split()[-1] in word_set("unfinished")


def paragraph_starts(text: str) -> list[int]:
    """The offset of each paragraph's first character, but for the first paragraph's."""
    text = text.replace("\r\n", " \n")
    for other in _OTHER_BREAKS:
        text = text.replace(other, "\n")
    begin, end = len(text) - len(text.lstrip()), len(text.rstrip())
    # Blank lines before capitals are the common case, and leave nothing to decide.
    plain = [*map(re.Match.end, _PLAIN_BREAK.finditer(text, begin, end))]
    if 2 * len(plain) == text.count("\n", begin, end):
        return plain
    breaks = [gap.span() for gap in _BREAK.finditer(text, begin, end)]
    edges = zip(
        [begin, *(stop for _, stop in breaks)], [*(at for at, _ in breaks), end], strict=True
    )
    lines = [text[start:stop].rstrip() for start, stop in edges]
    # A single break's indent is the white space that follows it.
    indents = {
        number: stop - start - 1
        for number, (start, stop) in enumerate(breaks)
        if text.count("\n", start, stop) == 1
    }
    margin = min([begin - text.rfind("\n", 0, begin) - 1, *indents.values()])
    indenting = any(indent > margin for indent in indents.values())
    width = _width(lines, list(indents), indenting) if indents else None
    starts = []
    for number, (line, following) in enumerate(pairwise(lines)):
        if number in indents:
            indented = indents[number] > (0 if width is None else margin)
            runs_on = _is_wrapped(line, following, indented, indenting, width)
        else:
            runs_on = following[0].islower() and is_unfinished(line)
        if not runs_on:
            starts.append(breaks[number][1])
    return starts


def _width(lines: list[str], single: list[int], indenting: bool) -> float | None:
    """The width at which the text is wrapped, if it is."""
    cut = [len(lines[n]) for n in single if lines[n + 1][0].islower() and lines[n][-1] not in STOPS]
    if len(cut) >= MIN_RUN_ON_SHARE * len(single):
        return median(cut) if median(cut) <= MAX_WIDTH else None
    widest = max(map(len, lines))
    open_ended = sum(not ends_with_stop(lines[number]) for number in single)
    wrapped = indenting or 2 * open_ended > len(single)
    return widest if wrapped and MIN_WIDTH <= widest <= MAX_WIDTH else None


def _is_wrapped(
    line: str, following: str, indented: bool, indenting: bool, width: float | None
) -> bool:
    """A single line break is the wrapping's. `indenting` text opens its paragraphs with indents."""
    if line.startswith(("#", "![", "|")) or (COLUMNS.search(following) and COLUMNS.search(line)):
        return False
    closed = ends_with_stop(line)
    if following[0].islower() and not closed:
        long = len(line) >= MIN_WIDTH and not (indented and COLUMNS.search(following))
        return long or is_unfinished(line) or (width is not None and not indented)
    if indented or (
        _BULLET.match(following) and (closed or line[-1] == ":" or _BULLET.match(line))
    ):
        return False
    if width is None:
        return is_unfinished(line)
    word = following[:MAX_WIDTH].split()[0]
    if indenting or is_unfinished(line) or len(line) + 1 + len(word) >= FULL_LINE * width:
        return True
    # A short line is a heading if a sentence seems to open below it.
    return not closed and len(line) >= MIN_WIDTH and word.lower() not in word_set("stopwords")
