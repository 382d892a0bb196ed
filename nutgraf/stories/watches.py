"""Finds the articles that a watch is about."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from unicodedata import normalize

import Stemmer

from nutgraf.article import Article
from nutgraf.stories.settings import Watch
from nutgraf.stories.terms import rarity, term_hashes
from nutgraf.text.names import name_pattern
from nutgraf.wordlists import word_set

VERSION = 2

HEADLINE_WEIGHT = 3.0
LEAD_CHARACTERS = 400
# An answer has this share of a question's words, by their rarity, and one of its names.
MIN_COVERAGE = 0.6
# A stem's last letter may be no part of the word: "polici".
MIN_PREFIX = 3

_WORD = re.compile(r"\w+(?:[&'’-]\w+)*")
_POSSESSIVE = re.compile(r"['’]s\b")


def match_watches(
    articles: Sequence[Article], watches: Sequence[Watch], models: Path | None = None
) -> list[list[float]]:
    """For each article, its relevance to each watch: 0 if it has none."""
    tests = [_test_of(watch, models) for watch in watches]
    return [[round(test(article), 3) for test in tests] for article in articles]


def _test_of(watch: Watch, models: Path | None) -> Callable[[Article], float]:
    if watch.name:
        return partial(_relevance, (watch.name, *watch.aliases), {})
    return partial(_relevance, *_question(watch.question or "", models))


def _relevance(names: tuple[str, ...], weights: dict[str, float], article: Article) -> float:
    named = _prominence(article, name_pattern(*names)) if names else 1.0
    if not named or not weights:
        return named if names else 0.0
    text = normalize("NFC", article.full_text.lower())
    counts = {stem: _occurrences(stem, text) for stem in weights}
    whole = sum(weights.values())
    if sum(weights[stem] for stem in weights if counts[stem]) < MIN_COVERAGE * whole:
        return 0.0
    return named * sum(weights[stem] * math.log1p(counts[stem]) for stem in weights) / whole


def _prominence(article: Article, name: re.Pattern[str]) -> float:
    places = [found.start() for found in name.finditer(article.text)]
    heading = sum(bool(name.search(part or "")) for part in (article.headline, article.teaser))
    early = bool(places) and places[0] < LEAD_CHARACTERS
    return math.log1p(len(places)) + early + HEADLINE_WEIGHT * min(heading, 1)


def _question(question: str, models: Path | None) -> tuple[tuple[str, ...], dict[str, float]]:
    """A question's names, and the stems of its other words with their weights."""
    words = _WORD.findall(_POSSESSIVE.sub("", normalize("NFC", question)))
    idle = word_set("stopwords") | word_set("question_words")
    shouted = sum(word[0].isupper() for word in words) == len(words) > 2
    names = tuple(
        word
        for place, word in enumerate(words)
        if not word.islower() and not word.isdigit() and not shouted
        if word.lower() not in idle or (word.isupper() and len(word) > 1)
        if place or len(words) == 1 or not word.istitle()
    )
    plain = [word.lower() for word in words if word not in names and word.lower() not in idle]
    stems = Stemmer.Stemmer("porter").stemWords(plain)
    return names, dict(zip(stems, rarity(term_hashes(stems), models).tolist(), strict=True))


def _occurrences(stem: str, text: str) -> int:
    prefix = re.escape(stem[: max(MIN_PREFIX, len(stem) - 1)])
    found = re.findall(rf"{prefix}(?<!\w{prefix})\w*", text)
    return int(Stemmer.Stemmer("porter").stemWords(found).count(stem)) if found else 0
