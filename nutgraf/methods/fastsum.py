"""Schilder, Kondadadi, Leidner and Conrad 2008, "Aggressive Filtering with FastSum"."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import ClassVar

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf.edits import decode_edits
from nutgraf.methods.base import Method, Scoring
from nutgraf.methods.fastsum_features import FEATURES
from nutgraf.methods.features import feature_evidence, feature_matrix, filter_evidence, terms_of
from nutgraf.methods.ranking import USUAL_COUNT, fullest_forms, take_in_order
from nutgraf.methods.task import Budget, Candidate, Choice, Task
from nutgraf.text import words
from nutgraf.text.tokens import tokenize
from nutgraf.typesystem import Opener, select
from nutgraf.typesystem.evidence import Filtered, SentenceFeatures

EXACT_MATCHES, FUZZY_MATCHES = 2, 3
FUZZY_PREFIX = 5
# A filter gives way unless what passes could fill the budget this many times.
MIN_CHOICE = 2
# QR sees the best sentences only: enough to fill the budget this many times.
MAX_CHOICE = 12
# QR's time grows with the square of this. Under a huge budget, the rest follow by score.
MAX_COLUMNS = 400
MIN_COLUMN_LENGTH = 1e-3
MAX_COSINE = 0.7
LEXICON_EDITS = {"filler", "occasion", "age", "brackets", "punctuation", "capital", "space"}


class FastSum(Method):
    """FastSum: filters, a regression SVM on word frequencies, and pivoted QR against repeats."""

    name = "fastsum"
    evidence = (SentenceFeatures, Filtered)
    model_names = ("fastsum",)

    fit: ClassVar[str] = "full"

    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        model, scorings = self.model("fastsum"), []
        for task in tasks:
            mode = "update" if task.is_update else "summary"
            features = feature_matrix(FEATURES[mode], task)
            held = {cause: ~passes for cause, passes in self._filters(task).items()}
            evidence = [
                *feature_evidence(task, FEATURES[mode], features),
                *filter_evidence(task, held),
            ]
            overlap = features @ model[f"{mode}.{self.fit}"] + model[f"{mode}.{self.fit} bias"]
            scorings.append(Scoring(overlap, evidence=evidence))
        return scorings

    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        forms = [form for form in simplified_forms(task) if budget.allows(form)]
        forms.sort(key=lambda form: -scoring.sentences[form.sentence])
        for passes in self._filters(task).values():
            passing = [form for form in forms if passes[form.sentence]]
            if len(_filling(passing, budget, MIN_CHOICE)) < len(passing):
                forms = passing
        forms = _filling(forms, budget, MAX_CHOICE)
        sentences = [form.sentence for form in forms[:MAX_COLUMNS]]
        order = pivoted_qr(terms_of(task.cas).matrix(sentences), scoring.sentences[sentences])
        ranked = [forms[row] for row in order] + forms[MAX_COLUMNS:]
        return Choice(take_in_order(ranked, budget, task))

    def _filters(self, task: Task) -> dict[str, Flags]:
        floor = float(self.model("fastsum")["opener floor"])
        return {"query": query_filter(task), "first sentence": opener_chances(task) >= floor}


class FastSumLars(FastSum):
    """FastSum with only the five features that least angle regression takes first."""

    name = "fastsum-lars"
    fit = "lars"


class FastSumBaseline(Method):
    """FastSum's baseline: each article's first sentence by time, unless it repeats the summary."""

    name = "fastsum-baseline"

    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        return [Scoring((task.outline.position == 0).astype(np.float64)) for task in tasks]

    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        forms = list(fullest_forms(task).values())
        firsts: dict[int, Candidate] = {}
        # A query or an opinion may leave no first sentence; then each article's earliest serves.
        for form in [form for form in forms if scoring.sentences[form.sentence]] or forms:
            firsts.setdefault(int(task.outline.member[form.sentence]), form)
        chosen: list[Candidate] = []
        so_far: Counter[str] = Counter()
        for form in firsts.values():
            stems = Counter(task.content_stems(form.sentence))
            fits = len(take_in_order([*chosen, form], budget, task)) > len(chosen)
            if fits and cosine(stems, so_far) < MAX_COSINE:
                chosen.append(form)
                so_far += stems
        return Choice(chosen)


def query_filter(task: Task) -> Flags:
    """Has a sentence two of the query's words, or three that begin as they do?

    A query of one word needs that word, and without a query every sentence passes.
    """
    asked = tokenize(task.request.query or "")
    wanted = set(asked[words.lower][np.isin(asked[words.stem], task.query.terms)])
    if not wanted:
        return np.ones(len(task.outline), bool)
    alike = {stem[:FUZZY_PREFIX] for stem in task.query_terms}
    terms = terms_of(task.cas)
    spellings, stems = (task.tokens[table][terms.token] for table in (words.lower, words.stem))
    exact, fuzzy = np.zeros((2, len(task.outline)), int)
    for sentence, word, stem in set(zip(terms.sentence.tolist(), spellings, stems, strict=True)):
        exact[sentence] += word in wanted
        fuzzy[sentence] += stem[:FUZZY_PREFIX] in alike
    return np.asarray((exact >= min(EXACT_MATCHES, len(wanted))) | (fuzzy >= FUZZY_MATCHES))


def opener_chances(task: Task) -> Floats:
    openers = select(task.cas, Opener)
    chances = np.zeros(len(task.outline))
    chances[task.outline.locate(openers)] = [opener.probability for opener in openers]
    return chances


def simplified_forms(task: Task) -> list[Candidate]:
    """For each sentence that may be printed, its shortest form that keeps every clause."""
    forms = fullest_forms(task)
    needed = {sentence: _edit_kinds(form) for sentence, form in forms.items()}
    for form in task.candidates:
        is_shorter = form.words < forms[form.sentence].words
        if is_shorter and _edit_kinds(form) - needed[form.sentence] <= LEXICON_EDITS:
            forms[form.sentence] = form
    return list(forms.values())


def _edit_kinds(form: Candidate) -> set[str]:
    return {edit.kind for edit in decode_edits(form.rewrite.edits, 0)}


def pivoted_qr(counts: Floats, scores: Floats) -> list[int]:
    """The order in which QR pivots on the sentences' term vectors, each as long as its score.

    It takes the longest, projects that out of the rest, and repeats (Conroy and O'Leary 2001).
    """
    from scipy.linalg import qr

    if not counts.size:
        return list(range(len(counts)))
    lengths = np.maximum(scores, MIN_COLUMN_LENGTH)
    columns = counts.T * lengths / np.maximum(np.linalg.norm(counts, axis=1), 1)
    return list(qr(columns, mode="r", pivoting=True)[1].tolist())


def cosine(one: Counter[str], other: Counter[str]) -> float:
    norms = sqrt(sum(n * n for n in one.values()) * sum(n * n for n in other.values()))
    return sum(count * other[stem] for stem, count in one.items()) / norms if norms else 0.0


def _filling(forms: list[Candidate], budget: Budget, times: int) -> list[Candidate]:
    """The first forms that would fill the budget so many times."""
    if not budget.words:
        return forms[: times * (budget.count or USUAL_COUNT)]
    used = np.cumsum([form.words for form in forms])
    return forms[: used.searchsorted(times * budget.words) + 1]
