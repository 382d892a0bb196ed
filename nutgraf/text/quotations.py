"""Finds quotations, whatever marks they have and however many sentences they span."""

import re
from typing import NamedTuple

from cassis import Cas

from nutgraf.typesystem import Paragraph, derived, select, text_of

_MARK = re.compile(r"[\"“”„«»`‘’'](?!(?<=\w['’])\w)(?:(?<=`)`|(?<=')'(?!'))?")
_SINGLE = "`‘’'"
_BEFORE_OPENING = '([{—–-/:*_"“`'
# After a colon or a comma, a single mark opens speech that may run on. Elsewhere, one that no
# other closes within so many characters is an apostrophe.
SINGLE_REACH = 600
_SINGLE_CLOSING = re.compile(r"\S['’](?!\w)")
_ELISION = re.compile(r"\d\ds?\b|(?:em|n|til|tis|cause)\b")


class Quotation(NamedTuple):
    """Its span includes its marks. One that lacks a mark runs to the edge of its paragraph."""

    begin: int
    end: int
    whole: bool


@derived
def quotations_of(cas: Cas) -> list[Quotation]:
    """The outermost quotations of all the paragraphs, in order."""
    text = text_of(cas)
    return [
        quotation
        for paragraph in select(cas, Paragraph)
        for quotation in quotations_in(text, paragraph.begin, paragraph.end)
    ]


def quotations_in(text: str, begin: int, end: int) -> list[Quotation]:
    """The outermost quotations of one paragraph, in order."""
    found: list[Quotation] = []
    opened: int | None = None
    single = False
    for match in _MARK.finditer(text, begin, end):
        mark, (start, stop) = match[0], match.span()
        before = text[start - 1] if start > begin else " "
        after = text[stop] if stop < end else " "
        leads = (before.isspace() or before in _BEFORE_OPENING) and not after.isspace()
        if mark in _SINGLE:
            if opened is None and leads and _opens_single(text, begin, start, end):
                opened, single = start, True
            elif opened is not None and single and not leads and not after.isalnum():
                found.append(Quotation(opened, stop, True))
                opened = None
        elif opened is None:
            # A link that a scraper removed leaves a space: 'called it " a disgrace."'
            is_loose = before == " " and start > begin + 1 and text[start - 2].isalpha()
            is_loose &= text.find('"', stop, end) > 0
            if mark in ("``", "“", "„", "«") or leads or after.isalpha() or is_loose:
                opened, single = start, False
            elif not before.isdigit():
                found.append(Quotation(found[-1].end if found else begin, stop, False))
        elif not single:
            reopens = mark == "``" or (before.isspace() and after.isalnum())
            found.append(Quotation(opened, start if reopens else stop, not reopens))
            opened = start if reopens else None
    if opened is not None:
        found.append(Quotation(opened, end, False))
    return found


def _opens_single(text: str, begin: int, at: int, end: int) -> bool:
    if text[at] == "’" or _ELISION.match(text, at + 1):
        return False
    follows_word = at > begin + 1 and text[at - 2].isalpha()
    return not follows_word or bool(_SINGLE_CLOSING.search(text, at, min(end, at + SINGLE_REACH)))
