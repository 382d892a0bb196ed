"""Parts a sentence at its commas and dashes, and says what each part is. There is no parser."""

import re

from msgspec import Struct

from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import Phrases, listed
from nutgraf.rewriting.reading import Reading

ATTRIBUTION = "attribution"  # police said
PREDICATE = "predicate"  # was arrested
CLAUSE = "clause"  # police arrested him
RELATIVE = "relative"  # who lives in Essel
APPOSITIVE = "appositive"  # a doctor
PARTICIPIAL = "participial"  # killing two
ADVERBIAL = "adverbial"  # while others fled; including two children
CONJUNCT = "conjunct"  # and the port closed
OTHER = "other"

MODIFIERS = (RELATIVE, APPOSITIVE, PARTICIPIAL, ADVERBIAL)


class Segment(Struct, gc=False):
    """The tokens `first:stop`. `mark` is the shape of the token before them."""

    first: int
    stop: int
    mark: str
    role: str


_BOUNDARY = re.compile("[,_;:Q]")
# A verb that shares its subject with an earlier one opens no clause.
# In these two, each alternative begins with a letter, which lets the search skip to it.
_VERB = re.compile(r"[FS](?<![CFS].)(?<![CFS]R.)")
_SUBORDINATOR = re.compile(r"W|w|b|h|a(?=[^FSa,_;Wwbh]{1,9}[FS])|S(?=[^h,])(?![^FS,]{0,12}h)")
_ANY_VERB = re.compile("[FSG]")
_OPENS_CLAUSE = re.compile("[hbW]")
_ATTRIBUTION = re.compile(
    r"(?:[TuUJ9NnP]|[GdR](?=[JNn]*P+S))[^FSWwbhK]*(?:[FR]{0,2}S|FR?d$)(?:[^FSh]*|[^FSh]*[Ww][^S]*)"
)
_INVERTED_ATTRIBUTION = re.compile(r"S[TuUJ9NnP][^FS]*(?:[Wh].*)?")
_PREDICATE = re.compile(r"R{0,2}[FS]")
_PARTICIPIAL = re.compile(r"R?(?:G(?!C[dJG][Nn])|d(?![JNn]))")
_QUANTIFIED_RELATIVE = re.compile(r"(?:[T9JKLN]{1,2})?IW")
_NOUN_PHRASE = re.compile(r"R?[TuJL9$NnP]")
_MAIN_CLAUSE = re.compile("[^Wwhab]*[FS]")
_BARE_SUBJECT = re.compile('[^FS,Q"]+,[^Q]+,$')
_NAMED_SOURCE = re.compile("(?:S|G[IO])[JNP]*P")
_MISTAGGED_PAST = re.compile("d[TuUh]")
_COUNTED = re.compile("[RI]L?9+[JNP]*n[^aFSKR]*,")
_ROUGHLY = listed("roughly")
_NAMING = listed("naming")
_TIMES = listed("weekdays", "near_days", "pointers", "date_modifiers", "months")
_RELATIVES = listed("relatives")
_COMMENTS = {
    RELATIVE: listed("relatives"),
    ADVERBIAL: frozenset({"including", "such"}),
    PARTICIPIAL: listed("second_statements"),
}
_SPEECH, _SAYINGS = listed("speech"), listed("sayings")
_CLAUSE_TAKERS = listed("clause_takers")
_ADVERBIALS = Phrases("tail_phrases", "tail_clauses")


def main_verbs(reading: Reading, first: int, stop: int) -> int:
    """The finite verbs, less those of subordinate clauses. Below 1, a verb is yet to come."""
    shape = reading.shape
    return len(_VERB.findall(shape, first, stop)) - len(_SUBORDINATOR.findall(shape, first, stop))


def is_complete(reading: Reading, first: int, stop: int) -> bool:
    """Could a sentence end after these tokens?"""
    shape, last_verb = reading.shape, reading.last_finite(first, stop)
    if last_verb < 0 or _OPENS_CLAUSE.search(shape, last_verb, stop):
        return False
    if main_verbs(reading, first, stop) < 1:
        return False
    return not reading.has(_CLAUSE_TAKERS, last_verb, stop) or not any(
        reading.words[token] in _CLAUSE_TAKERS
        and shape[token + 1] not in "IOa"
        and not (reading.words[token] == "found" and reading.words[token - 1] in ("was", "were"))
        for token in range(last_verb, stop)
    )


def has_verb(line: Line, segment: Segment) -> bool:
    return _ANY_VERB.search(line.reading.shape, segment.first, segment.stop) is not None


