"""Edits on a source span, and their compact form in annotations."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import msgspec

_SPACE = re.compile(r"\s+")


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    """Puts `replacement` in the place of `begin:end`; `kind` says why."""

    begin: int
    end: int
    replacement: str
    kind: str


class Change(Protocol):
    """An Edit, or anything else with its fields."""

    @property
    def begin(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def replacement(self) -> str: ...
    @property
    def kind(self) -> str: ...


def apply_edits(text: str, begin: int, end: int, edits: Iterable[Change]) -> str:
    """`text[begin:end]` with the edits made. They are in order, and their offsets index `text`."""
    pieces = []
    for edit in edits:
        pieces.append(text[begin : edit.begin])
        pieces.append(edit.replacement)
        begin = edit.end
    pieces.append(text[begin:end])
    return "".join(pieces)


def with_even_spacing(text: str, begin: int, end: int, edits: Sequence[Edit]) -> list[Edit]:
    """The edits, and those that leave one space between words and none at the edges."""
    printed = apply_edits(text, begin, end, edits)
    if printed == " ".join(printed.split()):
        return list(edits)
    last, shift = len(printed.rstrip()), -begin
    spaces = []
    for edit in [*edits, Edit(end, end, "", "")]:
        for space in _SPACE.finditer(text, begin, edit.begin):
            at = space.start() + shift
            new = " " if 0 < at < last and not printed[at - 1].isspace() else ""
            if new != space[0]:
                spaces.append(Edit(*space.span(), new, "space"))
        shift += len(edit.replacement) - (edit.end - edit.begin)
        begin = edit.end
    return sorted([*edits, *spaces])


def encode_edits(edits: Sequence[Change], begin: int) -> str:
    """JSON with offsets that count from the sentence's `begin`, so that it can move to a story."""
    rows = [(edit.begin - begin, edit.end - begin, edit.replacement, edit.kind) for edit in edits]
    return msgspec.json.encode(rows).decode() if rows else ""


def decode_edits(encoded: str, begin: int) -> list[Edit]:
    rows = msgspec.json.decode(encoded) if encoded else ()
    return [Edit(begin + start, begin + stop, new, kind) for start, stop, new, kind in rows]
