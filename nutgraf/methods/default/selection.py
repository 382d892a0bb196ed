"""Chooses the rewrites that cover most weight: within a word budget, or for their length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from nutgraf.methods.base import Scoring
from nutgraf.methods.coverage import Coverage, Offer, coverages_of
from nutgraf.methods.default.coherence import in_reading_order, likely_leads, made_coherent
from nutgraf.methods.default.filters import substantial
from nutgraf.methods.default.leads import has_few_reports
from nutgraf.methods.default.search import search
from nutgraf.methods.ilp import solve, solve_greedily
from nutgraf.methods.task import Budget, Candidate, Choice, Task
from nutgraf.rewriting.finish import printed_words

# Two sentences that share this much of the shorter one's content words are never both printed.
REPEAT_SHARE = 0.55

FEWEST_HIGHLIGHTS, MOST_HIGHLIGHTS = 3, 4
# Expected F1 is the covered weight over the words of the highlights and of their reference.
REFERENCE_WORDS = 40
HIGHLIGHT_SENTENCE_WORDS = 1.5
HIGHLIGHT_SHORTLIST = 10
# If too few of those go together, the shortlist grows by this factor.
SECOND_SHORTLIST = 4
HIGHLIGHT_BEAM = 8
# The beam prices a word at this share of a good word's weight.
HIGHLIGHT_WORD_PRICE = 0.4

LONGEST_SHORTLIST = 400
USUAL_WORDS = 100
# A summary stops short of its budget rather than add words worth less than this share of good ones.
LEAST_WORD_WORTH = 0.55

Solutions = tuple[Iterable[list[int]], str]
"""Sets of rows, the best first, and what found them."""


@dataclass(frozen=True)
class Sizing:
    """Sentences shortlisted for each word of budget, and the good words that a sentence earns."""

    shortlisted: float
    beam: int
    sentence_words: float

    def shortlist(self, words: int) -> int:
        return min(max(HIGHLIGHT_SHORTLIST, int(words * self.shortlisted)), LONGEST_SHORTLIST)

    def earned(self, words: int) -> float:
        """A long summary runs out of short sentences that are worth favouring."""
        return min(self.sentence_words, abs(self.sentence_words) * USUAL_WORDS / words)


# References are made of many short statements. With few articles to back them, though, short
# sentences are mostly vague ones.
LARGE_STORY = Sizing(shortlisted=0.66, beam=24, sentence_words=0.7)
SMALL_STORY = Sizing(shortlisted=0.25, beam=10, sentence_words=-1.5)


@dataclass(frozen=True)
class Pool:
    """What a task's choice is made from."""

    task: Task
    forms: Sequence[Candidate]
    scoring: Scoring
    budget: Budget

    def offer(self, size: int) -> Offer:
        """The forms of the first sentence, the likely leads and the `size` best."""
        task, scores = self.task, self.scoring.sentences.tolist()
        sentences = list(dict.fromkeys([form.sentence for form in self.forms]))
        best = {sentences[0], *sorted(sentences, key=scores.__getitem__, reverse=True)[:size]}
        best.update(likely_leads(task, sentences))
        forms = [form for form in self.forms if form.sentence in best]
        if has_few_reports(task):
            forms = substantial(forms)
        return Offer(task, forms, self.scoring.concepts, self.budget)


def _problems(offers: Sequence[Offer]) -> list[Coverage]:
    problems = coverages_of(offers, REPEAT_SHARE) if offers else []
    return list(map(made_coherent, [offer.task for offer in offers], problems))


