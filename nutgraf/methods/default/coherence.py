"""What makes a summary readable: the main event first, and no sentence out of its context."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from nutgraf.arrays import Flags
from nutgraf.methods.coverage import Coverage
from nutgraf.methods.default.figures import revisions_in
from nutgraf.methods.default.leads import (
    Lead,
    has_few_reports,
    headline_stems,
    is_small_story,
    lead_of,
    match,
    merit,
    news_in,
    rest_of_news,
)
from nutgraf.methods.default.references import Context, Given, key_of
from nutgraf.methods.default.support import Forms
from nutgraf.methods.task import Budget, Task

OPENER_PROBABILITY = 0.15
# A large story's opener has at least this share of the best one's merit.
OPENER_MERIT = 0.7
# This many of a report's first sentences are on offer, for one whose later sentences all lean.
OFFERED_OPENING = 3
# The choice is among this many sentences below the lead, or more for a larger budget.
NEWS_SENTENCES, FEATURE_SENTENCES = 6, 4
WORDS_FOR_A_SENTENCE = 20
# They lie in the lead's article, with at most this many skipped, unless that leaves too few: fewer
# than one for every so many words of the budget.
SKIPPED_SENTENCES = 3
LONG_SENTENCE_WORDS = 60
# A nut graf that stands alone replaces a first sentence with at most this share of its match.
IDLE_OPENING = 1 / 3
# Two articles of a small story that share this much of a sentence are retelling it.
RETELLING_SHARE = 0.35

_BY_CANDIDATE, _BY_PAIR = ("covers", "words", "openers", "bonus", "leaning"), ("clash", "supports")


def likely_leads(task: Task, sentences: Sequence[int]) -> list[int]:
    """The sentences that must be on offer, however the model scores them."""
    if not (lead := lead_of(task, sentences)):
        return []
    at = lead.opening.index(lead.news)
    return [
        *lead.opening[:OFFERED_OPENING],
        *lead.opening[max(at - 1, 0) : at + FEATURE_SENTENCES + 2],
        *lead.developments,
        *rest_of_news(task, lead.opening, [lead.opening[0], lead.news]),
    ]


def in_reading_order(task: Task, problem: Coverage, rows: Sequence[int]) -> list[int]:
    """Of several articles, the weightiest opener is first or, in a small story, its article."""
    rows = sorted(rows, key=lambda row: _place(task, problem.candidates[row].sentence))
    openers = [row for row in rows if problem.openers[row]]
    if len(task.outline.members) == 1 or not openers:
        return rows
    first = max(openers, key=lambda row: problem.worth[row] + problem.bonus[row])
    if not is_small_story(task):
        return sorted(rows, key=lambda row: row != first)
    member = {row: task.outline.member[problem.candidates[row].sentence] for row in rows}
    return sorted(rows, key=lambda row: member[row] != member[first])


def _place(task: Task, sentence: int) -> tuple[str, int, int, int]:
    """Sentences are printed by day, and then by their position in their articles."""
    member = task.outline.member.item(sentence)
    position = task.outline.position.item(sentence)
    day = (task.outline.members[member].date or "")[: len("YYYY-MM-DD")]
    return day, member if is_small_story(task) else 0, position, sentence


def made_coherent(task: Task, problem: Coverage) -> Coverage:
    """The problem with its openers, and with what each leaning form needs before it."""
    sentences = [candidate.sentence for candidate in problem.candidates]
    offered = list(dict.fromkeys(sentences))
    lead = lead_of(task, offered)
    if is_small_story(task):
        problem = replace(problem, clash=problem.clash | _retellings(task, sentences, lead))
    # Answers and opinions tell no story, so they need no lead.
    is_answer = task.request.query and not task.query.is_topic and task.is_narrowed
    if is_answer or task.request.opinion:
        return problem
    givens = _givens(task, offered, lead)
    forms = Forms(problem.candidates, _predecessors(task, offered, lead))
    if lead:
        return _led(task, problem, forms, givens, lead)
    leaning, supports = forms.arrays(forms.needs(givens))
    if leaning.all():
        return problem
    openers = _openers(task, sentences, ~leaning)
    return replace(problem, leaning=leaning, supports=supports, openers=openers)


def _givens(task: Task, offered: list[int], lead: Lead | None) -> dict[int, list[Given]]:
    """What each sentence takes as given. The fewer the articles, the less a reader can infer."""
    context, givens = Context(task), {}
    is_few = has_few_reports(task) and not task.is_update
    for sentence in offered:
        found: list[Given] = []
        if (position := task.outline.position.item(sentence)) > 0:
            found += context.statements(sentence)
            found += context.nouns(sentence, is_thorough=is_few)
            found += context.short_names(sentence) if is_few else ()
        if is_few and lead and position >= 0:
            found += context.names(sentence)
            if not position and context.is_quotation(sentence):
                found.append(Given(""))
        givens[sentence] = found
    return givens


def _predecessors(task: Task, offered: list[int], lead: Lead | None) -> list[list[int]]:
    """Runs of sentences, each of which is sure to be printed in its order."""
    if len(task.outline.members) == 1:
        return [offered]
    ordered = sorted(offered, key=lambda sentence: _place(task, sentence))
    if not is_small_story(task):
        return [ordered]
    member = task.outline.member.tolist()
    if lead:
        return [sorted(ordered, key=lambda sentence: member[sentence] != member[lead.news])]
    members = dict.fromkeys(member[sentence] for sentence in ordered)
    return [[sentence for sentence in ordered if member[sentence] == own] for own in members]


def _led(
    task: Task, problem: Coverage, forms: Forms, givens: dict[int, list[Given]], lead: Lead
) -> Coverage:
    """The problem with the central report's lead as its opener, and the other news favoured."""
    keys = [key_of(stem) for stem in headline_stems(task)]
    first = _first(task, forms, givens, lead)
    rows = forms.standing(first, givens[first]) or forms.rows[first]
    openers = rows & forms.fullest(first, keys) or rows
    needs = forms.needs(givens | {first: []}, openers)
    reachable = forms.reachable(needs, first, openers)
    opening = [sentence for sentence in lead.opening if sentence in reachable]
    if lead.news not in opening:
        lead = lead._replace(news=news_in(task, opening))
    news = [lead.news, *lead.developments, *rest_of_news(task, opening, [first, lead.news])]
    top = _top(task, problem.budget, reachable, lead)
    kept = {*top, *news, *(revision.new.sentence for revision in revisions_in(task))}
    for sentence in givens:
        if sentence not in kept or forms.precedes(sentence, first):
            needs |= dict.fromkeys(forms.numbers[sentence], 0)
    favoured = sum(forms.fullest(sentence, keys) for sentence in news if sentence != first)
    # With the best form's worth added, news is left out only if it cannot be printed.
    bonus = problem.bonus + forms.flags(favoured) * problem.worth.max()
    leaning, supports = forms.arrays(needs)
    led = replace(
        problem, leaning=leaning, supports=supports, openers=forms.flags(openers), bonus=bonus
    )
    # A summary's filler is told by the other forms, which must then be ones that it could print.
    return _narrowed(led, ~leaning | supports.any(0)) if problem.budget.words else led


