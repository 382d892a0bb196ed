"""Cuts a main clause short where no comma does: "... after a crane fell", "... and fled"."""

import re

from nutgraf.rewriting.clauses import (
    ATTRIBUTION,
    CLAUSE,
    OTHER,
    PREDICATE,
    Segment,
    awaits_verb,
    is_complete,
    main_verbs,
    opens_with_adverbial,
)
from nutgraf.rewriting.conjuncts import is_second_clause
from nutgraf.rewriting.cuts import TAIL, Line
from nutgraf.rewriting.endings import may_end_at, may_go
from nutgraf.rewriting.lexicon import CONDITIONS, NEGATIONS, Phrases, listed
from nutgraf.rewriting.meaning import (
    gives_year,
    holds_the_news,
    is_basis_of_figure,
    is_reservation,
    is_unrestricted,
    tells_of_event,
)

_NEEDS_ADVERBIAL = listed("needs_adverbial")
_ARGUMENTS = listed("argument_prepositions")
_DEEDS, _PURPOSES = listed("deeds"), listed("purposes")
_AWAIT_INFINITIVE = listed("await_infinitive")
_SPEECH = listed("speech", "clause_takers")
_WHEN_TAKERS, _BOUND_NOUNS = listed("when_takers"), listed("bound_nouns", "measures")

_ADJUNCTS = Phrases("adjuncts")
_ANY_TENSE = listed("adjuncts_of_any_tense")

_CANDIDATE = re.compile(r"[abwIGJCORn](?<=[NnP9dFRrJ)\"].)")
_SECOND_SUBJECT = re.compile(r"C(?:R?[FS]|[UE]R?[FS]|[Tu][JNnP]{1,4}R?[FS])")
_AS_CLAUSE = re.compile(r"a(?:U|[Tu]?[JNs9-]*[Nn]|T?P+)(?:IT?[JNnP]*[NnP])?R?F")
# "Two were hurt and a shed", before "and a car damaged".
_OPEN_LIST = re.compile("[dFG]CT?J*[Nn]+$")
# "A row over a race Ruiz won" has no main verb yet.
_BARE_RELATIVE = re.compile("[^FS]*[IO]T[JN]*N(?:P+|U)F")
_SUBORDINATE = re.compile("[Wwb]")
_PAST_CLAUSE = re.compile("[^WwM]*D")


def cut_adjuncts(line: Line, segments: list[Segment]) -> None:
    if len(segments) == 1:
        _cut_clause(line, line.start, line.close, line.close)
        return
    roles = [segment.role for segment in segments]
    if PREDICATE in roles:
        number = roles.index(PREDICATE)
        if not awaits_verb(line.reading, segments[:number]):
            return
    else:
        number = int(roles[1:2] == [CLAUSE] and opens_with_adverbial(line))
    last = number + 1
    while last < len(segments) and roles[last] != ATTRIBUTION:
        if roles[last] in (OTHER, CLAUSE, PREDICATE):
            return
        last += 1
    if last < len(segments) and not may_end_at(line, segments, last):
        return
    _cut_clause(line, segments[number].first, segments[number].stop, segments[last - 1].stop)


def _cut_clause(line: Line, first: int, stop: int, end: int) -> None:
    """The clause is `first:stop`, and what hangs on it runs to `end`."""
    reading, words = line.reading, line.reading.words
    at = first + 1
    while (at := reading.adjuncts.find(1, at + 1, stop)) >= 0:
        if not _CANDIDATE.match(reading.shape, at):
            continue
        if reading.shape[at] == "C":
            kind, is_optional = "conjunct", _is_conjunct(line, first, at, stop, end)
        elif words[at] == "to":
            kind, is_optional = "adverbial", _is_purpose(line, first, at, stop)
        elif _ADJUNCTS.length_at(words, at) or (words[at] == "by" and reading.shape[at + 1] == "G"):
            kind, is_optional = "adverbial", _is_adjunct(line, first, at, stop, end)
        else:
            continue
        if is_optional and is_complete(reading, first, at) and may_go(line, at, end):
            if "between" not in words[first:at] and "but" not in words[at:end]:
                line.delete(at, end, kind, TAIL)
            return


