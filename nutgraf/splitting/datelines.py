"""Finds the dateline with which a report opens: "LONDON, March 3 (Agency) -"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nutgraf.splitting.paragraphs import ends_with_stop
from nutgraf.wordlists import word_list, word_set

MAX_DATELINE_CHARACTERS = 130
# Captions, summaries and editors' notes may fill this many paragraphs before the dateline.
OPENING_PARAGRAPHS = 6
OPENING_CHARACTERS = 1000

_DASH = r"(?:--+|[—–―]|[-_](?=\s))"
_NAME = r"[A-ZÀ-Þ][\w.'’&/-]*+"
_JOINT = r"(?:,?\s+|,)(?:(?:de|del|da|do|la|el|al|es|of|the|and|on|near|upon)[ -]+){0,2}"
_PLACE = rf"{_NAME}(?:{_JOINT}(?:{_NAME}|\d{{1,4}}\b)){{0,9}}"
_CAPITALS = r"(?=(?:(?:ST|FT|MT|EL|LA|AL|AT|ON|Mc)\.? ?)?[A-ZÀ-Þ][A-ZÀ-Þ'’-]{2,}+(?![a-z]))"
# "FBI Director Ana Ruiz" is no place.
_NO_TITLE = r"(?![A-Z.]+ [A-Z][a-z]++(?!\.? \d))"
_AGENCY = r"\( ?[A-Za-z][^()\n]{1,40}\)"
_SENTENCE = r"(?=[\"“‘'`(\[$]*[A-Z0-9]|[a-z]+[A-Z])"
DAY = r"(?:[A-Z][a-z]{2,8}\.? \d{1,2}|\d{1,2} [A-Z][a-z]{2,8}\.?)(?:,? \d{4})?"
CLOCK = r"\d{1,2}[:.]\d\d ?(?i:[ap]\.?m\.?)? ?(?>UTC|GMT|[A-Z]{1,3}T)(?![a-z])"
AGENCIES = f"(?:{'|'.join(sorted(word_list('agencies'), reverse=True))})"

_FIRM = rf"(?i:{'|'.join(word_list('company_suffixes'))})\b"

# These are datelines in any of the opening paragraphs.
_CERTAIN = re.compile(
    rf"(?:{_PLACE},? *(?:{_DASH} *)?)?{_AGENCY}\s*(?:{_DASH}|-)+\s*{_SENTENCE}"
    rf"|\([A-Z][\w.&]*+(?: [A-Z&][\w.]*+){{0,3}}\):?\s*{_SENTENCE}"
    rf"|{_PLACE} ?\({AGENCIES}\)\s*{_SENTENCE}"
    rf"|{_NO_TITLE}{_CAPITALS}{_PLACE},?\s*(?:/\w+/ *)?{_DASH}\s*{_SENTENCE}"
    r"|(?:Published|Posted|Updated):? "
    rf"(?:{DAY},? (?:at )?{CLOCK}|{CLOCK},? {DAY})\s*{_SENTENCE}"
)
# These are datelines only in the first paragraph of prose.
_LIKELY = re.compile(
    rf"(?:{_PLACE},? *)?{_AGENCY}\s*{_DASH}\s*(?=\S)"
    rf"|{_PLACE},? *\([A-Z][\w. ]{{1,25}}\)(?!\s{_FIRM})"
    r"(?::\s*|\s*(?=[\"“‘'`]*(?:[A-Z][a-z]|[AI] |[A-Z]\.)))"
    rf"|(?![^,]*? - ){_NAME}(?: {_NAME}){{0,2}}(?:, {_NAME}(?: {_NAME})?)?"
    rf"(?:, {DAY})? *{_DASH}\s*"
    rf"(?=[\"“]?[A-Z])(?![^.]*?(?:--|[—–]| - ))"
    rf"|(?!- ){_DASH}\s*{_SENTENCE}"
)
# "NEW DELHI: " is a dateline, unless it names a source or a speaker.
_LABEL = re.compile(
    rf"{_CAPITALS}([A-Z .'’-]{{3,25}})(?:, {_NAME}(?: {_NAME}| \d\d?)?){{0,2}}: "
    r"(?=[A-Z][a-z .'’-]|[A-Z]{2,5} [a-z]|\d+ [a-z])(?![^.\"“]*\b(?:I|[Ww]e|[Yy]ou|my|our)\b)"
)
_SPEAKER = re.compile(r"^[A-Z][A-Z .]{2,25}: ", re.MULTILINE)
# These are datelines before any sentence, for a page may have lost its line breaks, and one item
# may hold several reports. Without an agency, a second dash makes an aside of it.
_WIRED = re.compile(
    rf"{_NO_TITLE}{_CAPITALS}{_PLACE},? *"
    rf"(?:{_AGENCY}(?:, {DAY} {_AGENCY})?\s*{_DASH}\s*{_SENTENCE}"
    r"|(?P<bare>--+|[—–])\s*(?=[\"“`]*[A-Z])"
    r"(?!(?:[^.]|\.\S|(?<=[A-Z])\.){0,200}?(?:--|[—–])))"
)
_SIGN = re.compile(r"[(:—–―_]|-[-\s]")


def find_datelines(
    text: str, paragraphs: Sequence[int], body_end: int, teasers: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Each dateline's beginning, and that of the sentence after it."""
    opening = [*paragraphs[: OPENING_PARAGRAPHS + 1], body_end][: OPENING_PARAGRAPHS + 1]
    is_first = True
    for begin, end in pairwise(opening):
        is_prose = is_first and ends_with_stop(text[begin:end].rstrip())
        if stop := _dateline_end(text, begin, end, is_prose or begin == opening[0]):
            yield begin, stop
            break
        is_first = is_first and not is_prose
    for begin in teasers:
        if stop := _dateline_end(text, begin, len(text), is_first=True):
            yield begin, stop


def find_later_datelines(
    text: str, sentences: Sequence[int], done: int
) -> Iterator[tuple[int, int]]:
    """The same for any of the sentences, from `done`, where the opening's dateline ends."""
    for begin in sentences:
        found = begin >= done and _WIRED.match(text, begin, begin + 3 * MAX_DATELINE_CHARACTERS)
        if not found or found.end() - begin > MAX_DATELINE_CHARACTERS or "\n\n" in found[0]:
            continue
        # Further down, a name in capitals before a dash heads an entry of a list.
        if not found["bare"] or (not done and begin < OPENING_CHARACTERS):
            done = found.end()
            yield begin, done


def _dateline_end(text: str, begin: int, end: int, is_first: bool) -> int | None:
    opening = text[begin : min(end, begin + 2 * MAX_DATELINE_CHARACTERS)]
    if not _SIGN.search(opening, 0, MAX_DATELINE_CHARACTERS):
        return None
    found = _CERTAIN.match(opening) or (is_first and _LIKELY.match(opening))
    if not found and is_first and (label := _LABEL.match(opening)):
        attributes = not word_set("source_labels").isdisjoint(label[1].lower().split())
        speakers = _SPEAKER.findall(text, end)
        found = None if attributes or len(speakers) > 1 or label[0] in speakers else label
    return begin + found.end() if found and found.end() <= MAX_DATELINE_CHARACTERS else None