def _narrowed(problem: Coverage, kept: Flags) -> Coverage:
    return replace(
        problem,
        candidates=list(compress(problem.candidates, kept.tolist())),
        **{name: getattr(problem, name)[kept] for name in _BY_CANDIDATE},
        **{name: getattr(problem, name)[np.ix_(kept, kept)] for name in _BY_PAIR},
    )


def _first(task: Task, forms: Forms, givens: dict[int, list[Given]], lead: Lead) -> int:
    """The first sentence that stands alone or, in place of an idle one, a nut graf that does."""
    is_whole = not task.outline.position[lead.opening[0]]
    last = max(lead.news, lead.opening[0] + 1) if is_whole else lead.opening[-1]
    standing = (own for own in lead.opening if own <= last and forms.standing(own, givens[own]))
    first = next(standing, lead.opening[0])
    is_idle = match(task, first) <= IDLE_OPENING * match(task, lead.news)
    return lead.news if is_idle and forms.standing(lead.news, givens[lead.news]) else first


def _top(task: Task, budget: Budget, reachable: list[int], lead: Lead) -> list[int]:
    """The sentences to choose from: a news report may be cut anywhere, but prose has a thread."""
    if task.request.query:
        return reachable
    size = NEWS_SENTENCES if lead.is_hard_news else FEATURE_SENTENCES
    size = max(size, 2 * (budget.count or 0), (budget.words or 0) // WORDS_FOR_A_SENTENCE)
    member, position = task.outline.member, task.outline.position
    last = position[lead.news] + size + SKIPPED_SENTENCES
    top = reachable[: reachable.index(lead.news) + 1 + size]
    own = [sentence for sentence in top if member[sentence] == member[lead.news]]
    near = [sentence for sentence in own if position[sentence] <= last]
    enough = budget.words // LONG_SENTENCE_WORDS if budget.words else budget.count
    if len(near) > (enough or FEATURE_SENTENCES - 1):
        return near
    return own if len(own) >= (enough or 0) else top


def _retellings(task: Task, sentences: Sequence[int], lead: Lead | None) -> Flags:
    """The pairs of sentences from two articles that overlap. Two leads need little."""
    member = task.outline.member[sentences]
    is_lead = task.outline.position[sentences] == 0
    is_lead |= task.openers[sentences] >= OPENER_PROBABILITY
    overlap = task.repeats(sentences, RETELLING_SHARE)
    overlap |= np.outer(is_lead, is_lead) & task.repeats(sentences, RETELLING_SHARE / 2)
    if lead and lead.developments:
        is_news = np.isin(sentences, [lead.news, *lead.developments])
        overlap &= ~np.outer(is_news, is_news)
    return np.asarray(overlap & (member[:, None] != member))


def _openers(task: Task, sentences: Sequence[int], standing: Flags) -> Flags:
    """The forms that tell what the headlines tell or, without any, that could open an article."""
    if headline_stems(task):
        merits = {sentence: merit(task, sentence) for sentence in set(sentences)}
        if (values := standing * np.array([merits[sentence] for sentence in sentences])).any():
            return np.asarray(values >= OPENER_MERIT * values.max())
    numbers = np.array(sentences)
    position, probability = task.outline.position[numbers], task.openers[numbers]
    is_earliest = position <= position[standing].min() + (len(task.outline.members) == 1)
    return np.asarray(standing & (is_earliest | (probability >= OPENER_PROBABILITY)))
