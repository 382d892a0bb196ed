"""Clutter that its wording gives away. The rules are in wordlists/clutter.toml."""

import re
import tomllib
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from nutgraf.splitting.layout import Block, Layout
from nutgraf.text.tokens import Tokens

# A rule sees this much of each end of a sentence, which keeps its time bounded.
MAX_CHARACTERS = 300
# A rule marks no more than its own sentence in a paragraph longer than this.
MAX_PARAGRAPH_CHARACTERS = 700

_REPORTED = re.compile(r"\b(?:said|says|told|wrote|added|asked|according to)\b")
_OPEN_QUOTE = re.compile(r"“|``|(?<!\S)\"")


@dataclass(frozen=True)
class Rule:
    kind: str
    cues: str
    opening: str = ""
    within: str = ""
    scope: str = "sentence"
    spoken: bool = False

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        opening, within = (
            re.compile(pattern.replace("\n", "") or "(?!)", re.IGNORECASE)
            for pattern in (self.opening, self.within)
        )
        return opening, within

    def finds(self, sentence: str) -> bool:
        opening, within = self._compiled
        return bool(opening.match(sentence) or (self.within and within.search(sentence)))


@cache
def _rules_by_cue() -> dict[str, list[Rule]]:
    """The rules for each way to write a cue."""
    source = files("nutgraf.wordlists").joinpath("clutter.toml").read_text(encoding="utf-8")
    by_cue: dict[str, list[Rule]] = {}
    for rule in [Rule(**entry) for entry in tomllib.loads(source)["rule"]]:
        for cue in rule.cues.split():
            for spelling in {cue, cue.capitalize(), cue.upper()}:
                by_cue.setdefault(spelling, []).append(rule)
    return by_cue


def _is_cue(words: list[str]) -> NDArray[np.bool_]:
    by_cue = _rules_by_cue()
    return np.array([word in by_cue or word[0] == "@" for word in words], bool)


def mark_phrases(layout: Layout, tokens: Tokens) -> None:
    tried, by_cue = set(), _rules_by_cue()
    for token in tokens[_is_cue].nonzero()[0].tolist():
        number = bisect_right(layout.starts, token) - 1
        cue = tokens.word(token)
        if number in layout.clutter or (number, cue) in tried:
            continue
        tried.add((number, cue))
        sentence = _abridged(layout, number)
        for rule in by_cue.get(cue) or by_cue["@"]:
            if rule.finds(sentence):
                _apply(rule, layout, layout.block_of(number), number)


def _abridged(layout: Layout, number: int) -> str:
    begin, end = layout.begin[number], layout.end[number]
    if end - begin > 2 * MAX_CHARACTERS:
        edges = layout.text[begin : begin + MAX_CHARACTERS], layout.text[end - MAX_CHARACTERS : end]
        return " ".join(edges).replace("\n", " ")
    return layout.text[begin:end].replace("\n", " ")


def _apply(rule: Rule, layout: Layout, block: Block, number: int) -> None:
    if block.role == "headline" and rule.kind != "paywall":
        return
    if rule.spoken and _is_reported(layout, block, number):
        return
    layout.clutter.setdefault(number, rule.kind)
    if len(block.text) <= MAX_PARAGRAPH_CHARACTERS:
        if rule.scope == "paragraph":
            layout.mark(block, rule.kind)
        elif rule.scope == "onward":
            layout.mark(Block("", number, block.stop), rule.kind)


def _is_reported(layout: Layout, block: Block, number: int) -> bool:
    """Someone in the story says it, and not the outlet."""
    begin = layout.begin[number]
    earlier = max(layout.begin[block.first], begin - MAX_PARAGRAPH_CHARACTERS)
    quoted = _OPEN_QUOTE.search(layout.text, earlier, begin + 2)
    return bool(quoted or _REPORTED.search(_abridged(layout, number)))
