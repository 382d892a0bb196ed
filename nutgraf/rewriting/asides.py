"""Deletes what commas and dashes set off inside a sentence: ages, appositives, relative clauses."""

import re

from nutgraf.rewriting.clauses import (
    ADVERBIAL,
    APPOSITIVE,
    ATTRIBUTION,
    CLAUSE,
    MODIFIERS,
    OTHER,
    PARTICIPIAL,
    PREDICATE,
    RELATIVE,
    Segment,
    is_complete,
    main_verbs,
    opens_with_adverbial,
    segment_from,
)
from nutgraf.rewriting.cuts import ASIDE, LIGHT, Line
from nutgraf.rewriting.lexicon import CONDITIONS, NEGATIONS, RETRACTIONS, Phrases, listed
from nutgraf.rewriting.meaning import delete_aside, gives_year, strands_pronoun

OLDEST_AGE = 115

_ENCLOSED = re.compile(r"\(x+\)")
# A noun phrase, which may follow "Ruiz said that" but no "that after the vote".
_SUBJECT = re.compile(r"(?:[^FS]*F?R?S[^FSh]*h|[^FS]*F?R?S)?[TuUJKL9NnP$\"][^FSbw]*")
_SPEECH = listed("speech")
_QUALIFIES = NEGATIONS | CONDITIONS | RETRACTIONS | {"but"}
_LIMITING = Phrases("limiting_asides")
_OPERATORS = listed("operators")
_SUFFIXES = listed("name_suffixes")
_SUBJECT_PHRASES = listed("subject_phrases")


def cut_enclosed(line: Line) -> None:
    """Cut what stands in round brackets, or between two dashes."""
    reading, words = line.reading, line.reading.words
    for enclosed in _ENCLOSED.finditer(reading.shape, line.start + 1, line.close):
        first, stop = enclosed.span()
        if (
            words[first] == "["
            or reading.has(_QUALIFIES, first, stop)
            or words[stop - 2] in _SPEECH
            or _is_integral(line, first, stop)
        ):
            continue
        if words[first] != "(":
            _cut_dashed(line, first, stop)
            continue
        is_attached = reading.end[first - 1] == reading.begin[first]
        is_used_later = stop - first == 3 and words[first + 1] in words[stop : line.stop]
        if not is_attached and not is_used_later:
            line.delete(first, stop, "brackets", LIGHT)


def _is_integral(line: Line, first: int, stop: int) -> bool:
    """Is it a limit, a term of a sum, a list's mark, a second subject, or between names?"""
    words, shape = line.reading.words, line.reading.shape
    if _LIMITING.length_at(words, first + 1) or words[first - 1] in _OPERATORS:
        return True
    if stop - first == 3 and len(words[first + 1]) == 1 and stop < line.close:
        return True
    if words[first + 1] == "and" and (line.reading.tags[stop] == "v" or words[stop] == "were"):
        return True
    return shape[first - 1] == shape[stop] == "P" and "F" not in shape[line.start : first]


def _cut_dashed(line: Line, first: int, stop: int) -> None:
    shape = line.reading.shape
    if stop >= line.close or strands_pronoun(line, first, stop):
        return
    role = segment_from(line, stop).role
    if role in (APPOSITIVE, PARTICIPIAL) and shape[first - 1] in 'NnP9"':
        return
    follows_clause = role == CLAUSE and shape[stop] in "TUuP" and shape[first - 1] not in "Shab"
    is_loose = role == RELATIVE and (shape[first - 1] == "P" or line.reading.words[stop] == "which")
    needs_comma = follows_clause or is_loose or role == ATTRIBUTION
    line.delete(first, stop, "aside", ASIDE, "," if needs_comma and shape[first - 1] != "," else "")


def cut_asides(line: Line, segments: list[Segment]) -> None:
    for number in range(1, len(segments)):
        first, stop, mark, role = segments[number]
        if mark != ",":
            continue
        if role == APPOSITIVE and stop - first == 1:
            _cut_age(line, segments, number)
        elif role == RELATIVE and number == 1 and opens_with_adverbial(line):
            _cut_from_opener(line, segments)
        elif role in (APPOSITIVE, RELATIVE) and number + 1 < len(segments):
            _cut_description(line, segments[number - 1 : number + 2])
        elif role == PREDICATE:
            _cut_before_predicate(line, segments, number)


