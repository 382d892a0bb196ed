"""Finds the captions and credits of pictures, which scraped pages leave among the paragraphs."""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nutgraf.splitting.layout import Block, Layout
from nutgraf.text.tokens import Tokens
from nutgraf.wordlists import word_groups

MAX_CREDIT_CHARACTERS, MAX_CAPTION_CHARACTERS = 110, 400
MAX_CAPTION_SENTENCES = 2

_NAMES = r"[A-ZÀ-Þ][\w.'’&-]*+(?: (?:[A-ZÀ-Þ&][\w.'’&-]*+|d[aei]|der|del|v[ao]n|via|for|and)){0,6}+"
_CREDIT = re.compile(rf"[(\[]?{_NAMES}(?: ?[|/] ?{_NAMES})+(?: [a-z]+){{0,2}}[)\]]?")
# A report gives the weekday. A caption, which outlives the week, gives the place and the year.
_FULL_DATE = r"(?:[A-Z][a-z]{2,8}\.? \d\d?(?:th)?,|\d\d? [A-Z][a-z]{2,8},?) \d{4}\b"
_DATED_ENDING = re.compile(rf"{_FULL_DATE},?(?: in(?: [A-Z][\w.]*,?){{1,5}})?\.?$")
_PLACED_DATE = re.compile(rf", [A-Z][\w. ]{{1,20}}, (?:on )?(?:\w+day, )?{_FULL_DATE}\.?$")
_DATE = re.compile(rf"{_FULL_DATE}|\bon [A-Z][a-z]+day\b")
_PLACE = re.compile(r"\b(?:in|at|outside|near) (?:the )?[A-Z]")
_REPORTED = re.compile(r"\b(?:said|says|told|will|would)\b|^[\"“`]")
# No report ends with a place and a full date that nothing but commas join.
_STAMPED = re.compile(rf"[A-Z][\w.]+, [A-Z][\w. ]{{1,20}}, {_FULL_DATE}\.$")
_DATE_REACH = 60
_PICTURE_CREDIT = re.compile(
    rf"{_NAMES} \| [A-Z]|Courtesy\b|(?:Image|Photo(?:graph)?|Illustration)(?: credit)?: [A-Z]"
)
_DATED = re.compile(_FULL_DATE)
_DOUBLED = re.compile(r"([A-Z][\w&]{3,24}(?: [A-Z]\w{1,24}){0,2})\1\b")


def is_credit(line: str) -> bool:
    """It is "Name | Agency" or "(Name/Agency)"."""
    divided = "/" in line or "|" in line
    return divided and len(line) <= MAX_CREDIT_CHARACTERS and bool(_CREDIT.fullmatch(line))


def mark_dated(layout: Layout, tokens: Tokens, body: Sequence[Block]) -> None:
    """Mark the captions that have no credit, but close with their place and their full date."""
    for token in tokens[_is_year].nonzero()[0].tolist() if len(body) > 1 else ():
        # A full date has a comma, or the month, just before its year.
        if not ((before := tokens.word(token - 1)) == "," or before.istitle()):
            continue
        number = bisect_right(layout.starts, token) - 1
        if number >= body[-1].stop or layout.end[number] - tokens.end[token] > _DATE_REACH:
            continue
        block = layout.block_of(number)
        if len(sentence := layout.sentence(number)) > MAX_CAPTION_CHARACTERS:
            continue
        if number == block.first and _is_short(block) and is_dated_caption(sentence):
            layout.mark(block, "caption")
        elif _PLACED_DATE.search(sentence) and _mood(sentence) == "scene":
            layout.clutter.setdefault(number, "caption")


def _is_year(words: list[str]) -> NDArray[np.bool_]:
    return np.array([word.isdigit() and len(word) == len("YYYY") for word in words], bool)


def _is_short(block: Block) -> bool:
    sentences = block.stop - block.first
    return len(block.text) <= MAX_CAPTION_CHARACTERS and sentences <= MAX_CAPTION_SENTENCES + 1


def mark_captions(layout: Layout, body: Sequence[Block]) -> None:
    if len(body) == 1:
        return
    clutter, seen_prose = layout.clutter, False
    for number, block in enumerate(body):
        if block.first in clutter:
            continue
        if (block.text[-1] != "." or block.stop in clutter) and _is_short(block):
            if (
                block.text[-1] != "."
                and block.stop > block.first + 1
                and _closes_caption(layout, block)
            ):
                layout.mark(block, "caption")
            elif clutter.get(block.stop) == "credit" and block is not body[-1]:
                pictured = number > 0 and body[number - 1].text.startswith(("![", "[![", "<img"))
                if pictured or _fits_credit(layout, block, seen_prose):
                    layout.mark(block, "caption")
        seen_prose = seen_prose or block.first not in clutter


