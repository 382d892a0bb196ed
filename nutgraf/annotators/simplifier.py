"""The simplifier: the forms in which each sentence may be printed, as edits on its span."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.rewriting.connectives import CONNECTIVE_CUES, drop_connectives
from nutgraf.rewriting.cues import BULLET, LOOSE_MARK, MARKUP
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.dates import settle_dates
from nutgraf.rewriting.flaws import find_flaws
from nutgraf.rewriting.lines import lines_of
from nutgraf.rewriting.markup import capitalize, close_up_marks, strip_markup
from nutgraf.rewriting.names import short_name
from nutgraf.rewriting.pronouns import name_pronouns
from nutgraf.rewriting.references import blame_references
from nutgraf.rewriting.shorten import shorten
from nutgraf.rewriting.variants import rewrites_of
from nutgraf.text.outline import OUTLINE_TYPES, outline_of
from nutgraf.text.series import Series, in_series
from nutgraf.typesystem import (
    NamedEntity,
    Paragraph,
    Pronoun,
    Rewrite,
    Timex,
    WordClasses,
    add,
    select,
)


class Simplifier(Annotator):
    """Gives each sentence its Rewrites. With `verbatim`, they have no edits."""

    name = "simplifier"
    version = 3
    requires = (*OUTLINE_TYPES, Paragraph, WordClasses, NamedEntity, Pronoun, Timex)
    produces = (Rewrite,)

    verbatim: bool = False

    def process(self, batch: Sequence[Cas]) -> None:
        # Step by step, not sentence by sentence: the processor runs a repeated step far faster.
        for series in in_series(batch):
            by_sentence = lines_of(series)
            articles = [by_sentence[a:b] for a, b in pairwise(series.sentence_starts.tolist())]
            lines = [line for line in by_sentence if line]
            for line in lines:
                if line.cues & (MARKUP | BULLET) and not self.verbatim:
                    strip_markup(line)
                if line.cues & LOOSE_MARK and not self.verbatim:
                    close_up_marks(line)
                if line.cues & CONNECTIVE_CUES:
                    drop_connectives(line, self.verbatim)
            for article in articles:
                self._find_flaws([line for line in article if line])
            self._name_pronouns(series, by_sentence)
            sound = [line for line in lines if not line.flaw]
            for line in sound:
                blame_references(line)
            if not self.verbatim:
                shorten(sound)
            for cas, article in zip(series.cases, articles, strict=True):
                add(cas, self._rewrites(cas, article))

    def _find_flaws(self, lines: list[Line]) -> None:
        lead = find_flaws(lines)
        if lead and not self.verbatim:
            capitalize(lead)

    def _name_pronouns(self, series: Series, lines: list[Line | None]) -> None:
        found = [[one for one in select(cas, Pronoun) if one.unresolved] for cas in series.cases]
        tokens, _ = series.locate(found)
        sentences = series.of_token.take(tokens, mode="clip")
        places = zip(sentences.tolist(), (tokens - series.first[sentences]).tolist(), strict=True)
        for cas, pronouns in zip(series.cases, found, strict=True):
            grouped: dict[int, list[tuple[int, str | None]]] = {}
            for pronoun, (sentence, place) in zip(pronouns, places, strict=False):
                antecedent = None if self.verbatim else pronoun.antecedent
                grouped.setdefault(sentence, []).append((place, antecedent))
            name = partial(short_name, cas)
            for sentence, its_pronouns in grouped.items():
                if line := lines[sentence]:
                    name_pronouns(line, its_pronouns, name)

    def _rewrites(self, cas: Cas, lines: list[Line | None]) -> list[Rewrite]:
        outline = outline_of(cas)
        dates: dict[int, list[Timex]] = {}
        if published := outline.members[0].date:
            found = select(cas, Timex)
            for number, date in zip(outline.locate(found).tolist(), found, strict=True):
                dates.setdefault(number, []).append(date)
        rewrites: list[Rewrite] = []
        for number, line in enumerate(lines):
            if line and published and number in dates:
                rewrites += self._by_scope(line, dates[number], int(published[:4]))
            elif line:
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
