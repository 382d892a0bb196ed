"""Why a sentence should not be printed while others can."""

import re

from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import CUES, Phrases, listed

DEMONSTRATIVE_REACH = 12
PROSE_SAMPLE = 40
# A row of a table has at least this many figures, and this share of its tokens.
ROW_FIGURES, ROW_SHARE = 3, 0.2

_REFERENCES = Phrases("references")
_BACK_REFERENCES = Phrases("back_references")
_SELF_CONTAINED = listed("self_contained")
_UNNAMED_SPEAKERS = listed("personal", "plural", "impersonal")
_FIRST_PERSON = listed("first_person")
_DEMONSTRATIVES = listed("demonstratives")
_FINAL_MARKS = re.compile(r"(\.\.\.|…|[.!?。]?)[\"'”’»)\]*_\s]{0,6}$")
_AUXILIARIES = listed("auxiliaries")
_FINITE = re.compile("[FS]")
_FINITE_TAG = re.compile("[DvZ]")
# An order has a bare verb, and a participle after a noun is often a mistagged past tense.
_DOUBTFUL_VERB = re.compile(r"V(?<![OJT-]V)|d(?<=[NnPU9)R_,sT]d)")
_PRICE_TAG = re.compile(r"[-–] [A-Z]{0,2}[$£€]\d[\d.,]* [A-Z]")
_SUBJECT_FIRST = re.compile(r"[RI]?[TJ9nP][^FS]*[FS]")
_NO_MAIN_CLAUSE = re.compile(r"F[^UTP]|W[FS][^FS]*$|b[^FS,]*(?:[FS][^FS,]*)?$")


def _ending(line: Line) -> str:
    """The sentence's final mark, or nothing."""
    text = line.reading.text
    if line.close < line.stop and text[line.end - 2] != ".":
        return text[line.end - 1]
    ending = _FINAL_MARKS.search(text, max(line.begin, line.end - 9), line.end)
    return ending[1] if ending else ""


def is_edited_prose(lines: list[Line]) -> bool:
    """Do most of the first sentences have a capital and a final mark? Reviews and notes may not."""
    sample = lines[:PROSE_SAMPLE]
    tidy = [
        line for line in sample if not line.reading.text[line.begin].islower() and _ending(line)
    ]
    return 2 * len(tidy) > len(sample)


def flaw_of(line: Line, is_prose: bool, is_lead: bool) -> str | None:
    """A flaw that no edit mends. Only in edited prose do capitals and full stops show fragments."""
    reading, ending = line.reading, _ending(line)
    if ending == "?" and not reading.quoted[line.stop - 1]:
        return "question"
    if reading.quoted.find(0, line.start, line.close) < 0:
        return "quotation"
    sentence = reading.text[line.begin : line.end]
    if (
        (is_prose and (not ending or _lacks_opening(line, is_lead)))
        or ending in ("...", "…")
        or sentence[-1] in ":,;"
    ):
        return "fragment"
    if sentence.count("(") != sentence.count(")") or (sentence[0] == "(" and ")" in sentence[-2:]):
        return "fragment"
    # Word classes are no guide to a text in capitals.
    return (
        None
        if (_has_main_clause(line) and not _is_row(line, ending)) or sentence.isupper()
        else "fragment"
    )


def _lacks_opening(line: Line, is_lead: bool) -> bool:
    """No capital marks a broken sentence, unless a name or an article's lead has none."""
    reading, first = line.reading, line.first
    first += reading.shape[first] in "_-" and first + 1 < line.stop
    if not reading.text[reading.begin[first]].islower():
        return False
    sentence = reading.text[reading.begin[first] : line.end]
    if not sentence.split(None, 1)[0].islower():
        return False
    may_open = sentence.islower() if is_lead else reading.shape[first] == "P"
    return not (may_open and _SUBJECT_FIRST.match(reading.shape, first, line.stop))


def _has_main_clause(line: Line) -> bool:
    reading, shape, first, stop = line.reading, line.reading.shape, line.start, line.stop
    if _NO_MAIN_CLAUSE.match(shape, first, stop):
        return False
    if shape[first] == "F" and reading.tags[first] == "Z":
        return reading.words[first] in _AUXILIARIES
    return bool(
        _FINITE.search(shape, first, stop)
        or _FINITE_TAG.search(reading.tags, first, stop)
        or _DOUBTFUL_VERB.search(shape, first, stop)
    )


