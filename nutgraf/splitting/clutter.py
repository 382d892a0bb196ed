"""Marks the sentences that are no content, by their form and by their place in the article."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from nutgraf.splitting.captions import (
    is_credit,
    is_dated_caption,
    mark_captions,
    mark_credited,
    mark_dated,
)
from nutgraf.splitting.furniture import mark_claim, mark_glued, mark_head
from nutgraf.splitting.layout import Block, Layout
from nutgraf.splitting.paragraphs import COLUMNS, ends_with_stop, is_unfinished
from nutgraf.splitting.phrases import mark_phrases
from nutgraf.text.tokens import Tokens
from nutgraf.typesystem import Part
from nutgraf.wordlists import word_groups

# A sentence is boilerplate if the outlet repeats this share of it.
BOILERPLATE_SHARE = 0.8
# Below this share of text in closed paragraphs, a missing full stop is just the writer's way.
MIN_PROSE_SHARE = 0.2
# Limits in words: of a heading, of one that ends with a colon, and of a sign-off.
MAX_HEADING, MAX_LABEL, MAX_SIGN_OFF = 24, 7, 3
# A line without a full stop is a table's row if this share of its words have digits.
ROW_FIGURES = 0.25
# Only a line this short is searched for the forms of markup and bylines.
MAX_LINE_CHARACTERS = 2000

_LINK = r"!?\[(?:[^\[\]]|\[[^\[\]]*\])*+\]\([^()]*+(?:\([^()]*+\)[^()]*+)?\)"
_MARKUP = re.compile(
    rf"(?:[-*+>|·•\s]*+(?:{_LINK}|</?[a-z!][^<>]*+>|(?:https?://|www\.|pic\.)\S++))++[\s|.]*"
    r"|[\W_]+|\[[^\[\]]+\]: \S+.*|(?:```|~~~|\{[{%\"]|\[/?\w+[\] ]\w+=).*",
    re.DOTALL,
)
_CODE = re.compile(
    r"\bfunction ?\(|\b(?:var|const) \w+ ?=|\{[\w\s-]+: ?[^{}]*[;}]|\w\.\w+\([^()]*\);"
)
_CODE_SIGN = re.compile("[(={]")
_BYLINE = re.compile(
    r"(?:By|BY|by|Written by|Posted by):? "
    r"(?:[A-Z][\w.'’-]*,? ?|and |de |van |for |of |the |[|/&] ?){2,12}+$"
    r"|(?:Last )?(?:[Uu]pdated|Published|Posted)\b[^a-z]{0,3}"
    r"(?:on |at )?(?:[A-Z]\w+\.?,? ){0,2}\d.{0,50}$"
)
_TRUNCATED = re.compile(r"\[\+?\d+ (?:chars|characters|symbols)\]$|[\[(](?:…|\.\.\.)[\])]$")
_TRAILING_OFF = re.compile(
    r"(?:…|\.\.\.|\. \. \.)\s*(?i:\[?(?:read )?more\]?|continue reading.*)?\W{0,2}$"
)
_FOOTNOTE = re.compile(r"(?i)notes? ?[:-]")
_STOP = re.compile(r"[a-z][.!?] +[A-Z]")
_DIGIT = re.compile(r"\d")
_FIGURE = re.compile(r"\d\S*")
_NOT_WORD = re.compile(r"[\W_]+")
_PLAIN_ENDINGS = (".", '."', ".”", ".''")
_OPENING_QUOTES = ('"', "“", "``")
_TAIL = 80


def mark_clutter(layout: Layout, tokens: Tokens, parts: Sequence[Part]) -> None:
    body = [block for block in layout.blocks if block.role == "body"]
    # Most paragraphs are plain, and nothing more is asked of their form.
    odd = [
        block
        for block in body
        if not (text := block.text).endswith(_PLAIN_ENDINGS)
        or not (text[0].isalpha() or text.startswith(_OPENING_QUOTES))
        or "     " in text
    ]
    for block in odd:
        kind = _kind_by_form(block.text)
        # One line with figures is no table.
        if kind and (kind != "table" or len(body) > 1 or "\n" in block.text):
            layout.mark(block, kind)
    for block in layout.blocks[len(body) :]:
        if block.role == "teaser" and _BYLINE.match(block.text):
            layout.mark(block, "byline")
        elif block.role == "teaser" and is_dated_caption(layout.sentence(block.first)):
            layout.mark(block, "caption")
    mark_phrases(layout, tokens)
    _mark_headline_repeats(layout, body)
    mark_captions(layout, body)
    mark_dated(layout, tokens, body)
    mark_credited(layout, body)
    for part in parts:
        if part.kind == "boilerplate":
            _mark_boilerplate(layout, part)
    last = _last_of_report(layout, body)
    if open_ended := [block for block in odd if not ends_with_stop(block.text)]:
        _mark_open_ended(layout, body, open_ended, last)
    _mark_footnotes(layout, body)
    bracketed = [block for block in odd if block.text[-1] == "]" and block is not last]
    for block in [*bracketed, *filter(None, [last]), *layout.blocks[len(body) :]]:
        _mark_cut_off(layout, block)
    mark_glued(layout, tokens, body)
    mark_claim(layout, body)
    mark_head(layout, body)


def _kind_by_form(text: str) -> str | None:
    if len(text) > MAX_LINE_CHARACTERS:
        return "markup" if text.startswith(("![", "{", "<")) and " " not in text[-_TAIL:] else None
    if _MARKUP.fullmatch(text):
        return "markup"
    if text.startswith("#") and text.lstrip("#").startswith(" "):
        return "subheading"
    closed = ends_with_stop(text)
    is_spaced = "  " in text or "\t" in text
    if is_spaced and len(COLUMNS.findall(text)) > (2 + text.count("\n")) * closed:
        return "table"
    if closed:
        return None
    if _CODE_SIGN.search(text) and _CODE.search(text):
        return "markup"
    if _BYLINE.match(text):
        return "byline"
    if is_credit(text):
        return "credit"
    figures = len(_FIGURE.findall(text))
    is_row = figures > 1 and figures >= ROW_FIGURES * len(text.split()) and not _STOP.search(text)
    return "table" if is_row or text.count("|") > 1 else None


def _mark_headline_repeats(layout: Layout, body: Sequence[Block]) -> None:
    for headline in (
        block.text for block in layout.blocks[len(body) :] if block.role == "headline"
    ):
        wanted = _NOT_WORD.sub("", headline).lower()
        for block in body:
            alike = abs(len(block.text) - len(headline)) < len("** **") and len(body) > 1
            if alike and _NOT_WORD.sub("", block.text).lower() == wanted:
                layout.mark(block, "headline")


def _mark_boilerplate(layout: Layout, part: Part) -> None:
    for number in range(bisect_right(layout.end, part.begin), bisect_left(layout.begin, part.end)):
        begin, end = layout.begin[number], layout.end[number]
        if min(end, part.end) - max(begin, part.begin) >= BOILERPLATE_SHARE * (end - begin):
            layout.clutter.setdefault(number, "boilerplate")


def _last_of_report(layout: Layout, body: Sequence[Block]) -> Block | None:
    """Mark the sign-offs, and give the paragraph with which the report itself ends."""
    limit = MAX_SIGN_OFF if any(ends_with_stop(block.text) for block in body) else 1
    for block in reversed(body):
        # A page without line breaks is one paragraph, whose first sentence may be a caption.
        if block.first in layout.clutter and (len(body) > 1 or layout.kind(block)):
            continue
        short = len(block.text.split(maxsplit=limit)) <= limit
        if not short or block is body[0] or ends_with_stop(block.text) or _DIGIT.search(block.text):
            return block
        layout.mark(block, "sign-off")
    return None


def _mark_open_ended(
    layout: Layout, body: Sequence[Block], blocks: Sequence[Block], final: Block | None
) -> None:
    """Judge the last sentence of each paragraph that ends without a full stop."""
    unjudged = [block for block in blocks if not layout.kind(block)]
    sentences = [layout.sentence(block.stop - 1) for block in unjudged]
    has_prose = len(body) - len(blocks) > 1 or (
        sum(map(len, sentences)) + sum(len(b.text) for b in blocks if layout.kind(b))
        < (1 - MIN_PROSE_SHARE) * sum(len(block.text) for block in body)
    )
    with_figures = 0 if has_prose else sum(_has_number(block.text) for block in blocks)
    is_table = with_figures > max(1, len(blocks) / 2)
    for block, sentence in zip(unjudged, sentences, strict=True):
        last, size = block.stop - 1, len(sentence.split())
        trails = has_prose and block is final and (last > block.first or size > MAX_HEADING)
        if is_table and size <= MAX_HEADING:
            layout.clutter[last] = "table"
        elif sentence.endswith((":", ";", "-", "—")):
            if size <= MAX_LABEL and len(body) > 1:
                layout.clutter[last] = "subheading"
        elif trails or (is_unfinished(sentence) and (has_prose or block is final)):
            layout.clutter[last] = "cut-off"
        elif has_prose and size <= MAX_HEADING:
            layout.clutter[last] = "subheading"


def _mark_footnotes(layout: Layout, body: Sequence[Block]) -> None:
    """Below nothing but a table, "Note:" opens remarks that mean nothing without its rows."""
    if not body or layout.kind(body[0]) != "table":
        return
    for number, block in enumerate(body):
        if _FOOTNOTE.match(block.text):
            for footnote in body[number:]:
                layout.mark(footnote, "table")
            return
        if not layout.kind(block) and ends_with_stop(block.text):
            return


def _has_number(line: str) -> bool:
    """Wires spell small numbers out, even in a table."""
    return bool(_DIGIT.search(line) or word_groups("numbers").keys() & line.lower().split())


def _mark_cut_off(layout: Layout, block: Block) -> None:
    """An excerpt ends with an ellipsis, or with a count of the characters that it leaves out."""
    tail = block.text[-_TAIL:]
    marker = _TRUNCATED.search(tail) or _TRAILING_OFF.search(tail)
    if not marker or (tail[-1] in "\"”'" and layout.sentence(block.stop - 1)[0] in '"“`'):
        return
    before = tail[: marker.start()].rstrip()
    cut = layout.end[block.stop - 1] - len(tail) + marker.start()
    if before.endswith(("…", "...")):
        cut -= len(tail[len(before) : marker.start()]) + 1
    for number in range(block.stop - 1, block.first - 1, -1):
        if layout.end[number] > cut:
            layout.clutter[number] = "cut-off"
