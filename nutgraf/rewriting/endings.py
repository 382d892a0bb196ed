"""Finds the places where a sentence could end."""

import re

from nutgraf.rewriting.afterthoughts import is_apposition
from nutgraf.rewriting.clauses import (
    ADVERBIAL,
    APPOSITIVE,
    ATTRIBUTION,
    CLAUSE,
    CONJUNCT,
    MODIFIERS,
    OTHER,
    PARTICIPIAL,
    PREDICATE,
    RELATIVE,
    Segment,
    has_verb,
    is_complete,
    is_last_comment,
)
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import NEGATIONS, RETRACTIONS, SOURCING, listed
from nutgraf.rewriting.meaning import strands_pronoun

_TWO_PART = listed("two_part")
_GOVERNED = listed("argument_prepositions")
_EXAMPLES = listed("examples")
_REPORTS = listed("speech") | {"show"}
_PROOFS = listed("proofs")
_MAY_BIND = SOURCING | RETRACTIONS | _PROOFS | {"per"}
_OPEN_ENDS = listed("open_ends")
_NAMES_SPEAKER = re.compile("SP{2,}")
_ENDS_IN_NAME = re.compile("(?:S|G[IO]).*[NnP]")
_AWAITS_NOUN = re.compile(r"[Tu](?:R{0,2}J|J9)$")


def endings(line: Line, segments: list[Segment]) -> list[int]:
    """The segments before which a sentence could end, with no list or aside left open."""
    found, last = [], len(segments) - 1
    for number in range(_first_ending(line, segments), last + 1):
        before, part = segments[number - 1], segments[number]
        if _is_open(line, before) or _may_resume(line, before, part):
            break
        if part.mark in ",_;" and part.first < part.stop:
            found.append(number)
        if number == last or not _leaves_whole(line, part):
            break
    return [*found, last] if last not in found and is_last_comment(line, segments) else found


def _first_ending(line: Line, segments: list[Segment]) -> int:
    """How many segments it takes to make a whole sentence."""
    reading = line.reading
    for number, part in enumerate(segments[:-1]):
        first, stop, role = part.first, part.stop, part.role
        if role == ATTRIBUTION:
            if part.mark == "Q" or _NAMES_SPEAKER.fullmatch(reading.shape, first, stop):
                return number + 1
        elif role == PREDICATE and segments[number - 1].role not in (*MODIFIERS, ATTRIBUTION):
            break
        elif (number == 0 or role in (CLAUSE, PREDICATE)) and is_complete(reading, first, stop):
            return number + 1
    return len(segments)


def _is_open(line: Line, part: Segment) -> bool:
    last = part.stop - 1
    return line.reading.shape[last] in "IOCTuabhWw" or line.reading.words[last] in _OPEN_ENDS


def _leaves_whole(line: Line, part: Segment) -> bool:
    """Is a whole sentence still whole with this segment after it?"""
    reading, first, stop, role = line.reading, part.first, part.stop, part.role
    if role in (OTHER, CLAUSE, PREDICATE):
        return False
    if role == APPOSITIVE:
        return is_apposition(line, part, [])
    if role == CONJUNCT:
        return is_complete(reading, first + 1, stop)
    opens_clause = role == ADVERBIAL and (
        reading.words[first] == "with" or reading.shape[first] in "wb"
    )
    return not opens_clause or has_verb(line, part)


def _may_resume(line: Line, before: Segment, part: Segment) -> bool:
    """In "described Ruiz, a doctor, as brave", the last part belongs to the verb."""
    word = line.reading.words[part.first]
    is_governed = word in _GOVERNED or (
        word == "as" and line.reading.words[part.first + 1] != "well"
    )
    if before.role not in MODIFIERS:
        return False
    if line.reading.shape[part.first] == "G" and line.reading.words[before.first] == "along":
        return True
    if line.reading.shape[part.first] in "dJ":
        return line.reading.has(_TWO_PART, line.start, before.first) or before.role == ADVERBIAL
    gives_examples = line.reading.words[before.first] in _EXAMPLES and word not in ("with", "as")
    return is_governed and (before.role != ADVERBIAL or gives_examples)


def may_end_at(line: Line, segments: list[Segment], number: int) -> bool:
    """Is this segment a source that may follow what is left, once the tail before it is gone?"""
    shape, (last, source, *rest) = line.reading.shape, segments[number - 1 :]
    if source.role != ATTRIBUTION or source.mark != ",":
        return False
    # In "..., a witness, Ana Ruiz, told the court", the last phrase is the speaker.
    if last.role == APPOSITIVE and shape[source.first] == "S":
        return False
    # In ", which makes it, Ruiz said, the first", the tail goes on after the source.
    if not rest or rest[0].role in (CONJUNCT, PARTICIPIAL, ADVERBIAL, RELATIVE):
        return True
    return rest[0].role == APPOSITIVE and bool(
        _ENDS_IN_NAME.fullmatch(shape, source.first, source.stop)
    )


def may_go(line: Line, first: int, stop: int) -> bool:
    """Do these last tokens hold no source for the rest, no denial of it, and no antecedent?"""
    reading, shape = line.reading, line.reading.shape
    if reading.has(_MAY_BIND, first, stop) and _binds(line, first, stop):
        return False
    # The source of the whole may come last, and in "figures show" its verb may pass for a noun.
    if shape[stop - 1] == "Q" or reading.words[stop - 1] in _REPORTS:
        return False
    if shape[stop - 2] == "S" and shape[stop - 1] in "RPNn":
        return False
    if shape[first - 1] in "J9" and _AWAITS_NOUN.search(shape, max(line.start, first - 4), first):
        return False
    if stop >= line.close:
        return True
    # A source that follows a figure vouches for that, and perhaps not for what would be left.
    if reading.words[stop + 1] == "according" and "9" in shape[first:stop]:
        return False
    return not strands_pronoun(line, first, stop)


def _binds(line: Line, first: int, stop: int) -> bool:
    """ "citing" may give a reason and no source, and "per" a rate."""
    reading, words = line.reading, line.reading.words[first:stop]
    gives_reason = words[1:2] == ["citing"] and "S" not in reading.shape[line.start : first]
    if reading.has(SOURCING, first + 2 * gives_reason, stop) or reading.has(
        RETRACTIONS, first, stop
    ):
        return True
    if reading.has(_PROOFS, first, stop) and reading.has(NEGATIONS, first, stop):
        return True
    return "per" in words and words[words.index("per") - 1] == ","
