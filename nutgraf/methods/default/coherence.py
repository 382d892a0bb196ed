"""What makes a summary readable: the main event first, and no sentence out of its context."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf.methods.coverage import Coverage
from nutgraf.methods.default.references import (
    addresses_reader,
    continues,
    given_words,
    is_remark,
    leaning_noun,
)
from nutgraf.methods.task import Task, per_task
from nutgraf.text.outline import HEADLINE
from nutgraf.wordlists import word_set

OPENER_PROBABILITY = 0.15
# An opener matches the headlines at least this well beside the best, or closely if they are few.
# Its match is scaled by its probability and a floor, and each place down the article costs a part.
HEADLINE_MATCH = 0.7
CLOSE_HEADLINE_MATCH = 0.85
LEAST_PROBABILITY = 0.4
PLACE_DISCOUNT = 0.15
# The main event is in an article's first sentences, and the likeliest are always on offer.
LEAD_SENTENCES = 6
OFFERED_LEADS = 2
ECHOED_WORDS = 3
# A shorter form is a label or an afterthought, and its match counts in proportion.
OPENER_WORDS = 14

# In a story of up to this many articles, few sentences are backed by a second report. It reads
# best article by article, and two articles that share this much of a sentence are retelling it.
FEW_ARTICLES = 4
RETELLING_SHARE = 0.35


@per_task
def unseen_articles(task: Task) -> int:
    return sum(not member.known for member in task.outline.members)


def is_small_story(task: Task) -> bool:
    return 1 < unseen_articles(task) <= FEW_ARTICLES


def reading_place(task: Task, sentence: int) -> tuple[str, int, int, int]:
    """Sentences are printed by day, and then by their position in their articles."""
    outline = task.outline
    member = outline.member[sentence]
    day = (outline.members[member].date or "")[: len("YYYY-MM-DD")]
    return day, member if is_small_story(task) else 0, outline.position[sentence], sentence


def in_reading_order(task: Task, problem: Coverage, rows: Sequence[int]) -> list[int]:
    """Of several articles, the weightiest opener is first or, in a small story, its article."""
    rows = sorted(rows, key=lambda row: reading_place(task, problem.candidates[row].sentence))
    openers = [row for row in rows if problem.openers[row]]
    if len(task.outline.members) == 1 or not openers:
        return rows
    first = max(openers, key=lambda row: problem.value([row]))
    if not is_small_story(task):
        return sorted(rows, key=lambda row: row != first)
    member = {row: task.outline.member[problem.candidates[row].sentence] for row in rows}
    return sorted(rows, key=lambda row: member[row] != member[first])


@per_task
def headline_stems(task: Task) -> Counter[str]:
    """How many of the unseen articles' headlines have each stem."""
    headlines = np.flatnonzero((task.outline.role == HEADLINE) & ~task.known).tolist()
    return Counter(chain.from_iterable(map(task.content_stems, headlines)))


def likely_leads(task: Task, sentences: Sequence[int]) -> list[int]:
    """The sentences that must be on offer as openers, however the model scores them."""
    if unseen_articles(task) > FEW_ARTICLES or not (headlines := headline_stems(task)):
        return []
    early = [other for other in sentences if task.outline.position[other] < LEAD_SENTENCES]
    early.sort(key=lambda other: -len(headlines.keys() & task.content_stems(other)))
    return early[:OFFERED_LEADS]


def made_coherent(task: Task, problem: Coverage) -> Coverage:
    """The problem with its openers, and with what each leaning sentence needs before it."""
    sentences = [candidate.sentence for candidate in problem.candidates]
    if is_small_story(task):
        problem = replace(problem, clash=problem.clash | _retellings(task, sentences))
    # Answers and opinions tell no story, so they need no lead.
    is_answer = task.request.query and not task.query.is_topic and task.is_narrowed
    if is_answer or task.request.opinion:
        return problem
    rows = {sentence: row for row, sentence in enumerate(dict.fromkeys(sentences))}
    supports, leans = np.zeros((len(rows), len(rows)), bool), np.zeros(len(rows), bool)
    for sentence, row in rows.items():
        if (supporters := _supporters(task, sentence, list(rows))) is not None:
            leans[row], supports[:, row] = True, supporters
    if leans.all():
        return problem
    spread = [rows[sentence] for sentence in sentences]
    leaning, supports = leans[spread], supports[spread][:, spread]
    is_few = unseen_articles(task) <= FEW_ARTICLES
    merit = _headline_merit(task, problem, sentences) * (~leaning | supports.any(0))
    if is_few and merit.any():
        problem, openers = _led_by_news(task, problem, sentences, ~leaning, merit)
    else:
        openers = _openers(task, sentences, ~leaning, merit)
    if is_few and (is_small_story(task) or headline_stems(task)) and not task.is_update:
        # Whatever could not open an article follows an earlier sentence of its own.
        follows = ~leaning & ~openers & ~_may_come_first(task, sentences)
        member = task.outline.member[sentences]
        supports |= follows & (member[:, None] == member) & np.less.outer(sentences, sentences)
        leaning = leaning | follows
    return replace(problem, leaning=leaning, supports=supports, openers=openers)


