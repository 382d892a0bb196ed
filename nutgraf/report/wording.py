"""How dates, counts, bylines and changes are worded. Each function is also a template filter."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from zoneinfo import ZoneInfo

from msgspec.structs import replace as replace_fields

from nutgraf.article import parse_iso
from nutgraf.edits import Edit
from nutgraf.report.escaping import clipped
from nutgraf.report.records import Passage, Report
from nutgraf.stories.phrases import roots
from nutgraf.stories.records import Change
from nutgraf.summary import SummarySentence
from nutgraf.wordlists import word_groups

MAX_TITLE = 300
MAX_NAME = 80
MAX_SENTENCE = 1_500
MAX_CHANGE = 1_500
COVERAGE_DAYS = 7
# A word or two that happen to match would chop one change into several.
FEWEST_KEPT_WORDS = 3
# A sentence retells an update that has this share of its content words.
RETOLD_SHARE = 0.6

_WORD = re.compile(r"\s*(?:\w+(?:[.,'’-]\w+)*|\S)")


def long_date(date: dt.date) -> str:
    return f"{date:%A}, {date.day} {date:%B} {date.year}"


def short_date(date: dt.date) -> str:
    return f"{date.day} {date:%b}"


def number(value: int) -> str:
    return f"{value:,}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def title_of(report: Report) -> str:
    return clipped(report.headline or report.id, MAX_TITLE)


def byline(report: Report, zone: str) -> str:
    """The outlet, the time in the day's zone, and the marks."""
    when = None
    if report.date:
        moment = parse_iso(report.date)
        if isinstance(moment, dt.datetime) and dt.MINYEAR < moment.year < dt.MAXYEAR:
            moment = moment.astimezone(ZoneInfo(zone)) if moment.tzinfo else moment
            when = f"{short_date(moment)} {moment.year}, {moment:%H:%M}"
        else:
            when = f"{short_date(moment)} {moment.year}"
    return " · ".join(filter(None, [clipped(report.source or "", MAX_NAME), when, *report.marks]))


def coverage_days(coverage: dict[str, int], today: dt.date) -> list[tuple[dt.date, int]]:
    last = max(today.toordinal(), COVERAGE_DAYS)
    days = map(dt.date.fromordinal, range(last - COVERAGE_DAYS + 1, last + 1))
    return [(day, coverage.get(day.isoformat(), 0)) for day in days]


def beyond(summary: Passage, update: Passage | None) -> Passage:
    """The summary less what the update has said. A repeat stays if the next sentence needs it."""
    said = frozenset().union(*map(_gist, update.sentences if update else ()))
    kept: list[SummarySentence] = []
    after = None
    for sentence in reversed(summary.sentences):
        is_needed = after and after.article_key == sentence.article_key and _leans(after.text)
        gist = _gist(sentence)
        is_said = len(gist & said) >= RETOLD_SHARE * len(gist)
        after = sentence if is_needed or not is_said else None
        kept += [after] if after else []
    kept.reverse()
    return replace_fields(summary, text="\n".join(s.text for s in kept), sentences=tuple(kept))


def _gist(sentence: SummarySentence) -> frozenset[str]:
    return roots(sentence.text) or frozenset([sentence.text])


def _leans(sentence: str) -> bool:
    words, lists = re.findall(r"[a-z]+", sentence.lower()), word_groups("back_pointers")
    return bool({*words[:1]} & {*lists["opening"]} or {*words} & {*lists["anywhere"]})


def readable(sentence: SummarySentence) -> SummarySentence:
    """The start of a sentence that would fill the page, such as an article with no full stop."""
    end = sentence.begin + MAX_SENTENCE
    if sentence.end <= end:
        return sentence
    edits = tuple(edit for edit in sentence.edits if edit.end <= end)
    return replace(sentence, text=clipped(sentence.text, MAX_SENTENCE), end=end, edits=edits)


def edit_rows(edits: Iterable[Edit]) -> list[tuple[int, int, str, str]]:
    return [(edit.begin, edit.end, edit.replacement, edit.kind) for edit in edits]


def word_changes(change: Change) -> Iterator[tuple[str, str, str]]:
    """A correction as runs of kept, removed and inserted text."""
    old, new = (_WORD.findall(clipped(text, MAX_CHANGE)) for text in (change.old, change.new))
    matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)], autojunk=False)
    old_at = new_at = 0
    for a, b, size in matcher.get_matching_blocks():
        is_edge = a == b == 0 or (a + size, b + size) == (len(old), len(new))
        if size < FEWEST_KEPT_WORDS and not is_edge:
            continue
        was, now = "".join(old[old_at:a]), "".join(new[new_at:b])
        if was or now:
            yield " " * (now or was)[0].isspace(), was.lstrip(), now.lstrip()
        if size:
            yield "".join(new[b : b + size]), "", ""
        old_at, new_at = a + size, b + size