def _is_conjunct(line: Line, first: int, at: int, stop: int, end: int) -> bool:
    reading, shape = line.reading, line.reading.shape
    if reading.words[at + 1] == "that" and shape[at + 1] == "h":
        return "S" in shape[first:at] and main_verbs(reading, at, stop) == 0
    if not _SECOND_SUBJECT.match(shape, at, stop):
        return False
    if shape[at - 1] not in 'NnP9")' and reading.words[at] == "and" and shape[at + 1] not in "UE":
        return False
    if _OPEN_LIST.search(shape, first, at):
        return False
    if reading.has(NEGATIONS, first, at) or main_verbs(reading, at + 1, stop) > 1:
        return False
    if _SUBORDINATE.search(shape, first, at) or reading.has(CONDITIONS, at, end):
        return False
    if shape[at + 1] in "Tu" and (shape[at - 1] == "P" or "a" in shape[first:at]):
        return False
    if "h" in shape[first:at].replace("Sh", ""):
        return False
    return is_second_clause(line, at, stop)


def _is_adjunct(line: Line, first: int, at: int, stop: int, end: int) -> bool:
    reading, words, shape = line.reading, line.reading.words, line.reading.shape
    word = words[at]
    verb = reading.last_verb(first, at)
    if verb < 0 or _is_needed(line, first, verb, at) or _qualifies(line, first, at, stop):
        return False
    if main_verbs(reading, at, stop) > 0 or reading.has(CONDITIONS, at, end):
        return False
    if word in _ANY_TENSE:
        return True
    if word == "such":
        return shape[at - 1] == "n" and shape[at - 2] in "J9K"
    if word in ("after", "during") and is_basis_of_figure(reading, first, at, stop):
        return False
    if word == "after" and _PAST_CLAUSE.match(reading.tags, at, stop) and shape[at - 1] != "J":
        return True
    if shape[verb] in "VG":
        return False
    if shape[at - 1] == "J" or not tells_of_event(reading, first, at):
        return False
    if word == "as" and _ADJUNCTS.length_at(words, at) == 1:
        is_clause = bool(_AS_CLAUSE.match(shape, at, stop)) and words[at + 1] not in ("a", "an")
        return (
            is_clause
            and "h" not in shape[at:stop]
            and "as" not in words[first:at]
            and verb < at - 1
        )
    if word in ("during", "following", "ahead"):
        is_passive = shape[verb] == "d" and "that" not in words[at:stop]
        return is_passive or not reading.has(_ARGUMENTS, at, stop)
    if word == "before":
        return shape[at + 1] == "G"
    return word != "by" or shape[verb] == "F"


def _is_needed(line: Line, first: int, verb: int, at: int) -> bool:
    """Would the words before `at` say nothing, or not be whole, without what follows?"""
    reading, words, shape = line.reading, line.reading.words, line.reading.shape
    if words[at - 1] in _BOUND_NOUNS or shape[at - 1] == "R" or words[verb] in _SPEECH:
        return True
    if words[verb] in _NEEDS_ADVERBIAL and (words[at] not in _ANY_TENSE or verb == at - 1):
        return True
    if words[at] == "when" and reading.has(_WHEN_TAKERS, verb, at):
        return True
    # As in "feared the losses suffered after the war".
    if shape[at - 1] == "d" and shape[at - 2] in "Nn" and "F" in shape[first:at]:
        return True
    return _BARE_RELATIVE.fullmatch(shape, first, at) is not None


def _qualifies(line: Line, first: int, at: int, stop: int) -> bool:
    """Does the adverbial limit the clause, date it, or hold its point?"""
    reading, word = line.reading, line.reading.words[at]
    if not is_unrestricted(reading, first, at) or is_reservation(reading, at, stop):
        return True
    if word in ("during", "when") and gives_year(reading, at, stop):
        return True
    # As in "after you apply the code" and "while they could be tried".
    if word in ("after", "when") and reading.words[at + 1] == "you":
        return True
    if word in ("when", "while") and "M" in reading.tags[at:stop]:
        return True
    return word == "when" and holds_the_news(line, at, stop)


def _is_purpose(line: Line, first: int, at: int, stop: int) -> bool:
    """ "flew to Essel to discuss it", but not "urged Ruiz to discuss it"."""
    reading, shape = line.reading, line.reading.shape
    if at + 1 >= stop or reading.words[at + 1] not in _PURPOSES or shape[at - 1] not in "Pn":
        return False
    verb = reading.last_verb(first, at)
    if verb < 0 or reading.words[verb] not in _DEEDS or main_verbs(reading, at, stop) > 0:
        return False
    is_free = not reading.has(_AWAIT_INFINITIVE, verb, at)
    return is_free and is_unrestricted(reading, first, at)
