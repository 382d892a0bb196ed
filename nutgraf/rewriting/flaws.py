"""The flaws that no edit mends: fragments, questions and quotations with no speaker."""

import re

from nutgraf.rewriting.cues import BRACKET, FIGURE, LOWER_CASE, NO_FULL_STOP
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import listed

PROSE_SAMPLE = 40
# A row of a table has at least this many figures, and this share of its tokens.
ROW_FIGURES, ROW_SHARE = 3, 0.2

_FINAL_MARKS = re.compile(r"(\.\.\.|…|[.!?。]?)[\"'”’»)\]*_\s]{0,6}$")
_AUXILIARIES = listed("auxiliaries")
_FINITE_TAG = re.compile("[DvZ]")
# An order has a bare verb, and a participle after a noun is often a mistagged past tense.
_OTHER_VERB = re.compile(r"S|V(?<![OJT-]V)|d(?<=[NnPU9)R_,sT]d)")
_PRICE_TAG = re.compile(r"[-–] [A-Z]{0,2}[$£€]\d[\d.,]* [A-Z]")
_SUBJECT_FIRST = re.compile(r"[RI]?[TJ9nP][^FS]*[FS]")
_NO_MAIN_CLAUSE = re.compile(r"F[^UTP]|W[FS][^FS]*$|b[^FS,]*(?:[FS][^FS,]*)?$")


def find_flaws(lines: list[Line]) -> Line | None:
    """Give one article's lines their flaws, and return its lead if it is edited prose.

    Only in such prose do capitals and full stops show fragments.
    """
    body = [line for line in lines if line.is_body]
    is_prose = _is_edited_prose(body)
    if is_prose:
        body[0].is_lead = True
    for line in lines:
        if line.flaw:
            continue
        if line.cues & (NO_FULL_STOP | LOWER_CASE | BRACKET):
            line.flaw = _flaw_in_marks(line, is_prose and line.is_body)
        elif line.reading.quoted[line.start] and _is_all_quoted(line):
            line.flaw = "quotation"
        if line.flaw or (_has_main_clause(line) and not (line.cues & FIGURE and _is_row(line))):
            continue
        # Word classes are no guide to a text in capitals.
        if not line.reading.text[line.begin : line.end].isupper():
            line.flaw = "fragment"
    return body[0] if is_prose else None


def _is_edited_prose(lines: list[Line]) -> bool:
    """Do most of the first sentences have a capital and a final mark? Reviews and notes may not."""
    sample = lines[:PROSE_SAMPLE]
    doubtful = [line for line in sample if line.cues & (NO_FULL_STOP | LOWER_CASE)]
    if 2 * len(doubtful) < len(sample):
        return True
    untidy = sum(line.reading.text[line.begin].islower() or not _ending(line) for line in doubtful)
    return 2 * untidy < len(sample)


def _ending(line: Line) -> str:
    """The sentence's final mark, or nothing."""
    text = line.reading.text
    if line.close < line.stop and text[line.end - 2] != ".":
        return text[line.end - 1]
    ending = _FINAL_MARKS.search(text, max(line.begin, line.end - 9), line.end)
    return ending[1] if ending else ""


def _is_all_quoted(line: Line) -> bool:
    return line.reading.quoted.find(0, line.start, line.close) < 0


def _flaw_in_marks(line: Line, is_prose: bool) -> str | None:
    ending = _ending(line)
    if ending == "?" and not line.reading.quoted[line.stop - 1]:
        return "question"
    if _is_all_quoted(line):
        return "quotation"
    if is_prose and (not ending or (line.cues & LOWER_CASE and _lacks_opening(line))):
        return "fragment"
    sentence = line.reading.text[line.begin : line.end]
    if ending in ("...", "…") or sentence[-1] in ":,;":
        return "fragment"
    is_aside = sentence[0] == "(" and ")" in sentence[-2:]
    return "fragment" if is_aside or sentence.count("(") != sentence.count(")") else None


def _lacks_opening(line: Line) -> bool:
    """No capital marks a broken sentence, unless a name or an article's lead has none."""
    reading, first = line.reading, line.first
    first += reading.shape[first] in "_-" and first + 1 < line.stop
    if not reading.text[reading.begin[first]].islower():
        return False
    sentence = reading.text[reading.begin[first] : line.end]
    if not sentence.split(None, 1)[0].islower():
        return False
    may_open = sentence.islower() if line.is_lead else reading.shape[first] == "P"
    return not (may_open and _SUBJECT_FIRST.match(reading.shape, first, line.stop))


def _has_main_clause(line: Line) -> bool:
    reading, shape, first, stop = line.reading, line.reading.shape, line.start, line.stop
    if shape[first] in "FWb" and _NO_MAIN_CLAUSE.match(shape, first, stop):
        return False
    if shape[first] == "F" and reading.tags[first] == "Z":
        return reading.words[first] in _AUXILIARIES
    return shape.find("F", first, stop) >= 0 or bool(
        _OTHER_VERB.search(shape, first, stop) or _FINITE_TAG.search(reading.tags, first, stop)
    )


def _is_row(line: Line) -> bool:
    """A price listing or a table's row: figures, and no verb or none of the words that join."""
    reading, shape = line.reading, line.reading.shape[line.start : line.stop]
    if ("_" in shape or "-" in shape) and _PRICE_TAG.search(reading.text, line.begin, line.end):
        return True
    figures = shape.count("9")
    is_dense = figures >= ROW_FIGURES and figures >= ROW_SHARE * len(shape)
    if "F" not in shape and "S" not in shape:
        return is_dense or (figures > 0 and not _ending(line))
    return is_dense and "I" not in shape and not reading.has(_AUXILIARIES, line.start, line.stop)
