"""What a correction changed: old against new."""

import re
from difflib import SequenceMatcher

from nutgraf.annotators.splitter import SentenceSplitter
from nutgraf.article import Article
from nutgraf.documents import article_cas
from nutgraf.stories.phrases import split_slugs
from nutgraf.stories.records import Change
from nutgraf.typesystem import Clutter, Sentence, select

CONTEXT_WORDS = 5
MAX_CHANGES = 5
MAX_CHANGED_WORDS = 40
MAX_SWAPPED_WORDS = 8
NOTE_CHARACTERS = 800
# The comparison is quadratic at worst, so it reads this far past the first difference.
MAX_WORDS = 2000

_REQUEST = re.compile(
    r"\b(?:please|pls) reads? (?:in [\w ]{0,30}?(?:line|paragraph|para)s?\b\W*)?"
    r"(?P<new>.{1,400}?)(?:\W+(?:instead of|not) (?P<old>.{1,100}?))?"
    r"(?:\.\.+|\. |\.?$|,? correct)",
    re.IGNORECASE,
)
_EDITORS_NOTE = re.compile(
    r"(?:(?:^|\n\s)\W{0,8}|(?<=\s)(?:-+\s*|\())(?:correct(?:s|ing|ion)|fix(?:es|ing))\b"
    r"(?:[^\n)]|\n(?!\s)){0,400}\)?",
    re.IGNORECASE,
)
# A word or two without a full stop is a button or a label.
_LABEL = re.compile(r"[^\W\d]+(?: [^\W\d]+)?")
_HAS_FACTS = ("table", "subheading", "cut-off")
_MARKS = re.compile(r"[^\w%$£€]")


def changes(old: Article, new: Article) -> list[Change]:
    """The passages that differ, each with a few words around it. Clutter is left out.

    Tables and the like are compared only if the prose is the same.
    """
    if request := _REQUEST.search(" ".join(new.text[:NOTE_CHARACTERS].split())):
        return [Change((request["old"] or "").strip(" ."), request["new"].strip(" ."))]
    prose, with_tables = zip(_words(old), _words(new), strict=True)
    found = _differences(*prose) or _differences(*with_tables)
    was, now = (split_slugs(article.headline or "")[1] for article in (old, new))
    if was and now and was.casefold() != now.casefold():
        found.append(Change(was, now))
    if not found and (note := _EDITORS_NOTE.search(new.text)) and note[0] not in old.text:
        # What was mended is outside the text, so the note alone can tell it.
        return [Change("", _passage(note[0].split()))]
    return found[:MAX_CHANGES]


def _words(article: Article) -> tuple[list[str], list[str]]:
    """The words of the body's prose, and those with the words of its tables."""
    cas = article_cas(Article(_EDITORS_NOTE.sub(" ", article.text)))
    SentenceSplitter().process([cas])
    kinds = {clutter.begin: clutter.kind for clutter in select(cas, Clutter)}
    sentences = (line for line in select(cas, Sentence) if not _LABEL.fullmatch(line.covered))
    lines = [(kinds.get(line.begin), line.covered) for line in sentences]
    return (
        " ".join(text for kind, text in lines if not kind).split(),
        " ".join(text for kind, text in lines if not kind or kind in _HAS_FACTS).split(),
    )


def _differences(old: list[str], new: list[str]) -> list[Change]:
    if not old or not new:
        return []
    same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    start = max(0, (min(len(old), len(new)) if same is None else same) - CONTEXT_WORDS)
    old, new = old[start : start + MAX_WORDS], new[start : start + MAX_WORDS]
    matcher = SequenceMatcher(None, list(map(_bare, old)), list(map(_bare, new)))
    mended: list[Change] = []
    others: list[Change] = []
    for group in matcher.get_grouped_opcodes(CONTEXT_WORDS):
        (_, old_begin, _, new_begin, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        change = Change(_passage(old[old_begin:old_end]), _passage(new[new_begin:new_end]))
        swaps = [max(b - a, d - c) for kind, a, b, c, d in group if kind == "replace"]
        (mended if swaps and max(swaps) <= MAX_SWAPPED_WORDS else others).append(change)
    # Whole passages that come and go are most often an update, and not what was wrong.
    return mended or others


def _bare(word: str) -> str:
    """A comma or a capital is no correction, but a decimal point or a sign is."""
    return word.strip(",;.") if any(map(str.isdigit, word)) else _MARKS.sub("", word).casefold()


def _passage(words: list[str]) -> str:
    return " ".join(words[:MAX_CHANGED_WORDS]) + ("…" if len(words) > MAX_CHANGED_WORDS else "")