def _may_come_first(task: Task, sentences: Sequence[int]) -> Flags:
    """Besides an opener: a lone article's lead or, in a story, whatever is like a lead."""
    if is_small_story(task):
        return task.openers[sentences] >= OPENER_PROBABILITY
    return task.outline.position[sentences] <= 0


def _retellings(task: Task, sentences: Sequence[int]) -> Flags:
    """The pairs of sentences from two articles that overlap. Two leads of one day need little."""
    member = task.outline.member[sentences]
    is_lead = task.outline.position[sentences] == 0
    day = np.array([reading_place(task, sentence)[0] for sentence in sentences])
    are_rival_leads = np.outer(is_lead, is_lead) & (day[:, None] == day)
    overlap = task.repeats(sentences, RETELLING_SHARE)
    overlap |= are_rival_leads & task.repeats(sentences, RETELLING_SHARE / 2)
    return np.asarray(overlap & (member[:, None] != member))


def _supporters(task: Task, sentence: int, others: Sequence[int]) -> list[bool] | None:
    """Which of the others could prepare a reader for the sentence; None if it needs none."""
    outline = task.outline
    if addresses_reader(task, sentence) and not _echoes_headline(task, sentence):
        return [False] * len(others)
    if outline.position[sentence] <= 0:
        return None
    if is_remark(task, sentence) or continues(task, sentence):
        return [other == sentence - 1 for other in others]
    if (noun := leaning_noun(task, sentence)) is None:
        return _introducers(task, sentence, others)
    place, stem, is_small = reading_place(task, sentence), task.stems[noun], is_small_story(task)
    is_firm = task.tokens.lower[noun] in word_set("firm_nouns")
    return [
        (
            other == sentence - 1
            or stem in task.content_stems(other)
            or (is_firm and outline.position[other] == 0)
        )
        and reading_place(task, other) < place
        and not (is_small and outline.member[other] != outline.member[sentence])
        for other in others
    ]


def _echoes_headline(task: Task, sentence: int) -> bool:
    """Is it a lead that has words of the headline? Then it is news, though it says "you"."""
    shared = headline_stems(task).keys() & task.content_stems(sentence)
    return bool(task.outline.position[sentence] == 0) and len(shared) >= ECHOED_WORDS


def _introducers(task: Task, sentence: int, others: Sequence[int]) -> list[bool] | None:
    """Which of the others have, before the sentence, the rarest word that it takes as known."""
    if unseen_articles(task) > FEW_ARTICLES or not (given := given_words(task, sentence)):
        return None
    place = reading_place(task, sentence)
    choices = [
        [
            task.stems[token] in task.content_stems(other) and reading_place(task, other) < place
            for other in others
        ]
        for token in given
    ]
    return min(choices, key=sum)


def _headline_merit(task: Task, problem: Coverage, sentences: Sequence[int]) -> Floats:
    """How well each form tells what the headlines tell, and how much it is like a lead."""
    if not (headlines := headline_stems(task)):
        return np.zeros(len(sentences))
    position = task.outline.position[sentences].clip(0)
    match = problem.covers @ np.array([headlines.get(stem, 0) for stem in problem.concepts])
    merit = match * (LEAST_PROBABILITY + task.openers[sentences]) / (1 + PLACE_DISCOUNT * position)
    return np.asarray(merit)


def _led_by_news(
    task: Task, problem: Coverage, sentences: Sequence[int], standing: Flags, merit: Floats
) -> tuple[Coverage, Flags]:
    """The problem and its openers. A main event that leans follows what could open its article."""
    position, member = task.outline.position[sentences], task.outline.member[sentences]
    merit = merit * np.minimum(problem.words / OPENER_WORDS, 1)
    if (early := merit * (position < LEAD_SENTENCES)).any():
        merit = early
    is_news, best = merit >= CLOSE_HEADLINE_MATCH * merit.max(), int(merit.argmax())
    if (is_news & standing).any():
        return problem, is_news & standing
    is_before = standing & (member == member[best]) & (position <= position[best])
    if not is_before.any():
        return problem, _openers(task, sentences, standing, merit)
    probability = is_before * task.openers[sentences]
    openers = is_before & (probability >= probability.max() / 2)
    is_news &= np.equal(sentences, sentences[best])
    # As much again as the best form is worth, so that it is left out only if it cannot be printed.
    bonus = is_news * (problem.covers @ problem.weights).max()
    return replace(problem, bonus=problem.bonus + bonus), openers


def _openers(task: Task, sentences: Sequence[int], standing: Flags, merit: Floats) -> Flags:
    """The forms that tell what the headlines tell or, without any, that could open an article."""
    position, probability = task.outline.position[sentences], task.openers[sentences]
    if (merit := standing * merit).any():
        return np.asarray(merit >= HEADLINE_MATCH * merit.max())
    is_earliest = position <= position[standing].min() + (len(task.outline.members) == 1)
    return np.asarray(standing & (is_earliest | (probability >= OPENER_PROBABILITY)))
