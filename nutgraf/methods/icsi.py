"""Gillick, Favre, Hakkani-Tür and others 2009, "The ICSI/UTD Summarization System at TAC 2009"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from nutgraf.methods.base import Method, Scoring
from nutgraf.methods.coverage import Offer, coverages_of
from nutgraf.methods.ilp import solve
from nutgraf.methods.ranking import USUAL_COUNT, fullest_forms
from nutgraf.methods.task import Budget, Candidate, Choice, Task
from nutgraf.text import words

FEWEST_WORDS = 10
MOST_SENTENCES = 150

_ENCLOSED = re.compile(r"""(?:["“]|``)[^"“”]*(?:["”]|'')\.?|\(.*\)\.?|\[.*\]\.?""")


class Icsi(Method):
    """ICSI: covers the word pairs that most articles share, as an integer linear program."""

    name = "icsi"

    # Each for set A, and for an update (set B).
    first_sentence_counts: ClassVar[tuple[int, int]] = (2, 3)
    minimum_weights: ClassVar[tuple[int, int]] = (3, 4)
    needs_first_sentence: ClassVar[bool] = True

    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        return [self._score(task) for task in tasks]

    def _score(self, task: Task) -> Scoring:
        pairs = _pairs_by_sentence(task)
        weights = self.weights(task, pairs)
        values = np.zeros(len(task.outline))
        for sentence, found in pairs.items():
            values[sentence] = sum([weights.get(pair, 0) for pair in found])
        return Scoring(values, weights)

    def weights(self, task: Task, pairs: dict[int, list[str]]) -> dict[str, float]:
        """The number of articles with each pair, where a first sentence counts for more."""
        is_update, outline = task.is_update, task.outline
        counting = task.content
        if not is_update and (on_query := counting & task.query_hits.any(1)).any():
            counting = on_query
        votes: dict[tuple[int, str], int] = {}
        for sentence in np.flatnonzero(counting).tolist():
            vote = self.first_sentence_counts[is_update] if outline.position[sentence] == 0 else 1
            member = int(outline.member[sentence])
            for pair in pairs[sentence]:
                votes.setdefault((member, pair), vote)
        totals: Counter[str] = Counter()
        for (_, pair), vote in votes.items():
            totals[pair] += vote
        # The paper has ten articles. A few could not reach its minimum.
        articles = len({member for member, _ in votes})
        minimum = min(self.minimum_weights[is_update], (articles + 1) // 2)
        return {pair: total for pair, total in totals.items() if total >= minimum}

    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        """A sentence enters the program with its relative dates already compressed."""
        if not budget.words:
            budget = Budget(count=budget.count or USUAL_COUNT)
        fitting = [form for form in fullest_forms(task).values() if budget.allows(form)]
        forms = [form for form in fitting if _is_substantial(form)] or fitting
        if not forms:
            return Choice([])
        density = {form.sentence: scoring.sentences[form.sentence] / form.words for form in forms}
        densest = set(sorted(density, key=lambda sentence: -density[sentence])[:MOST_SENTENCES])
        forms = [form for form in forms if form.sentence in densest]
        is_first = task.outline.position[[form.sentence for form in forms]] == 0
        [problem] = coverages_of([Offer(task, forms, scoring.concepts, budget)])
        if self.needs_first_sentence:
            problem = replace(problem, openers=is_first)
        rows, solver = solve(problem)
        if opener := next((row for row in rows if is_first[row]), None):
            rows = [opener, *(row for row in rows if row != opener)]
        return Choice([forms[row] for row in rows], problem.reasons(rows), solver)


def _is_substantial(candidate: Candidate) -> bool:
    return candidate.words >= FEWEST_WORDS and not _ENCLOSED.fullmatch(candidate.rewrite.text)


def _pairs_by_sentence(task: Task) -> dict[int, list[str]]:
    """The distinct pairs of stems in each sentence of the content, less those of two stopwords."""
    tokens, outline = task.tokens, task.outline
    kept = tokens[words.is_word] & task.content[outline.of_token]
    columns = outline.of_token, tokens[words.stem], tokens[words.is_stopword]
    stream = zip(*(column[kept].tolist() for column in columns), strict=True)
    pairs: dict[int, dict[str, None]] = {i: {} for i in np.flatnonzero(task.content).tolist()}
    for (sentence, left, is_stop), (next_sentence, right, next_is_stop) in pairwise(stream):
        if sentence == next_sentence and not (is_stop and next_is_stop):
            pairs[sentence][f"{left} {right}"] = None
    return {sentence: list(found) for sentence, found in pairs.items()}