def _is_row(line: Line, ending: str) -> bool:
    """A price listing or a table's row: figures, and no verb or none of the words that join."""
    shape = line.reading.shape[line.start : line.stop]
    if not (figures := shape.count("9")):
        return False
    if _PRICE_TAG.search(line.reading.text, line.begin, line.end):
        return True
    has_verb = _FINITE.search(shape)
    if not ending and not has_verb:
        return True
    if figures < max(ROW_FIGURES, ROW_SHARE * len(shape)):
        return False
    is_joined = "I" in shape or line.reading.has(_AUXILIARIES, line.start, line.stop)
    return not (has_verb and is_joined)


def blame_references(line: Line) -> None:
    """Mark the words that lean on an earlier sentence, or on a speaker who is not named."""
    reading, words, first = line.reading, line.reading.words, line.start
    while first < line.close - 1 and reading.tags[first] == '"':
        first += 1
    length = _REFERENCES.length_at(words, first)
    if length and first + length < line.stop and _leans(line, first, first + length):
        line.blame(first, "reference")
    speaker = reading.quoted.find(0, first, line.close) if reading.quoted[first] else -1
    if speaker > 0 and words[speaker] in _UNNAMED_SPEAKERS:
        line.blame(speaker, "pronoun")
    last = line.close - 2
    ends_in_speaker = last > first and reading.shape.startswith(",US", last - 1)
    if ends_in_speaker and (words[last] == "they" or "P" not in reading.shape[first:last]):
        line.blame(last, "pronoun")
    if line.cues & CUES["demonstratives"]:
        _blame_demonstratives(line, first + 1)
    if line.cues & CUES["back_reference_ends"]:
        _blame_back_references(line, first)
    if line.cues & CUES["first_person"]:
        _blame_first_person(line)


def _blame_demonstratives(line: Line, first: int) -> None:
    """Early in a sentence, nothing in it can be what "this" or "such" points to."""
    reading, shape = line.reading, line.reading.shape
    for token in range(first, min(first + DEMONSTRATIVE_REACH, line.close - 1)):
        if shape[token] in ",;_:C" and "F" in shape[first:token]:
            return
        word = reading.words[token]
        if word == "that":
            if shape[token] == "T" and shape[token + 1] == "F" and shape[token - 1] in ",S":
                line.blame(token, "reference")
        elif word in _DEMONSTRATIVES and _leans(line, token, token + 1):
            is_degree = word == "such" and (
                shape[token + 1] != "n" or "as" in reading.words[token : token + 5]
            )
            if not is_degree and not (reading.quoted[token] and shape[token + 1] in "NJ"):
                line.blame(token, "reference")


def _blame_back_references(line: Line, first: int) -> None:
    words, shape = line.reading.words, line.reading.shape
    for token in range(first, line.close):
        if shape[token] in "CWb;9":
            return
        if words[token] in _BACK_REFERENCES.by_first:
            length = _BACK_REFERENCES.length_at(words, token)
            if length and words[token + length : token + length + 1] not in (["of"], ["when"]):
                line.blame(token, "reference")


def _leans(line: Line, first: int, after: int) -> bool:
    reading = line.reading
    word, shape = reading.words[first], reading.shape
    if word in ("both", "neither", "either"):
        return "C" not in shape[after : after + 7]
    if reading.words[after - 1] == "former":
        return shape[after] in "FS"
    return reading.words[after] not in _SELF_CONTAINED


def _blame_first_person(line: Line) -> None:
    reading = line.reading
    has_speaker = "S" in reading.shape[line.start : line.stop]
    for token in range(line.start, line.close):
        if reading.words[token] in _FIRST_PERSON and reading.tags[token] in "Uu":
            is_country = reading.text.startswith("US", reading.begin[token])
            if (
                not is_country
                and not reading.quoted[token]
                and not (has_speaker and line.reading.shape[line.close - 1] == "S")
            ):
                line.blame(token, "speaker")
