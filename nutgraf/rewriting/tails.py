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
from nutgraf.rewriting.endings import endings, may_end_at, may_go
from nutgraf.rewriting.lexicon import CONDITIONS, NEGATIONS, QUALIFIERS, listed
from nutgraf.rewriting.meaning import (
    holds_the_news,
    is_basis_of_figure,
    is_reservation,
    tells_of_event,
)

_TWO_PART = listed("two_part")
_NEEDS_ADVERBIAL = listed("needs_adverbial")
_SUFFIXES = listed("name_suffixes")
_SECOND_STATEMENTS = listed("second_statements")
_GOVERNED = listed("argument_prepositions")
_MEASURES = listed("measures")
_EXAMPLES = listed("examples")
_LOOK_BACK = listed("anaphors", "impersonal", "plural", "look_back")
# A negation after one of these is part of a reason or a time, and takes nothing back.
_CAUSAL = ("because", "after", "when")
_CONDITIONS_OR_NEGATIONS = CONDITIONS | NEGATIONS
_NEW_CLAUSE = re.compile("C[TuUEJ9NnP][^FS]*[FS]")


def cut_tails(line: Line, segments: list[Segment]) -> None:
    """A tail goes with all that may hang on it: up to the speaker, or to the sentence's end."""
    count = len(segments)
    for number in endings(line, segments):
        before, tail = segments[number - 1], segments[number]
        after = number + 1
        while after < count and segments[after].role not in (PREDICATE, ATTRIBUTION):
            after += 1
        if after < count and not may_end_at(line, segments, after):
            continue
        first, stop, rest = tail.first - 1, segments[after - 1].stop, segments[number + 1 : after]
        if rest and _precedes_clause(line, before, tail, rest[0]):
            line.delete(first, tail.stop, tail.role, ASIDE)
        if _is_tail(line, before, tail, rest) and may_go(line, first, stop):
            kind = ADVERBIAL if tail.role == OTHER else tail.role
            line.delete(first, stop, kind, ASIDE if tail.role == APPOSITIVE else TAIL)
            if tail.role != APPOSITIVE and after == count:
                return


def _precedes_clause(line: Line, before: Segment, aside: Segment, clause: Segment) -> bool:
    """In "A, which B, but C", B can go by itself."""
    if clause.role != CONJUNCT or aside.role not in MODIFIERS:
        return False
    if (aside.mark, clause.mark) != (",", ",") or not _NEW_CLAUSE.match(
        line.reading.shape, clause.first, clause.stop
    ):
        return False
    if line.reading.has(_LOOK_BACK, clause.first, line.stop) or not is_complete(
        line.reading, clause.first + 1, clause.stop
    ):
        return False
    return may_go(line, aside.first - 1, aside.stop) and _is_tail(line, before, aside, [])


def _is_tail(line: Line, before: Segment, tail: Segment, rest: list[Segment]) -> bool:
    """`before` stays, and the others would go."""
    reading, role = line.reading, tail.role
    if role in (ATTRIBUTION, PREDICATE) or (role == CLAUSE and tail.mark == ","):
        return False
    shape, word = reading.shape, reading.words[tail.first]
    first, stop = tail.first - 1, rest[-1].stop if rest else tail.stop
    if word in _SUFFIXES or reading.words[tail.first + 1] == "least":
        return False
    if _completes_clause(line, before, tail, rest) or (rest and _must_stay(line, rest)):
        return False
    if role == PARTICIPIAL and word in _SECOND_STATEMENTS:
        return shape[first - 1] != "G"
    if rest and role != CONJUNCT and tail.mark == "," and _interrupts(line, before, tail, rest):
        return False
    if rest and reading.has(CONDITIONS, tail.stop, stop):
        return False
    if role == RELATIVE:
        return (shape[first - 1] != "S" or word == "who") and word not in NEGATIONS
    if role == CONJUNCT:
        return is_second_clause(line, tail.first, tail.stop)
    if reading.has(CONDITIONS if word in _CAUSAL else _CONDITIONS_OR_NEGATIONS, first, stop):
        return False
    if role == CLAUSE:
        return not reading.has(QUALIFIERS, line.start, first)
    if role in (APPOSITIVE, OTHER):
        is_description = role == APPOSITIVE and is_apposition(line, tail, rest)
        return is_description or is_afterthought(line, before, tail)
    if shape[first - 1] == "S" and before.role != ATTRIBUTION:
        return False
    return (_is_free_participial if role == PARTICIPIAL else _is_free_adverbial)(line, before, stop)