def _cut_age(line: Line, segments: list[Segment], number: int) -> None:
    reading, (first, stop, _, _) = line.reading, segments[number]
    word = reading.words[first]
    if not (word.isdecimal() and int(word) <= OLDEST_AGE):
        return
    if reading.kind_ending_at(first - 2) != "PER":
        return
    runs_on = False
    if number + 1 < len(segments) and segments[number + 1].mark == ",":
        is_enclosed = number > 1 and segments[number - 1].role in MODIFIERS
        resumes = segments[number + 1].role == PREDICATE or reading.shape[stop + 1] in "IOCa"
        runs_on = resumes and not is_enclosed and reading.words[stop + 1] != "of"
    line.delete(first - 1, stop + runs_on, "age", LIGHT)


def _cut_from_opener(line: Line, segments: list[Segment]) -> None:
    """ "In Essel, where the crane fell, police ..." """
    reading, (first, stop, _, _) = line.reading, segments[1]
    if len(segments) < 3 or segments[2].role != CLAUSE or segments[2].mark != ",":
        return
    if "F" in reading.shape[line.start : first] or main_verbs(reading, first, stop):
        return
    if not reading.has(_QUALIFIES, first, stop) and not strands_pronoun(line, first, stop):
        line.delete(first - 1, stop, RELATIVE, ASIDE)


def _cut_description(line: Line, segments: list[Segment]) -> None:
    """ "sent Ana Ruiz, a doctor, to the port": the clause goes on after a name's description."""
    reading, shape, (before, (first, stop, _, role), after) = (
        line.reading,
        line.reading.shape,
        segments,
    )
    kind = reading.kind_ending_at(first - 2)
    if after.mark != "," or before.role in MODIFIERS:
        return
    if kind != "PER" and not (kind and reading.words[first] in ("a", "an")):
        return
    if after.role not in (OTHER, ADVERBIAL) or shape[after.first] not in "OIha":
        return
    if role == RELATIVE:
        if reading.words[first] != "who" or reading.words[after.first] not in ("to", "that"):
            return
    elif shape[first] not in "Tu" and "s" not in shape[first:stop]:
        return
    if "&" in shape[first:stop] or reading.words[after.first] in _SUBJECT_PHRASES - {"in", "at"}:
        return
    if not reading.has(_QUALIFIES, first, stop) and not strands_pronoun(line, first, stop):
        line.delete(first - 1, stop + 1, role, ASIDE)


def _cut_before_predicate(line: Line, segments: list[Segment], predicate: int) -> None:
    """In "Ruiz, a doctor, said", only the whole of what parts the subject from its verb can go."""
    reading, shape = line.reading, line.reading.shape
    is_last = all(part.role != PREDICATE for part in segments[predicate + 1 :])
    if not is_last and (
        predicate != 2
        or segments[1].role != APPOSITIVE
        or "F" in shape[line.start : segments[1].stop]
    ):
        return
    number = predicate
    while number > 1 and _modifies_subject(line, segments[number - 1]):
        number -= 1
    if number == 1 and opens_with_adverbial(line):
        if (
            is_complete(reading, segments[0].first, segments[0].stop)
            or segments[1].role != APPOSITIVE
        ):
            return
        number = 2
    subject, aside = segments[number - 1], segments[number]
    first, stop = aside.first - 1, segments[predicate].first
    if number == predicate or shape[first - 1] not in 'NnP9)"':
        return
    if is_complete(reading, subject.first, subject.stop) or reading.words[aside.first] in _SUFFIXES:
        return
    if reading.has(RETRACTIONS, first, stop) or main_verbs(reading, first, stop) < 0:
        return
    if aside.role != APPOSITIVE and _LIMITING.length_at(reading.words, aside.first):
        return
    if aside.role in (ADVERBIAL, OTHER) and gives_year(reading, first, stop):
        return
    subject_shape = shape[subject.first : subject.stop]
    # In "Ruiz, even Holt, are", the aside is a second subject.
    if (
        reading.words[stop] in ("are", "were")
        and shape[first + 1] in "RP"
        and not set("nC9") & set(subject_shape)
    ):
        return
    if aside.role != RELATIVE and not _SUBJECT.fullmatch(subject_shape):
        return
    if aside.role != RELATIVE and reading.has(_QUALIFIES, first, stop):
        return
    if aside.role == APPOSITIVE:
        # "Ana Ruiz, a doctor and Ben Holt, a nurse, wrote" has a second subject.
        if any("C" in shape[first:name] for name, _ in reading.full_names(first, stop)):
            return
        is_the_name = shape[aside.stop - 1] == "P" and shape[first - 1] != "P"
        if is_the_name and "I" not in shape[aside.first : aside.stop]:
            return
    delete_aside(line, first, stop, aside.role)


def _modifies_subject(line: Line, segment: Segment) -> bool:
    if segment.mark != ",":
        return False
    if segment.role in (ADVERBIAL, OTHER):
        return (
            segment.first < segment.stop and line.reading.words[segment.first] in _SUBJECT_PHRASES
        )
    return segment.role in MODIFIERS
