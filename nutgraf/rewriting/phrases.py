"""Deletes what no comma sets off: titles, kinds of place and fillers."""

import re

from nutgraf.rewriting.cuts import DETAIL, LIGHT, Line
from nutgraf.rewriting.lexicon import NEGATIONS, QUALIFIERS, listed

MAX_TITLE_TOKENS = 8

_FILLERS = listed("fillers")
_TITLES = listed("titles")

_PLACES = listed("kinds_of_place")
_NO_TITLES = QUALIFIERS | listed("weekdays", "near_days", "pointers", "measures", "months")
_LOCATIVES = ("in", "near", "outside", "from", "to")
_AFFILIATION = re.compile(r"IT?P+(?:IP+)?(?=S|$)")
_KIND_OF_PLACE = re.compile(r"[IO]T[JNP-]{0,4}NI(?=P)")
_TITLE = re.compile(r"(?:[JNP]|(?<=[JNP])-(?=[JNP]))+$")


def cut_titles(line: Line) -> None:
    """ "Harbor Minister Ana Ruiz of Essel" becomes "Ana Ruiz". A surname keeps its title."""
    reading, shape = line.reading, line.reading.shape
    for first, stop in reading.full_names(line.start, line.close):
        if reading.quoted[first]:
            continue
        if first > line.start and (shape[first - 1] == "N" or reading.words[first - 1] in _TITLES):
            _cut_title(line, first, stop)
        affiliation = _AFFILIATION.match(shape, stop, line.close)
        if not affiliation or reading.words[stop] != "of":
            continue
        if shape[affiliation.end()] == "S" or shape[first - 1] == "S":
            line.delete(stop, affiliation.end(), "title", DETAIL)


def _cut_title(line: Line, name: int, stop: int) -> None:
    reading, shape = line.reading, line.reading.shape
    title = _TITLE.search(shape, max(line.start, name - MAX_TITLE_TOKENS), name)
    if not title or reading.has(_NO_TITLES, first := title.start(), name):
        return
    if reading.words[first - 1] == "of" and shape[first - 2] == shape[first] == "P":
        # In "Board of Trade Chairman Ana Ruiz", the title began earlier.
        return
    is_object = shape[first - 1] in "IO" and reading.words[first - 1] not in ("as", "for")
    if (
        first > line.start + 1
        and shape[first - 1] == ","
        and reading.kind_ending_at(first - 2) == "LOC"
    ):
        return
    if reading.words[name - 1] in _TITLES:
        is_free = is_object or first == line.start or shape[first - 1] in "Sh,Qab"
    else:
        # After a preposition, an unknown noun may end a phrase of its own: "In court Ana Ruiz".
        is_subject = first == line.start and shape[stop] in "FSR,"
        is_free = is_subject or (shape[first - 1] in "SQ" and shape[first] in "PJ")
    if is_free:
        line.delete(first, name, "title", DETAIL)


def cut_kinds_of_place(line: Line) -> None:
    """ "in the northern town of Essel" becomes "in Essel"."""
    for place in _KIND_OF_PLACE.finditer(line.reading.shape, line.start, line.close):
        preposition, article, *_, kind, link = line.reading.words[place.start() : place.end()]
        if preposition in _LOCATIVES and kind in _PLACES and (article, link) == ("the", "of"):
            line.delete(place.start() + 1, place.end(), "title", DETAIL)


def cut_fillers(line: Line) -> None:
    reading, shape = line.reading, line.reading.shape
    for token in range(line.start + 1, line.close - 1):
        is_filler = reading.words[token] in _FILLERS and shape[token - 1] in "FNnPU"
        if (
            is_filler
            and shape[token + 1] in "FGdV"
            and not reading.has(NEGATIONS, line.start, line.close)
        ):
            line.delete(token, token + 1, "filler", LIGHT)
