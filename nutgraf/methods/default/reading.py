"""The words of a batch of tasks as one stream, so that each feature is computed once a batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Flags, Floats, Hashes, Indices
from nutgraf.methods.default.copies import copied_sentences
from nutgraf.methods.novelty import pair_hashes
from nutgraf.methods.task import Task
from nutgraf.text import words
from nutgraf.text.tags import tags_of
from nutgraf.typesystem import Paragraph, select

# An opening quotation mark that is never closed reaches this many tokens.
LONGEST_QUOTATION = 70

_OTHER, _COMMA, _OPENING, _CLOSING, _STRAIGHT = range(5)
_MARKS = {
    ",": _COMMA, "--": _COMMA, "—": _COMMA, ";": _COMMA, ":": _COMMA, "(": _COMMA, "_": _COMMA,
    "“": _OPENING, "``": _OPENING, "”": _CLOSING, "''": _CLOSING, '"': _STRAIGHT,
}  # fmt: skip
_KEY_BITS = np.uint64(40)


def _marks(spellings: list[str]) -> NDArray[np.int8]:
    return np.array([_MARKS.get(word, _OTHER) for word in spellings], np.int8)


def _shapes(spellings: list[str]) -> NDArray[np.bool_]:
    tables = words.is_word, words.is_content, words.is_capitalized, words.has_digit
    return np.column_stack([table(spellings) for table in tables])


@dataclass(frozen=True, eq=False)
class Reading:
    """The sentences that count, numbered through the batch, and their words."""

    # For each article.
    task: Indices
    # For each sentence. `place` is its number in its task's outline.
    article: Indices
    place: Indices
    opener: Floats
    is_sound: Flags
    opens_paragraph: Flags
    # For each word. `clause` counts the commas and dashes before it in its sentence, and
    # `mark` is the class of any punctuation just before it.
    sentence: Indices
    stem: NDArray[np.object_]
    hashes: Hashes
    tag: NDArray[np.uint8]
    mark: NDArray[np.uint8]
    is_content: Flags
    is_capitalized: Flags
    has_digit: Flags
    is_quoted: Flags
    clause: Indices

    @cached_property
    def length(self) -> Indices:
        """The words of each sentence."""
        return np.bincount(self.sentence, minlength=len(self.article))

    @cached_property
    def position(self) -> Indices:
        """Each sentence's number in its article."""
        return ranks(self.article)

    @cached_property
    def offset(self) -> Indices:
        """Each word's number in its sentence."""
        return ranks(self.sentence)

    @cached_property
    def pair_starts(self) -> Indices:
        return np.flatnonzero(self.sentence[:-1] == self.sentence[1:])

    def mean(self, values: NDArray[Any]) -> Floats:
        """The mean of the words' values in each sentence."""
        return np.bincount(self.sentence, values, len(self.article)) / self.length


def ranks(groups: Indices) -> Indices:
    """Each item's number within its run of the sorted group numbers."""
    sizes = np.bincount(groups)
    return np.asarray(np.arange(len(groups)) - (sizes.cumsum() - sizes)[groups])


def counted_sentences(task: Task) -> Flags:
    """The content, less syndicated copies."""
    is_alone = len(task.outline.members) == 1
    return task.content if is_alone else task.content & ~copied_sentences(task)


def read(tasks: Sequence[Task]) -> Reading:
    def joined(arrays: Any) -> NDArray[Any]:
        return np.concatenate(list(arrays))

    sizes = [len(task.outline) for task in tasks]
    of_task = np.arange(len(tasks)).repeat(sizes)
    lengths = joined(task.outline.stop - task.outline.first for task in tasks)
    of_token = np.arange(len(lengths)).repeat(lengths)
    shapes = joined(task.tokens[_shapes] for task in tasks)
    kept = np.flatnonzero(shapes[:, 0] & joined(map(counted_sentences, tasks))[of_token])
    counts = np.bincount(of_token[kept], minlength=len(lengths)) > 0
    member = joined(task.outline.member for task in tasks)[counts]
    opens_article = (np.diff(member, prepend=-1) != 0) | (np.diff(of_task[counts], prepend=-1) != 0)
    marks = joined(task.tokens[_marks] for task in tasks)
    commas = (marks == _COMMA).cumsum()
    tags = np.frombuffer("".join([tags_of(task.cas) for task in tasks]).encode(), np.uint8)
    starts = (lengths.cumsum() - lengths)[of_token[kept]]
    begin, end = (joined(map(attrgetter(f"tokens.{edge}"), tasks)) for edge in ("begin", "end"))
    quoted = _quoted(marks, begin, end, np.cumsum([len(task.tokens) for task in tasks]))
    return Reading(
        of_task[counts][opens_article],
        opens_article.cumsum() - 1,
        ranks(of_task)[counts],
        joined(task.openers for task in tasks)[counts],
        joined(map(_soundness, tasks))[counts],
        joined(map(_paragraph_openings, tasks))[counts],
        (counts.cumsum() - 1)[of_token[kept]],
        joined(task.tokens[words.stem] for task in tasks)[kept],
        joined(task.tokens[words.stem_hash] for task in tasks)[kept],
        tags[kept],
        tags[kept - 1] * (~shapes[kept - 1, 0] & (kept > starts)),
        shapes[kept, 1],
        shapes[kept, 2],
        shapes[kept, 3],
        quoted[kept],
        commas[kept] - commas[starts],
    )


