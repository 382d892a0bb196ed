"""The last edits, which depend on the summary's order: a full name first, the short one after."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from cassis import Cas

from nutgraf.edits import Edit, decode_edits, with_even_spacing
from nutgraf.rewriting.names import full_name, people_in, short_name
from nutgraf.text.quotations import quotations_in
from nutgraf.typesystem import Pronoun, Rewrite, derived, select, text_of

# A sentence with more is a list, and its names stay as they are.
MAX_PEOPLE = 50
_BEGIN = attrgetter("begin")
# "The Ruiz government" and "anti-Ruiz" take no other form. "Mrs. Ruiz" may be his wife.
_MODIFIED = re.compile(r"(?:\b(?:[Tt]he|[Aa]n?|Mrs\.?)\s|-)$")


class Mention(NamedTuple):
    """A person in a Rewrite: `form` and `suffix` are printed for `begin:end`."""

    begin: int
    end: int
    full: str
    form: str
    suffix: str
    kind: str
    is_fixed: bool


class Renaming(NamedTuple):
    rank: int
    edit: Edit
    added_words: int


def printed_words(cas: Cas, rewrites: Sequence[Rewrite]) -> int:
    """The length of a summary of these Rewrites, in this order, once its names are settled."""
    added = sum(renaming.added_words for renaming in _renamings(cas, rewrites))
    return added + _length(rewrites)


def _length(rewrites: Sequence[Rewrite]) -> int:
    return sum([len(rewrite.text.split()) for rewrite in rewrites])


def finish(
    cas: Cas, rewrites: Sequence[Rewrite], words: int | None, verbatim: bool
) -> list[list[Edit]]:
    """The final edits of each Rewrite. A name stays short only if the full one passes `words`."""
    text = text_of(cas)
    edits = [decode_edits(rewrite.edits, rewrite.begin) for rewrite in rewrites]
    renamings = [] if verbatim else _renamings(cas, rewrites)
    if words is not None:
        renamings = _within(renamings, words - _length(rewrites))
    for rank, new, _ in renamings:
        others = [edit for edit in edits[rank] if edit.end <= new.begin or edit.begin >= new.end]
        edits[rank] = sorted([*others, new])
    return [
        with_even_spacing(text, rewrite.begin, rewrite.end, its_edits)
        for rewrite, its_edits in zip(rewrites, edits, strict=True)
    ]


def _within(renamings: list[Renaming], room: int) -> list[Renaming]:
    kept = []
    for renaming in sorted(renamings, key=lambda renaming: renaming.added_words > 0):
        if renaming.added_words <= max(room, 0):
            kept.append(renaming)
            room -= renaming.added_words
    return kept


def _renamings(cas: Cas, rewrites: Sequence[Rewrite]) -> list[Renaming]:
    introduced: set[tuple[str, ...]] = set()
    renamings = []
    for rank, rewrite in enumerate(rewrites):
        for begin, end, full, form, suffix, kind, is_fixed in _mentions(cas, rewrite):
            parts = full.split()
            person = (parts[0], parts[-1])
            is_full = form.startswith(parts[0]) and form.endswith(parts[-1])
            if person in introduced:
                short = short_name(cas, full) if is_full else full
                new = form if short == full else short
            else:
                new = form if is_full else full
            if new != form and not is_fixed:
                edit = Edit(begin, end, new + suffix, kind)
                renamings.append(Renaming(rank, edit, new.count(" ") - form.count(" ")))
            if is_full or not is_fixed:
                introduced.add(person)
    return renamings


@derived
def _known_mentions(cas: Cas) -> dict[Rewrite, list[Mention]]:
    return {}


@derived
def _antecedents(cas: Cas) -> dict[int, str]:
    named = [pronoun for pronoun in select(cas, Pronoun) if pronoun.antecedent]
    return {pronoun.begin: " ".join((pronoun.antecedent or "").split()) for pronoun in named}


def _mentions(cas: Cas, rewrite: Rewrite) -> list[Mention]:
    known = _known_mentions(cas)
    if rewrite not in known:
        known[rewrite] = sorted(_find_mentions(cas, rewrite))
    return known[rewrite]


def _find_mentions(cas: Cas, rewrite: Rewrite) -> list[Mention]:
    text, people = text_of(cas), people_in(cas)
    edits = [edit for edit in decode_edits(rewrite.edits, rewrite.begin) if edit.kind != "space"]
    mentions = []
    for edit in edits:
        if edit.kind == "pronoun" and (full := _antecedents(cas).get(edit.begin)):
            form = edit.replacement.removesuffix("'s")
            suffix = edit.replacement[len(form) :]
            mentions.append(Mention(edit.begin, edit.end, full, form, suffix, edit.kind, False))
    first = bisect_left(people, rewrite.begin, key=_BEGIN)
    stop = bisect_left(people, rewrite.end, first, key=_BEGIN)
    if not 0 < stop - first <= MAX_PEOPLE:
        return mentions
    quotations = quotations_in(text, rewrite.begin, rewrite.end)
    for person in people[first:stop]:
        begin, end, full = person.begin, person.end, full_name(person)
        if full and not any(edit.begin < end and begin < edit.end for edit in edits):
            form = " ".join(text[begin:end].split())
            is_quoted = any(quoted.begin <= begin < quoted.end for quoted in quotations)
            is_fixed = (
                is_quoted
                or rewrite.flaw == "quotation"
                or form not in full
                or text.startswith("-", end)
                or _MODIFIED.search(text, max(0, begin - 6), begin) is not None
            )
            mentions.append(Mention(begin, end, full, form, "", "name", is_fixed))
    return mentions
