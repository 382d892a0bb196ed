"""Tells English from other languages, with Chromium's CLD2."""

import re
from functools import cache

import pycld2

from nutgraf.stories.terms import MAX_RARITY, rarity, term_hashes
from nutgraf.text.words import stem
from nutgraf.wordlists import word_set

SAMPLE_CHARACTERS = 600
# In a text shorter than this, names can outvote the words that show its language. It is English if
# all its other words are, or this share of them while CLD2 finds no other language in them.
SHORT_CHARACTERS, SHORT_ENGLISH_SHARE = 400, 0.5
# CLD2 takes a few English words with a foreign name for Tatar or Danish. So a headline in Latin
# letters is English after all if it is very short, or if enough of it is common in English news.
MIN_WORDS, HEADLINE_WORDS = 4, 14
ENGLISH_SHARE, ENGLISH_SHARE_WITH_NAMES = 0.66, 0.4

# What CLD2 takes terse English for. Next to no news is written in them.
_MISTAKES = ("vo", "ia", "ie", "sco", "la", "tlh", "zzp", "eo", "gv", "crs", "bi", "co")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN_WORD, _IDEOGRAPH = re.compile("[A-Za-z]+"), re.compile("[\u3040-\u9fff]")
_REFUSED = re.compile("[\x80-\x9f\ufdd0-\ufdef\U0001fffe-\U0001ffff\U0002fffe-\U0010ffff]")
_NOT_LATIN = re.compile("[\u0370-\u1dff\u2e80-\ud7ff]")
_MIXED = re.compile(r"[A-Za-z0-9][\u3040-\u9fff]{2}|[\u3040-\u9fff]{2}[A-Za-z0-9]")


def other_language(text: str, declared: str | None = None) -> str | None:
    """The text's language by name, or None for English. If that is unclear, the markup says."""
    if len(text) < SAMPLE_CHARACTERS / 2 and _MIXED.search(text):
        # A translated headline keeps its names in Latin letters, which outvote the rest.
        text = "".join(_NOT_LATIN.findall(text)) * 8
    start = max(0, len(text) - SAMPLE_CHARACTERS) // 3
    sample = text[start : start + SAMPLE_CHARACTERS]
    code = _detect(sample)
    if code not in ("en", None) and len(sample) < len(text):
        # The sample may be a quotation or a list of names.
        code = _detect(text[: 20 * SAMPLE_CHARACTERS])
    if code not in ("en", None) and len(text) < SHORT_CHARACTERS and _english_but_for_names(text):
        code = None
    code = code or (declared or "en").lower().replace("_", "-").partition("-")[0]
    return None if code in ("en", "eng", "english") else _names().get(code)


def _detect(text: str) -> str | None:
    foreign = len(_NOT_LATIN.findall(text))
    # A Chinese or Japanese character is about a word, but CLD2 lets names outweigh it by letters.
    if foreign and len(_IDEOGRAPH.findall(text)) > len(_LATIN_WORD.findall(text)):
        text = _LATIN_WORD.sub(" ", text)
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(_REFUSED.sub(" ", text), isPlainText=True)
    # In another script, CLD2 may be unsure which language it is, but it is not English.
    if code == "un" or not (reliable or foreign > len(text) / 2):
        return None
    if code == "en" or foreign > len(text) / 10:
        return str(code)
    words = _WORD.findall(text)
    if len(words) < MIN_WORDS or code in _MISTAKES:
        return None
    is_headline = len(words) <= HEADLINE_WORDS and not text.rstrip().endswith(".")
    return None if is_headline and _reads_as_english(words) else str(code)


def _english_but_for_names(text: str) -> bool:
    if _NOT_LATIN.search(text):
        return False
    words = _WORD.findall(text.lower() if text.isupper() else text)
    small = [word for word in words if word.islower()]
    share = _english_share(small) if small else 0
    if share < SHORT_ENGLISH_SHARE:
        return False
    return share == 1 or _detect(f"{' '.join(small)}.") in ("en", None)


def _reads_as_english(words: list[str]) -> bool:
    # Names say nothing of a language, and only the words in lower case are surely none.
    if small := [word for word in words if word.islower()]:
        return _english_share(small) >= ENGLISH_SHARE
    return _english_share([word.lower() for word in words]) >= ENGLISH_SHARE_WITH_NAMES


def _english_share(words: list[str]) -> float:
    """How many of some words in lower case are common in English news."""
    stopwords = word_set("stopwords")
    common = (rarity(term_hashes(stem(words))) < MAX_RARITY).tolist()
    english = sum(known or word in stopwords for word, known in zip(words, common, strict=True))
    return float(english / len(words))


@cache
def _names() -> dict[str, str]:
    names = {code: name.replace("_", " ").title() for name, code in pycld2.LANGUAGES}
    return names | {"zh-Hant": "Chinese", "he": "Hebrew", "nb": "Norwegian"}
