"""Marks what a page prints around its report: a standfirst, a biography, lines run together."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nutgraf.splitting.layout import Block, Layout
from nutgraf.text.tokens import Tokens
from nutgraf.wordlists import word_set

# The head of a page has at most this many paragraphs, and this many sentences of prose.
HEAD_PARAGRAPHS, HEAD_SENTENCES = 7, 2
# What follows the head has at least this many sentences.
REPORT_SENTENCES = 6
# A word is compared with this many characters on each side of its sentence.
REACH = 3000

_STAMP = re.compile(r"\d{4}\b.{0,4}\d:\d\d|\d:\d\d.{0,16}\b\d{4}\b")
_WRITER = re.compile(r"(?:Written by|By) (\w+ [\w'’-]+)")
_DAY_OF_NEWS = re.compile(r"\b(?:[A-Z][a-z]+day|today|yesterday|said|announced)\b")
_CLAIM = re.compile(r"\W*(?:the )?(?:claim|myth|rumou?r)\W*", re.IGNORECASE)
_SEAM = re.compile(r"(?<=[a-z]{3})(?=[A-Z][A-Za-z]|[AI]$)|(?<=[A-Z\d]{3})(?=[A-Z][a-z]{2})")
_LOST_BREAK = re.compile(r"\.(?<=[a-z]{2}\.)[A-Z][a-z]")


def mark_head(layout: Layout, body: Sequence[Block]) -> None:
    """A report begins below its dateline, byline, time stamp or picture. Above is a standfirst."""
    clutter = layout.clutter
    above: list[int] = []
    head = body[:HEAD_PARAGRAPHS]
    for number in range(head[-1].stop if head else 0):
        if (kind := clutter.get(number)) is None:
            above.append(number)
            if len(above) > HEAD_SENTENCES:
                return
        elif kind == "byline" and (writer := _WRITER.match(layout.text, layout.begin[number])):
            _mark_biography(layout, head, writer[1])
        if not kind or not _closes_head(layout, number, above):
            continue
        below = (later not in clutter for later in range(number, body[-1].stop))
        if above and sum(below) >= REPORT_SENTENCES:
            clutter.update(dict.fromkeys(above, "standfirst"))
            above.clear()
        if kind == "dateline":
            return


def mark_claim(layout: Layout, body: Sequence[Block]) -> None:
    """A fact check states the claim that it tests as if it were true, under a heading."""
    for heading, block in pairwise(body[:HEAD_PARAGRAPHS]):
        if _CLAIM.fullmatch(heading.text):
            layout.mark(block, "note")


def _closes_head(layout: Layout, number: int, above: Sequence[int]) -> bool:
    if (kind := layout.clutter[number]) == "dateline":
        return True
    # A picture or a byline may also stand below the lead.
    if not above or any(_DAY_OF_NEWS.search(layout.sentence(other)) for other in above):
        return False
    if kind == "credit":
        return list(above) == [number - 1]
    return kind == "byline" or bool(_STAMP.search(layout.sentence(number)))


def _mark_biography(layout: Layout, head: Sequence[Block], writer: str) -> None:
    for block in head:
        if block.text.startswith(f"{writer} is ") and len(head) > 1:
            layout.mark(block, "byline")


def _has_seam(words: list[str]) -> NDArray[np.bool_]:
    return np.array([not word[1:].islower() and bool(_SEAM.search(word)) for word in words], bool)


def _is_lower(words: list[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(str.islower, words), bool, len(words))


def _is_title(words: list[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(str.istitle, words), bool, len(words))


def mark_glued(layout: Layout, tokens: Tokens, body: Sequence[Block]) -> None:
    """Mark the sentences in which two lines have run into one word: "VerdictOrvane wins".

    A name such as "PowerGrid" recurs, or its last part is no word of the article.
    """
    text = layout.text
    if not body or not _LOST_BREAK.search(text):
        return
    is_joined = tokens.begin[1:] == tokens.end[:-1]
    words = [(token, tokens.word(token)) for token in tokens[_has_seam].nonzero()[0].tolist()]
    # The tokenizer has parted some such words, and a label may end there.
    words += [
        (token, tokens.word(token) + tokens.word(token + 1))
        for token in (is_joined & tokens[_is_lower][:-1] & tokens[_is_title][1:])
        .nonzero()[0]
        .tolist()
    ]
    for token, word in words:
        number = bisect_right(layout.starts, token) - 1
        if number in layout.clutter or number >= body[-1].stop or "/" in word:
            continue
        left, right, *_ = *_SEAM.split(word, 1), ""
        near = text[max(0, layout.begin[number] - REACH) : layout.end[number] + REACH]
        if not right or near.count(word) > 1:
            continue
        is_word = right.lower() in word_set("stopwords") or near.count(right) > 1
        is_list = len(_SEAM.findall(right)) > 1
        if (is_word or is_list or left.islower()) and _LOST_BREAK.search(near):
            layout.clutter[number] = "glued"
