"""The selector: which sentences are printed, in what form and order."""

from collections.abc import Sequence

import msgspec
import numpy as np
from cassis import Cas
from pydantic import PositiveInt

from nutgraf.annotators.base import Types
from nutgraf.annotators.scorer import MethodStage
from nutgraf.edits import apply_edits, encode_edits
from nutgraf.methods.base import Scoring
from nutgraf.methods.task import Budget, Candidate, Choice, Task
from nutgraf.rewriting.finish import finish
from nutgraf.typesystem import Concepts, Outcome, Score, Selection, Span, add, select, text_of


class Selector(MethodStage):
    """Meets each Request: highlights by `count`, and any other summary within `words`."""

    name = "selector"
    produces = (Selection, Outcome)

    words: PositiveInt = 100
    count: PositiveInt | None = None
    verbatim: bool = False

    @property
    def requires(self) -> Types:  # type: ignore[override]
        return (*self.inputs, Score, Concepts, *self.chosen.evidence)

    def process(self, batch: Sequence[Cas]) -> None:
        tasks = self.tasks(batch)
        scorings = {task: _scoring(task) for task in tasks}
        able = [task for task in tasks if task.candidates]
        arguments = able, [scorings[task] for task in able], list(map(self._budget, able))
        choices = dict(zip(able, self.chosen.select_all(*arguments), strict=True))
        for task, scoring in scorings.items():
            choice = choices.get(task) or Choice([], note=task.why_empty)
            add(task.cas, self._record(task, scoring, choice))

    def _budget(self, task: Task) -> Budget:
        return Budget(count=self.count) if task.is_highlights else Budget(words=self.words)

    def _record(self, task: Task, scoring: Scoring, choice: Choice) -> list[Span]:
        request, text, budget = task.request, text_of(task.cas), self._budget(task)
        choice = _by_the_rules(task, choice, budget)
        rewrites = [candidate.rewrite for candidate in choice.candidates]
        spans: list[Span] = []
        for rank, edits in enumerate(finish(task.cas, rewrites, budget.words, self.verbatim)):
            begin, end = rewrites[rank].begin, rewrites[rank].end
            score = float(scoring.sentences[choice.candidates[rank].sentence])
            printed = apply_edits(text, begin, end, edits), encode_edits(edits, begin)
            reason = choice.reasons[rank] if choice.reasons else None
            spans.append(Selection(begin, end, request.purpose, rank, score, *printed, reason))
        note = choice.note or (None if spans else "No sentence fits the budget.")
        outcome = request.purpose, self.method, choice.solver, note
        return [*spans, Outcome(request.begin, request.end, *outcome)]


def _by_the_rules(task: Task, choice: Choice, budget: Budget) -> Choice:
    """Whatever a method chose, what is printed keeps to the budget and repeats nothing."""
    kept: dict[int, Candidate] = {}
    for place, candidate in enumerate(choice.candidates):
        used = sum([earlier.words for earlier in kept.values()])
        if len(kept) == budget.count or (budget.words and used + candidate.words > budget.words):
            continue
        if not any(task.is_repeat(candidate.sentence, other.sentence) for other in kept.values()):
            kept[place] = candidate
    reasons = [choice.reasons[place] for place in kept] if choice.reasons else ()
    return Choice(list(kept.values()), reasons, choice.solver, choice.note)


def _scoring(task: Task) -> Scoring:
    """What the scorer left in the CAS for this task."""
    purpose = task.request.purpose
    scores = [score for score in select(task.cas, Score) if score.purpose == purpose]
    values = np.zeros(len(task.outline))
    values[task.outline.locate(scores)] = [score.value for score in scores]
    weights = [found.weights for found in select(task.cas, Concepts) if found.purpose == purpose]
    return Scoring(values, msgspec.json.decode(weights[0]) if weights else {})
