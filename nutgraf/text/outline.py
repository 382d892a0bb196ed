"""The sentences of a CAS as arrays: their tokens, their article, their role and their place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from cassis import Cas

from nutgraf.arrays import Indices
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import Clutter, Member, Part, Sentence, Span, derived, select

BODY, HEADLINE, TEASER, CLUTTER = range(4)

OUTLINE_TYPES = (Member, Part, Sentence, Clutter)
"""What an annotator that calls `outline_of` requires."""

_PART_ROLES = {"headline": HEADLINE, "teaser": TEASER}


@dataclass(frozen=True, eq=False)
class Outline:
    """Each array has an item for each sentence, whose tokens are `first[i]:stop[i]`.

    `member` indexes `members`. `position` counts an article's body sentences from 0, and is -1
    for any other role.
    """

    members: list[Member]
    sentences: list[Sentence]
    begin: Indices
    first: Indices
    stop: Indices
    member: Indices
    role: Indices
    position: Indices

    def __len__(self) -> int:
        return len(self.sentences)

    def locate(self, spans: Sequence[Span]) -> Indices:
        """The sentence in which each span begins."""
        return self.begin.searchsorted(beginnings(spans), "right") - 1

    @cached_property
    def of_token(self) -> Indices:
        """The sentence of each token."""
        return np.repeat(np.arange(len(self)), self.stop - self.first)


def beginnings(spans: Sequence[Span]) -> Indices:
    return np.array([span.begin for span in spans], np.intp)


@derived
def outline_of(cas: Cas) -> Outline:
    members, sentences, tokens = select(cas, Member), select(cas, Sentence), tokens_of(cas)
    begin = beginnings(sentences)
    edges = np.append(tokens.begin.searchsorted(begin), len(tokens))
    role = np.full(len(sentences), BODY)
    marks: list[tuple[Span, int]] = [
        (part, _PART_ROLES[part.kind]) for part in select(cas, Part) if part.kind in _PART_ROLES
    ]
    for span, value in marks + [(clutter, CLUTTER) for clutter in select(cas, Clutter)]:
        role[begin.searchsorted(span.begin) : begin.searchsorted(span.end)] = value
    member = beginnings(members).searchsorted(begin, "right") - 1
    is_body = role == BODY
    earlier = is_body.cumsum() - is_body
    position = np.where(is_body, earlier - earlier[member.searchsorted(member)], -1)
    return Outline(members, sentences, begin, edges[:-1], edges[1:], member, role, position)
