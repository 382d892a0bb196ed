"""Articles as a pronoun resolver sees them: which words are pronouns, and which could be meant."""

from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from nutgraf.arrays import Bytes, Flags, Indices
from nutgraf.tagging.people import EITHER, FEMALE, MALE, Knowledge, sex_of_nouns
from nutgraf.text import words
from nutgraf.text.quotations import quotations_of
from nutgraf.text.series import Series
from nutgraf.typesystem import NamedEntity, select
from nutgraf.wordlists import word_set

THING, PLURAL = 4, 8
"""With MALE and FEMALE, the bits of agreement: he, she, it and they each have one."""

# By case: subject, object, possessive and reflexive.
_PARADIGMS = {
    MALE: ("he", "him", "his", "himself"),
    FEMALE: ("she", "her", "hers", "herself"),
    THING: ("it", "", "its", "itself"),
    PLURAL: ("they", "them", "their theirs", "themselves"),
}
PRONOUNS = {
    word: (agreement, case)
    for agreement, paradigm in _PARADIGMS.items()
    for case, spellings in enumerate(paradigm)
    for word in spellings.split()
}

_PERSON_ENDINGS = {"woman": FEMALE, "man": MALE} | dict.fromkeys(
    ("ist", "ician", "ographer", "person", "-old"), EITHER
)
_NAME_AGREEMENT: dict[str | None, int] = {"ORG": THING | PLURAL, "LOC": THING, "MISC": THING}


def among(classes: str) -> Flags:
    """A table from a word class's character code to whether it is one of these."""
    return np.array([chr(code) in classes for code in range(128)])


_IS_NOUN, _AGREES_WITH_ONE = among("NnP"), among("ZDM")
_AGREEMENTS = {word: agreement for word, (agreement, _) in PRONOUNS.items()}
_CASES = {word: case for word, (_, case) in PRONOUNS.items()}


def _pronoun_agreement(spellings: list[str]) -> Bytes:
    return words.byte_values(spellings, _AGREEMENTS)


def _is_epithet(spellings: list[str]) -> Flags:
    listed = word_set("epithets")
    return np.array([word.rpartition("-")[2] in listed for word in words.folded(spellings)], bool)


@cache
def _listed_nouns() -> dict[str, int]:
    nouns = dict(sex_of_nouns())
    for noun in word_set("collective_nouns"):
        nouns[noun] = (nouns.get(noun) or _by_ending(noun)) | PLURAL
    return nouns


def _by_ending(noun: str) -> int:
    endings = _PERSON_ENDINGS.items() if len(noun) > 5 else ()
    return next((sex for ending, sex in endings if noun.endswith(ending)), THING)


def _noun_agreement(spellings: list[str]) -> Bytes:
    """What the word agrees with if it is a singular noun."""
    agreement = words.byte_values(spellings, _listed_nouns(), THING)
    endings = tuple(_PERSON_ENDINGS)
    for at, word in enumerate(words.folded(spellings)):
        if word.endswith(endings) and agreement[at] == THING:
            agreement[at] = _by_ending(word)
    return agreement


