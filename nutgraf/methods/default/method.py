"""ICSI's coverage model, with each concept's weight predicted instead of counted."""

from collections.abc import Sequence
from typing import ClassVar

from nutgraf.methods.base import Method, Scoring
from nutgraf.methods.default.filters import current, fresh
from nutgraf.methods.default.scoring import score_tasks
from nutgraf.methods.default.selection import Pool, choose_highlights, choose_summaries
from nutgraf.methods.default.standfirst import with_standfirst
from nutgraf.methods.task import Budget, Choice, Task

# The features of this many articles stay in the processor's cache.
TASKS_AT_ONCE = 16


class Nutgraf(Method):
    """The default: covers the words and pairs that a writer's summary is likeliest to have."""

    name = "nutgraf"
    version = 3
    model_names = ("concepts",)

    is_exact: ClassVar[bool] = False

    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        model = self.model("concepts")
        groups = [tasks[at : at + TASKS_AT_ONCE] for at in range(0, len(tasks), TASKS_AT_ONCE)]
        return [scoring for group in groups for scoring in score_tasks(model, group)]

    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        return self.select_all([task], [scoring], [budget])[0]

    def select_all(
        self, tasks: Sequence[Task], scorings: Sequence[Scoring], budgets: Sequence[Budget]
    ) -> list[Choice]:
        highlights: list[Pool] = []
        summaries: list[Pool] = []
        for task, scoring, budget in zip(tasks, scorings, budgets, strict=True):
            forms = fresh(task, current(task, task.candidates))
            (summaries if budget.words else highlights).append(Pool(task, forms, scoring, budget))
        choices = choose_highlights(highlights) | choose_summaries(summaries, exactly=self.is_exact)
        return list(map(with_standfirst, tasks, map(choices.__getitem__, tasks), budgets))


class NutgrafIlp(Nutgraf):
    """The default, with a summary's integer program solved by HiGHS and not by beam search."""

    name = "nutgraf-ilp"
    is_exact = True
