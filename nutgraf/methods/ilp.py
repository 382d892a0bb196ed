"""Solves a coverage problem exactly, as an integer linear program, or else greedily."""

from contextlib import suppress
from typing import Any

import numpy as np

from nutgraf.methods.coverage import Coverage

# A limit on nodes, unlike one on time, gives the same answer on any machine.
NODE_LIMIT = 500
# Of equally good summaries the shorter wins, and then the one with earlier sentences.
WORD_COST = 1e-4
PLACE_COST = 1e-5


def solve(problem: Coverage, node_limit: int = NODE_LIMIT) -> tuple[list[int], str]:
    """The chosen rows, and what chose them. At the node limit, greedy choice may do better."""
    rows, is_optimal = _solve_program(problem, node_limit)
    if is_optimal:
        return rows, "highs"
    fallback = solve_greedily(problem)
    if rows and problem.value(rows) > problem.value(fallback):
        return rows, "highs (node limit)"
    return fallback, "greedy"


def solve_greedily(problem: Coverage) -> list[int]:
    """Take the candidate that adds most for its cost, an opener first, until none fits."""
    budget, left = problem.budget, problem.weights
    cost = problem.words if budget.words else 1
    allowed = np.ones(len(problem.words), bool)
    standing = problem.standing
    rows: list[int] = []
    while len(rows) != budget.count:
        if budget.words:
            allowed &= problem.words <= budget.words - problem.words[rows].sum()
        eligible = allowed & (standing if rows or not problem.openers.any() else problem.openers)
        gains = np.where(eligible, (problem.covers @ left + problem.bonus) / cost, -np.inf)
        if not eligible.any() or (rows and budget.words and gains.max() <= 0):
            break
        rows.append(int(gains.argmax()))
        left = left * ~problem.covers[rows[-1]]
        allowed &= ~problem.clash[rows[-1]]
        standing |= problem.supports[rows[-1]]
    return sorted(rows)


def _solve_program(problem: Coverage, node_limit: int) -> tuple[list[int], bool]:
    import highspy
    import pulp

    program, chosen = _program(problem)
    # PuLP fills in the values, and then fails to name the status that HiGHS has at a node limit.
    with suppress(KeyError):
        program.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0, mip_max_nodes=node_limit))
    model = program.solverModel
    if not model.getSolution().value_valid:
        return [], False
    rows = [row for row, variable in enumerate(chosen) if variable.varValue > 0.5]
    return rows, model.getModelStatus() == highspy.HighsModelStatus.kOptimal


def _program(problem: Coverage) -> tuple[Any, list[Any]]:
    """Concepts that the same candidates have share one variable, which can be continuous."""
    import pulp

    program = pulp.LpProblem("coverage", pulp.LpMaximize)
    size, budget = len(problem.words), problem.budget
    chosen = [program.add_variable(f"s{row:05}", cat=pulp.LpBinary) for row in range(size)]

    def count(rows: Any) -> Any:
        return pulp.lpSum([chosen[row] for row in rows])

    def total(terms: list[tuple[Any, float]]) -> Any:
        return pulp.lpSum([weight * variable for variable, weight in terms])

    own = problem.bonus - PLACE_COST * np.arange(size) / size
    own -= WORD_COST * problem.words if budget.words else -1
    shared: dict[tuple[int, ...], float] = {}
    for column, weight in zip(problem.covers.T, problem.weights.tolist(), strict=True):
        if len(rows := tuple(column.nonzero()[0].tolist())) == 1:
            own[rows] += weight
        elif rows:
            shared[rows] = shared.get(rows, 0) + weight
    objective = list(zip(chosen, own.tolist(), strict=True))
    for number, (rows, weight) in enumerate(shared.items()):
        covered = program.add_variable(f"c{number:05}", 0, 1)
        objective.append((covered, weight))
        program += count(rows) >= covered
    program += total(objective)
    if budget.words:
        program += total(list(zip(chosen, problem.words.tolist(), strict=True))) <= budget.words
    if budget.count:
        program += count(range(size)) <= budget.count
    program += count(problem.openers.nonzero()[0] if problem.openers.any() else range(size)) >= 1
    for row in np.flatnonzero(problem.leaning).tolist():
        program += count(problem.supports[:, row].nonzero()[0]) >= chosen[row]
    forms: dict[int, list[int]] = {}
    for row, candidate in enumerate(problem.candidates):
        forms.setdefault(candidate.sentence, []).append(row)
    groups = list(forms.values())
    firsts = [group[0] for group in groups]
    for one, other in zip(*np.triu(problem.clash[np.ix_(firsts, firsts)]).nonzero(), strict=True):
        program += count(sorted({*groups[one], *groups[other]})) <= 1
    return program, chosen
