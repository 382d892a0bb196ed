"""Deletes an opening adverbial. "If ...," and "In Essel, ..." limit what follows, and stay."""

import re

from nutgraf.rewriting.clauses import (
    APPOSITIVE,
    ATTRIBUTION,
    CLAUSE,
    CONJUNCT,
    PARTICIPIAL,
    PREDICATE,
    RELATIVE,
    Segment,
    is_complete,
    main_verbs,
)
from nutgraf.rewriting.cuts import ASIDE, DETAIL, Line
from nutgraf.rewriting.lexicon import CONDITIONS, RETRACTIONS, Phrases, listed
from nutgraf.rewriting.meaning import (
    gives_year,
    is_reservation,
    is_unrestricted,
    strands_pronoun,
    tells_of_event,
)

# A shorter predicate, as in "but Ruiz did not", leans on the clause before.
MIN_PREDICATE_TOKENS = 6

_FULL_SUBJECT = re.compile(r"T?[JNnP9s-]*[NnP](?:IT?[JNnP]+)?R?[FS]")
_LOOK_BACK = listed("anaphors", "personal", "impersonal", "plural", "look_back")
_SPEECH = listed("speech", "clause_takers")
_ANAPHORS = listed("anaphors")
_NOT_OWN_VOICE = CONDITIONS | RETRACTIONS | listed("frames")
_CONCESSIONS = Phrases("concessions")
_CIRCUMSTANCES = Phrases("circumstances")
_OCCASIONS = listed("occasions")
_MEASURES = listed("measures")

_COMPARISONS, _AUXILIARIES = listed("comparisons"), listed("auxiliaries")
_QUANTIFIERS = listed("bare_quantifiers")

_DESCRIBED = re.compile("P,T")
_SPEAKS = re.compile("[^F]*S")
_IS_HAPPENING = re.compile("[^FS]*FR?G")
_DELAY = re.compile("[RKIT9J]{0,3}[Nn](?=a)")


def cut_opener(line: Line, segments: list[Segment]) -> None:
    reading, first = line.reading, line.start
    may_open = reading.shape[first] in "IabwGdRJO" or _DELAY.match(reading.shape, first, line.close)
    if not may_open or not (found := _main_clause(line, segments)):
        return
    subject, predicate = found
    stop = subject.first - 1
    if stop - first < 2 or subject.mark != "," or reading.shape[subject.first] not in "TuUEJ9NnP":
        return
    if not _is_dispensable(line, first, stop, predicate) or _leans(line, subject, predicate):
        return
    if gives_year(reading, first, stop) or is_reservation(reading, first, stop):
        return
    if main_verbs(reading, first, stop) > 0 or reading.has(_NOT_OWN_VOICE, first, stop):
        return
    if not reading.has(_ANAPHORS, stop, line.close) and not strands_pronoun(line, first, stop):
        line.delete(first, subject.first, "opener", ASIDE)


def _leans(line: Line, subject: Segment, predicate: Segment) -> bool:
    """ "the new one did not", "some go further" and "the new one is slimmer" need their opener."""
    reading, last = line.reading, predicate.stop - 1
    if reading.words[last] in _AUXILIARIES or reading.has(_COMPARISONS, subject.first, line.close):
        return True
    if reading.words[subject.first] in _QUANTIFIERS and reading.shape[subject.first + 1] in "FSV":
        return True
    return reading.shape[last] == "K"


def _main_clause(line: Line, segments: list[Segment]) -> tuple[Segment, Segment] | None:
    """The segments with the subject and with the verb that follow an opener."""
    roles = [segment.role for segment in segments]
    if roles[1] in (CLAUSE, ATTRIBUTION):
        is_interrupted = roles[1] == ATTRIBUTION and (CLAUSE in roles[2:] or PREDICATE in roles[2:])
        # A participle may pass for the verb of a name's description, before the real main clause.
        describes = roles[1:3] == [CLAUSE, CLAUSE] and _DESCRIBED.match(
            line.reading.shape, segments[0].stop - 1
        )
        return None if is_interrupted or describes else (segments[1], segments[1])
    if roles[1] in (APPOSITIVE, RELATIVE, PARTICIPIAL) and roles[2:] == [CLAUSE]:
        is_subject = roles[1] == APPOSITIVE and line.reading.shape[segments[0].stop - 1] != "P"
        return None if is_subject else (segments[2], segments[2])
    if roles[1] == APPOSITIVE and roles[3:4] == [PREDICATE] and CLAUSE not in roles[4:]:
        return segments[1], segments[3]
    return None


def _is_dispensable(line: Line, first: int, stop: int, main: Segment) -> bool:
    reading, words, shape = line.reading, line.reading.words, line.reading.shape
    # In "Unlike a volcano, there is no lava", only the opener says what is spoken of.
    if words[first] in ("like", "unlike") and (
        shape[stop + 1] == "E" or "you" in words[stop : main.stop]
    ):
        return False
    if _CONCESSIONS.length_at(words, first):
        return True
    if "S" in shape[first:stop] and words[first] not in ("after", "when"):
        return False
    if words[first] == "as" and "F" not in shape[first:stop] and words[first + 1] != "part":
        return False
    speech = _SPEAKS.match(shape, main.first, main.stop)
    speaks = speech is not None
    if words[first] in ("in", "at", "on"):
        return speaks and reading.has(_OCCASIONS, first, stop)
    delay = _DELAY.match(shape, first, stop)
    is_delay = (
        delay is not None and words[delay.end() - 1] in _MEASURES and words[delay.end()] == "after"
    )
    if not (is_delay or _CIRCUMSTANCES.length_at(words, first) or shape[first] in "GdO"):
        return False
    if speech:
        # In "After May, the firm says fares may rise", the opener belongs to what is said.
        if reading.tags[speech.end() - 1] != "D":
            return False
        return shape[first] in "abwGIRO" or is_delay
    if words[first] in ("during", "with", "when") and "9" in shape[main.first : main.stop]:
        return False
    is_event = tells_of_event(reading, main.first, main.stop) or (
        words[first] != "when" and bool(_IS_HAPPENING.match(shape, main.first, main.stop))
    )
    return is_event and is_unrestricted(reading, main.first, main.stop)


def cut_concession(line: Line, segments: list[Segment]) -> None:
    """In "A, but B" the point is B. A can go if B needs nothing from it."""
    reading, shape = line.reading, line.reading.shape
    second = next((part for part in segments[1:] if part.role == CONJUNCT), None)
    if not second or second.mark != "," or reading.words[second.first] != "but":
        return
    first, stop = line.start, second.first + 1
    subject = _FULL_SUBJECT.match(shape, stop, second.stop)
    if (
        not subject
        or reading.words[stop] == "that"
        or second.stop - subject.end() < MIN_PREDICATE_TOKENS
    ):
        return
    if not is_complete(reading, first, segments[0].stop) or reading.has(
        _NOT_OWN_VOICE, first, stop
    ):
        return
    if reading.has(_SPEECH, first, stop) or reading.has(_LOOK_BACK, stop, line.stop):
        return
    line.delete(first, stop, "concession", DETAIL)
