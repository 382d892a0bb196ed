"""Coreference classes: names linked by string or acronym, nouns by root, pronouns by antecedent."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

import numpy as np
from cassis import Cas

from nutgraf.arrays import Indices
from nutgraf.methods.features import tagged
from nutgraf.text import words
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import NamedEntity, Pronoun, Span, derived, select

NO_REFERENT = -1


@dataclass(frozen=True, eq=False)
class Referents:
    """`of_token` indexes `labels`, for each noun, each word of a name and each resolved pronoun.

    The first `names` labels are names in their fullest form, and the others are nouns.
    """

    labels: list[str]
    names: int
    of_token: Indices


@derived
def referents_of(cas: Cas) -> Referents:
    tokens, entities = tokens_of(cas), select(cas, NamedEntity)
    mentions: list[tuple[Span, str]] = [(e, e.identifier or e.covered) for e in entities]
    people = {
        name for entity, (_, name) in zip(entities, mentions, strict=True) if entity.value == "PER"
    }
    mentions += [(p, p.antecedent) for p in select(cas, Pronoun) if p.antecedent]
    fullest = link_names([name for _, name in mentions], people)
    numbers = {name: number for number, name in enumerate(dict.fromkeys(fullest.values()))}

    nouns = np.flatnonzero(tagged(cas, "NnP") & tokens[words.is_content])
    _, first, root = np.unique(
        tokens[words.stem_hash][nouns], return_index=True, return_inverse=True
    )
    of_token = np.full(len(tokens), NO_REFERENT)
    of_token[nouns] = len(numbers) + root
    for span, name in mentions:
        start, stop = tokens.begin.searchsorted([span.begin, span.end])
        of_token[start:stop] = numbers[fullest[name]]
    return Referents(
        [*numbers, *tokens[words.lower][nouns[first]].tolist()], len(numbers), of_token
    )


def link_names(names: Iterable[str], people: Container[str]) -> dict[str, str]:
    """For each name, the one longer name that it is the acronym or the surname of, or itself.

    The entities stage links the names of one article, and this those of a story.
    """
    spelling: dict[str, str] = {}
    first = {name: spelling.setdefault(name.casefold(), name) for name in names}
    longer: dict[str, list[str]] = {}
    for name in spelling.values():
        if len(parts := name.split()) > 1:
            initials = "".join(part[0] for part in parts if part[0].isupper())
            longer.setdefault(parts[-1] if name in people else initials, []).append(name)
    found = {name: longer.get(name.replace(".", ""), []) for name in first}
    return {name: found[name][0] if len(found[name]) == 1 else first[name] for name in first}
