"""How the survey's methods turn scores into a summary."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf.methods.base import Method, Scoring
from nutgraf.methods.ranking import fullest_forms, take_in_order
from nutgraf.methods.task import Budget, Candidate, Choice, Task

# LexRank's length cutoff and reranker, which the survey's single-article methods need for a story.
MIN_WORDS = 9
MAX_OVERLAP = 0.5
# A sentence is compared with this many of the best, which keeps the reranker linear.
RIVALS = 40
# The evidence has the first so many mentions of one thing.
RECORDED_MENTIONS = 25


class SurveyMethod(Method):
    """Takes the best sentences that fit. Of equals, the one nearer the top of its article wins."""

    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        return [self.score_task(task) for task in tasks]

    @abstractmethod
    def score_task(self, task: Task) -> Scoring: ...

    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        scores, position = scoring.sentences.tolist(), task.outline.position.tolist()
        forms = sorted(
            filter(budget.allows, fullest_forms(task).values()),
            key=lambda form: (-scores[form.sentence], position[form.sentence]),
        )
        return Choice(take_in_order(self.rerank(task, forms, budget), budget, task))

    def rerank(self, task: Task, ranked: list[Candidate], budget: Budget) -> Iterator[Candidate]:
        """A short sentence, or one that is much like a better one, only makes up a count."""
        full = [form for form in ranked if form.words >= MIN_WORDS]
        short = [form for form in ranked if form.words < MIN_WORDS]
        is_enough = budget.words and sum(form.words for form in full) >= budget.words
        rivals: list[int] = []
        alike = []
        for form in full if is_enough else full + short:
            if any(task.is_repeat(form.sentence, rival, MAX_OVERLAP) for rival in rivals):
                alike.append(form)
                continue
            if len(rivals) < RIVALS:
                rivals.append(form.sentence)
            yield form
        yield from [] if budget.words else alike


def printable(task: Task) -> Flags:
    """For each sentence: is it one of the candidates?"""
    flags = np.zeros(len(task.outline), bool)
    flags[[candidate.sentence for candidate in task.candidates]] = True
    return flags


def articles(task: Task) -> list[list[int]]:
    """The sentences of the content, by article."""
    numbers = np.flatnonzero(task.content)
    ends = np.flatnonzero(np.diff(task.outline.member[numbers])) + 1
    return [article.tolist() for article in np.split(numbers, ends)]


def scaled(values: Floats, among: Flags) -> Floats:
    """The values as shares of the largest among some of them."""
    return values / (np.abs(values[among]).max(initial=0) or 1)


def sentence_extent(task: Task, sentence: int) -> tuple[int, int]:
    span = task.outline.sentences[sentence]
    return span.begin, span.end


def token_extent(task: Task, first: int, stop: int | None = None) -> tuple[int, int]:
    return int(task.tokens.begin[first]), int(task.tokens.end[stop - 1 if stop else first])
