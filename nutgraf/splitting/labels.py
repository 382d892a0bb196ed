"""Finds the credit or time stamp that opens a sentence where a page has lost its line breaks."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from nutgraf.splitting.datelines import AGENCIES, CLOCK, DAY

MAX_LABEL_CHARACTERS = 240

# Every label has one of these tokens.
_CUES = frozenset(["|", "·", "Image", "Photo", "Skip", "Sign", "watch", "UTC", "GMT", "AM", "PM"])
_OPENING_WORD = r"(?:The|An?|It|In|On|When|After|As|For|This|There|If|While|With) [A-Za-z\d]|[\"“]"
# A group's name is the kind of clutter.
_LABEL = re.compile(
    rf"(?:(?P<byline>.*(?:{CLOCK} · {DAY}|{DAY}(?<=\d{{4}}),? {CLOCK}))"
    rf"|(?P<credit>(?:.*\||Image Credits?:.*/) {AGENCIES}(?! (?:News|Entertainment|Sport))"
    r"|(?:.* )?(?:Image|Photo)(?: credit)?: "
    rf"(?:(?:[A-Z][\w.'’&-]*+(?: via | | ?/ ?)){{1,6}}?(?<![/ ] )(?={_OPENING_WORD})"
    # The owner of the picture is the subject of the lead.
    r"|(?P<owner>[A-Z]\w+(?: [A-Z]\w+){0,3}) (?=(?P=owner)\b)))"
    r"|(?P<markup>Skip to (?:main )?content|watch now|.*Sign in to your \w+ account))"
    r" *(?=[\"“]?[A-Z]\S* \S+ \S+ )"
)


def is_label_cue(words: list[str]) -> NDArray[np.bool_]:
    return np.array([word in _CUES for word in words], bool)


def find_labels(text: str, sentences: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, str]]:
    """Each label's beginning, that of the sentence after it, and its kind."""
    for begin, end in sentences:
        at = begin
        while found := _LABEL.match(text, at, min(end, at + MAX_LABEL_CHARACTERS)):
            yield at, found.end(), found.lastgroup or ""
            at = found.end()
