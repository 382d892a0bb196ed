"""Tells a last phrase that only comments on a sentence from one that goes on with it."""

import re

from nutgraf.rewriting.clauses import ATTRIBUTION, CONJUNCT, MODIFIERS, Segment
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import listed
from nutgraf.rewriting.meaning import is_unrestricted, tells_of_event

_TWO_PART = listed("two_part")
_NEEDS_ADVERBIAL = listed("needs_adverbial")
_MEASURES = listed("measures")
_SUMMING_UP = re.compile("T[JN]{0,2}N(?:[hW]|[UP]+R?[FS])")
_ABSOLUTE = re.compile("[Tu9J][JN]*[Nn]?(?:IU)?R?[GJ](?![JNnP])|[Tu9J][JN]*[Nn]?(?:IU)?R?d[IOr]")
_DISTANCE = re.compile("[RIKT]{0,2}[9JT]?[Nn](?=[aKR])")


def is_afterthought(line: Line, before: Segment, segment: Segment) -> bool:
    """ ", two days after the vote", ", many of them children", ", their homes in ruins"."""
    reading, first, stop = line.reading, segment.first, segment.stop
    words, shape = reading.words, reading.shape
    if before.role in MODIFIERS or words[first - 2] in _NEEDS_ADVERBIAL:
        return False
    if distance := _DISTANCE.match(shape, first, stop):
        return words[distance.end() - 1] in _MEASURES
    if words[first + 1 : first + 3] == ["of", "them"] or _ABSOLUTE.match(shape, first, stop):
        return "C" not in shape[first:stop]
    if words[first] not in ("in", "at", "near", "on") or shape[first] != "I":
        return False
    if "F" in shape[first:stop] or "C" in shape[first:stop] or shape[first - 2] not in "NnP":
        return False
    if before.role == ATTRIBUTION or reading.has(_TWO_PART, before.first, before.stop):
        return False
    clause = reading, before.first, before.stop
    return tells_of_event(*clause) and is_unrestricted(*clause)


def is_apposition(line: Line, segment: Segment, rest: list[Segment]) -> bool:
    """Does a last noun phrase describe the one before it, rather than go on with a list?"""
    reading, first, stop = line.reading, segment.first, segment.stop
    shape, word = reading.shape, reading.words[first]
    phrase, before = shape[first:stop], shape[first - 2]
    if any(part.role == CONJUNCT for part in rest):
        return False
    if word in ("a", "an") and _SUMMING_UP.match(phrase) and before not in "FSIO":
        return True
    if before not in 'NnP9)"':
        return False
    if phrase.startswith("TL") or reading.words[first + 1] in ("first", "latest"):
        return word == "the" and "C" not in phrase and "&" not in phrase
    if word == "one" and reading.words[first + 1] == "of":
        return "&" not in phrase
    if reading.kind_ending_at(first - 2) == "PER":
        if "S" in shape[max(line.start, first - 8) : first]:
            return True
        if word in ("a", "an") and "CT" not in phrase and "CP" not in phrase:
            return True
    if "C" in phrase.split("I")[0] or "CT" in phrase or "&" in phrase:
        return False
    if word in ("a", "an"):
        is_described = "C" not in phrase and any(kind in phrase for kind in "WhdI")
        return before in "P)" or segment.mark == "_" or is_described
    if phrase[0] in "Tu" and reading.text[reading.begin[first]].isupper():
        return False
    openings = "TuNJ" if reading.kind_ending_at(first - 2) == "PER" else "Tu"
    return before in "P)" and phrase[0] in openings and "N" in phrase
