"""Finds the phrases of a word list whose lines are a group and its phrases, with _ for a space."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from nutgraf.arrays import Flags
from nutgraf.methods.task import Task
from nutgraf.wordlists import word_groups


@dataclass(frozen=True, slots=True)
class Cue:
    group: str
    first: int
    stop: int
    sentence: int


def find_cues(task: Task, name: str) -> list[Cue]:
    """The longest phrase at each place in the content. Phrases do not overlap."""
    outline, lower, by_opening = task.outline, task.tokens.lower, _by_opening(name)
    places = np.flatnonzero(task.tokens[_opens_phrase(name)] & task.content[outline.of_token])
    cues: list[Cue] = []
    for first, sentence in zip(places.tolist(), outline.of_token[places].tolist(), strict=True):
        if cues and first < cues[-1].stop:
            continue
        for phrase, group in by_opening[lower[first]]:
            stop = first + len(phrase)
            if lower[first:stop] == phrase and stop <= outline.stop[sentence]:
                cues.append(Cue(group, first, stop, sentence))
                break
    return cues


@cache
def _by_opening(name: str) -> dict[str, list[tuple[list[str], str]]]:
    entries = [
        (p.split("_"), group) for group, phrases in word_groups(name).items() for p in phrases
    ]
    found: dict[str, list[tuple[list[str], str]]] = {}
    for phrase, group in sorted(entries, key=lambda entry: -len(entry[0])):
        found.setdefault(phrase[0], []).append((phrase, group))
    return found


@cache
def _opens_phrase(name: str) -> Callable[[list[str]], Flags]:
    return lambda spellings: np.array([w.lower() in _by_opening(name) for w in spellings], bool)
