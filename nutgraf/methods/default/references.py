"""Finds the ways in which a sentence leans on what is around it, though it has no pronoun."""

import re
from itertools import pairwise

from nutgraf.methods.task import Task
from nutgraf.text import words
from nutgraf.text.tags import tags_of
from nutgraf.wordlists import word_set

LOOK_BACK_TOKENS = 400
REMARK_WORDS = 5
OPENING_TOKENS = 2

_QUOTATION_MARKS = frozenset(['"', "“", "”", "``", "''", "'", "‘"])
_ITEMS = ("first", "second", "third", "other", "same")
_DEMONSTRATIVES = ("this", "that", "these", "those", "such")
# In word classes: a phrase of common nouns after a determiner, with nothing to narrow it down.
_PHRASE = re.compile(r"T[JdG9,-]*(?:[Nn][JdG-]*)*[Nn](?![NnPOW-])")
_BARE_NOUN = re.compile(r"T([Nn])(?![NnPOWdG-])")
_BARE_SUBJECT = re.compile(r'(?:.*[,"])??(P)R?[vZDM]')
_FINITE = re.compile("[vZDM]")
_NARROWING = ("of", "that", "for", "between", "against", "by", "from", "over")


def leaning_noun(task: Task, sentence: int) -> int | None:
    """The token of a noun such as "the move", "that height" or "the company"."""
    outline, tags, lower = task.outline, tags_of(task.cas), task.tokens.lower
    first, stop = outline.first.item(sentence), outline.stop.item(sentence)
    verb = _FINITE.search(tags, first, stop)
    for phrase in _PHRASE.finditer(tags, first, stop - 1):
        start, noun = phrase.start(), phrase.end() - 1
        word, is_subject = lower[noun], bool(verb and noun < verb.start())
        if lower[noun + 1] in _NARROWING or word in word_set("unique_nouns"):
            continue
        if word in lower[first:start]:
            continue
        if lower[start] in _DEMONSTRATIVES and tags.count("D", first, start) < 2:
            return noun
        if lower[start] != "the":
            continue
        if not word_set("summing_nouns").isdisjoint((word, word.removesuffix("s"))):
            return noun
        if word in word_set("firm_nouns"):
            if "P" not in tags[first:start]:
                return noun
        elif is_subject and (start == first or tags[start - 1] == ","):
            opening = outline.first[outline.member.searchsorted(outline.member[sentence])]
            if word in lower[max(opening, first - LOOK_BACK_TOKENS) : first]:
                return noun
    return None


def given_words(task: Task, sentence: int) -> list[int]:
    """The tokens that the article introduced earlier: "the raid", or initials as the subject."""
    outline, tags, lower = task.outline, tags_of(task.cas), task.tokens.lower
    first, stop = outline.first.item(sentence), outline.stop.item(sentence)
    start = outline.member.searchsorted(outline.member[sentence])
    earlier = task.stems[max(outline.first[start], first - LOOK_BACK_TOKENS) : first]
    found = [
        noun
        for phrase in _BARE_NOUN.finditer(tags, first, stop - 1)
        if lower[(noun := phrase.start(1)) - 1] == "the"
        and lower[noun + 1] not in _NARROWING
        and lower[noun] not in word_set("unique_nouns")
        and lower[noun] not in word_set("firm_nouns")
    ]
    subject = _BARE_SUBJECT.match(tags, first, stop)
    if subject and task.tokens[words.spelling][subject.start(1)].isupper():
        found.append(subject.start(1))
    return [
        token
        for token in found
        if (stem := task.stems[token]) and stem in earlier and stem not in task.stems[first:token]
    ]


def is_remark(task: Task, sentence: int) -> bool:
    """Is it too short, and too bare of names and figures, to mean anything alone?"""
    tags = tags_of(task.cas)[task.outline.first[sentence] : task.outline.stop[sentence]]
    return len(task.content_stems(sentence)) <= REMARK_WORDS and "P" not in tags and "9" not in tags


def continues(task: Task, sentence: int) -> bool:
    """Does it carry on a list or a timeline: "The first option", "At the same time"?"""
    first, stop = task.outline.first.item(sentence), task.outline.stop.item(sentence)
    lower = task.tokens.lower[first:stop]
    is_item = len(lower) > 1 and lower[0] == "the" and lower[1] in _ITEMS
    if is_item and "P" not in tags_of(task.cas)[first : first + 4]:
        return True
    pairs = list(pairwise(lower))
    is_alike = ("the", "same") in pairs[:OPENING_TOKENS] and "as" not in lower
    return is_alike or "aforementioned" in lower or ("since", ",") in pairs


def addresses_reader(task: Task, sentence: int) -> bool:
    """Is it an order, or the writer's aside to "you"?"""
    first, stop = task.outline.first.item(sentence), task.outline.stop.item(sentence)
    tags, lower = tags_of(task.cas)[first:stop], task.tokens.lower[first:stop]
    is_aside = lower[0] in ("here", "let", "i") or not word_set("second_person").isdisjoint(lower)
    return tags[0] == "V" or (is_aside and _QUOTATION_MARKS.isdisjoint(lower))
