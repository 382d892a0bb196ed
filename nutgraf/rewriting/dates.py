"""Among other articles, "yesterday" misleads: it is dropped where that is safe, else given.

ICSI's summarizer drops such dates. These rules also replace those that cannot go.
"""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise

from nutgraf.rewriting.cuts import REPAIR, Line
from nutgraf.rewriting.lexicon import listed
from nutgraf.rewriting.meaning import is_unrestricted
from nutgraf.typesystem import Timex

# A sentence with more is a calendar, and the work on each date grows with its length.
MAX_DATES = 12
# How many tokens may part "today" from the noun or the verb that shows it to be a date.
TODAY_REACH = 6

_DAYS = listed("weekdays", "near_days")
_WEEKDAYS = listed("weekdays")
_DAY_PARTS = listed("day_parts")
_POINTERS = listed("pointers")
_MODIFIERS = listed("date_modifiers")
_MONTHS = listed("months")
_DAY_NAMES, _EVENTS = listed("day_names"), listed("events_of_a_day")
_PLANNED = listed("planned")
_AUXILIARIES = listed("auxiliaries")
_DAYS_OR_PARTS = _DAYS | _DAY_PARTS
_RATES, _OTHER_YEARS = listed("rates"), listed("other_years")
_NEEDS_DATE = listed("needs_date")

_MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
_VALUE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?|-W(\d\d)(-WE)?)?(?:T.*)?")
_FINITE = re.compile("[FS]")
_LAST_PARTICIPLE = re.compile("F[^FSWwhabC,;:_]*I[TuJ9]*[Nn]+[Fd]$")


def settle_dates(line: Line, dates: Sequence[Timex], year: int, verbatim: bool) -> bool:
    """Drop or give each date that counts from the article's day in `year`. Says if there is any."""
    spans = [(span, date.value) for date in dates if (span := _deictic_span(line, date))]
    may_edit = not verbatim and len(spans) <= MAX_DATES
    is_only_date = len(spans) == 1 and len(dates) <= 2
    starts = {first for (first, _), _ in spans}
    for (first, stop), value in spans:
        if (
            line.reading.words[stop + 1] in _DAYS
            and stop + 1 < line.stop
            and stop + 1 not in starts
        ):
            line.blame(stop + 1, "date")
        is_day = line.reading.has(_DAYS_OR_PARTS, first, stop)
        is_quoted, is_today = line.reading.quoted[first], line.reading.words[first] == "today"
        # A speaker's "as they do today" names no day.
        if is_quoted and is_today and line.reading.words[first - 1] in ("do", "does"):
            continue
        if may_edit and not is_quoted and not _may_mean_nowadays(line, first):
            is_short = is_day or "W" in (value or "")
            if is_short and _drop(line, first, stop, is_only_date):
                continue
            if _give(line, first, stop, value or "", year):
                continue
        if is_day:
            line.blame(first, "date")
    return bool(spans)


def _deictic_span(line: Line, date: Timex) -> tuple[int, int] | None:
    """The tokens of "Tuesday night" or "last week", without "on" or "late" before them."""
    reading, words = line.reading, line.reading.words
    first, stop = reading.token_at(date.begin), reading.token_at(date.end)
    if not date.relative or (date.value or "").endswith("REF"):
        return None
    while first < stop and words[first] not in _DAYS and words[first] not in _POINTERS:
        first += 1
    if first == stop or any(word[0].isdigit() for word in words[first:stop]):
        return None
    if "every" in words[max(line.start, first - 5) : first] and words[first] in _WEEKDAYS:
        return None
    if words[first - 1] in _DAY_NAMES and reading.text[reading.begin[first - 1]].isupper():
        return None
    is_whole = stop - first == 2 or words[first + 1] in _WEEKDAYS
    if words[first] in _POINTERS and (not is_whole or words[first - 1] == "the"):
        return None
    if stop < line.stop and words[stop] in _DAY_PARTS:
        stop += 1
    has_day = words[stop - 1] in _MONTHS and words[stop].isdecimal()
    if has_day or (words[stop] == "," and words[stop + 1] in _MONTHS):
        return None
    return first, stop


