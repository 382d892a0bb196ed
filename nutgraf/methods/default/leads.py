"""Finds the sentence that tells the main event: the lead or, in a feature, the nut graf."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags
from nutgraf.article import parse_iso, timestamp
from nutgraf.methods.task import FEW_ARTICLES, Task, per_task
from nutgraf.text.outline import CLUTTER, HEADLINE
from nutgraf.wordlists import word_set

# Any number of reports from this long a time tell one event, which one of them has in full.
NEWS_CYCLE_SECONDS = 24 * 3600
# The main event is in an article's first sentences.
LEAD_SENTENCES = 12
# A sentence's match with the headlines is scaled by its chance of opening an article and a floor,
# and each place down the article costs a part.
LEAST_PROBABILITY = 0.4
PLACE_DISCOUNT = 0.15
# A later sentence is the nut graf if it has this many times the first one's words of the headline.
NUT_GRAF_FACTOR = 1.5
NUT_GRAF_WORDS = 2
# Hard news comes in the first sentences, and has this share of its headline or is this like a lead.
HARD_NEWS_SENTENCES = 2
HARD_NEWS_SHARE = 0.45
HARD_NEWS_PROBABILITY = 0.75
# Of reports whose leads are this close to the best in merit, the latest tells the story.
# Of only two, the later is mostly a sequel, but of more it is a sidelight unless it retells.
CLOSE_MERIT, CLOSE_MERIT_OF_TWO = 0.8, 0.6
# A report that is this much older than the latest keeps only a share of its merit.
RECENT_SECONDS, OLD_REPORT = 12 * 3600, 0.6
# A report of fewer sentences than this loses merit, as does one without its first sentence.
FULL_SENTENCES = 5
LOST_OPENING = 0.4
# Another lead is news too if the central report lacks this much of its words from its headline.
DEVELOPMENT_WORDS, DEVELOPMENT_SHARE = 2, 0.4
# A lead is overtaken by a later one that has this share of its content words.
OVERTAKEN_SHARE = 0.3

_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")


class Lead(NamedTuple):
    """A report's printable opening sentences, and the one of them that tells its news."""

    opening: list[int]
    news: int
    is_hard_news: bool
    developments: Sequence[int] = ()
    """The leads of other reports that tell something else."""


@per_task
def unseen_articles(task: Task) -> int:
    return sum(not member.known for member in task.outline.members)


@per_task
def headline_stems(task: Task) -> Counter[str]:
    """How many of the unseen articles' headlines have each stem."""
    headlines = np.flatnonzero((task.outline.role == HEADLINE) & ~task.known).tolist()
    return Counter(chain.from_iterable(map(task.content_stems, headlines)))


@per_task
def has_few_reports(task: Task) -> bool:
    """Are there few unseen articles, or only those of one news cycle, with headlines?"""
    if unseen_articles(task) <= FEW_ARTICLES:
        return True
    members = zip(task.outline.members, _times(task), strict=True)
    times = [time for member, time in members if not member.known]
    return (
        all(times) and max(times) - min(times) < NEWS_CYCLE_SECONDS and bool(headline_stems(task))
    )


@per_task
def is_small_story(task: Task) -> bool:
    return unseen_articles(task) > 1 and has_few_reports(task)


@per_task
def _times(task: Task) -> list[float]:
    """When each article appeared, or 0 if it has no date."""
    dates = [member.date for member in task.outline.members]
    return [timestamp(parse_iso(date)) if date else 0 for date in dates]


def match(task: Task, sentence: int) -> int:
    """How much of the headlines a sentence tells."""
    headlines = headline_stems(task)
    return sum(map(headlines.__getitem__, _told(task, sentence).intersection(headlines)))


def _told(task: Task, sentence: int) -> frozenset[str]:
    """Its stems. A first sentence spells out the names whose initials a story's headlines have."""
    stems = task.content_stems(sentence)
    if not is_small_story(task) or task.outline.position.item(sentence):
        return stems
    names = _NAME.findall(task.outline.sentences[sentence].covered.replace("\n", " "))
    initials = ["".join([word[0] for word in name.split()]).lower() for name in names]
    return stems.union(own[:size] for own in initials for size in range(2, len(own) + 1))


def merit(task: Task, sentence: int) -> float:
    """How well a sentence tells what the headlines tell, and how much it is like a lead."""
    likeness = LEAST_PROBABILITY + task.openers.item(sentence)
    place = max(task.outline.position.item(sentence), 0)
    return float(match(task, sentence) * likeness / (1 + PLACE_DISCOUNT * place))


def lead_of(task: Task, sentences: Sequence[int]) -> Lead | None:
    """Among the sentences of a few articles with headlines, the lead of the central report."""
    if not has_few_reports(task) or not headline_stems(task):
        return None
    openings: dict[int, list[int]] = {}
    for sentence in sentences:
        # Where headlines are on offer, the bodies are stubs.
        if (position := task.outline.position.item(sentence)) < 0:
            return None
        if position < LEAD_SENTENCES:
            openings.setdefault(task.outline.member.item(sentence), []).append(sentence)
    leads = {member: _lead_in(task, opening) for member, opening in openings.items()}
    if len(leads) < 2:
        return next(iter(leads.values()), None)
    leads = {own: lead for own, lead in leads.items() if not _is_overtaken(task, lead, leads)}
    central = _central(task, leads)
    return leads[central]._replace(developments=_developments(task, leads, central))


