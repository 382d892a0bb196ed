"""Finds what a sentence takes as given, though it has no pronoun: a statement, a noun or a name."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from nutgraf.methods.task import Task
from nutgraf.text.outline import beginnings
from nutgraf.text.tags import tags_of
from nutgraf.typesystem import NamedEntity, Pronoun, select, text_of
from nutgraf.wordlists import word_groups, word_set

# A bare remark has no name or figure, and no more content words and tokens than this.
REMARK_WORDS, REMARK_TOKENS = 5, 16
# Up to this position, "the accident" may stand for what the lead has told in other words.
NEAR_LEAD = 4
# A stem shorter than this is sought only at the beginning of a word.
DISTINCT_LETTERS = 5
# The subject of a quotation is sought among this many tokens.
SUBJECT_TOKENS = 8
# "The company" is sought this many sentences back.
FIRM_REACH = 20

# In word classes: common nouns after a determiner, and a subject that has no noun.
_PHRASE = re.compile(r'T[JdG9,"-]*+(?:[Nn][JdG-]*)*[Nn](?![NnPW-])')
# A subject with a name in it, which may stand for another: "The Star Trail publisher".
_EPITHET = re.compile("T[JdG-]*P[PIJGCNn-]*N(?=R?[vZDM])")
_HEADLESS = re.compile("[9TJL](?<![^,:IRLDW].)R?[vDM]")
_NAMED_SUBJECT = re.compile("[^vZDM]*?(?<!I)(?<!P)(P)")
_FINITE = re.compile("[vZDM]")
_APPOSITIONS = (",T", ",N", ",u", ",W", ",J", ",P", ",9")


class Given(NamedTuple):
    """What a form takes as given if it keeps `words`, and does not keep `unless`.

    It is supplied by an earlier form that has `key`, or by one of `sentences`.
    """

    words: str
    key: str = ""
    sentences: tuple[int, ...] = ()
    unless: str = ""


@cache
def _groups() -> dict[str, frozenset[str]]:
    return {name: frozenset(members) for name, members in word_groups("ties").items()}


@cache
def _summing_nouns() -> frozenset[str]:
    return word_set("summing_nouns") | {f"{noun}s" for noun in word_set("summing_nouns")}


def key_of(stem: str) -> str:
    """What the words of a stem have in common. Porter's last letter may be its own: "compani"."""
    root = stem.removesuffix("i")
    return f" {root}" if len(root) < DISTINCT_LETTERS else root


