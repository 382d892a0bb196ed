"""Fits the sentence splitter on treebanks, and on news that labels itself.

In news a paragraph's end is a sentence's end. Within a paragraph, a mark is taken as an example
only where the words around it, or their counts over all the articles, leave little doubt.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from nutgraf.arrays import Indices
from nutgraf.errors import InputError
from nutgraf.evaluation.annotated import training_articles
from nutgraf.evaluation.treebanks import Passage, read_brown, read_conllu
from nutgraf.models import pack_strings, save_model
from nutgraf.models.linear import SLOTS, linear_arrays
from nutgraf.splitting.paragraphs import STOPS
from nutgraf.splitting.stops import (
    OPENING_HABIT,
    Describer,
    abbreviation_class,
    find_candidates,
    stem_of,
)
from nutgraf.text.tokens import Tokens, tokenize_all
from nutgraf.wordlists import word_groups, word_set

# A word's habit is 1 and the number of these that its share of opening capitals exceeds.
HABIT_STEPS = (0.03, 0.12, 0.3, 0.5, 0.7, 0.9)
NAME_HABIT = 3
MIN_WORD_COUNT = 4
# A lower-case use shows, this much as well as an opening capital, that a word is no name.
LOWER_CASE_WORTH = 0.05
# A word that follows a class of abbreviation this often is judged by its own counts.
MIN_PAIR_COUNT = 5
# One in this many plain ends is an example, and of the articles in capitals, and recased.
PLAIN_STEP, CAPITALS_STEP, RECASED_STEP = 4, 12, 7
COMMON_SUFFIXES = 3
INVERSE_PENALTY = 0.25

Examples = tuple[Indices, NDArray[np.bool_]]
Context = tuple[str, str]
Labels = dict[tuple[int, ...], bool]


def train(data: Path, out: Path) -> None:
    texts = [article.text for articles in training_articles(data).values() for article in articles]
    news = News(texts)
    describe = Describer(news.habits)
    examples = [gold_examples(_treebanks(data), describe), *news.examples(describe)]
    words = sorted(news.habits)
    habits = np.array([news.habits[word] for word in words], np.uint8)
    arrays = {**linear_arrays(fit(examples)), "words": pack_strings(words), "habits": habits}
    save_model(out, "splitter", arrays)


def _treebanks(data: Path) -> list[Passage]:
    folder = data / "components" / "sentences"
    passages = [p for path in sorted(folder.glob("*-train.conllu*")) for p in read_conllu(path)]
    passages += [p for path in sorted(folder.glob("brown*.tar.gz")) for p in read_brown(path)]
    if not passages:
        raise InputError(f"There are no sentences to fit on: {folder} has no *-train.conllu file")
    return passages


def fit(examples: Sequence[Examples]) -> LogisticRegression:
    features = np.concatenate([places for places, _ in examples], axis=1).T
    rows = np.arange(0, features.size + 1, features.shape[1])
    matrix = csr_matrix((np.ones(features.size), features.ravel(), rows), (len(features), SLOTS))
    matrix.sum_duplicates()
    classifier = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", random_state=0)
    return classifier.fit(matrix, np.concatenate([labels for _, labels in examples]))


def gold_examples(passages: Sequence[Passage], describe: Describer) -> Examples:
    batch = tokenize_all([" ".join(passage) for passage in passages])
    starts = [set(accumulate(len(sentence) + 1 for sentence in passage)) for passage in passages]
    found = find_candidates(batch, describe)
    places = zip(found.article.tolist(), found.start.tolist(), strict=True)
    return found.features, np.array([batch[n].begin[start] in starts[n] for n, start in places])


class News:
    """Unlabelled articles, and the counts by which their marks are labelled."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts, self._batch = texts, tokenize_all(texts)
        self._opening: Counter[str] = Counter()
        inner: Counter[str] = Counter()
        for tokens in self._batch:
            for mark, word in pairwise(tokens.words):
                if mark == "." and word[0].isupper():
                    self._opening[stem_of(word)] += 1
                elif word[0].isalpha() and (mark == "," or mark.isalpha()):
                    inner[word] += 1
        capitals: Counter[str] = Counter()
        lower: Counter[str] = Counter()
        for word, count in inner.items():
            (capitals if word[0].isupper() else lower)[stem_of(word)] += count
        self.habits = {}
        for stem, count in (capitals + lower + self._opening).items():
            if count >= MIN_WORD_COUNT:
                opens = self._opening[stem] + LOWER_CASE_WORTH * lower[stem] ** 0.5
                self.habits[stem] = 1 + bisect(HABIT_STEPS, opens / (opens + capitals[stem]))

    def examples(self, describe: Describer) -> Iterator[Examples]:
        found = find_candidates(self._batch, describe)
        columns = (found.article, found.left, found.start, found.right)
        places = list(zip(*(column.tolist() for column in columns), strict=True))
        contexts = [self._context(self._batch[n], left, right) for n, left, _, right in places]
        ends_paragraph = [self._follows_break(n, start) for n, _, start, _ in places]
        pairs = Counter(c for c, ends in zip(contexts, ends_paragraph, strict=True) if not ends)
        labels = {}
        for number, (context, ends) in enumerate(zip(contexts, ends_paragraph, strict=True)):
            if context[0] == "unmarked":
                if not ends:
                    labels[number] = False
                continue
            label = True if ends else self._label(context, pairs)
            if label is not None and (context[0] != "word" or number % PLAIN_STEP == 0):
                labels[number] = label
        yield found.features[:, list(labels)], np.array(list(labels.values()), bool)
        by_place = {places[number][::2]: label for number, label in labels.items()}
        yield gold_examples(_continued(), describe)
        yield self._recased(by_place, describe, str.upper, CAPITALS_STEP)
        yield self._recased(by_place, describe, _capitalize_after_initials, RECASED_STEP)

    def _recased(
        self, labels: Labels, describe: Describer, recase: Callable[[str], str], step: int
    ) -> Examples:
        """The examples of some articles again, with other capitals."""
        numbers = [n for n in range(0, len(self._texts), step) if self._texts[n].isascii()]
        batch = tokenize_all([recase(self._texts[number]) for number in numbers])
        found = find_candidates(batch, describe)
        known = {}
        for row, (n, start) in enumerate(zip(found.article, found.start, strict=True)):
            token = self._batch[numbers[n]].begin.searchsorted(batch[n].begin[start])
            if (place := (numbers[n], int(token))) in labels:
                known[row] = labels[place]
        return found.features[:, list(known)], np.array(list(known.values()), bool)

    def _follows_break(self, number: int, token: int) -> bool:
        tokens = self._batch[number]
        return self._texts[number][tokens.end[token - 1] : tokens.begin[token]].count("\n") > 1

    @staticmethod
    def _context(tokens: Tokens, left: int, right: int) -> Context:
        """The class of what bears the mark, and the word after it. Other marks have no class."""
        if left < 0 or right >= len(tokens):
            return "", ""
        word, following = tokens.words[left], tokens.words[right]
        if word.endswith("."):
            plain, marks = False, tokens.words[left + 1 : right]
        else:
            plain, marks = word.isalpha() and len(word) > 3, tokens.words[left + 2 : right]
            if tokens.words[left + 1][-1] not in STOPS:
                return "unmarked", following
            if tokens.words[left + 1] != ".":
                return ("other mark", following) if following[0].islower() else ("", "")
        kind = abbreviation_class(word)
        if kind and marks:
            return ("quoted" if kind not in ("title", "initial") else ""), following
        if kind == "nation" and following != "The":
            # A sentence ends with "the U.S.", and seldom with "some U.S." or "billion U.S.".
            kind = kind if tokens.lower[left - 1] in _continuations("region") else "link"
        elif kind == "state" and tokens.words[left - 1] != ",":
            kind = "initials"
        return kind or ("word" if plain else ""), following

    def _label(self, context: Context, pairs: Counter[Context]) -> bool | None:
        kind, word = context
        habit = self.habits.get(stem_of(word), 0)
        if not kind or kind == "word":
            return True if kind and word[0].isupper() else None
        if word[0].islower() or kind in ("title", "link"):
            return False
        if kind == "quoted":
            return True if habit >= NAME_HABIT else None
        if word[0].isdigit():
            return False
        if not word[0].isupper() or kind == "label":
            return None
        if stem_of(word) in (*_continuations("any"), *_continuations(kind)):
            return False
        if kind in ("company", "state", "clock"):
            return None if abbreviation_class(word) == "month" else True
        if kind == "initial" and word.endswith("."):
            return None if habit >= NAME_HABIT and len(word) > 2 else False
        if pairs[context] >= MIN_PAIR_COUNT and habit < OPENING_HABIT:
            # "The" always opens a sentence, so it shows how many sentences end with this class.
            rate = pairs[kind, "The"] / max(self._opening["the"], 1)
            return rate * self._opening[stem_of(word)] > pairs[context] / 2
        if habit >= OPENING_HABIT:
            modifies = kind in ("initial", "initials", "nation")
            return stem_of(word) in word_set("stopwords") or not modifies
        return False if habit < NAME_HABIT or kind in ("initial", "initials", "nation") else None


def _continuations(kind: str) -> tuple[str, ...]:
    return word_groups("continuations").get(kind, ())


def _continued() -> list[Passage]:
    """Each word that may follow a firm's name, which few articles show: "Corp. Chairman"."""
    return [
        [f"said Acme {suffix.title()}. {word.title()} Smith"]
        for suffix in word_groups("abbreviations")["company"][:COMMON_SUFFIXES]
        for word in _continuations("company")
    ]


def _capitalize_after_initials(text: str) -> str:
    """As a wire's software does when it takes text out of capitals: "U.S. Officials said"."""
    return re.sub(r"[A-Z]\.[A-Z]\. [a-z]", lambda found: found[0].upper(), text)
