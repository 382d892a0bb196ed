"""The people of whom each sentence speaks, and which of them is its subject or its speaker."""

import re
from dataclasses import dataclass
from itertools import product

import numpy as np

from nutgraf.anaphora.reading import Reading
from nutgraf.tagging.people import EITHER, FEMALE, MALE
from nutgraf.text.outline import BODY
from nutgraf.wordlists import word_set

# A longer sentence is not read, which keeps a text without full stops linear.
LONGEST_SENTENCE = 150

# Patterns of word classes. A subject is followed by its verb, perhaps after an insertion.
_BEFORE_VERB = re.compile(
    r"P*+(?:I[TJNnPC-]++)*+(?:\([^)]*\))?(?:,[^.]*?,|,(?=[ZD]))?[(9)]*R*[vZDM]"
)
_NOUN_THEN_NAME = re.compile(r"(?:I[TJNnPs-]++)*+,?[NP]*")
_NAME_THEN_NOUN = re.compile(r"(?:\([^)]*\))?(?:,9)?,[TJL9NPsdR-]*(?:[NP][,C]+[TJNP-]*)?")
_BEFORE_NAME, _BEFORE_ROLE = "TJNP-", "TJL9NPdR,C-"
_ROLE_MARKERS = frozenset({"as", "is", "was", "be", "been", "became", "become", "being", "remains"})


@dataclass(slots=True)
class Mention:
    """Someone who is spoken of. A noun or a pronoun has no name."""

    token: int
    name: str | None = None
    subject: bool = False
    speaks: bool = False
    pronoun: bool = False


class Cast:
    """Reads a sentence only when it is asked for."""

    def __init__(self, reading: Reading) -> None:
        series = reading.series
        self.people = reading.people
        self.in_body: list[bool] = (series.role == BODY).tolist()
        self._quoted, self._lower, self._tags = reading.quoted, series.lower, series.tags
        self.first, self.stop = series.first.tolist(), series.stop.tolist()
        self._pronouns = frozenset(reading.pronouns.tolist())
        self._speech_verbs = word_set("speech_verbs")
        sexes = reading.agreement.copy()
        sexes[reading.pronouns] = reading.pronoun_bits
        sexes &= EITHER
        self._persons: dict[tuple[int, bool], tuple[list[int], list[int]]] = {}
        everyone = (sexes > 0).nonzero()[0]
        edges = np.append(series.first, len(sexes))
        for sex, quoted in [*product((MALE, FEMALE), (False, True)), (EITHER, False)]:
            fits = (sexes.take(everyone) & sex > 0) & (reading.quoted.take(everyone) == quoted)
            places = everyone[fits]
            self._persons[sex, quoted] = places.tolist(), places.searchsorted(edges).tolist()
        self._mentions: dict[tuple[int, int], list[Mention]] = {}

    def persons(self, first: int, stop: int, sex: int, quoted: bool = False) -> list[int]:
        """The tokens for someone of that sex in some sentences, outside or inside quotations."""
        places, sentence_starts = self._persons[sex, quoted]
        return places[sentence_starts[first] : sentence_starts[stop]]

    def is_quoted(self, sentence: int) -> bool:
        return bool(self._quoted[self.first[sentence] : self.stop[sentence]].all())

    def is_speech(self, verb: int) -> bool:
        return self._lower[verb] in self._speech_verbs

    def is_reported_self(self, pronoun: int) -> bool:
        """Whatever the noun is in "one marcher said he fled", the pronoun may be it."""
        return self._tags[pronoun - 2 : pronoun - 1] in ("N", "P") and self.is_speech(pronoun - 1)

    def mentions(self, sentence: int, sex: int) -> list[Mention]:
        """Those of one sex of whom a sentence speaks, outside its quotations."""
        mentions = self._mentions.get((sentence, sex))
        if mentions is None:
            mentions = self._mentions[sentence, sex] = self._read(sentence, sex)
        return mentions

    def _read(self, sentence: int, sex: int) -> list[Mention]:
        start, stop = self.first[sentence], self.stop[sentence]
        if stop - start > LONGEST_SENTENCE:
            return [Mention(start, subject=True)]
        mentions = []
        for token in self.persons(sentence, sentence + 1, sex):
            pronoun = token in self._pronouns
            first, name = self.people.get(token, (token, None))
            if name or pronoun or not self._describes(token, sentence):
                verb = self._verb(start, first, token, stop)
                speaks = verb in self._speech_verbs
                mentions.append(Mention(token, name, verb is not None, speaks, pronoun))
        return mentions

    def _verb(self, start: int, first: int, last: int, stop: int) -> str | None:
        """The verb whose subject the tokens `first` to `last` are."""
        tags = self._tags
        lead_in = tags[start:first].rstrip(_BEFORE_NAME)
        before = self._lower[start + len(lead_in) - 1]
        if lead_in.endswith((",D", ",Z", '"D', '"Z')) and before in self._speech_verbs:
            return before
        # "Because" and "that" share the class of prepositions, but a verb follows at once.
        governed = lead_in.endswith(("I", "O")) and before not in word_set("subordinators")
        found = None if governed else _BEFORE_VERB.match(tags, last + 1, stop)
        return self._lower[found.end() - 1] if found else None

    def _describes(self, noun: int, sentence: int) -> bool:
        """The noun only says what someone is: "Jo Ash, a nurse", "her nurse, Jo Ash", "a nurse"."""
        tags, people, start = self._tags, self.people, self.first[sentence]
        marker = start + len(tags[start:noun].rstrip(_BEFORE_ROLE)) - 1
        is_role = marker >= start and self._lower[marker] in _ROLE_MARKERS
        if is_role and not tags.startswith(tuple("vZDM"), noun + 1, self.stop[sentence]):
            return True
        for token in filter(people.__contains__, self.persons(sentence, sentence + 1, EITHER)):
            if token > noun:
                return bool(_NOUN_THEN_NAME.fullmatch(tags, noun + 1, people[token][0]))
            if _NAME_THEN_NOUN.fullmatch(tags, token + 1, noun):
                return True
        return False
