"""Works out which forms supply what other forms take as given."""

from collections.abc import Mapping, Sequence

import numpy as np

from nutgraf.arrays import Flags
from nutgraf.methods.default.references import Given
from nutgraf.methods.task import Candidate


class Forms:
    """The candidates of a problem. A set of them is a whole number, with a bit for each row.

    In each of the `runs`, the sentences are sure to be printed in the order given.
    """

    def __init__(self, candidates: Sequence[Candidate], runs: Sequence[Sequence[int]]) -> None:
        self._texts = [f"\n {form.rewrite.text}".lower().replace("’", "'") for form in candidates]
        self.numbers: dict[int, list[int]] = {}
        self.rows: dict[int, int] = {}
        for row, form in enumerate(candidates):
            self.numbers.setdefault(form.sentence, []).append(row)
            self.rows[form.sentence] = self.rows.get(form.sentence, 0) | 1 << row
        self._before: dict[int, int] = {}
        for run in runs:
            before = 0
            for sentence in run:
                self._before[sentence] = before
                before |= self.rows[sentence]
        self._having: dict[str, int] = {}

    def precedes(self, one: int, other: int) -> bool:
        return bool(self.rows[one] & self._before[other])

    def fullest(self, sentence: int, keys: Sequence[str]) -> int:
        """The forms of a sentence that keep the most of some words."""
        kept = {
            row: sum(map(self._texts[row].__contains__, keys)) for row in self.numbers[sentence]
        }
        return sum(1 << row for row, count in kept.items() if count == max(kept.values()))

    def standing(self, sentence: int, givens: Sequence[Given]) -> int:
        """The forms of a sentence that take nothing as given."""
        return sum(
            1 << row
            for row in self.numbers[sentence]
            if not any(self._takes(row, given) for given in givens)
        )

    def needs(self, givens: Mapping[int, Sequence[Given]], openers: int = 0) -> dict[int, int]:
        """For each row that leans, its supporters. What all the openers supply is sure to be known.

        One form must supply all the rest, for a problem asks for one supporter.
        """
        needs: dict[int, int] = {}
        for sentence, found in givens.items():
            for given in found:
                suppliers = self._suppliers(sentence, given)
                if not openers or openers & suppliers != openers:
                    for row in self.numbers[sentence]:
                        if self._takes(row, given):
                            needs[row] = needs.get(row, suppliers) & suppliers
        return needs

    def reachable(self, needs: Mapping[int, int], first: int, openers: int) -> list[int]:
        """The sentences that can be printed, in order, if the openers of `first` come first."""
        found, printable = [first], openers
        for sentence in self._before:
            if self.precedes(first, sentence):
                rows = [row for row in self.numbers[sentence] if needs.get(row, -1) & printable]
                printable |= sum([1 << row for row in rows])
                found += [sentence] if rows else []
        return found

    def arrays(self, needs: Mapping[int, int]) -> tuple[Flags, Flags]:
        """The needs as a problem's `leaning` and `supports`."""
        size, rows = len(self._texts), list(needs)
        leaning, supports = np.zeros(size, bool), np.zeros((size, size), bool)
        if rows:
            leaning[rows] = True
            supports[:, rows] = self._table(list(needs.values())).T
        return leaning, supports

    def flags(self, forms: int) -> Flags:
        flags: Flags = self._table([forms])[0]
        return flags

    def _takes(self, row: int, given: Given) -> bool:
        text = self._texts[row]
        return given.words in text and not (given.unless and given.unless in text)

    def _suppliers(self, sentence: int, given: Given) -> int:
        if (key := given.key) and key not in self._having:
            self._having[key] = sum(
                [1 << row for row, text in enumerate(self._texts) if key in text]
            )
        found = self._having.get(key, 0)
        for other in given.sentences:
            found |= self.rows.get(other, 0)
        return found & self._before[sentence]

    def _table(self, sets: Sequence[int]) -> Flags:
        size = len(self._texts)
        width = (size + 7) // 8
        packed = np.frombuffer(
            b"".join([forms.to_bytes(width, "little") for forms in sets]), np.uint8
        )
        return np.unpackbits(packed.reshape(-1, width), 1, size, "little").view(bool)
