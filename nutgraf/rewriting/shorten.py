"""Finds all the optional deletions of sentences, one rule at a time."""

from collections.abc import Iterable

from nutgraf.rewriting.adjuncts import cut_adjuncts
from nutgraf.rewriting.asides import cut_asides, cut_enclosed
from nutgraf.rewriting.clauses import segments_of
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.openers import cut_concession, cut_opener
from nutgraf.rewriting.phrases import cut_phrases
from nutgraf.rewriting.sources import cut_last_source, cut_occasions
from nutgraf.rewriting.tails import cut_tails

# Longer ones are lists, tables or text without full stops, and the rules' work is not linear.
MAX_TOKENS = 120
MIN_TOKENS = 8


def shorten(lines: Iterable[Line]) -> None:
    lines = [*filter(_may_be_cut, lines)]
    for cut in (cut_occasions, cut_phrases, cut_enclosed):
        for line in lines:
            cut(line)
    parted = [(line, segments_of(line)) for line in lines if not _has_loose_dashes(line)]
    # The endings come first, for an aside may go together with one.
    for line, segments in parted:
        cut_adjuncts(line, segments)
    several = [(line, segments) for line, segments in parted if len(segments) > 1]
    for cut_segments in (cut_tails, cut_opener, cut_concession, cut_asides, cut_last_source):
        for line, segments in several:
            cut_segments(line, segments)


def _may_be_cut(line: Line) -> bool:
    if not MIN_TOKENS <= line.stop - line.start <= MAX_TOKENS:
        return False
    return not line.blemishes or line.blemishes[0].offset > line.reading.begin[line.start + 1]


def _has_loose_dashes(line: Line) -> bool:
    return line.reading.shape.count("_", line.start, line.close) > 1
