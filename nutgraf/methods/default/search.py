"""Beam search for coverage problems, many at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Indices
from nutgraf.methods.coverage import Coverage

# A summary can be reached from each of its parts, so more steps than the beam's width are ranked.
MOST_PATHS = 6
# Problems are padded to one shape, of at most this many candidates squared in all.
MOST_CELLS = 60_000


@dataclass(frozen=True)
class Found:
    """The summaries that a beam met, with a row for each number of sentences from 1.

    A place of the beam that stayed empty has a `value` of minus infinity.
    """

    value: Floats
    words: Indices
    solver: str
    """It is enumeration if no summary was passed over, and else beam."""
    _added: Indices
    _parent: Indices

    def candidates(self, cell: int) -> list[int]:
        """The problem's rows that make up a summary, given its flat index in `value`."""
        depth, place = divmod(cell, self.value.shape[1])
        rows = []
        for step in range(depth, -1, -1):
            rows.append(self._added.item(step, place))
            place = self._parent.item(step, place)
        return sorted(rows)


def search(problems: Sequence[Coverage], width: int, word_prices: Sequence[float]) -> list[Found]:
    """Grow summaries a sentence at a time, keeping those worth most beyond their words' price.

    Weights are whole numbers, so that sums are exact and no other problem can decide a tie.
    """
    found: dict[int, Found] = {}
    for group in _alike([len(problem.words) for problem in problems]):
        prices = np.array([word_prices[number] for number in group])
        results = _search([problems[number] for number in group], width, prices)
        found.update(zip(group, results, strict=True))
    return [found[number] for number in range(len(problems))]


def _alike(sizes: list[int]) -> Iterator[list[int]]:
    """Groups of problems that are of about one size."""
    group: list[int] = []
    for number in sorted(range(len(sizes)), key=sizes.__getitem__):
        if group and (len(group) + 1) * sizes[number] ** 2 > MOST_CELLS:
            yield group
            group = []
        group.append(number)
    if group:
        yield group


def _stacked(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """The arrays as one, padded with zeros."""
    shapes = [array.shape for array in arrays]
    stack = np.zeros((len(arrays), *map(max, zip(*shapes, strict=True))), arrays[0].dtype)
    for number, array in enumerate(arrays):
        stack[number][tuple(map(slice, array.shape))] = array
    return stack


def _search(problems: Sequence[Coverage], width: int, prices: Floats) -> list[Found]:
    """The first axis of each array is the problem, and the second a candidate or a summary."""
    covers, weights, cost, clash, supports, openers, standing = (
        _stacked([getattr(problem, name) for problem in problems])
        for name in ("covers", "weights", "words", "clash", "supports", "openers", "standing")
    )
    alone = _stacked([problem.worth + problem.bonus for problem in problems])
    each, size = np.arange(len(problems))[:, None], cost.shape[1]
    # Only a concept that two candidates have can be covered already.
    is_shared = covers.sum(1, np.int16) > 1
    columns = np.argsort(~is_shared, kind="stable")[:, : is_shared.sum(1).max()]
    losses = covers[each, :, columns]
    shared = np.ascontiguousarray(losses.transpose(0, 2, 1))
    losses = losses * weights[each, columns, None]
    limits = np.array([problem.budget.words or np.inf for problem in problems])[:, None, None]
    counts = np.array([problem.budget.count or size for problem in problems])[:, None, None]
    codes = np.random.default_rng(0).integers(1 << 48, size=size)

    allowed, standing = (cost > 0)[:, None], standing[:, None]
    eligible = np.where(openers.any(1).reshape(-1, 1, 1), openers[:, None], standing)
    covered = np.zeros((len(problems), 1, shared.shape[2]), bool)
    value: Floats = np.zeros((len(problems), 1))
    words: Indices = np.zeros(value.shape, np.intp)
    code: Indices = words
    is_complete, steps = np.ones(len(problems), bool), []
    for depth in range(1, counts.max() + 1):
        values = value[:, :, None] + alone[:, None] - covered @ losses
        lengths = words[:, :, None] + cost[:, None]
        eligible = eligible & (lengths <= limits) & (depth <= counts)
        if not (options := eligible.sum((1, 2))).any():
            break
        loss = np.where(eligible, prices[:, None, None] * lengths - values, np.inf)
        ranked = np.argsort(loss.reshape(len(problems), -1), kind="stable")
        parent, added = np.divmod(ranked[:, : width * min(depth, MOST_PATHS)], size)
        code = np.take_along_axis(code, parent, 1) + codes.take(added)
        is_new = (code[:, :, None] == code[:, None]).argmax(2) == np.arange(code.shape[1])
        is_new &= eligible[each, parent, added]
        is_complete &= (options <= code.shape[1]) & (is_new.sum(1) <= width)
        kept = each, np.argsort(~is_new, kind="stable")[:, :width]
        parent, added, code, is_new = parent[kept], added[kept], code[kept], is_new[kept]
        value, words = values[each, parent, added], lengths[each, parent, added]
        covered = covered[each, parent] | shared[each, added]
        allowed = allowed[each, parent] & ~clash[each, added] & is_new[:, :, None]
        standing = standing[each, parent] | supports[each, added]
        eligible = allowed & standing
        steps.append((np.where(is_new, value, -np.inf), words, added, parent))
    return _by_problem(steps, is_complete.tolist())


def _by_problem(steps: Sequence[tuple[NDArray[Any], ...]], are_complete: list[bool]) -> list[Found]:
    value, words, added, parent = (_stacked(arrays) for arrays in zip(*steps, strict=True))
    value[words == 0] = -np.inf
    depths = np.isfinite(value[:, :, 0]).sum(0).tolist()
    return [
        Found(value[met], words[met], "enumeration" if whole else "beam", added[met], parent[met])
        for number, (depth, whole) in enumerate(zip(depths, are_complete, strict=True))
        for met in [(slice(depth), number)]
    ]
