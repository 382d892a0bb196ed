"""An article's paragraphs and sentences, before any is judged to be clutter."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from nutgraf.splitting.datelines import find_datelines, find_later_datelines
from nutgraf.splitting.labels import find_labels, is_label_cue
from nutgraf.splitting.paragraphs import paragraph_starts
from nutgraf.splitting.stops import Starts
from nutgraf.text.tokens import Tokens
from nutgraf.typesystem import Part

_LIST_NUMBER = re.compile(r"[0-9]{1,3}\. +\S")

# "11. 6 pct" is a slip for "11.6 pct".
_DECIMALS = re.compile(r"(?<=\d\.\s)(?<!\d{4}..)\d\d?\s(?:pct|per ?cent|mln|[mb]illion)\b")


@dataclass(slots=True)
class Block:
    """A paragraph, which holds sentences `first:stop`. Its role is body, headline or teaser."""

    text: str
    first: int
    stop: int
    role: str = "body"


@dataclass(slots=True)
class Layout:
    """`starts`, `begin` and `end` have an item for each sentence: its first token and its offsets.

    `clutter` gives the kind of each sentence that is no content.
    """

    text: str
    starts: list[int]
    begin: list[int]
    end: list[int]
    blocks: list[Block]
    clutter: dict[int, str] = field(default_factory=dict)

    def sentence(self, number: int) -> str:
        return self.text[self.begin[number] : self.end[number]]

    def block_of(self, number: int) -> Block:
        return self.blocks[bisect_right(self.blocks, number, key=attrgetter("stop"))]

    def mark(self, block: Block, kind: str) -> None:
        """Mark the sentences of a paragraph that have no mark yet."""
        for number in range(block.first, block.stop):
            self.clutter.setdefault(number, kind)

    def kind(self, block: Block) -> str | None:
        """The kind of clutter with which a paragraph ends."""
        return self.clutter.get(block.stop - 1)


def lay_out(text: str, tokens: Tokens, found: Starts, parts: Sequence[Part]) -> Layout:
    """Join the sentence starts that follow a mark with those that the text's form dictates."""
    token_at = tokens.begin.searchsorted
    stretches = [(part.kind, int(token_at(part.begin)), int(token_at(part.end))) for part in parts]
    added = [part for part in parts if part.kind in ("headline", "teaser")]
    body = text[: added[0].begin] if added else text
    roles = {first: kind for kind, first, _ in stretches if kind in ("headline", "teaser")}
    breaks = {0, len(tokens), *roles, *token_at(paragraph_starts(body)).tolist()}
    body_tokens = min(roles, default=len(tokens))
    breaks.update(token for token in found.unmarked if token < body_tokens)
    starts = breaks.union(found.marked)
    for token in starts.intersection(tokens[_is_number].nonzero()[0].tolist()) - breaks:
        if _DECIMALS.match(text, tokens.begin.item(token)):
            starts.remove(token)

    edges = sorted(breaks)
    offsets = [*tokens.begin[edges[:-1]].tolist(), len(text)]
    for token, offset in zip(edges, offsets[:-1], strict=False):
        if not text[offset].isalpha():
            # Neither a bullet, a quote nor a list's number is a sentence.
            second = token + (len("1.") if _LIST_NUMBER.match(text, offset) else 1)
            if second not in breaks:
                starts.discard(second)
    teasers = [part.begin for part in added if part.kind == "teaser"]
    paragraphs = offsets[: bisect_left(offsets, len(body))]
    shouted = sorted(starts.intersection(tokens[_is_shouted][:body_tokens].nonzero()[0].tolist()))
    opening = list(find_datelines(text, paragraphs, len(body), teasers))
    done = max((end for begin, end in opening if begin < len(body)), default=0)
    later = find_later_datelines(body, [*map(tokens.begin.item, shouted)], done)
    labels = {}

    def part_off(begin: int, end: int, kind: str) -> None:
        first, stop = token_at((begin, end)).tolist()
        # No sentence can begin within a word.
        if not (tokens.end[stop - 1] > end and text[end - 1].isalpha()):
            starts.difference_update(range(first + 1, stop))
            starts.add(stop)
            labels[first] = stop, kind

    for begin, end in (*opening, *later):
        part_off(begin, end, "dateline")
    for label in find_labels(text, _cued_sentences(tokens, starts, body_tokens)):
        part_off(*label)

    for kind, first, stop in stretches:
        if kind in ("headline", "sentence"):
            starts.difference_update(range(first + 1, stop))
            starts.update((first, stop))
        elif kind == "boilerplate":
            # A line of hard-wrapped text may be repeated and yet be the middle of a sentence.
            starts.update(
                token
                for token in (first, stop)
                if 0 < token < len(tokens)
                and "\n" not in text[tokens.end[token - 1] : tokens.begin[token]]
            )
    ordered = sorted(starts | roles.keys() | {0})
    cuts = np.array(ordered)
    begins, ends = tokens.begin[cuts[:-1]].tolist(), tokens.end[cuts[1:] - 1].tolist()
    numbers = [number for number, token in enumerate(ordered) if token in breaks]
    blocks = [
        Block(text[begins[first] : ends[stop - 1]], first, stop, roles.get(ordered[first], "body"))
        for first, stop in pairwise(numbers)
    ]
    layout = Layout(text, ordered[:-1], begins, ends, blocks)
    for first, (stop, kind) in labels.items():
        number = bisect_left(ordered, first)
        if ordered[number : number + 2] == [first, stop]:
            layout.clutter[number] = kind
            block = layout.block_of(number)
            if kind == "dateline" and block.first == number < block.stop - 1:
                block.first += 1
                block.text = text[begins[block.first] : ends[block.stop - 1]]
    return layout


def _cued_sentences(tokens: Tokens, starts: set[int], body_tokens: int) -> list[tuple[int, int]]:
    """The offsets of the sentences that may open with a label."""
    cues = tokens[is_label_cue][:body_tokens].nonzero()[0].tolist()
    ordered = sorted(starts) if cues else []
    return [
        (tokens.begin.item(ordered[number - 1]), tokens.end.item(ordered[number] - 1))
        for number in sorted({bisect_right(ordered, cue) for cue in cues})
    ]


def _is_number(words: list[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(str.isdigit, words), bool, len(words))


def _is_shouted(words: list[str]) -> NDArray[np.bool_]:
    return np.array([word.isupper() and len(word) > 1 for word in words], bool)
