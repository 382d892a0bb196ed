"""The compact index of articles, which is all that the per-day steps know of their text."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Literal

from nutgraf.article import Article, Status, timestamp
from nutgraf.stories import sketches
from nutgraf.stories.language import other_language
from nutgraf.stories.phrases import pattern, roots, split_slugs
from nutgraf.stories.records import Entry, Kind, Verdict

VERSION = 4

OPENING_CHARACTERS = 90
ECHO_CHARACTERS = 3000
MAX_NOTICE_WORDS = 300
# A subscription notice has one of its phrases in this many words, and hardly any of the headline.
WORDS_PER_NOTICE_PHRASE = 25
MAX_NOTICE_ECHO = 34
TAIL_CHARACTERS = 250
# Prose has about 3% of figures among its words; a table of results has over 30%.
TABLE_FIGURE_SHARE = 0.3

_CUT = re.compile(r"(?:…|\.\.\.|\[\+?\d+ chars\]|\[(?:…|\.\.\.)\])\s*\Z")
_NOTE = re.compile(r"\b(?:please|pls)\s+(?:reads?|correct)\b", re.IGNORECASE)
_AMENDED = re.compile(r"(?:^|\n)\W{0,8}(?:Correction\b[^\n:]{0,30}:|Corrects\s)")
_EMBARGO = re.compile(r"\W*(?:EMBARGOED|(?:UNDER )?EMBARGO (?:UNTIL|TILL)|HOLD FOR RELEASE)\b")


def index_articles(articles: Sequence[Article], zone: dt.tzinfo) -> list[Entry]:
    return [_entry(article, zone) for article in articles]


def boilerplate_spans(article: Article, verdict: Verdict) -> list[tuple[int, int]]:
    """The stretches of the body that screening found to be no part of the report."""
    text = article.text
    if verdict.bodiless:
        return [(0, len(text))] if text.strip() else []
    if not (repeated := set(verdict.boilerplate)):
        return []
    return [(b, e) for b, e in sketches.lines(text) if sketches.line_hash(text[b:e]) in repeated]


def _entry(article: Article, zone: dt.tzinfo) -> Entry:
    text, headline = article.text, article.headline
    words = sketches.plain_words(text)
    echo = _echo(headline, text)
    language = other_language(text.strip() or _heading(article), article.language)
    # A headline whose words an English body repeats is English.
    plain = headline and headline.isascii() and echo > MAX_NOTICE_ECHO and not language
    foreign = other_language(headline) if headline and not plain else None
    if foreign:
        echo = 0
    figures = sum(map(bytes.isdigit, words))
    status = _status(article)
    stand_in = None if headline and not foreign else text.strip() or article.teaser
    return Entry(
        article.key,
        article.id or article.key,
        headline,
        article.iso_date,
        timestamp(article.published, zone) if article.published else None,
        article.source,
        article.url,
        opening=opening_words(stand_in) if stand_in else None,
        status=status,
        kind=_kind(headline or "", len(words), figures),
        language=language,
        foreign=foreign,
        teaser=bool(article.teaser),
        foreign_teaser=other_language(article.teaser)
        if article.teaser and len(words) <= MAX_NOTICE_WORDS
        else None,
        words=len(words),
        figures=figures,
        echo=echo,
        gate=_gate(text, len(words), echo if headline else 0),
        cut=bool(_CUT.search(text[-TAIL_CHARACTERS:])),
        note=status == "correction" and bool(_NOTE.search(text, 0, TAIL_CHARACTERS)),
        sketch=sketches.minhash(words),
        facts=sketches.facts(text),
        lines=sketches.edge_lines(text),
    )


def _heading(article: Article) -> str:
    return " ".join(filter(None, (article.headline, article.teaser)))


def opening_words(text: str) -> str:
    start = " ".join(text[: 2 * OPENING_CHARACTERS].split())
    if len(start) <= OPENING_CHARACTERS:
        return start
    whole_words = start[:OPENING_CHARACTERS].rpartition(" ")[0]
    return f"{whole_words}…" if whole_words else start[:OPENING_CHARACTERS]


def _echo(headline: str | None, text: str) -> int:
    if not (wanted := roots(headline)):
        return 100
    start = text[:ECHO_CHARACTERS].lower()
    return 100 * sum(root in start for root in wanted) // len(wanted)


def _status(article: Article) -> Status:
    if article.status != "usable":
        return article.status
    slugs, _ = split_slugs(article.headline or "")
    if "withdrawn" in slugs:
        return "withdrawn"
    if "embargoed" in slugs or _EMBARGO.match(article.text, 0, OPENING_CHARACTERS):
        return "embargoed"
    amended = "Correct" in article.text and _AMENDED.search(article.text)
    return "correction" if "corrected" in slugs or amended else "usable"


def _gate(text: str, words: int, echo: int) -> Literal["whole", "end"] | None:
    if words > MAX_NOTICE_WORDS:
        return None
    if echo <= MAX_NOTICE_ECHO:
        phrases = {phrase.lower() for phrase in pattern("paywall").findall(text)}
        if len(phrases) >= max(2, words / WORDS_PER_NOTICE_PHRASE):
            return "whole"
    return "end" if pattern("withheld").search(text[-TAIL_CHARACTERS:]) else None


def _kind(headline: str, words: int, figures: int) -> Kind:
    headline = headline[:TAIL_CHARACTERS]
    offer = pattern("deals").search(headline) and not pattern("market").search(headline)
    if offer or pattern("listicle").search(headline):
        return "deals"
    if figures > max(3, TABLE_FIGURE_SHARE * words) or pattern("routine").search(headline):
        return "routine"
    return "feature" if pattern("feature").search(headline) else "news"