def awaits_verb(reading: Reading, segments: list[Segment]) -> bool:
    """Has none of these segments a main verb? After one, a predicate only goes on with a list."""
    return not any(
        is_complete(reading, part.first, part.stop)
        for part in segments
        if part.role in (OTHER, CLAUSE, PREDICATE)
    )


def is_last_comment(line: Line, segments: list[Segment]) -> bool:
    """A last "which ..." or "including ...", or a speaker's description, interrupts nothing."""
    reading, before, last = line.reading, segments[-2], segments[-1]
    first, stop, mark, role = last.first, last.stop, last.mark, last.role
    if role == APPOSITIVE and before.role == ATTRIBUTION:
        found = _NAMED_SOURCE.fullmatch(reading.shape, before.first, before.stop)
    elif reading.words[first] in _COMMENTS.get(role, ()):
        found = _VERB.search(reading.shape, line.start, first)
    else:
        return False
    follows_noun = mark == "," and reading.shape[first - 2] in 'NnP9)"'
    return (
        found is not None
        and follows_noun
        and main_verbs(reading, first, stop) <= (role == PARTICIPIAL)
    )


def follows_statement(line: Line, verb: int) -> bool:
    """Is this the verb of a source that comes last, as in "The port shut, police said"?"""
    before = line.reading.shape[line.start : verb]
    statement, _, speaker = before.replace("Q", ",").rpartition(",")
    return "F" in statement and speaker != "" and speaker[0] in "TuUJ9NnP" and "F" not in speaker


def opens_with_adverbial(line: Line) -> bool:
    reading, word = line.reading, line.reading.words[line.start]
    if word in _ROUGHLY and _COUNTED.match(reading.shape, line.start, line.close):
        return False
    return reading.shape[line.start] in "IabwGdRO" or word in _TIMES


def segments_of(line: Line) -> list[Segment]:
    shape, close = line.reading.shape, line.close
    segments: list[Segment] = []
    first, mark = line.start, ""
    for piece in _BOUNDARY.split(shape[first:close]):
        at = first + len(piece)
        stop = at + (at < close and shape[at] == "Q")
        segments.append(Segment(first, stop, mark, _role(line, first, stop) if mark else OTHER))
        first, mark = at + 1, shape[at]
    return segments


def segment_from(line: Line, first: int) -> Segment:
    boundary = _BOUNDARY.search(line.reading.shape, first, line.close)
    stop = boundary.start() if boundary else line.close
    return Segment(first, stop, "", _role(line, first, stop))


def _role(line: Line, first: int, stop: int) -> str:
    reading = line.reading
    if first >= stop or reading.quoted[first]:
        return OTHER
    phrase, word = reading.shape[first:stop], reading.words[first]
    opening, is_finite = phrase[0], "F" in phrase or "S" in phrase
    if opening == "S" and _BARE_SUBJECT.match(reading.shape, line.start, first):
        return PREDICATE
    if opening == "d" and _MISTAGGED_PAST.match(phrase) and word not in _NAMING:
        return PREDICATE
    if word == "according" or (word in _SAYINGS and _INVERTED_ATTRIBUTION.fullmatch(phrase)):
        return ATTRIBUTION
    may_speak = "S" in phrase or (is_finite and phrase[-1] == "d")
    if may_speak and _ATTRIBUTION.fullmatch(phrase) and reading.has(_SPEECH, first, stop):
        return ATTRIBUTION
    if word in _RELATIVES or ("IW" in phrase and _QUANTIFIED_RELATIVE.match(phrase)):
        return RELATIVE if is_finite else OTHER
    if opening == "C" or word == "so":
        return CONJUNCT
    if word in _ADVERBIALS.by_first and _ADVERBIALS.length_at(reading.words, first):
        return ADVERBIAL
    if opening in "RGd" and _PARTICIPIAL.match(phrase):
        free_verbs = main_verbs(reading, first, stop) if is_finite else 0
        is_reported = free_verbs == 1 and reading.has(_CLAUSE_TAKERS, first, first + 2)
        return PARTICIPIAL if free_verbs <= 0 or is_reported else OTHER
    if opening in "RFS" and _PREDICATE.match(phrase):
        return PREDICATE
    if is_finite and (_MAIN_CLAUSE.match(phrase) or main_verbs(reading, first, stop) > 0):
        return CLAUSE
    return APPOSITIVE if _NOUN_PHRASE.match(phrase) else OTHER
