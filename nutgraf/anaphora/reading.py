"""An article as a pronoun resolver sees it: which words are pronouns, and which could be meant."""

import re
from dataclasses import dataclass

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Indices
from nutgraf.rewriting.quotations import quotations_of
from nutgraf.tagging.people import EITHER, FEMALE, MALE, Knowledge, sex_of_nouns
from nutgraf.text.outline import Outline, beginnings, outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import Tokens, tokens_of
from nutgraf.typesystem import NamedEntity, select
from nutgraf.wordlists import word_set

Bytes = NDArray[np.uint8]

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
_PROPER_SUBJECT = re.compile("P(?=R?[ZDM])")
_NAME_AGREEMENT = {"ORG": THING | PLURAL, "LOC": THING, "MISC": THING}


def among(classes: str) -> NDArray[np.bool_]:
    """A table from a word class's character code to whether it is one of these."""
    return np.array([chr(code) in classes for code in range(128)])


_IS_NOUN = among("NnP")


def pronoun_agreement(spellings: list[str]) -> Bytes:
    return np.array([PRONOUNS.get(word.lower(), (0, 0))[0] for word in spellings], np.uint8)


def pronoun_case(spellings: list[str]) -> Bytes:
    return np.array([PRONOUNS.get(word.lower(), (0, 0))[1] for word in spellings], np.uint8)


def _noun_agreement(spellings: list[str]) -> Bytes:
    """What the word agrees with if it is a singular noun."""
    nouns, collective = sex_of_nouns(), word_set("collective_nouns")
    endings = tuple(_PERSON_ENDINGS)

    def agreement(word: str) -> int:
        sex = nouns.get(word, 0)
        if not sex and len(word) > 5 and word.endswith(endings):
            sex = next(sex for ending, sex in _PERSON_ENDINGS.items() if word.endswith(ending))
        return (sex or THING) | PLURAL * (word in collective)

    return np.array([agreement(word.lower()) for word in spellings], np.uint8)


@dataclass(frozen=True)
class Reading:
    """Arrays with an item a token, and `pronouns`, which indexes them.

    `agreement` is set on the last word of a noun phrase. `people` gives a person's first token
    and identifier by their last token.
    """

    tokens: Tokens
    outline: Outline
    tags: str
    codes: Bytes
    agreement: Bytes
    quoted: NDArray[np.bool_]
    people: dict[int, tuple[int, str]]
    pronouns: Indices


def _quoted(cas: Cas, tokens: Tokens) -> NDArray[np.bool_]:
    """Whether each token is in a quotation."""
    quoted = np.zeros(len(tokens), bool)
    edges = tokens.begin.searchsorted([quotation[:2] for quotation in quotations_of(cas)])
    for first, stop in edges.tolist():
        quoted[first:stop] = True
    return quoted


def _mark_names(
    cas: Cas, knowledge: Knowledge, agreement: Bytes, titles: Bytes
) -> dict[int, tuple[int, str]]:
    """Set the agreement of names, and return the people. `titles` has the sex of each noun."""
    tokens, tags, entities = tokens_of(cas), tags_of(cas), select(cas, NamedEntity)
    firsts = tokens.begin.searchsorted(beginnings(entities))
    lasts = tokens.end.searchsorted([entity.end for entity in entities]).tolist()
    people: dict[int, tuple[int, str]] = {}
    sexes: dict[str, int] = {}
    columns = entities, firsts.tolist(), lasts, titles.take(firsts - 1).tolist()
    for entity, first, last, title in zip(*columns, strict=True):
        name = entity.identifier or entity.covered
        given = name.partition(" ")[0].lower()
        if last > first:
            agreement[first:last] = 0
        if entity.value == "PER":
            people[last] = first, name
            if title in (MALE, FEMALE):
                sexes[name] = title
            elif name not in sexes:
                sexes[name] = knowledge.sexes.get(given, EITHER)
        elif agreement[last]:
            # The tagger may be wrong, so a name that we do not know could be a person's.
            alone = " " not in name and not name.isupper()
            unknown = alone and given not in knowledge.landmarks
            sex = knowledge.sexes.get(given, EITHER) if unknown or given in knowledge.sexes else 0
            plural = PLURAL * (tags[last] == "n")
            agreement[last] = (plural or _NAME_AGREEMENT.get(entity.value or "", THING)) | sex
    agreement[list(people)] = [sexes[name] for _, name in people.values()]
    return people


def read(cas: Cas, knowledge: Knowledge) -> Reading:
    tokens, tags = tokens_of(cas), tags_of(cas)
    codes = np.frombuffer(tags.encode(), np.uint8)
    is_noun = _IS_NOUN.take(codes)
    agreement = tokens[_noun_agreement] * is_noun
    titles = agreement & np.uint8(EITHER)
    agreement[codes == ord("n")] = PLURAL
    agreement[:-1] *= ~is_noun[1:]
    # A name that the tagger missed still shows by its capital, if a verb follows it.
    for subject in _PROPER_SUBJECT.finditer(tags):
        word = tokens.lower[subject.start()]
        if word not in knowledge.landmarks and not word.endswith("day"):
            agreement[subject.start()] |= EITHER * (not agreement[subject.start()] & EITHER)
    people = _mark_names(cas, knowledge, agreement, titles)
    pronouns = tokens[pronoun_agreement].nonzero()[0]
    # "IT" and "HE" can be names and nouns.
    pronouns = pronouns[~is_noun.take(pronouns)]
    quoted = _quoted(cas, tokens)
    return Reading(tokens, outline_of(cas), tags, codes, agreement, quoted, people, pronouns)