def _is_overtaken(task: Task, lead: Lead, leads: Mapping[int, Lead]) -> bool:
    """Does it say what is expected or going on, where a later report has the outcome?"""
    outline, times = task.outline, _times(task)

    def is_pending(sentence: int) -> bool:
        words = task.tokens.lower[outline.first[sentence] : outline.stop[sentence]]
        return not word_set("pending").isdisjoint([*words, *map(" ".join, pairwise(words))])

    return is_pending(lead.news) and any(
        times[outline.member[lead.news]] <= times[member]
        and task.is_repeat(lead.news, other.news, OVERTAKEN_SHARE)
        and not is_pending(other.news)
        for member, other in leads.items()
    )


def _central(task: Task, leads: Mapping[int, Lead]) -> int:
    times = _times(task)
    recent = max(times[member] for member in leads) - RECENT_SECONDS
    stems = {member: _top_stems(task, member) for member in leads}
    tops = Counter(chain.from_iterable(stems.values()))
    merits = {
        member: merit(task, lead.news)
        * _fullness(task, lead)
        * _backing(headline_of(task, member) & stems[member], tops)
        * (1 if times[member] >= recent else OLD_REPORT)
        for member, lead in leads.items()
    }
    least = (CLOSE_MERIT if len(leads) > 2 else CLOSE_MERIT_OF_TWO) * max(merits.values())
    close = [member for member in leads if merits[member] >= least]
    best = leads[max(merits, key=merits.__getitem__)]
    # A reader who has followed the story wants the latest word, even on a side of it.
    if len(leads) > 2 and best.is_hard_news and not task.is_update:
        close = [m for m in close if task.is_repeat(leads[m].news, best.news, OVERTAKEN_SHARE)]
    return max(close, key=lambda member: (times[member], merits[member]))


def _backing(headline: frozenset[str], tops: Counter[str]) -> float:
    """In how many reports the words of a headline are, on average. A sidelight's are in few."""
    return sum(map(tops.__getitem__, headline)) / len(headline) if headline else 1


def _top_stems(task: Task, member: int) -> frozenset[str]:
    outline = task.outline
    is_top = (outline.role != CLUTTER) & (outline.position < LEAD_SENTENCES)
    return _stems(task, is_top & (outline.member == member))


def _developments(task: Task, leads: Mapping[int, Lead], central: int) -> list[int]:
    told, found, times = _top_stems(task, central), [], _times(task)
    news = leads[central].news
    for member, lead in reversed([*leads.items()]):
        gist = task.content_stems(lead.news) & headline_of(task, member)
        is_older = times[member] <= times[central]
        # Among several reports, what only one headline has told before is a sidelight, or stale.
        least = 2 if len(leads) > 2 and is_older else 1
        untold = sum(stem.isalpha() and headline_stems(task)[stem] >= least for stem in gist - told)
        if is_older and task.is_repeat(lead.news, news, OVERTAKEN_SHARE):
            continue
        if lead.is_hard_news and untold >= max(DEVELOPMENT_WORDS, DEVELOPMENT_SHARE * len(gist)):
            found.append(lead.news)
            told |= task.content_stems(lead.news)
    return found


def _fullness(task: Task, lead: Lead) -> float:
    """A stub has too little to tell a story, as has a report whose opening cannot be printed."""
    position, member = task.outline.position, task.outline.member
    sentences = position[member == member[lead.news]].max() + 1
    length = float(min(sentences / FULL_SENTENCES, 1) ** 0.5)
    return length * (LOST_OPENING if position[lead.opening[0]] else 1)


def _stems(task: Task, sentences: Flags) -> frozenset[str]:
    return frozenset().union(*map(task.content_stems, sentences.nonzero()[0].tolist()))


def headline_of(task: Task, member: int) -> frozenset[str]:
    return _stems(task, (task.outline.role == HEADLINE) & (task.outline.member == member))


def news_in(task: Task, opening: Sequence[int]) -> int:
    """The first of an article's opening sentences, unless a later one tells much more."""
    least = max(NUT_GRAF_FACTOR * match(task, opening[0]), NUT_GRAF_WORDS)
    if least > headline_stems(task).total():
        return opening[0]
    fuller = [sentence for sentence in opening[1:] if match(task, sentence) >= least]
    return max(fuller, key=lambda sentence: merit(task, sentence), default=opening[0])


def rest_of_news(task: Task, opening: Sequence[int], told: Sequence[int]) -> list[int]:
    """The sentence, if there is one, that tells what else the article's headline has."""
    untold = headline_of(task, task.outline.member.item(told[0]))
    untold = untold.difference(*map(task.content_stems, told))
    if len(untold) < NUT_GRAF_WORDS:
        return []
    best = max(opening, key=lambda sentence: len(untold & task.content_stems(sentence)))
    return [best] if len(untold & task.content_stems(best)) >= NUT_GRAF_WORDS else []


def _lead_in(task: Task, opening: list[int]) -> Lead:
    news = news_in(task, opening)
    headline = headline_of(task, task.outline.member.item(news))
    is_direct = len(headline & task.content_stems(news)) >= HARD_NEWS_SHARE * len(headline)
    is_early = task.outline.position[news] < HARD_NEWS_SENTENCES
    is_hard_news = is_early and (is_direct or task.openers[news] >= HARD_NEWS_PROBABILITY)
    return Lead(opening, news, bool(is_hard_news))
