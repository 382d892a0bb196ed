"""Tests of whether a sentence still says the same, or less, once some of its words are gone."""

import re

from nutgraf.rewriting.cuts import ASIDE, DETAIL, Line
from nutgraf.rewriting.lexicon import NEGATIONS, QUALIFIERS, Phrases, listed
from nutgraf.rewriting.reading import Reading

_PERSONAL, _IMPERSONAL, _PLURAL = listed("personal"), listed("impersonal"), listed("plural")
_PRONOUNS = _PERSONAL | _IMPERSONAL | _PLURAL
_HARMLESS = Phrases("harmless_limiters")
_UNDER_WAY = re.compile("FR?G")
_OUTCOMES = listed("outcomes")
_YEAR = re.compile(r"\b[12]\d{3}s?\b")
_DOUBTS = NEGATIONS | listed("reservations", "caveats")
_RESERVATIONS = _DOUBTS | listed("weak_reservations", "hedges")
_RESTRICTED = QUALIFIERS | listed("limiters")


def delete_aside(line: Line, first: int, stop: int, kind: str) -> None:
    """If only the tail has a pronoun that needs them, these tokens go in the shortest form."""
    if not strands_pronoun(line, first, stop):
        line.delete(first, stop, kind, ASIDE)
    elif stop < line.tail < line.stop and not strands_pronoun(line, first, stop, line.tail):
        line.delete(first, stop, kind, DETAIL)


def strands_pronoun(line: Line, first: int, stop: int, end: int | None = None) -> bool:
    """Might a later pronoun, before `end`, refer to something among these tokens?"""
    reading, end = line.reading, end or line.stop
    if not reading.has(_PRONOUNS, stop, end):
        return False
    inside, before = reading.shape[first:stop], reading.shape[line.start : first]
    if reading.has(_PERSONAL, stop, end):
        if not before and "P" in reading.shape[stop : stop + 3]:
            return "P" in inside
        if not before or any(reading.kind_ending_at(at) == "PER" for at in range(first, stop)):
            return True
    if reading.has(_PLURAL, stop, end) and "n" in inside and "n" not in before:
        return True
    is_thing = "N" in inside or "P" in inside
    return is_thing and "P" not in before and reading.has(_IMPERSONAL, stop, end)


def is_unrestricted(reading: Reading, first: int, stop: int) -> bool:
    """No negation, hedge, superlative or the like, whose truth an adverbial could decide."""
    words, tags = reading.words, reading.tags
    if "L" not in tags[first:stop] and not reading.has(_RESTRICTED, first, stop):
        return True
    return not any(
        (words[token] in _RESTRICTED or tags[token] == "L")
        and not _HARMLESS.length_at(words, token)
        and not _HARMLESS.length_at(words, token - 1) > 1
        and tags[token] != "P"
        for token in range(first, stop)
    )


def tells_of_event(reading: Reading, first: int, stop: int) -> bool:
    """Is the last finite verb in the past tense or the perfect? A habit's adverbial limits it."""
    shape = reading.shape
    verb = reading.last_finite(first, stop)
    if verb < 0:
        return False
    is_perfect = reading.words[verb] in ("has", "have") and "d" in shape[verb : verb + 3]
    return reading.tags[verb] == "D" or is_perfect


def holds_the_news(line: Line, first: int, stop: int) -> bool:
    """In "fell ill and died" and "was sailing when it sank", the last clause is the news."""
    reading = line.reading
    if reading.words[first] == "when" and _UNDER_WAY.search(reading.shape, line.start, first):
        return True
    return reading.has(_OUTCOMES, first, stop) and not reading.has(_OUTCOMES, line.start, first)


def is_reservation(reading: Reading, first: int, stop: int) -> bool:
    """ "though the count is hard to check" hedges the main clause."""
    first += reading.words[first] == "even"
    if reading.words[first] == "while":
        return reading.has(_DOUBTS, first, stop)
    if reading.words[first] not in ("though", "although"):
        return False
    shares_subject = reading.shape[first + 1] == "F"
    return shares_subject or reading.has(_RESERVATIONS, first, stop)


def gives_year(reading: Reading, first: int, stop: int) -> bool:
    """Without its year, an old event would read as news."""
    year = _YEAR.search(reading.text, reading.begin[first], reading.end[stop - 1])
    return year is not None or "ago" in reading.words[first:stop]


def is_basis_of_figure(reading: Reading, first: int, at: int, stop: int) -> bool:
    """Might the phrase `at:stop`, like "after tax", say how a figure before it was counted?"""
    phrase = reading.shape[at:stop].partition("C")[0]
    return "9" in reading.shape[first:at] and not any(verb in phrase for verb in "FSG")