def _good_word(problem: Coverage) -> float:
    """The weight of a word in the densest quarter of the forms."""
    densities = sorted((problem.worth / problem.words).tolist())
    return fmean(densities[-(len(densities) + 3) // 4 - 1 :])


def _choice(task: Task, problem: Coverage, rows: Sequence[int], solver: str) -> Choice:
    rows = in_reading_order(task, problem, rows)
    return Choice([problem.candidates[row] for row in rows], problem.reasons(rows), solver)


def choose_highlights(pools: Sequence[Pool]) -> dict[Task, Choice]:
    """As many highlights as a budget asks for, or the usual number with the best expected F1."""
    choices: dict[Task, Choice] = {}
    for growth, must_cohere in ((1, True), (SECOND_SHORTLIST, True), (SECOND_SHORTLIST, False)):
        # The count that was asked for outranks the preference for sentences that stand alone.
        pools = [pool for pool in pools if must_cohere or pool.budget.count]
        problems, prices = _highlight_problems(pools, growth, must_cohere=must_cohere)
        short = []
        for pool, problem, found in zip(
            pools, problems, search(problems, HIGHLIGHT_BEAM, prices), strict=True
        ):
            fewest = pool.budget.count or FEWEST_HIGHLIGHTS
            merit = found.value / (found.words + REFERENCE_WORDS)
            merit[: min(fewest, len(merit)) - 1] = -np.inf
            rows = found.candidates(int(merit.argmax()))
            choices[pool.task] = _choice(pool.task, problem, rows, found.solver)
            if len(rows) < fewest:
                short.append(pool)
        pools = short
    return choices


def _highlight_problems(
    pools: Sequence[Pool], growth: int, *, must_cohere: bool
) -> tuple[list[Coverage], list[float]]:
    """The problems, and the price of a word in each."""
    budgets = [Budget(count=pool.budget.count or MOST_HIGHLIGHTS) for pool in pools]
    offers = [
        pool.offer(growth * max(HIGHLIGHT_SHORTLIST, 2 * (budget.count or 0) + 2))
        for pool, budget in zip(pools, budgets, strict=True)
    ]
    problems, prices = [], []
    for pool, budget, problem in zip(pools, budgets, _problems(offers), strict=True):
        if not must_cohere:
            clash = pool.task.repeats([form.sentence for form in problem.candidates])
            problem = replace(problem, leaning=np.zeros_like(problem.leaning), clash=clash)
        worth = _good_word(problem)
        bonus = problem.bonus + round(HIGHLIGHT_SENTENCE_WORDS * worth)
        problems.append(replace(problem, bonus=bonus, budget=budget))
        prices.append(HIGHLIGHT_WORD_PRICE * worth)
    return problems, prices


def choose_summaries(pools: Sequence[Pool], *, exactly: bool = False) -> dict[Task, Choice]:
    """The best summaries that still fit once each person's first mention has the full name."""
    choices = {pool.task: Choice([]) for pool in pools}
    pools = [replace(pool, forms=list(filter(pool.budget.allows, pool.forms))) for pool in pools]
    for sizing in (SMALL_STORY, LARGE_STORY):
        alike = [pool for pool in pools if pool.forms and _sizing(pool.task) is sizing]
        offers = [pool.offer(sizing.shortlist(pool.budget.words or 0)) for pool in alike]
        problems = [_without_filler(problem, sizing) for problem in _problems(offers)]
        solutions = map(_solved, problems) if exactly else _searched(problems, sizing.beam)
        for pool, problem, (ranking, solver) in zip(alike, problems, solutions, strict=True):
            for rows in ranking:
                choices[pool.task] = choice = _choice(pool.task, problem, rows, solver)
                rewrites = [form.rewrite for form in choice.candidates]
                if printed_words(pool.task.cas, rewrites) <= (pool.budget.words or 0):
                    break
    return choices


def _sizing(task: Task) -> Sizing:
    return SMALL_STORY if has_few_reports(task) else LARGE_STORY


def _without_filler(problem: Coverage, sizing: Sizing) -> Coverage:
    weight, worth = problem.worth, _good_word(problem)
    earned = sizing.earned(problem.budget.words or USUAL_WORDS)
    is_filler = weight < LEAST_WORD_WORTH * worth * problem.words
    bonus = np.where(is_filler, -weight - 1, round(earned * worth))
    return replace(problem, bonus=problem.bonus + bonus)


def _solved(problem: Coverage) -> Solutions:
    rows, solver = solve(problem)
    return [rows], solver


def _searched(problems: Sequence[Coverage], width: int) -> Iterator[Solutions]:
    for found in search(problems, width, list(map(_marginal_worth, problems))):
        order = np.argsort(-found.value, None, "stable")[: np.isfinite(found.value).sum()]
        yield map(found.candidates, order.tolist()), found.solver


def _marginal_worth(problem: Coverage) -> float:
    """What a word adds in the weaker half of a greedy summary."""
    rows = solve_greedily(problem)
    covers = problem.covers[rows]
    own = (covers & (covers.sum(0) == 1)) @ problem.weights + problem.bonus[rows]
    return max(float(np.sort(own / problem.words[rows])[: len(rows) // 2 + 1].mean()), 0)
