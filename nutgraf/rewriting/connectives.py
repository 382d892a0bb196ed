"""Drops the words that tie a sentence to the one before it, or marks them as a flaw."""

import re

from nutgraf.rewriting.clauses import follows_statement
from nutgraf.rewriting.cues import BULLET, CONNECTIVE, INNER_CONNECTIVE, SEQUEL, SET_OFF
from nutgraf.rewriting.cuts import REPAIR, Line
from nutgraf.rewriting.lexicon import NEGATIONS, Phrases, listed

# How many tokens may part "also" from the word that makes it one cause of several.
CAUSE_REACH = 4

CONNECTIVE_CUES = BULLET | CONNECTIVE | SEQUEL | SET_OFF | INNER_CONNECTIVE

_CONNECTIVES = listed("connectives")
_PHRASES = Phrases("connectives", "set_off_connectives")
_BARE = Phrases("bare_connectives")
_IN_SERIES = listed("serial_connectives")
_INNER = listed("inner_connectives")
_BINDING = listed("binding_connectives")
_AUXILIARIES = listed("auxiliaries")
_SAID = {"added": "said", "adds": "says"}

_VIEWS, _SAYINGS = listed("speech"), listed("sayings")
_CAUSES = listed("shared_causes")
_SEQUELS = listed("sequels")
# Without its "Later,", the sentence "Later, police said, he fled" has a comma too many.
_INTERPOSED_SOURCE = re.compile("[TuUJNnP]{1,5}S,(?=[TuUEJ9NnP])")
_SEQUEL = re.compile(r"[RTJ9KI]{0,4}[Nn]?[RK],")


def drop_connectives(line: Line, verbatim: bool) -> None:
    if line.cues & (CONNECTIVE | SEQUEL | BULLET):
        _drop_opening(line, verbatim)
    if verbatim:
        return
    if line.cues & SET_OFF:
        _drop_set_off(line)
    if line.cues & INNER_CONNECTIVE:
        _drop_inner_connective(line)
        _say_for_add(line)


def _drop_opening(line: Line, verbatim: bool) -> None:
    words, start = line.reading.words, line.start
    while start < line.close - 2 and (length := _connective_at(line, start)):
        start += length
    if words[start] in _BINDING and words[start + 1] not in ("of", "than"):
        line.blame(start, "connective")
    if start > line.start and verbatim:
        line.blame(line.start, "connective")
    elif start > line.start:
        line.delete(line.start, start, "connective", REPAIR)
        source = _INTERPOSED_SOURCE.match(line.reading.shape, start, line.close)
        if source and not line.reading.quoted[source.end()]:
            line.delete(source.end() - 1, source.end(), "connective", REPAIR)
    line.start = start


def _drop_set_off(line: Line) -> None:
    words, shape = line.reading.words, line.reading.shape
    comma = shape.find(",", line.start, line.close - 1)
    if comma <= 0 or not (length := _PHRASES.length_at(words, comma + 1)):
        return
    stop = comma + 1 + length
    if stop == line.close:
        if words[comma + 1] in ("however", "though", "too", "for", "meanwhile"):
            line.delete(comma, stop, "connective", REPAIR)
    elif shape[stop] == "," and words[comma + 1] not in _IN_SERIES:
        _drop_between_commas(line, comma, stop)


def _drop_between_commas(line: Line, first: int, last: int) -> None:
    """One of the two commas stays if a phrase or a clause ends there."""
    reading, shape = line.reading, line.reading.shape
    has_opener = shape[line.start] in "IabwGdRO"
    has_verb = "F" in shape[line.start : first]
    is_open = (
        shape[first - 1] == "C"
        or reading.words[last + 1] == "of"
        or (reading.words[first - 1] in _AUXILIARIES and shape[line.start] not in "abw")
    )
    if is_open or shape[last + 1] in "FShdOVb" or not (has_opener or has_verb):
        line.delete(first, last + 1, "connective", REPAIR)
        return
    # In "won prizes, though, sadly, not the first", the contrast lies within the sentence.
    joins = shape[last + 1] in "TUuEP" or reading.has(NEGATIONS, last, line.close)
    if not (has_verb and joins) or shape[line.start] in "abw" or shape[last + 1] == "C":
        line.delete(first, last, "connective", REPAIR)


def _connective_at(line: Line, token: int) -> int:
    """How many tokens a connective here has, with its comma."""
    words, shape = line.reading.words, line.reading.shape
    if line.reading.quoted[token]:
        return 0
    sequel = _SEQUEL.match(shape, token, line.close)
    if sequel and words[sequel.end() - 2] in _SEQUELS:
        if words[sequel.end() - 2] == "earlier" and line.reading.has(_VIEWS, token, line.close):
            # What was said or believed earlier may since have been withdrawn.
            line.blame(token, "connective")
            return 0
        return sequel.end() - token
    length = _PHRASES.length_at(words, token)
    if not length or token + length >= line.close:
        return 0
    word, following = words[token], words[token + length]
    if following == ",":
        # "In addition, says the board, ..." cannot begin with its verb.
        if words[token + length + 1] in _SAYINGS and shape[token + length + 1] == "S":
            line.blame(token, "connective")
            return 0
        return length + 1
    if word in ("and", "but", "yet"):
        return int(following not in ("for", "another", "-") or "," in shape[token : line.close])
    if word in _CONNECTIVES:
        return int(shape[token + 1] in "TUPunNE9" or (word, following) == ("also", "on"))
    is_bare = _BARE.length_at(words, token) == length and shape[token + length] in "TUPuE"
    return length if is_bare else 0


def _drop_inner_connective(line: Line) -> None:
    """ "Ruiz also said" looks back to another sentence. After a first verb, "also" may not."""
    reading, shape = line.reading, line.reading.shape
    for token in range(line.start + 1, line.close - 1):
        if (
            reading.words[token] in _INNER
            and shape[token - 1] in "NnPUFE9)"
            and shape[token + 1] not in ",&"
        ):
            before = shape[line.start : token - 1]
            is_idiom = reading.words[token + 1] in ("known", "called", "far")
            if is_idiom or "F" in before or "W" in before:
                return
            # Without its "also", one of several causes would be the only one.
            if reading.words[token] == "also" and reading.has(_CAUSES, token, token + CAUSE_REACH):
                line.blame(token, "connective")
            else:
                line.delete(token, token + 1, "connective", REPAIR)
            return


def _say_for_add(line: Line) -> None:
    """ "Ruiz added that" and "..., Ruiz added" look back to what she said before."""
    reading, shape = line.reading, line.reading.shape
    verb = shape.find("S", line.start, line.close)
    if verb < 0 or reading.words[verb] not in _SAID or reading.quoted[verb]:
        return
    is_last = verb + 1 == line.close and follows_statement(line, verb)
    if is_last or shape[verb + 1] == "h" or shape[verb + 1 : verb + 3] in (':"', ',"'):
        line.replace(verb, verb + 1, _SAID[reading.words[verb]], "connective")