def _closes_caption(layout: Layout, block: Block) -> bool:
    """It ends in a credit: "Name/Agency" or, after a sentence that is no report, "Photo: Name"."""
    last = layout.sentence(block.stop - 1)
    is_labelled = block.stop == block.first + 2 and _PICTURE_CREDIT.match(last)
    return is_credit(last) or bool(is_labelled and _mood(layout.sentence(block.first)) != "report")


def mark_credited(layout: Layout, body: Sequence[Block]) -> None:
    """Mark the captions that a picture's credit gives away, also where line breaks were lost."""
    clutter, stop = layout.clutter, body[-1].stop if body else 0
    for number in range(1, min(stop, MAX_CAPTION_SENTENCES + 1)):
        if _opens_with_own_name(layout, number):
            clutter.setdefault(number, "credit")
            if _mood(layout.sentence(number - 1)) != "report":
                clutter.setdefault(number - 1, "caption")
    for credit in [number for number, kind in clutter.items() if kind == "credit"]:
        if credit < stop and _PICTURE_CREDIT.match(layout.text, layout.begin[credit]):
            for number in range(_caption_start(layout, credit), credit):
                clutter.setdefault(number, "caption")


def _opens_with_own_name(layout: Layout, number: int) -> bool:
    """A firm is credited for its picture, and glued to the lead: "OrvaneOrvane said"."""
    doubled = _DOUBLED.match(layout.text, layout.begin[number])
    if not doubled or layout.end[number - 1] != layout.begin[number]:
        return False
    return layout.text.count(doubled[1]) > 2 * layout.text.count(doubled[0])


def _caption_start(layout: Layout, credit: int) -> int:
    """The first sentence of the caption before a credit, or the credit if it has none."""
    for number in range(credit - 1, max(0, credit - MAX_CAPTION_SENTENCES) - 1, -1):
        lines = layout.text[layout.begin[number] : layout.end[credit - 1]]
        parted = number < credit - 1 and "\n" in lines
        if number in layout.clutter or parted or len(lines) > 2 * MAX_CAPTION_CHARACTERS:
            break
        sentence = layout.sentence(number)
        if _PLACED_DATE.search(sentence) or (
            _DATED.search(sentence) and _PLACE.search(sentence) and not _REPORTED.search(sentence)
        ):
            # Two sentences are one caption only above the report, where no prose comes first.
            return number if number in (0, credit - 1) else credit
    is_glued = credit > 0 and layout.end[credit - 1] == layout.begin[credit]
    opens_page = is_glued and credit <= MAX_CAPTION_SENTENCES and _is_full(layout, credit)
    if opens_page and _mood(layout.sentence(0)) != "report":
        return 0
    return credit - (is_glued and _mood(layout.sentence(credit - 1)) == "scene")


def _is_full(layout: Layout, credit: int) -> bool:
    """It is "Name | Agency | Library"."""
    return layout.sentence(credit).count(" | ") > 1


def _fits_credit(layout: Layout, block: Block, seen_prose: bool) -> bool:
    """The paragraph above a credit may be its caption, or the report's own text."""
    sentence, alone = layout.sentence(block.first), block.stop == block.first + 1
    mood = _mood(sentence)
    # A page opens with its picture, whatever the tense of the caption.
    if not block.first and _is_full(layout, block.stop):
        return True
    if mood == "timeless":
        return alone and (not seen_prose or bool(_DATE.search(sentence)))
    return mood == "scene" and (alone or bool(_DATE.search(sentence)))


def is_dated_caption(sentence: str) -> bool:
    """It is a caption even with no credit beside it."""
    if not _DATED_ENDING.search(sentence) or not _PLACE.search(sentence):
        return False
    if _STAMPED.search(sentence) and not _REPORTED.search(sentence):
        return True
    mood = _mood(sentence)
    return mood == "scene" or (mood == "timeless" and bool(_PLACED_DATE.search(sentence)))


def _mood(sentence: str) -> str:
    """By its first verb, a sentence shows a scene, gives a report, or is timeless."""
    if _REPORTED.search(sentence):
        return "report"
    verbs = word_groups("caption_words")
    words = ["", *sentence.replace(",", " ,").rstrip(".").split(), ""]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before.lower() in verbs["before-noun"]:
            continue
        if word in verbs["scene"] or (word in ("is", "are") and after in verbs["shown"]):
            return "scene"
        if word in verbs["report"] or (
            word.endswith("ed")
            and word not in verbs["no-verb"]
            and word.islower()
            and "-" not in word
            and word not in verbs["shown"]
        ):
            return "report"
    return "timeless"
