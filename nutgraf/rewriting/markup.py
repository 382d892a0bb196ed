"""Strips Markdown, tickers and bullets, and mends TeX's quotation marks and a missing capital."""

import re

from nutgraf.rewriting.cuts import Cut, Line
from nutgraf.rewriting.lexicon import listed

_CONNECTIVES = listed("connectives")
_SUFFIXES = listed("name_suffixes")
_MARKUP_START = re.compile(r"\[|!\[|\*|_|`|<|''|,(?<=,,)")
_MARKUP = re.compile(
    r"(?P<gone>!\[[^\[\]]{0,300}\]\([^()\s]{0,2000}\)|\[\d{1,3}\]|,)"
    r"|<(?P<ticker>[A-Z][A-Z0-9.=-]{0,11}[a-z]{0,2}(?:[. ][A-Z]{1,2})?)>"
    r"|\[(?P<link>[^\[\]]{1,300})\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?: \"[^\"]{0,200}\")?\)"
    r"|(?<![\w*])(?P<stress>\*{1,3}|_{1,3})(?P<stressed>[^\s*_](?:[^*_]{0,300}[^\s*_])?)(?P=stress)(?![\w*])"
    r"|<(?P<name>[A-Z0-9][^<>]{0,160}[^\s<>])>|(?P<stray><(?=[A-Z][a-z]))"
    r"|(?<!`)`(?P<code>[^`'\s]{1,80})`(?!`)"
    r"|(?P<tex>``|''(?!')|`|(?<=\s)_(?=\s))"
)
_BULLET = re.compile(r"(?:[-*•●▪◦‣>_—]|#{1,6}|--)\s+(?=\S)")
_LOOSE_MARK = re.compile(r"(?<=[\w)]) (?=,\s|\.$)")
_PLAIN = {"``": '"', "''": '"', "`": "'", "_": "—"}


def _markup_in(text: str, begin: int, end: int) -> list[Cut]:
    """The edits that strip Markdown and tickers, and make TeX's quotation marks ordinary."""
    edits: list[Cut] = []
    at = begin
    while found := _MARKUP_START.search(text, at, end):
        match = _MARKUP.match(text, found.start(), end)
        at = (match or found).end()
        if not match:
            continue
        start, stop = match.span()
        if match.lastgroup == "tex":
            edits.append(Cut(start, stop, _PLAIN[match[0]], "punctuation"))
        elif match.lastgroup == "stray":
            edits.append(Cut(start, stop, "", "markup"))
        elif match.lastgroup == "gone" or (match["ticker"] and _follows_name(text, begin, start)):
            start -= start > begin and text[start - 1].isspace()
            edits.append(Cut(start, stop, "", "markup"))
        else:
            first, last = match.span(match.lastgroup or 0)
            inner = _markup_in(text, first, last)
            edits += [Cut(start, first, "", "markup"), *inner, Cut(last, stop, "", "markup")]
    return edits


def _follows_name(text: str, begin: int, ticker: int) -> bool:
    """After any other word, "<ABC>" is itself the name."""
    before = text[max(begin, ticker - 40) : ticker].split()
    return bool(before) and (not before[-1].islower() or before[-1] in _SUFFIXES)


def strip_markup(line: Line) -> None:
    text = line.reading.text
    edits = _markup_in(text, line.begin, line.end)
    if bullet := _BULLET.match(text, line.begin, line.end):
        line.start = min(line.reading.token_at(bullet.end()), line.stop - 1)
        edits.append(Cut(line.begin, bullet.end(), "", "bullet"))
    if not edits:
        return
    reading = line.reading
    if edits[0].begin == line.begin and edits[0].kind == "markup":
        opening = reading.token_at(edits[0].end)
        if reading.words[opening] in _CONNECTIVES and opening < line.stop:
            line.blame(opening, "connective")
    line.cuts += [
        edit
        for edit in edits
        if edit.replacement != "—" or not reading.quoted[reading.token_at(edit.begin)]
    ]


def close_up_marks(line: Line) -> None:
    """A link that a scraper removed leaves a space before its comma or full stop."""
    reading = line.reading
    for space in _LOOSE_MARK.finditer(reading.text, line.begin, line.end):
        if not reading.quoted[reading.token_at(space.end())]:
            line.cuts.append(Cut(*space.span(), "", "space"))


def had_markup(line: Line) -> bool:
    """The tokens of Markdown are no guide to clauses."""
    text = line.reading.text
    return any(cut.kind == "markup" and text[cut.end - 1] not in "<>" for cut in line.cuts)


def capitalize(line: Line) -> None:
    """Some wires send a lead in lower case. A name such as "my6sense" stays as it is."""
    word = line.reading.text[line.begin : line.reading.end[line.first]]
    if word.islower() and word.isalpha() and not line.flaw and line.start == line.first:
        line.cuts.append(Cut(line.begin, line.begin + 1, word[0].upper(), "capital"))
