"""Marks the words that lean on an earlier sentence, or on a speaker who is not named."""

import re

from nutgraf.rewriting.cues import BACK_REFERENCE, DEMONSTRATIVE, FIRST_PERSON, REFERENCE, THAT
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import Phrases, listed

DEMONSTRATIVE_REACH = 12

_REFERENCES = Phrases("references")
_BACK_REFERENCES = Phrases("back_references")
_SELF_CONTAINED = listed("self_contained")
_UNNAMED_SPEAKERS = listed("personal", "plural", "impersonal")
_FIRST_PERSON = listed("first_person")
_DEMONSTRATIVES = listed("demonstratives")
_PRONOUN = re.compile("[Uu]")


def blame_references(line: Line) -> None:
    reading, first, cues = line.reading, line.start, line.cues
    while reading.tags[first] == '"' and first < line.close - 1:
        first += 1
    if cues & REFERENCE or first > line.first:
        length = _REFERENCES.length_at(reading.words, first)
        if length and first + length < line.stop and _leans(line, first, first + length):
            line.blame(first, "reference")
    if reading.quoted[first] or reading.shape[line.close - 1] == "S":
        _blame_speaker(line, first)
    if cues & (DEMONSTRATIVE | THAT):
        _blame_demonstratives(line, first + 1)
    if cues & BACK_REFERENCE:
        _blame_back_references(line, first)
    if cues & FIRST_PERSON:
        _blame_first_person(line)


def _blame_speaker(line: Line, first: int) -> None:
    reading, words = line.reading, line.reading.words
    speaker = reading.quoted.find(0, first, line.close) if reading.quoted[first] else -1
    if speaker > 0 and words[speaker] in _UNNAMED_SPEAKERS:
        line.blame(speaker, "pronoun")
    last = line.close - 2
    ends_in_speaker = last > first and reading.shape.startswith(",US", last - 1)
    if ends_in_speaker and (words[last] == "they" or "P" not in reading.shape[first:last]):
        line.blame(last, "pronoun")


def _blame_demonstratives(line: Line, first: int) -> None:
    """Early in a sentence, nothing in it can be what "this" or "such" points to."""
    reading, shape = line.reading, line.reading.shape
    stop = min(first + DEMONSTRATIVE_REACH, line.close - 1)
    if not line.cues & THAT and not reading.has(_DEMONSTRATIVES, first, stop):
        return
    for token in range(first, stop):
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
    if line.is_lead and word == "another":
        return False
    if word in ("both", "neither", "either"):
        return "C" not in shape[after : after + 7]
    if reading.words[after - 1] == "former":
        return shape[after] in "FS"
    return reading.words[after] not in _SELF_CONTAINED


def _blame_first_person(line: Line) -> None:
    reading = line.reading
    if reading.shape[line.close - 1] == "S":
        return
    for pronoun in _PRONOUN.finditer(reading.tags, line.start, line.close):
        token = pronoun.start()
        if reading.quoted[token] or reading.words[token] not in _FIRST_PERSON:
            continue
        word = reading.text[reading.begin[token] : reading.end[token]]
        if word == "US" or (word.istitle() and _is_in_name(line, token)):
            continue
        # Late in a lead, "our health" and "we now know" are everybody's.
        is_late = line.is_lead and reading.last_finite(line.start, token) >= 0
        if not (is_late and word in ("we", "us", "our")):
            line.blame(token, "speaker")


def _is_in_name(line: Line, token: int) -> bool:
    """As in "Save Our Seas" and "World War I"."""
    reading = line.reading
    if token == line.start or not reading.words[token - 1].isalpha():
        return False
    if reading.words[token] == "i":
        return reading.tags[token - 1] == "P" and reading.shape[token + 1] in ",&.IaCNn"
    return reading.tags[token + 1] == "P"
