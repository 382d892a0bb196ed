"""Makes a Line of each sentence of some articles, with all that arrays can tell of it."""

from itertools import pairwise, repeat

import numpy as np
from cassis import Cas

from nutgraf.arrays import Flags, Indices
from nutgraf.rewriting.cues import FULL_NAME, NO_COMMA, sentence_cues, token_cues
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.reading import Reading, covered, shapes_of
from nutgraf.text.outline import BODY, CLUTTER
from nutgraf.text.quotations import quotations_of
from nutgraf.text.series import Series
from nutgraf.typesystem import NamedEntity, select, text_of


def lines_of(series: Series) -> list[Line | None]:
    """A Line for each sentence but clutter."""
    quotations = [*map(quotations_of, series.cases)]
    quoted_from, quoted_to = series.locate(quotations)
    shapes, quoted = shapes_of(series, quoted_from, quoted_to)
    named_from, named_to = series.locate([*map(_full_names, series.cases)])
    cues = token_cues(series)
    cues[named_from[named_from < named_to]] |= FULL_NAME
    adjuncts = (cues & NO_COMMA > 0) & ~quoted

    shift = series.starts.take(series.case_of(named_from))
    names = [*zip((named_from - shift).tolist(), (named_to - shift).tolist(), strict=True)]
    parts = zip(
        series.cases,
        pairwise(series.starts.tolist()),
        series.by_case(names, named_from),
        strict=True,
    )
    readings = [
        Reading(cas, shapes[a:b], quoted[a:b].tobytes(), adjuncts[a:b].tobytes(), its_names)
        for cas, (a, b), its_names in parts
    ]

    is_whole = np.array([one.whole for some in quotations for one in some], bool)
    is_broken = _has_part_of_quotation(series, quoted_from, quoted_to, is_whole)
    kept = np.flatnonzero((series.role != CLUTTER) & (series.first < series.stop))
    first, stop = series.first[kept], series.stop[kept]
    case = series.case_of(first)
    close = stop - (series.tokens[_is_final_mark][stop - 1] & (stop - first > 1))
    opening, closing, ending = ((at - series.starts[case]).tolist() for at in (first, close, stop))
    made = map(
        Line,
        [readings[number] for number in case.tolist()],
        *series.offsets(first, stop),
        opening, opening, closing, ending, ending,
        sentence_cues(series, cues)[kept].tolist(),
        (series.role[kept] == BODY).tolist(),
        [("quotation" if broken else None) for broken in is_broken[kept].tolist()],
    )  # fmt: skip
    lines: list[Line | None] = [*repeat(None, len(series.first))]
    for number, line in zip(kept.tolist(), made, strict=True):
        lines[number] = line
    return lines


def _is_final_mark(words: list[str]) -> Flags:
    return np.array([word in ".!?" for word in words], bool)


def _full_names(cas: Cas) -> list[NamedEntity]:
    text = text_of(cas)
    return [
        name
        for name in select(cas, NamedEntity)
        if name.value == "PER" and " " in text[name.begin : name.end]
    ]


def _has_part_of_quotation(series: Series, first: Indices, stop: Indices, is_whole: Flags) -> Flags:
    opens, closes = series.of_token[np.minimum(first, stop - 1)], series.of_token[stop - 1]
    is_parted = (opens != closes) | ~is_whole
    return covered(opens[is_parted], closes[is_parted] + 1, len(series.first))