def _is_free_participial(line: Line, before: Segment, stop: int) -> bool:
    shape, comma = line.reading.shape, before.stop
    follows_verb = "G" in shape[before.first : comma] or shape[comma - 1] in "FdV"
    is_series = follows_verb and "C" in shape[comma:stop]
    return not is_series and shape[comma - 1] not in "JK"


def _is_free_adverbial(line: Line, before: Segment, stop: int) -> bool:
    reading, comma = line.reading, before.stop
    word, clause = reading.words[comma + 1], reading.shape[before.first : comma]
    if word in ("after", "before", "during") and is_basis_of_figure(
        reading, before.first, comma, stop
    ):
        return False
    if word == "then" and ("w" in clause or "b" in clause or is_prelude(line, comma)):
        return False
    # After no date, and in no report of an event, "when" is as good as "if".
    follows_date = reading.shape[comma - 1] in "9P" or reading.words[comma - 1] in _MEASURES
    if word == "when" and not follows_date and not tells_of_event(reading, before.first, comma):
        return False
    return reading.words[comma - 1] not in _NEEDS_ADVERBIAL


def _completes_clause(line: Line, before: Segment, tail: Segment, rest: list[Segment]) -> bool:
    """Has the tail the end of a list, the verb's "as", a reservation, or the news itself?"""
    reading, words = line.reading, line.reading.words
    first, stop, role = tail.first, tail.stop, tail.role
    if role == CONJUNCT:
        return before.role == PARTICIPIAL and before.stop - before.first == 1
    if role == CLAUSE or words[first] in ("then", "when", "where"):
        return holds_the_news(line, first, stop)
    if words[first] in ("along", "with") and "as" in words[first:stop]:
        return reading.has(_TWO_PART, before.first, before.stop)
    for part in rest:
        if (
            words[part.first] == "as"
            and words[part.first + 1] != "well"
            and not has_verb(line, part)
        ):
            return True
    return is_reservation(reading, first, stop)


def _must_stay(line: Line, rest: list[Segment]) -> bool:
    """A "but", a list with semicolons, or a last clause that may be the source of the whole."""
    for part in rest:
        first, mark, role = part.first, part.mark, part.role
        if (role == CONJUNCT and line.reading.words[first] == "but") or (
            mark == ";" and role != CLAUSE
        ):
            return True
    return rest[-1].mark == "," and rest[-1].role == CLAUSE


def _interrupts(line: Line, before: Segment, aside: Segment, rest: list[Segment]) -> bool:
    """As in "kept people, mostly women, from the gate" and "with ships, such as tugs, waiting"."""
    reading, words, after = line.reading, line.reading.words, rest[0]
    if reading.shape[aside.first - 2] in "FrdVG" or reading.shape[after.first] == "J":
        return True
    if reading.has(_TWO_PART, before.first, before.stop):
        return True
    for part in rest:
        is_item = part.role == CONJUNCT and not has_verb(line, part)
        if is_item or (part.role in (OTHER, CLAUSE) and part.mark == ","):
            return True
    if aside.role != ADVERBIAL:
        return words[after.first] in _GOVERNED
    if words[aside.first] not in _EXAMPLES:
        return False
    if after.role == PARTICIPIAL:
        return "with" in words[before.first : before.stop]
    return words[after.first] in _GOVERNED and words[after.first] != "with"
