"""Deletes what follows a whole clause after a comma, a dash or a semicolon."""

import re

from nutgraf.rewriting.afterthoughts import is_afterthought, is_apposition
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
)
from nutgraf.rewriting.conjuncts import is_prelude, is_second_clause
from nutgraf.rewriting.cuts import ASIDE, TAIL, Line
from nutgraf.rewriting.endings import endings, may_go, may_precede_source
from nutgraf.rewriting.lexicon import CONDITIONS, NEGATIONS, QUALIFIERS, listed
from nutgraf.rewriting.meaning import holds_the_news, is_basis_of_figure, is_reservation

_TWO_PART = listed("two_part")
_NEEDS_ADVERBIAL = listed("needs_adverbial")
_SUFFIXES = listed("name_suffixes")
_SECOND_STATEMENTS = listed("second_statements")
_GOVERNED = listed("argument_prepositions")
_EXAMPLES = listed("examples")
_LOOK_BACK = listed("anaphors", "impersonal", "plural", "look_back")
_NEW_CLAUSE = re.compile("C[TuUEJ9NnP][^FS]*[FS]")


def cut_tails(line: Line, segments: list[Segment]) -> None:
    """A tail goes with all that may hang on it: up to the speaker, or to the sentence's end."""
    for number in endings(line, segments):
        segment = segments[number]
        after = number + 1
        while after < len(segments) and segments[after].role not in (PREDICATE, ATTRIBUTION):
            after += 1
        if after < len(segments) and segments[after].role == PREDICATE:
            continue
        first, stop = segment.first - 1, segments[after - 1].stop
        if after < len(segments) and (
            segment.role == ATTRIBUTION or not may_precede_source(line, segments[after:])
        ):
            continue
        if after < len(segments) and _may_be_speaker(line, segments[after - 1], segments[after]):
            continue
        if _precedes_clause(line, segments[number - 1 : number + 2]):
            line.delete(first, segment.stop, segment.role, ASIDE)
        if may_go(line, first, stop) and _is_tail(line, segments[number - 1 : after]):
            kind = ADVERBIAL if segment.role == OTHER else segment.role
            line.delete(first, stop, kind, ASIDE if segment.role == APPOSITIVE else TAIL)
            if segment.role != APPOSITIVE and after == len(segments):
                return


def _may_be_speaker(line: Line, last: Segment, attribution: Segment) -> bool:
    """As in "..., a witness, Ana Ruiz, told the court"."""
    return last.role == APPOSITIVE and line.reading.shape[attribution.first] == "S"


def _precedes_clause(line: Line, segments: list[Segment]) -> bool:
    """In "A, which B, but C", B can go by itself."""
    if len(segments) < 3 or segments[2].role != CONJUNCT or segments[1].role not in MODIFIERS:
        return False
    _, aside, clause = segments
    if (aside.mark, clause.mark) != (",", ",") or not _NEW_CLAUSE.match(
        line.reading.shape, clause.first, clause.stop
    ):
        return False
    if line.reading.has(_LOOK_BACK, clause.first, line.stop) or not is_complete(
        line.reading, clause.first + 1, clause.stop
    ):
        return False
    return may_go(line, aside.first - 1, aside.stop) and _is_tail(line, segments[:2])


def _is_tail(line: Line, segments: list[Segment]) -> bool:
    """The first segment stays, and the others would go."""
    reading, (before, segment, *rest) = line.reading, segments
    shape, word, role = reading.shape, reading.words[segment.first], segment.role
    first, stop = segment.first - 1, segments[-1].stop
    if word in _SUFFIXES or reading.words[segment.first + 1] == "least":
        return False
    if _completes_clause(line, segments):
        return False
    if any(part.role == CONJUNCT and reading.words[part.first] == "but" for part in rest):
        return False
    if any(part.mark == ";" and part.role != CLAUSE for part in rest):
        return False
    # A last clause of no known form may name the source of the whole.
    if rest and rest[-1].mark == "," and rest[-1].role == CLAUSE:
        return False
    if role == PARTICIPIAL and word in _SECOND_STATEMENTS:
        return shape[first - 1] != "G"
    if rest and role != CONJUNCT and segment.mark == ",":
        if shape[first - 1] in "FrdVG" or reading.has(_TWO_PART, before.first, before.stop):
            return False
        if shape[rest[0].first] == "J":
            return False
        if any(part.role == CONJUNCT and not has_verb(line, part) for part in rest):
            return False
        if _goes_on(line, before, segment, rest[0]):
            return False
        if any(part.role in (OTHER, CLAUSE) and part.mark == "," for part in rest):
            return False
    if reading.has(CONDITIONS, segment.stop, stop):
        return False
    if role == RELATIVE:
        return (shape[first - 1] != "S" or word == "who") and word not in NEGATIONS
    if role == CONJUNCT:
        return is_second_clause(line, segment.first, segment.stop)
    if reading.has(CONDITIONS, first, stop):
        return False
    if reading.has(NEGATIONS, first, stop) and word not in ("because", "after", "when"):
        return False
    if role == CLAUSE:
        return segment.mark != "," and not reading.has(QUALIFIERS, line.start, first)
    if role in (APPOSITIVE, OTHER) and is_afterthought(line, before, segment):
        return True
    if role == APPOSITIVE:
        return is_apposition(line, segment, rest)
    if role == PARTICIPIAL:
        is_series = "C" in shape[first:stop] and (
            "G" in shape[before.first : first] or shape[first - 1] in "FdV"
        )
        return (
            shape[first - 1] not in "JK"
            and not is_series
            and (shape[first - 1] != "S" or before.role == ATTRIBUTION)
        )
    if word in ("after", "before", "during") and is_basis_of_figure(
        reading, before.first, first, stop
    ):
        return False
    is_subordinate = any(kind in shape[before.first : first] for kind in "wb")
    if word == "then" and (is_subordinate or is_prelude(line, first)):
        return False
    if role == ADVERBIAL:
        return reading.words[first - 1] not in _NEEDS_ADVERBIAL and (
            shape[first - 1] != "S" or before.role == ATTRIBUTION
        )
    return False


def _goes_on(line: Line, before: Segment, aside: Segment, after: Segment) -> bool:
    """As in "kept people, mostly women, from the gate" and "with ships, such as tugs, waiting"."""
    words = line.reading.words
    if aside.role != ADVERBIAL:
        return words[after.first] in _GOVERNED
    if words[aside.first] not in _EXAMPLES:
        return False
    if after.role == PARTICIPIAL:
        return "with" in words[before.first : before.stop]
    return words[after.first] in _GOVERNED and words[after.first] != "with"


def _completes_clause(line: Line, segments: list[Segment]) -> bool:
    """Has the tail the end of a list, the verb's "as", a reservation, or the news itself?"""
    reading, (before, (first, stop, _, role), *rest) = line.reading, segments
    words = reading.words
    if role == CONJUNCT:
        return before.role == PARTICIPIAL and before.stop - before.first == 1
    if role == CLAUSE or words[first] in ("then", "when"):
        return holds_the_news(line, first, stop)
    if words[first] in ("along", "with") and "as" in words[first:stop]:
        return reading.has(_TWO_PART, before.first, before.stop)
    return is_reservation(reading, first, stop) or any(
        words[part.first] == "as" and words[part.first + 1] != "well" and not has_verb(line, part)
        for part in rest
    )