class Context:
    """Reads the sentences of a task against what their articles have said before."""

    def __init__(self, task: Task) -> None:
        outline = task.outline
        self._task, self._tags, self._lower = task, tags_of(task.cas), task.tokens.lower
        self._first, self._stop = outline.first.tolist(), outline.stop.tolist()
        self._leads = (outline.position == 0).nonzero()[0].tolist()
        self._words, self._text = _groups(), text_of(task.cas)
        self._unique, self._firms = word_set("unique_nouns"), word_set("firm_nouns")
        self._names = select(task.cas, NamedEntity)
        # The names of sentence n are those from `_name_edges[n]` to `_name_edges[n + 1]`.
        edges = beginnings(self._names).searchsorted(outline.begin).tolist()
        self._name_edges = [*edges, len(self._names)]

    def is_quotation(self, sentence: int) -> bool:
        """Does it open with somebody's words, and not with a quoted title?"""
        tags = self._tags[self._first[sentence] : self._stop[sentence]]
        return tags[0] == '"' and bool(_FINITE.search(tags[1:].partition('"')[0]))

    def statements(self, sentence: int) -> list[Given]:
        """The words with which a sentence carries on from the one before it."""
        return [
            Given(words, "", (sentence - 1,))
            for words in self._ties(*self._read(sentence), sentence)
        ]

    def _ties(self, tags: str, lower: list[str], sentence: int) -> Iterator[str]:
        words = self._words
        is_bare = "P" not in tags and "9" not in tags
        if (
            is_bare
            and len(tags) < REMARK_TOKENS
            and len(self._task.content_stems(sentence)) <= REMARK_WORDS
        ):
            yield ""
        if tags[0] == "V" or lower[0] in words["aside"]:
            yield ""
        if len(lower) == 1:
            return
        if lower[0] in words["opening"] and (tags[0] == "C" or tags[1] in ",TUP"):
            yield f"\n {lower[0]}"
        if "," in lower and (last := lower[lower.index(",") - 1]) in words["elliptic"]:
            yield f"{last},"
        is_item = lower[0] == "the" and lower[1] in words["ordinal"] and "P" not in tags[:3]
        if is_item and "of" not in lower[:5]:
            yield lower[1]
        for word in words["adding"].intersection(lower):
            if self._adds(tags, lower, lower.index(word)):
                yield word
        if (subject := _HEADLESS.search(tags)) and "n" not in tags[: subject.start()]:
            word = lower[subject.start()]
            if word in words["counting"] or (subject[0][0] == "9" and word.isalpha()):
                yield word
        # The classifier of pronouns takes some such "it" for one that stands for nothing.
        if lower[0] == "it":
            is_awaited = "O" in tags or not words["awaited"].isdisjoint(lower)
            if not is_awaited or lower[2:3] == ["that"] or lower[1] in word_set("speech_verbs"):
                yield "\n it"
        is_placed = "there" in lower and tags[lower.index("there")] == "R"
        if is_placed and not any(name.value == "LOC" for name in self._names_in(sentence)):
            yield " there"
        if lower[-2] in words["closing"]:
            yield f"{lower[-2]}."
        if tags[0] == '"':
            for tag, word in zip(tags[:SUBJECT_TOKENS], lower, strict=False):
                if word in words["pointing"]:
                    yield word
                if tag in "PNn":
                    break

    def _adds(self, tags: str, lower: list[str], at: int) -> bool:
        """Does "also" or "other" add to something that its own sentence has not said?"""
        if "C" in tags[:at] or not self._words["completing"].isdisjoint(lower[at + 1 : at + 2]):
            return False
        if lower[at] in ("too", "though"):
            return tags[at + 1 : at + 2] in ",."
        return tags[at] == "R" or not _FINITE.search(tags, 0, at)

    def nouns(self, sentence: int, *, is_thorough: bool) -> Iterator[Given]:
        """Definite phrases: "that height", "the move" and, if thorough, a bare noun met before."""
        tags, lower = self._read(sentence)
        first, lead, before = self._first[sentence], self._lead(sentence), sentence - 1
        stems, words = self._task.stems, self._words
        epithet = lower[0] == "the" and _EPITHET.match(tags)
        if epithet and (word := lower[epithet.end() - 1]) in self._firms:
            yield Given(word, "", (before,))
        for phrase in _PHRASE.finditer(tags, 0, len(tags) - 1):
            begin, noun = phrase.start(), phrase.end() - 1
            if lower[begin] not in words["definite"] or lower[noun + 1] in words["narrowing"]:
                continue
            word, stem = lower[noun], stems[first + noun]
            if not stem or word in self._unique or stem in stems[first : first + begin]:
                continue
            if lower[begin] != "the":
                if tags.count("D", 0, begin) < 2:
                    yield Given(word, key_of(stem), (before,))
                continue
            if word in self._firms:
                at = self._task.tokens.begin[first + begin]
                if not any(
                    name.begin < at and name.value != "LOC" for name in self._names_in(sentence)
                ):
                    # "The investment firm" may tell one firm from another.
                    key = self._last_subject(sentence, lead) if noun == begin + 1 else ""
                    yield Given(word, key, (before,))
                continue
            is_subject = (not begin or tags[begin - 1] == ",") and not _FINITE.search(tags, 0, noun)
            sums_up = word in _summing_nouns()
            # "The Danish ferry" says which, and so does "on the night ferry" outside the subject.
            is_bare = noun == begin + 1
            is_open = is_bare or self._task.tokens.word(first + begin + 1)[0].islower()
            if not (sums_up or (is_subject and is_open) or (is_thorough and is_bare)):
                continue
            if (sources := self._sources(stem, lead, first)) is not None:
                is_summed = sums_up and stem not in stems[self._first[before] : first]
                yield Given(word, key_of(stem), (*sources, before) if is_summed else sources)
            elif sums_up or is_subject:
                is_near = self._task.outline.position[sentence] <= NEAR_LEAD
                yield Given(word, key_of(stem), (before, lead) if is_near else (before,))

    def _last_subject(self, sentence: int, lead: int) -> str:
        """The name that was last a sentence's subject, for which "the company" stands."""
        for earlier in range(sentence - 1, max(lead, sentence - FIRM_REACH) - 1, -1):
            subject = _NAMED_SUBJECT.match(self._tags, self._first[earlier], self._stop[earlier])
            if subject and any(name.value != "PER" for name in self._names_in(earlier)[:1]):
                return self._lower[subject.start(1)]
        return ""

    def _sources(self, stem: str, lead: int, token: int) -> tuple[int, ...] | None:
        """None if the stem is new. If it was definite from the first, the sentence it summed up."""
        try:
            met = self._task.stems.index(stem, self._first[lead], token)
        except ValueError:
            return None
        is_definite = "the" in self._lower[max(met - 2, 0) : met]
        return (self._task.outline.of_token.item(met) - 1,) if is_definite else ()

    def short_names(self, sentence: int) -> Iterator[Given]:
        """Initials, or part of a name, for what the article has named in full."""
        text, begins = self._text, self._task.outline.begin
        for name in self._names_in(sentence):
            if name.value in ("PER", "LOC"):
                continue
            if (
                written := text[name.begin : name.end]
            ) == name.identifier and not written.isupper():
                continue
            opening, begin = begins.item(self._lead(sentence)), begins.item(sentence)
            full = f"({written})" if name.identifier == written else name.identifier or written
            if (met := text.find(full, opening, begin)) >= 0:
                source = int(begins.searchsorted(met, "right")) - 1
                word = written.split()[-1].lower()
                yield Given(word, word, (source,))

    def names(self, sentence: int) -> Iterator[Given]:
        """People and initials that were introduced or may lose their gloss, and other subjects."""
        task, tags, lower = self._task, self._tags, self._lower
        start, opening = self._first[sentence], self._first[self._lead(sentence)]
        verb = _FINITE.search(tags, start, self._stop[sentence])
        for name in self._names_in(sentence):
            first, stop = task.tokens.begin.searchsorted((name.begin, name.end)).tolist()
            word, is_person = lower[stop - 1], name.value == "PER"
            is_subject = verb and stop <= verb.start() and tags[first - 1] != "I"
            is_subject = is_subject and name.value != "LOC" and tags[stop - 1] != "J"
            is_glossed = tags.startswith(",T", stop) and self._text[name.begin : name.end].isupper()
            if not (is_person or is_subject or is_glossed) or word in lower[start:first]:
                continue
            role = self._role(start, first, stop) if is_person or is_glossed else ""
            if role or self._was_written(stop - 1, opening, start):
                yield Given(word, word, (), role)
        # A short surname may be taken for no name at all.
        if verb and tags[start : verb.start()] == "P" and self._was_written(start, opening, start):
            yield Given(lower[start], lower[start])
        for antecedent in self._antecedents.get(sentence, ()):
            yield Given(antecedent, antecedent)

    def _was_written(self, token: int, first: int, stop: int) -> bool:
        """Is a word among some tokens, with the same capitals?"""
        tokens = self._task.tokens
        begin, end = tokens.begin.item(first), tokens.begin.item(stop)
        is_met = self._lower[token] in self._lower[first:stop]
        return is_met and self._text.find(tokens.word(token), begin, end) >= 0

    def _role(self, start: int, first: int, stop: int) -> str:
        """The words that join a name to its apposition or its title."""
        tags, lower = self._tags, self._lower
        is_titled = first > start and tags[first - 1] in "NP"
        if is_titled and lower[first - 1] not in self._words["address"]:
            return f"{lower[first - 1]} {lower[first]}"
        return (
            f"{lower[stop - 1]}, {lower[stop + 1]}" if tags.startswith(_APPOSITIONS, stop) else ""
        )

    def _names_in(self, sentence: int) -> list[NamedEntity]:
        return self._names[self._name_edges[sentence] : self._name_edges[sentence + 1]]

    @cached_property
    def _antecedents(self) -> dict[int, list[str]]:
        """By sentence, the surnames that a form may print in place of a pronoun."""
        pronouns = [p for p in select(self._task.cas, Pronoun) if p.unresolved and p.antecedent]
        found: dict[int, list[str]] = {}
        for pronoun, sentence in zip(
            pronouns, self._task.outline.locate(pronouns).tolist(), strict=True
        ):
            found.setdefault(sentence, []).extend((pronoun.antecedent or "").lower().split()[-1:])
        return found

    def _read(self, sentence: int) -> tuple[str, list[str]]:
        first, stop = self._first[sentence], self._stop[sentence]
        return self._tags[first:stop], self._lower[first:stop]

    def _lead(self, sentence: int) -> int:
        """The first sentence of the body to which this one belongs."""
        return int(self._leads[bisect_right(self._leads, sentence) - 1])
