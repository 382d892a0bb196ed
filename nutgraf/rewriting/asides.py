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
_SUBJECT = re.compile(r"(?:[^FS]*F?R?S[^FSh]*h|[^FS]*F?R?S)?(?:R(?=9))?[TuUJKL9NnP$\"][^FSbw]*")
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
    """Is it a limit, a baseline, part of a sum, a list's mark, a subject, or a name in use?"""
    words, shape = line.reading.words, line.reading.shape
    # Some wires set a company's name in brackets: "a merger with (Norvik Ltd), of Essel".
    is_name = words[first] == "(" and line.reading.tags[first + 1] == "P"
    if is_name and shape[first - 1] in "IOCTFSVG":
        return True
    if _LIMITING.length_at(words, first + 1) or words[first - 1] in _OPERATORS:
        return True
    if words[first + 1] in ("from", "versus", "vs") and line.reading.tags[first + 2] == "9":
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
    is_source = role == ATTRIBUTION and (shape[stop] != "S" or "F" in shape[line.start : first])
    needs_comma = follows_clause or is_loose or is_source
    line.delete(first, stop, "aside", ASIDE, "," if needs_comma and shape[first - 1] != "," else "")


def cut_asides(line: Line, segments: list[Segment]) -> None:
    for number in range(1, len(segments)):
        part = segments[number]
        if part.mark != ",":
            continue
        role = part.role
        if role == APPOSITIVE and part.stop - part.first == 1:
            _cut_age(line, segments, number)
        elif role == RELATIVE and number == 1 and opens_with_adverbial(line):
            _cut_from_opener(line, segments)
        elif role in (APPOSITIVE, RELATIVE) and number + 1 < len(segments):
            _cut_description(line, segments[number - 1], part, segments[number + 1])
        elif role == PREDICATE:
            _cut_before_predicate(line, segments, number)


def _cut_age(line: Line, segments: list[Segment], number: int) -> None:
    reading, first, stop = line.reading, segments[number].first, segments[number].stop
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
    reading, first, stop = line.reading, segments[1].first, segments[1].stop
    if len(segments) < 3 or segments[2].role != CLAUSE or segments[2].mark != ",":
        return
    if main_verbs(reading, line.start, first) > 0 or main_verbs(reading, first, stop):
        return
    if not reading.has(_QUALIFIES, first, stop) and not strands_pronoun(line, first, stop):
        line.delete(first - 1, stop, RELATIVE, ASIDE)


def _cut_description(line: Line, before: Segment, aside: Segment, after: Segment) -> None:
    """ "sent Ana Ruiz, a doctor, to the port": the clause goes on after a name's description."""
    reading, shape = line.reading, line.reading.shape
    first, stop, role = aside.first, aside.stop, aside.role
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
    # In "a doctor and, by chance, a pilot", the description goes on.
    if shape[stop - 1] == "C":
        return
    if not reading.has(_QUALIFIES, first, stop) and not strands_pronoun(line, first, stop):
        line.delete(first - 1, stop + 1, role, ASIDE)


def _cut_before_predicate(line: Line, segments: list[Segment], predicate: int) -> None:
    """In "Ruiz, a doctor, said", only the whole of what parts the subject from its verb can go."""
    if not (number := _first_aside(line, segments, predicate)):
        return
    reading, shape = line.reading, line.reading.shape
    subject, aside = segments[number - 1], segments[number]
    first, stop = aside.first - 1, segments[predicate].first
    if shape[first - 1] not in 'NnP9)"' or is_complete(reading, subject.first, subject.stop):
        return
    if reading.words[aside.first] in _SUFFIXES or reading.has(RETRACTIONS, first, stop):
        return
    if main_verbs(reading, first, stop) < 0:
        return
    if aside.role != RELATIVE and not _only_describes(line, subject, aside, stop):
        return
    is_the_name = aside.role == APPOSITIVE and shape[aside.stop - 1] == "P" != shape[first - 1]
    if not is_the_name or "I" in shape[aside.first : aside.stop]:
        delete_aside(line, first, stop, aside.role)
    elif aside.stop + 1 < stop and reading.kind_ending_at(aside.stop - 1) == "PER":
        # "The minister, Ana Ruiz, who is 45, said" keeps the name between its commas.
        following = segments[number + 1]
        if following.role == RELATIVE or shape[following.first] in "T9":
            delete_aside(line, aside.stop, stop - 1, following.role)


def _first_aside(line: Line, segments: list[Segment], predicate: int) -> int:
    """The first of the segments between a subject and its predicate, or 0."""
    if any(part.role == PREDICATE for part in segments[predicate + 1 :]):
        is_plain = predicate == 2 and segments[1].role == APPOSITIVE
        if not is_plain or "F" in line.reading.shape[line.start : segments[1].stop]:
            return 0
    number = predicate
    while number > 1 and _modifies_subject(line, segments[number - 1]):
        number -= 1
    is_only_clause = predicate == 2 and all(part.role != CLAUSE for part in segments)
    is_relative = is_only_clause and segments[1].role == RELATIVE
    if number == 1 and not is_relative and opens_with_adverbial(line):
        # The subject is what seemed to be an apposition.
        is_opener = not is_complete(line.reading, segments[0].first, segments[0].stop)
        number = 2 if is_opener and segments[1].role == APPOSITIVE else predicate
    return number if number < predicate else 0


def _only_describes(line: Line, subject: Segment, aside: Segment, stop: int) -> bool:
    """Do the aside and all up to `stop` neither limit the statement nor add to its subject?"""
    reading, shape, first = line.reading, line.reading.shape, aside.first - 1
    described = shape[subject.first : subject.stop]
    if not _SUBJECT.fullmatch(described) or reading.has(_QUALIFIES, first, stop):
        return False
    # As in "Ruiz, even Holt, are".
    is_singular = not {"n", "C", "9"}.intersection(described)
    if reading.words[stop] in ("are", "were") and shape[aside.first] in "RP" and is_singular:
        return False
    if aside.role == APPOSITIVE:
        # As in "Ana Ruiz, a doctor and Ben Holt, a nurse, wrote".
        return not any("C" in shape[first:name] for name, _ in reading.full_names(first, stop))
    if aside.role != PARTICIPIAL and gives_year(reading, first, stop):
        return False
    return not _LIMITING.length_at(reading.words, aside.first)


def _modifies_subject(line: Line, segment: Segment) -> bool:
    if segment.mark != ",":
        return False
    if segment.role in (ADVERBIAL, OTHER):
        return (
            segment.first < segment.stop and line.reading.words[segment.first] in _SUBJECT_PHRASES
        )
    return segment.role in MODIFIERS