def _drop(line: Line, first: int, stop: int, is_only_date: bool) -> bool:
    """Drop the date of a statement, or of an event that is simply said to have happened."""
    reading, words, shape = line.reading, line.reading.words, line.reading.shape
    while first > line.start and (words[first - 1] in _MODIFIERS or words[first - 1] == "on"):
        first -= 1
    following = shape[stop] if stop < line.close else "."
    if (
        following in "s-&C"
        or words[first - 1] in ("than", "a.m.", "p.m.")
        or words[stop] in ("through", "thru")
    ):
        return False
    if first == line.start:
        if following != "," or not is_only_date or "D" not in reading.tags[stop : line.close]:
            return False
        if not is_unrestricted(reading, stop, line.close):
            return False
        line.delete(first, stop + 1, "date", REPAIR)
        return True
    before = shape[first - 1]
    if before not in "FSdNnPrU9" and words[first - 1] != "here":
        return False
    verb = reading.last_verb(line.start, first)
    if following in "FS" and before in "NnP" and verb < 0:
        verb = stop
    if verb < 0 or (before == "S" and words[stop] in _AUXILIARIES and words[first] != "on"):
        return False
    # Without its date, the participle of "a paper published Monday that ..." hangs loose.
    if verb == first - 1 and shape[verb - 1] in "Nn" and following in "hW" and shape[verb] != "S":
        return False
    # So does that of "won with concessions agreed last night".
    if verb == first - 1 and _LAST_PARTICIPLE.search(shape, line.start, first):
        return False
    if shape[verb] != "S":
        is_past = reading.tags[verb] == "D" or (
            shape[verb] == "d" and "D" in reading.tags[line.start : verb]
        )
        if not is_past or not is_only_date or words[verb] in _NEEDS_DATE or following in "NnR":
            return False
        is_period = not reading.has(_DAYS_OR_PARTS, first, stop)
        is_rate = reading.has(_RATES, line.start, line.close) or (
            is_period and "9" in shape[line.start : first]
        )
        if is_rate or not is_unrestricted(reading, line.start, first):
            return False
    line.delete(first, stop, "date", REPAIR)
    return True


def _give(line: Line, first: int, stop: int, value: str, year: int) -> bool:
    reading, unit = line.reading, line.reading.words[stop - 1]
    # "Last May" is not clear without its year.
    named = _named(value[:4] if unit == "year" else value, None if unit in _MONTHS else year)
    # "The lowest this year" is the lowest so far, and not of the whole year.
    is_so_far = reading.words[first] == "this" and "L" in reading.tags[line.start : first]
    if not named or is_so_far or _is_paired(line, first, stop):
        return False
    if _has_own_calendar(line, first, stop, named[1]):
        return False
    if not (phrase := _phrase(line, first, stop, *named)):
        return False
    if reading.words[first] not in _WEEKDAYS and reading.text[reading.begin[first]].isupper():
        phrase = phrase[0].upper() + phrase[1:]
    if first == line.start and reading.shape[stop] == "9":
        phrase += ","
    line.replace(first, stop + (stop < line.close and reading.shape[stop] == "s"), phrase, "date")
    return True


def _has_own_calendar(line: Line, first: int, stop: int, date: str) -> bool:
    """Figures may count by the fiscal year, or from the month that they are for."""
    words, unit = line.reading.words, line.reading.words[stop - 1]
    if unit == "month":
        return date.partition(" ")[0].lower() in words[line.start : first]
    return unit == "year" and any(
        word == "fiscal" or (word in _OTHER_YEARS and following == "year")
        for word, following in pairwise(words[line.start : line.stop])
    )


def _is_paired(line: Line, first: int, stop: int) -> bool:
    """ "this year and next", "both Monday and Tuesday" and "a year ago today" take no date."""
    words = line.reading.words
    if words[first - 3 if words[first - 1] in ("and", "or") else first - 1] in ("both", "either"):
        return True
    if words[first - 2 : first] == ["this", "time"]:
        return True
    is_elliptic = words[stop] in ("and", "or", "than") and words[stop + 1] in _POINTERS
    return words[first - 1] == "ago" or (is_elliptic and line.reading.shape[stop + 2] not in "NP")


