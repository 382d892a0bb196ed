"""The simplifier: the forms in which each sentence may be printed, as edits on its span."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.dates import settle_dates
from nutgraf.rewriting.flaws import blame_references, flaw_of, is_edited_prose
from nutgraf.rewriting.lexicon import cues
from nutgraf.rewriting.names import short_names
from nutgraf.rewriting.reading import Reading
from nutgraf.rewriting.repairs import capitalize, drop_connectives, name_pronouns, strip_markup
from nutgraf.rewriting.shorten import shorten
from nutgraf.rewriting.variants import rewrites_of
from nutgraf.text.outline import BODY, CLUTTER, OUTLINE_TYPES, Outline, outline_of
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import (
    NamedEntity,
    Paragraph,
    Pronoun,
    Rewrite,
    Span,
    Timex,
    WordClasses,
    add,
    select,
)

S = TypeVar("S", bound=Span)


class Simplifier(Annotator):
    """Gives each sentence its Rewrites. With `verbatim`, they have no edits."""

    name = "simplifier"
    version = 2
    requires = (*OUTLINE_TYPES, Paragraph, WordClasses, NamedEntity, Pronoun, Timex)
    produces = (Rewrite,)

    verbatim: bool = False

    def process(self, batch: Sequence[Cas]) -> None:
        # Step by step, not sentence by sentence: the processor runs a repeated step far faster.
        readings = {cas: Reading(cas) for cas in batch if len(outline_of(cas))}
        articles = {cas: _lines(cas, reading) for cas, reading in readings.items()}
        sound = [self._repair(cas, readings[cas], lines) for cas, lines in articles.items()]
        if not self.verbatim:
            shorten(chain.from_iterable(sound))
        for cas, lines in articles.items():
            add(cas, self._rewrites(cas, lines))

    def _repair(self, cas: Cas, reading: Reading, lines: dict[int, Line]) -> list[Line]:
        """Mend what can be mended, note what cannot, and give the lines that may be shortened."""
        outline = outline_of(cas)
        is_body = (outline.role == BODY).tolist()
        is_prose = is_edited_prose([line for number, line in lines.items() if is_body[number]])
        marked_up = {n for n, line in lines.items() if not self.verbatim and strip_markup(line)}
        for line in lines.values():
            drop_connectives(line, self.verbatim)
        broken = _in_broken_quotation(outline, reading)
        lead = is_body.index(True) if is_prose else None
        for n, line in lines.items():
            is_tidy = is_prose and is_body[n]
            line.flaw = "quotation" if n in broken else flaw_of(line, is_tidy, n == lead)
        if lead in lines and not self.verbatim:
            capitalize(lines[lead])
        unresolved = [pronoun for pronoun in select(cas, Pronoun) if pronoun.unresolved]
        for number, pronouns in _by_sentence(outline, unresolved).items():
            if number in lines:
                name_pronouns(lines[number], pronouns, None if self.verbatim else short_names(cas))
        sound = {number: line for number, line in lines.items() if not line.flaw}
        for line in sound.values():
            blame_references(line)
        return [line for n, line in sound.items() if is_body[n] and n not in marked_up]

    def _rewrites(self, cas: Cas, lines: dict[int, Line]) -> list[Rewrite]:
        outline = outline_of(cas)
        published = outline.members[0].date
        dates = _by_sentence(outline, select(cas, Timex)) if published else {}
        rewrites: list[Rewrite] = []
        for number, line in lines.items():
            if published and number in dates:
                rewrites += self._by_scope(line, dates[number], int(published[:4]))
            else:
                rewrites += rewrites_of(line, "any")
        return rewrites

    def _by_scope(self, line: Line, dates: list[Timex], year: int) -> list[Rewrite]:
        """An article's highlights keep its weekdays, and a story cannot."""
        rewrites = rewrites_of(line, "any")
        if not settle_dates(line, dates, year, self.verbatim):
            return rewrites
        for rewrite in rewrites:
            rewrite.scope = "article"
        return rewrites + rewrites_of(line, "story")


def _lines(cas: Cas, reading: Reading) -> dict[int, Line]:
    """Each sentence but clutter, by its number."""
    outline = outline_of(cas)
    cued = np.bitwise_or.reduceat(np.append(tokens_of(cas)[cues], np.uint8(0)), outline.first)
    rows = np.column_stack([outline.first, outline.stop, cued, outline.role]).tolist()
    return {
        number: Line(reading, first, stop, its_cues)
        for number, (first, stop, its_cues, role) in enumerate(rows)
        if role != CLUTTER and first < stop
    }


def _by_sentence(outline: Outline, spans: list[S]) -> dict[int, list[S]]:
    grouped: dict[int, list[S]] = {}
    for number, span in zip(outline.locate(spans).tolist(), spans, strict=True):
        grouped.setdefault(number, []).append(span)
    return grouped


def _in_broken_quotation(outline: Outline, reading: Reading) -> set[int]:
    """The sentences that have only a part of a quotation."""
    edges = [edge for begin, end, _ in reading.quotations for edge in (begin, end - 1)]
    numbers = (outline.begin.searchsorted(edges, "right") - 1).tolist()
    reaches = zip(reading.quotations, numbers[::2], numbers[1::2], strict=True)
    return {
        number
        for quotation, first, last in reaches
        if first != last or not quotation.whole
        for number in range(first, last + 1)
    }