class Reading:
    """Arrays with an item a token of a series, and `pronouns`, which indexes them.

    `agreement` is set on the last word of a noun phrase. `following` has the class of the next
    token in the article, or 0. `people` gives a person's first token and identifier by their last
    token. `persons` has, for each article, the identifiers that are surely a person's.
    """

    def __init__(self, series: Series, knowledge: Knowledge) -> None:
        self.series, self._knowledge = series, knowledge
        codes = series.tag_codes
        self.following = self._next(codes)
        is_noun = _IS_NOUN.take(codes)
        self.agreement: Bytes = series.tokens[_noun_agreement] * is_noun
        titles = self.agreement & np.uint8(EITHER)
        self.agreement[codes == ord("n")] = PLURAL
        self.agreement *= ~_IS_NOUN.take(self.following)
        self._mark_missed_names()
        self.people: dict[int, tuple[int, str]] = {}
        self.persons: list[set[str]] = []
        self._possible_sexes: dict[str, int] = {}
        self._mark_names(titles)
        epithets = series.tokens[_is_epithet].nonzero()[0]
        self.agreement[epithets[_AGREES_WITH_ONE.take(self.following.take(epithets))]] |= EITHER
        bits = series.tokens[_pronoun_agreement]
        # "IT" and "HE" can be names and nouns.
        self.pronouns: Indices = ((bits > 0) & ~is_noun).nonzero()[0]
        self.pronoun_bits: Bytes = bits.take(self.pronouns)
        self.quoted = self._quoted()

    def pronoun_cases(self) -> Bytes:
        lower = self.series.lower
        return np.array([_CASES[lower[at]] for at in self.pronouns.tolist()], np.uint8)

    def _next(self, values: Bytes) -> Bytes:
        shifted = np.roll(values, -1)
        shifted[self.series.starts[1:] - 1] = 0
        return shifted

    def _quoted(self) -> Flags:
        """Whether each token is in a quotation."""
        first, stop = self.series.locate([*map(quotations_of, self.series.cases)])
        quoted = np.zeros(len(self.agreement), bool)
        quoted[_ranges(first, stop)] = True
        return quoted

    def _mark_missed_names(self) -> None:
        """A name that the tagger missed still shows by its capital, if a verb follows it."""
        following, lower, landmarks = self.following, self.series.lower, self._knowledge.landmarks
        verb = np.where(following == ord("R"), self._next(following), following)
        acts = (self.series.tag_codes == ord("P")) & _AGREES_WITH_ONE.take(verb)
        subjects = (acts & (self.agreement & EITHER == 0)).nonzero()[0].tolist()
        names = [n for n in subjects if lower[n] not in landmarks and not lower[n].endswith("day")]
        self.agreement[names] |= EITHER

    def _mark_names(self, titles: Bytes) -> None:
        """Set the agreement of names, and note the people. `titles` has the sex of each noun."""
        series, agreement = self.series, self.agreement
        by_case = [select(cas, NamedEntity) for cas in series.cases]
        first, stop = series.locate(by_case)
        last = stop - 1
        agreement[_ranges(first, last)] = 0
        # The last word of one article is no title in the next.
        titles[series.starts[1:] - 1] = 0
        columns = first, last, titles.take(first - 1), agreement.take(last)
        rows = list(zip(*(column.tolist() for column in columns), strict=True))
        cuts = pairwise(accumulate(map(len, by_case), initial=0))
        agreements: list[int] = []
        for entities, (low, high) in zip(by_case, cuts, strict=True):
            agreements += self._agreements(entities, rows[low:high])
        agreement[last] = agreements

    def _agreements(self, entities: list[NamedEntity], rows: list[tuple[int, ...]]) -> list[int]:
        """What each name of one article agrees with. A title anywhere settles a person's sex."""
        tags, given_sexes = self.series.tags, self._knowledge.sexes
        sexes: dict[str, int] = {}
        found: list[int | str] = []
        possible = self._possible_sexes
        for entity, (first, last, title, is_head) in zip(entities, rows, strict=True):
            name = entity.identifier or entity.covered
            if entity.value == "PER":
                self.people[last] = first, name
                if title in (MALE, FEMALE):
                    sexes[name] = title
                elif name not in sexes:
                    sexes[name] = given_sexes.get(name.partition(" ")[0].lower(), EITHER)
                found.append(name)
            elif is_head:
                kind = PLURAL if tags[last] == "n" else _NAME_AGREEMENT.get(entity.value, THING)
                if name not in possible:
                    possible[name] = self._possible_sex(name)
                found.append(kind | possible[name])
            else:
                found.append(0)
        # The tagger takes some unknown firms for people. They have one word, and no title.
        self.persons.append({name for name, sex in sexes.items() if " " in name or sex != EITHER})
        return [sexes[each] if isinstance(each, str) else each for each in found]

    def _possible_sex(self, name: str) -> int:
        """The tagger may be wrong, so a name that we do not know could be a person's."""
        given, more, _ = name.lower().partition(" ")
        if sex := self._knowledge.sexes.get(given):
            return sex
        return 0 if more or name.isupper() or given in self._knowledge.landmarks else EITHER


def _ranges(first: Indices, stop: Indices) -> Indices:
    """The numbers of each range `first:stop`, in turn."""
    sizes = np.maximum(stop - first, 0)
    numbers: Indices = np.arange(sizes.sum()) + (first - sizes.cumsum() + sizes).repeat(sizes)
    return numbers
