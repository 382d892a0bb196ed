"""Lin and Hovy 2002, "Automated Multi-document Summarization in NeATS"."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf.methods.background import MODEL, background_counts, open_class_phrases
from nutgraf.methods.base import Method, Scoring
from nutgraf.methods.features import (
    PHRASE_SIZES,
    articles_with,
    by_sentence,
    filter_evidence,
    word_counts,
)
from nutgraf.methods.ranking import USUAL_COUNT
from nutgraf.methods.task import Budget, Candidate, Choice, Task
from nutgraf.methods.time_stamps import stamped_forms
from nutgraf.models import Model
from nutgraf.text import words
from nutgraf.typesystem import Span, Timex, select
from nutgraf.typesystem.evidence import Filtered, TopicSignature
from nutgraf.wordlists import word_groups

# Chi-square's value for p = 0.001.
MIN_STRENGTH = 10.83
MIN_ARTICLE_SHARE = 0.5
LAST_POSITION = 10
STIGMA_FACTOR = 0.8
MAX_OVERLAP = 0.4


@dataclass(eq=False)
class Signature:
    """A phrase that marks the topic: a node of the tree, whose parent is a word longer."""

    size: int
    strength: float
    starts: list[int]
    parent: "Signature | None" = None


class Neats(Method):
    """NeATS: ranks by topic signatures, and puts its article's lead before each sentence."""

    name = "neats"
    evidence = (TopicSignature, Filtered)
    model_names = (MODEL,)

    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        return [self._score(task) for task in tasks]

    def _score(self, task: Task) -> Scoring:
        signatures = topic_signatures(task, self.model(MODEL))
        scores = signature_scores(task, signatures)
        evidence: list[Span] = [_record(task, signature) for signature in signatures]
        causes = stigmas(task)
        for marked in causes.values():
            scores[marked] *= STIGMA_FACTOR
        evidence += filter_evidence(task, {"position": ~position_filter(task), **causes})
        return Scoring(scores, evidence=evidence)

    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        """MMR and lead pairing. The order of the text is chronological."""
        fitting = [form for form in stamped_forms(task) if budget.allows(form)]
        is_early, member = position_filter(task), task.outline.member
        forms = [form for form in fitting if is_early[form.sentence]] or fitting
        leads: dict[int, Candidate] = {}
        for form in forms:
            leads.setdefault(member[form.sentence], form)
        count = budget.count or (len(forms) if budget.words else USUAL_COUNT)
        chosen: dict[int, Candidate] = {}
        reasons: dict[int, str] = {}
        said: set[str] = set()
        for form in sorted(forms, key=lambda form: -scoring.sentences[form.sentence]):
            lead = leads[member[form.sentence]]
            pair = {each.sentence: each for each in (lead, form) if each.sentence not in chosen}
            used = sum(each.words for each in (chosen | pair).values())
            if len(chosen) + len(pair) > count or used > (budget.words or used):
                continue
            if pair and all(overlap(task, sentence, said) < MAX_OVERLAP for sentence in pair):
                chosen |= pair
                reasons |= dict.fromkeys(pair, "lead") | {form.sentence: "topic signatures"}
                said.update(*map(task.content_stems, pair))
        order = sorted(chosen)
        return Choice([chosen[i] for i in order], [reasons[i] for i in order])


def likelihood_ratio(inside: Floats, size: float, outside: Floats, other_size: float) -> Floats:
    """Dunning's −2 log λ for counts in two texts; zero where the first has the lower rate."""
    rate = (inside + outside) / (size + other_size)
    cells = [
        (inside, size * rate), (size - inside, size * (1 - rate)),
        (outside, other_size * rate), (other_size - outside, other_size * (1 - rate)),
    ]  # fmt: skip
    tiny = np.finfo(float).tiny
    ratio = 2 * sum(seen * (np.log(seen + tiny) - np.log(due + tiny)) for seen, due in cells)
    return np.where(inside / size > rate, ratio, 0.0)


def topic_signatures(task: Task, background: Model) -> list[Signature]:
    """The telling phrases that half of the articles have, each linked to those that it contains."""
    member = task.outline.member
    articles = len(np.unique(member[task.content]))
    by_place: dict[tuple[int, int], Signature] = {}
    signatures: list[Signature] = []
    total = max(1, len(open_class_phrases(task, 1)[0]))
    for size in PHRASE_SIZES:
        starts, each = open_class_phrases(task, size)
        codes, phrase, counts = np.unique(each, return_inverse=True, return_counts=True)
        strengths = likelihood_ratio(
            counts.astype(float), total, *background_counts(background, codes)
        )
        spread = articles_with(phrase, member[task.outline.of_token[starts]], len(codes))
        is_kept = (strengths >= MIN_STRENGTH) & (spread >= MIN_ARTICLE_SHARE * articles)
        found: dict[int, Signature] = {}
        kept = is_kept[phrase] & (counts[phrase] > 1)
        for start, number in zip(starts[kept].tolist(), phrase[kept].tolist(), strict=True):
            signature = found.setdefault(number, Signature(size, float(strengths[number]), []))
            signature.starts.append(start)
            by_place[start, size] = signature
        signatures += found.values()
    for signature in sorted(signatures, key=lambda signature: -signature.strength):
        for start in (signature.starts[0], signature.starts[0] + 1):
            if part := by_place.get((start, signature.size - 1)):
                part.parent = part.parent or signature
    return signatures


def signature_scores(task: Task, signatures: Sequence[Signature]) -> Floats:
    """A signature counts once in a sentence, and so do its parts: a longer match outranks them.

    The roots keep the topic's name from drowning the rest, and length from deciding.
    """
    scores = np.zeros(len(task.outline))
    for signature in signatures:
        scores[task.outline.of_token[signature.starts]] += sqrt(signature.strength)
    scores /= np.sqrt(np.maximum(word_counts(task), 1))
    return scores


def position_filter(task: Task) -> Flags:
    return task.outline.position < LAST_POSITION


def stigmas(task: Task) -> dict[str, Flags]:
    """By kind, the sentences that would read badly away from their article."""
    outline, lists = task.outline, word_groups("stigma_words")
    lower = task.tokens[words.lower]

    def having(kind: str) -> Flags:
        return by_sentence(outline, outline.of_token, np.isin(lower, lists[kind])) > 0

    times = [time for time in select(task.cas, Timex) if time.relative]
    return {
        "conjunction": np.isin(lower[outline.first], lists["conjunction"]),
        "quotation": having("quotation"),
        "say": having("say"),
        "time": by_sentence(outline, outline.locate(times)) > 0,
    }


def overlap(task: Task, sentence: int, said: set[str]) -> float:
    """The share of a sentence's content stems that the summary has so far."""
    stems = task.content_stems(sentence)
    return len(stems & said) / max(1, len(stems))


def _record(task: Task, signature: Signature) -> TopicSignature:
    tokens, first, parent = task.tokens, signature.starts[0], signature.parent
    extent = int(tokens.begin[first]), int(tokens.end[first + signature.size - 1])
    longer = tokens.words[parent.starts[0] : parent.starts[0] + parent.size] if parent else []
    strength = round(signature.strength, 2)
    return TopicSignature(*extent, task.request.purpose, strength, " ".join(longer) or None)