def _soundness(task: Task) -> Flags:
    sound = np.zeros(len(task.outline), bool)
    sound[[form.sentence for form in task.forms if not form.rewrite.flaw]] = True
    return sound


def _paragraph_openings(task: Task) -> Flags:
    opens = np.zeros(len(task.outline), bool)
    opens[task.outline.locate(select(task.cas, Paragraph))] = True
    return opens


def _quoted(marks: NDArray[np.int8], begin: Indices, end: Indices, stops: Indices) -> Flags:
    """For each token: is it inside a quotation? A straight mark after a space opens one.

    `stops` has the token after each task's last.
    """
    at = np.flatnonzero(marks >= _OPENING)
    opens = (marks[at] == _OPENING) | (marks[at] == _STRAIGHT) & (begin[at] != end[at - 1])
    reach = np.minimum(at + LONGEST_QUOTATION, stops[stops.searchsorted(at, "right")])
    reach[:-1] = np.minimum(reach[:-1], at[1:])
    steps = np.zeros(len(marks) + 1, np.int8)
    steps[at[opens]] = 1
    steps[reach[opens]] -= 1
    return steps[:-1].cumsum(dtype=np.int8) > 0


@dataclass(frozen=True, eq=False)
class Mentions:
    """Stems, or pairs of them, as the concepts of each group of articles.

    The mentions run by concept, and within one by the order of the text. `word` is a mention's
    first word; `starts` has each concept's first mention.
    """

    word: Indices
    concept: Indices
    starts: Indices
    hashes: Hashes
    group: Indices
    is_pair: bool

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def first(self) -> Indices:
        """The word at which each concept first occurs."""
        return self.word[self.starts]

    @cached_property
    def count(self) -> Indices:
        return np.diff(self.starts, append=len(self.word))

    def total(self, values: NDArray[Any]) -> Floats:
        """The sum of the mentions' values for each concept."""
        return np.bincount(self.concept, values, len(self)).astype(float, copy=False)

    def mean(self, values: NDArray[Any]) -> Floats:
        return self.total(values) / self.count

    def most(self, values: Floats) -> Floats:
        found = values[self.starts]
        np.maximum.at(found, self.concept, values)
        return found

    def by_word(self, values: NDArray[Any], size: int, missing: float = 0) -> NDArray[Any]:
        """The concepts' values, at each word where one begins."""
        spread = np.full(size, missing, values.dtype)
        spread[self.word] = values[self.concept]
        return spread

    def of_word(self, size: int) -> Indices:
        """The concept that begins at each word, or -1."""
        return self.by_word(np.arange(len(self)), size, -1)


def mentions_of(reading: Reading, group: Indices, at: Indices | None = None) -> Mentions:
    """The stems of all words or, with `at`, the pairs that begin there. `group` is by word."""
    hashes = reading.hashes
    word = np.arange(len(hashes)) if at is None else at
    if at is not None:
        hashes = pair_hashes(hashes[at], hashes[at + 1])
    keys = group[word].astype(np.uint64) << _KEY_BITS | hashes >> (np.uint64(64) - _KEY_BITS)
    order = keys.argsort()
    keys = keys[order]
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    concept, starts = is_first.cumsum() - 1, np.flatnonzero(is_first)
    # NumPy's stable sort takes several times as long as putting ties in order afterwards.
    shift = concept * len(keys)
    order = np.sort(order + shift) - shift
    first = order[starts]
    return Mentions(word[order], concept, starts, hashes[first], group[word[first]], at is not None)
