"""Finds all the optional deletions of sentences, one rule at a time."""

import re
from operator import attrgetter

from nutgraf.rewriting import cues
from nutgraf.rewriting.adjuncts import cut_adjuncts
from nutgraf.rewriting.asides import cut_asides, cut_enclosed
from nutgraf.rewriting.clauses import (
    ADVERBIAL,
    APPOSITIVE,
    ATTRIBUTION,
    CLAUSE,
    CONJUNCT,
    OTHER,
    PARTICIPIAL,
    PREDICATE,
    RELATIVE,
    segments_of,
)
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.markup import had_markup
from nutgraf.rewriting.openers import cut_concession, cut_opener
from nutgraf.rewriting.phrases import cut_fillers, cut_kinds_of_place, cut_titles
from nutgraf.rewriting.sources import cut_last_source, cut_occasions
from nutgraf.rewriting.tails import cut_tails

# Longer ones are lists, tables or text without full stops, and the rules' work is not linear.
MAX_TOKENS = 120
MIN_TOKENS = 8

_ROLE = attrgetter("role")
_BY_CUE = (
    (cut_occasions, cues.SAYING),
    (cut_titles, cues.FULL_NAME),
    (cut_kinds_of_place, cues.PLACE),
    (cut_fillers, cues.FILLER),
)
# Each rule, and the roles of which it needs one after the first segment. The endings come first,
# for an aside may go together with one.
_BY_ROLE = (
    (cut_tails, {ADVERBIAL, APPOSITIVE, CLAUSE, CONJUNCT, OTHER, PARTICIPIAL, RELATIVE}),
    (cut_opener, {APPOSITIVE, ATTRIBUTION, CLAUSE}),
    (cut_concession, {CONJUNCT}),
    (cut_asides, {APPOSITIVE, PREDICATE, RELATIVE}),
    (cut_last_source, {ATTRIBUTION}),
)
# What no cut takes: an opening subject and its verb.
_CORE = re.compile("[TuUEJ9NnP][^FS,_(]*[FS]?")


def shorten(lines: list[Line]) -> None:
    """The lines have no flaw that edits cannot mend."""
    lines = [
        line
        for line in lines
        if line.is_body
        and MIN_TOKENS <= line.stop - line.start <= MAX_TOKENS
        and not (line.blemishes and _is_blemished_for_good(line))
        and not (line.cues & cues.MARKUP and had_markup(line))
    ]
    for cut, cue in _BY_CUE:
        for line in lines:
            if line.cues & cue:
                cut(line)
    parted = []
    for line in lines:
        shape = line.reading.shape[line.start : line.close]
        if "(" in shape:
            cut_enclosed(line)
        if "_" in shape and shape.count("_") > 1:
            continue
        segments = segments_of(line)
        if line.cues & cues.NO_COMMA:
            cut_adjuncts(line, segments)
        if len(segments) > 1:
            parted.append((line, segments, [*map(_ROLE, segments[1:])]))
    for cut_segments, needed in _BY_ROLE:
        for line, segments, roles in parted:
            if not needed.isdisjoint(roles):
                cut_segments(line, segments)


def _is_blemished_for_good(line: Line) -> bool:
    core = _CORE.match(line.reading.shape, line.start, line.close)
    last = max(core.end() - 1 if core else 0, line.start + 1)
    return min(line.blemishes)[0] <= line.reading.begin[last]