def _phrase(line: Line, first: int, stop: int, preposition: str, date: str) -> str | None:
    """The date in the form that its place in the sentence asks for, if there is one."""
    words, shape = line.reading.words, line.reading.shape
    before, kind = (words[first - 1], shape[first - 1]) if first > line.start else ("", ",")
    following = shape[stop] if stop < line.close else "."
    part = words[stop - 1] if words[stop - 1] in _DAY_PARTS else ""
    if words[stop - 1] == "year" and (before in _MONTHS or before.isdecimal()):
        return date if line.reading.has(_MONTHS, max(line.start, first - 2), first) else None
    if following == "s":
        if kind not in "IOaSFhC,bVGd":
            return None
        return None if date.startswith("the") else f"the {date}"
    if kind in "Tus":
        is_attribute = preposition == "on" and following in "NnJ" and before != "an"
        return f"{date} {part}".strip() if is_attribute else None
    # In "said Friday would be calm", the tense of "said" is no guide to which Friday it is.
    if kind == "S" and words[stop] in _AUXILIARIES:
        return None
    if before in _MODIFIERS:
        return None if words[first - 2] == "on" else f"{preposition} {date}"
    is_described = kind in "JL" and "T" in shape[max(line.start, first - 3) : first]
    if (
        following == "-"
        or words[stop] in ("noon", "midnight")
        or is_described
        or (kind in "JC" and following in "Nn")
    ):
        return None
    date = f"the {part} of {date}" if part else date
    is_governed = (kind in "IOa" and before != "than") or before in (
        "marks",
        "marked",
        "spend",
        "spent",
    )
    # No day follows the preposition "in", so that of "gave in Monday" is the verb's.
    is_governed &= not (before == "in" and preposition == "on" and following not in "Nn")
    is_subject = following == "F" and (not before or kind == "h")
    if is_governed or is_subject or words[first - 2] == "between":
        return date
    return f"{'for' if before in _PLANNED else preposition} {date}"


def _may_mean_nowadays(line: Line, token: int) -> bool:
    """Is it "today", with no verb or noun to show that one day is meant?"""
    reading, shape = line.reading, line.reading.shape
    if reading.words[token] != "today":
        return False
    if line.is_lead and "D" in reading.tags[line.start : token] and shape[token - 1] != "a":
        return False
    if shape[token + 1] == "s":
        return not reading.has(_EVENTS, token, min(token + TODAY_REACH, line.close))
    if not {"if", "still"}.isdisjoint(reading.words[max(line.start, token - TODAY_REACH) : token]):
        return True
    verb = reading.last_finite(line.start, token)
    precedes_verb = shape[token + 1] in "FS" and verb != token - 1
    if verb < 0 or precedes_verb or shape[token - 1] in ",;:_C":
        found = _FINITE.search(shape, token, line.close)
        verb = found.start() if found else token
    # Outside reported speech, "would" supposes something and dates nothing.
    is_reported = reading.words[verb] == "would" and "S" in shape[line.start : line.stop]
    is_dated = reading.tags[verb] == "D" or reading.words[verb] == "will" or is_reported
    is_near = -1 <= token - verb <= TODAY_REACH
    return not is_dated and (shape[verb + 1] not in "GdO" or shape[token - 1] == "9" or not is_near)


def _named(value: str, year: int | None) -> tuple[str, str] | None:
    """A TIMEX3 value in words, with its preposition. A month of `year` goes without the year."""
    if not (parts := _VALUE.fullmatch(value)):
        return None
    its_year, month, day, week, weekend = parts.groups()
    suffix = "" if int(its_year) == year else f" {its_year}"
    if week:
        start = dt.date.fromisocalendar(int(its_year), int(week), 6 if weekend else 1)
        name = f"{_MONTH_NAMES[start.month - 1]} {start.day}"
        return ("over", f"the weekend of {name}") if weekend else ("in", f"the week of {name}")
    if day:
        return "on", f"{_MONTH_NAMES[int(month) - 1]} {int(day)}"
    return "in", (_MONTH_NAMES[int(month) - 1] + suffix if month else its_year)
