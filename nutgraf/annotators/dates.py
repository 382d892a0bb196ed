"""Dates, resolved against the article's own date and the tense of their clause."""

import datetime as dt
from collections.abc import Iterator, Sequence

import numpy as np
from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.text.outline import OUTLINE_TYPES, outline_of
from nutgraf.text.series import Series, in_series
from nutgraf.text.tokens import tokens_of
from nutgraf.timex.grammar import find_dates
from nutgraf.timex.mention import Mention
from nutgraf.timex.sense import is_date, is_relative
from nutgraf.timex.values import PLAUSIBLE_YEARS, resolve
from nutgraf.timex.weekdays import is_written_tomorrow
from nutgraf.typesystem import Clutter, Timex, WordClasses, add, select

# A dateline's day stands for the article's if it is this near: the two differ by a time zone.
MAX_DATELINE_DAYS = 2
LEAD_SENTENCES = 3


class DateNormalizer(Annotator):
    """Gives TIMEX3 values (Pustejovsky et al. 2003). An article without a date gets none."""

    name = "dates"
    version = 2
    requires = (*OUTLINE_TYPES, WordClasses)
    produces = (Timex,)

    def process(self, batch: Sequence[Cas]) -> None:
        for series in in_series(batch):
            mentions = _mentions(series)
            by_case = series.by_case(mentions, np.array([m.first for m in mentions], np.intp))
            starts = series.starts[:-1].tolist()
            for cas, start, its in zip(series.cases, starts, by_case, strict=True):
                if its:
                    add(cas, _dates(cas, start, its))


def _mentions(series: Series) -> list[Mention]:
    left, right = series.first.tolist(), series.stop.tolist()
    context = series.tokens.word, series.lower, series.tags
    mentions = [
        Mention(form, symbols, at, at + len(symbols), left[sentence], right[sentence], *context)
        for form, at, symbols, sentence in find_dates(series)
    ]
    return list(filter(is_date, mentions))


def _dates(cas: Cas, start: int, mentions: Sequence[Mention]) -> Iterator[Timex]:
    """`start` is the article's first token in the series."""
    tokens, today = tokens_of(cas), _today(cas, start, mentions)
    values = resolve(mentions, today) if today else [None] * len(mentions)
    for mention, value in zip(mentions, values, strict=True):
        if value is not None or mention.form != "linked":
            begin = tokens.begin.item(mention.first - start)
            end = tokens.end.item(mention.stop - 1 - start)
            vague = value is not None and value.endswith("_REF")
            yield Timex(begin, end, value, is_relative(mention) and not vague)


def _today(cas: Cas, start: int, mentions: Sequence[Mention]) -> dt.date | None:
    """The day on which the article was written: its date, unless its opening shows another."""
    outline, opening = outline_of(cas), mentions[0]
    date = outline.members[0].date
    today = dt.date.fromisoformat(date[: len("YYYY-MM-DD")]) if date else None
    if today is None or today.year not in PLAUSIBLE_YEARS:
        return None
    offset = tokens_of(cas).begin[opening.first - start]
    if opening.form == "calendar_day" and any(
        clutter.kind == "dateline" and clutter.begin <= offset < clutter.end
        for clutter in select(cas, Clutter)
    ):
        (value,) = resolve([opening], today)
        if value and abs((dt.date.fromisoformat(value) - today).days) <= MAX_DATELINE_DAYS:
            return dt.date.fromisoformat(value)
    later = start + outline.first[outline.position == LEAD_SENTENCES]
    lead = [mention for mention in mentions if not len(later) or mention.first < later[0]]
    return today + dt.timedelta(is_written_tomorrow(lead, today))
