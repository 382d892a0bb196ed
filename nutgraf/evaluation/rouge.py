"""ROUGE-1, 2, L and SU4 (Lin 2004), counted as ROUGE-1.5.5 counts them with `-m -f A -2 4 -u`.

Texts have one sentence a line. Scores are percentages.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import Stemmer

from nutgraf.wordlists import word_list

METRICS = ("R-1", "R-2", "R-L", "R-SU4")
MAX_SKIP = 4
SHORTEST_STEMMED = 4

Gram = str | tuple[str, str]

_WORD = re.compile(r"[A-Za-z0-9]+")
_PORTER = Stemmer.Stemmer("porter")
# ROUGE's stemmer goes on where Porter's stops, so that "environmental" meets "environment".
_SECOND_SUFFIX = re.compile(r"((?>.*?[aeiouy][^aeiou]){2}.*?)(?:ment|ent|(?<=[st])ion)")


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float

    @classmethod
    def of(cls, hits: float, wanted: float, given: float) -> "Score":
        recall, precision = (100 * hits / total if total else 0.0 for total in (wanted, given))
        return cls(recall, precision, 200 * hits / (wanted + given) if hits else 0.0)


@cache
def _irregular_forms() -> dict[str, str]:
    return dict(map(str.split, word_list("irregular_forms")))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """ROUGE's form of a word of ASCII letters and digits."""
    word = word.lower()
    if len(word) < SHORTEST_STEMMED:
        return word
    if base := _irregular_forms().get(word):
        return base
    stemmed: str = _PORTER.stemWord(word)
    shorter = _SECOND_SUFFIX.fullmatch(stemmed)
    return shorter[1] if shorter else stemmed


def stems(text: str) -> list[str]:
    """The words that ROUGE sees in a text."""
    return list(map(stem, _WORD.findall(text)))


class Text:
    """A text's units, cut at `words` words and counted on first use."""

    def __init__(self, text: str, words: int | None = None) -> None:
        self.sentences: list[list[str]] = []
        for line in text.split("\n"):
            kept = line.split()[:words]
            self.sentences.append(stems(" ".join(kept)))
            if words is not None:
                words -= len(kept)
        self.stems = list(chain.from_iterable(self.sentences))

    @cached_property
    def unigrams(self) -> Counter[Gram]:
        return Counter(self.stems)

    @cached_property
    def bigrams(self) -> Counter[Gram]:
        return Counter(pairwise(self.stems))

    @cached_property
    def skip_bigrams(self) -> Counter[Gram]:
        # ROUGE-1.5.5 leaves the last word out of SU4's unigrams.
        grams: Counter[Gram] = Counter(self.stems[:-1])
        for gap in range(1, MAX_SKIP + 2):
            grams.update(zip(self.stems, self.stems[gap:], strict=False))
        return grams

    def grams(self, metric: str) -> Counter[Gram]:
        """The units that a metric counts; for R-L, the words."""
        if metric == "R-SU4":
            return self.skip_bigrams
        return self.bigrams if metric == "R-2" else self.unigrams


class References:
    """One topic's reference summaries, prepared once to score any number of summaries."""

    def __init__(self, texts: Iterable[str], words: int | None = None) -> None:
        self.words = words
        self.texts = [Text(text, words) for text in texts]

    def scores(self, summary: str, metrics: Sequence[str] = METRICS) -> dict[str, Score]:
        """Recall, precision and F1 by metric, with hits pooled over the references."""
        text = Text(summary, self.words)
        return {metric: self._score(text, metric) for metric in metrics}

    def score(self, summary: str, metrics: Sequence[str] = METRICS) -> dict[str, float]:
        """The customary figure by metric: recall at a word limit, else F1."""
        return {
            metric: score.recall if self.words else score.f1
            for metric, score in self.scores(summary, metrics).items()
        }

    def _score(self, summary: Text, metric: str) -> Score:
        given = summary.grams(metric)
        hits = wanted = 0
        for reference in self.texts:
            grams = reference.grams(metric)
            found = _in_subsequences(reference, summary) if metric == "R-L" else grams
            hits += sum(min(found[gram], given[gram]) for gram in found.keys() & given.keys())
            wanted += grams.total()
        return Score.of(hits, wanted, given.total() * len(self.texts))


def _in_subsequences(reference: Text, summary: Text) -> Counter[Gram]:
    """The reference's words that lie in a longest common subsequence with a summary sentence."""
    found: Counter[Gram] = Counter()
    for sentence in reference.sentences:
        places = {place for other in summary.sentences for place in _subsequence(sentence, other)}
        found.update(sentence[place] for place in places)
    return found


def _subsequence(first: list[str], second: list[str]) -> list[int]:
    """The places in `first` of a longest common subsequence, by Hyyrö's bit-parallel table."""
    masks: dict[str, int] = {}
    for place, word in enumerate(first):
        masks[word] = masks.get(word, 0) | 1 << place
    # Bit i of columns[j] is clear where first[i] lengthens the subsequence with second[:j].
    columns = [(1 << len(first)) - 1]
    for word in second:
        matches = columns[-1] & masks.get(word, 0)
        columns.append((columns[-1] + matches) | (columns[-1] - matches))
    places = []
    i, j = len(first), len(second)
    while i and j:
        if first[i - 1] == second[j - 1]:
            i, j = i - 1, j - 1
            places.append(i)
        elif columns[j] >> (i - 1) & 1:
            i -= 1
        else:
            j -= 1
    return places
