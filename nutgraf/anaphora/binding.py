"""Pronouns that their own sentence explains, in ways that news has far more often than OntoGUM."""

import re

import numpy as np

from nutgraf.anaphora.mentions import LONGEST_SENTENCE, Cast
from nutgraf.anaphora.pleonastic import is_pleonastic, is_raised
from nutgraf.anaphora.reading import PLURAL, THING, Reading
from nutgraf.arrays import Indices
from nutgraf.tagging.people import EITHER
from nutgraf.text.outline import BODY

# Patterns of word classes. A phrase or clause stands before the main clause's subject.
_FRONTED = re.compile(
    r'C?R?(?:9?[Nn](?=I))?[IGdw][^,:"]*+,(?P<subject>[TJL9Nn-]*+(?:P++[sNJ-]++)*+P*+)'
    r"(?:,[^,]*,|:[^:]*:)?R*[vZDM]"
)
# A name that takes a plural verb is a team's: "Arsenal have lost their", "Arsenal, in their".
_TEAM = re.compile(r"C?P++(?:R*vR*d?I?|,I)")
_FINITE = re.compile("[vZDM]")
_EXPLAINS_IT = frozenset({"as", "when", "--", "—", ":"})


class Binder:
    """Overrules the classifier. Pronouns go by their numbers in `Reading.pronouns`."""

    def __init__(self, reading: Reading, cast: Cast) -> None:
        series = reading.series
        self._reading, self._cast, self._agreement = reading, cast, reading.agreement
        self._lower, self._tags = series.lower, series.tags
        self._first, self._stop = cast.first, cast.stop
        bodies = np.append((series.role == BODY).nonzero()[0], len(series.role))
        # The first sentence of each article's body.
        self._leads = set(bodies.take(bodies.searchsorted(series.sentence_starts[:-1])).tolist())

    def explained(self, doubted: Indices) -> list[int]:
        """Those of the doubted pronouns that need no earlier sentence after all."""
        reading, series = self._reading, self._reading.series
        at, bits = reading.pronouns.take(doubted), reading.pronoun_bits.take(doubted)
        sentences, quoted = series.of_token.take(at), reading.quoted.take(at)
        # Most open their sentence or are quoted, and for those there is no rule but a lead's.
        inside = (at > series.first.take(sentences)) | np.isin(sentences, [*self._leads])
        rows = np.column_stack([doubted, at, sentences, bits, quoted])
        hopeful = rows[(bits == THING) | (inside & ~quoted)].tolist()
        return [number for number, *pronoun in hopeful if self._explains(*pronoun)]

    def overlooked(self, trusted: Indices) -> list[int]:
        """Those of the trusted pronouns that open their sentence and do stand for something."""
        series, at = self._reading.series, self._reading.pronouns.take(trusted)
        opening = np.column_stack([trusted, at])[at == series.first.take(series.of_token.take(at))]
        return [number for number, token in opening.tolist() if is_raised(self._lower, token)]

    def _explains(self, token: int, sentence: int, bit: int, quoted: bool) -> bool:
        """`bit` is what the pronoun agrees with."""
        start, stop = self._first[sentence], self._stop[sentence]
        if stop - start > LONGEST_SENTENCE:
            return False
        if bit == THING and is_pleonastic(self._lower, self._tags, token, start, stop):
            return True
        if quoted:
            return False
        if sentence in self._leads and self._is_in_lead(token, sentence, bit):
            return True
        if self._points_ahead(token, sentence, bit):
            return True
        if bit & EITHER:
            return self._follows_subject(token, sentence, bit)
        return self._lower[token] == "their" and bool(_TEAM.fullmatch(self._tags, start, token))

    def _is_in_lead(self, token: int, sentence: int, bit: int) -> bool:
        """A lead has nothing earlier to lean on, but it may tease: "He is a star at twenty"."""
        start, stop = self._first[sentence], self._stop[sentence]
        if (self._agreement[start:token] & (bit if bit & EITHER else THING | PLURAL)).any():
            return True
        if bit == THING:
            # "It was a bad day for fliers as storms closed O'Hare."
            return not _EXPLAINS_IT.isdisjoint(self._lower[token:stop])
        return bit != PLURAL and any(
            mention.name and mention.subject and not mention.speaks
            for mention in self._cast.mentions(sentence, bit)
        )

    def _points_ahead(self, token: int, sentence: int, bit: int) -> bool:
        """As in "On his website, Hawking has written"."""
        tags, cast = self._tags, self._cast
        found = _FRONTED.match(tags, self._first[sentence], self._stop[sentence])
        if not found or token > found.start("subject"):
            return False
        head = found.end("subject") - 1
        if not self._agreement[head] & bit:
            return False
        speaks = cast.is_speech(found.end() - 1)
        if not bit & EITHER:
            # "Since its launch, Sony has sold" is of a product.
            return tags[token] == "u" and not speaks and self._lower[token - 1] != "since"
        # In "After his arrest, Ruiz said, the boy confessed", the subject is only the source.
        if speaks and tags.startswith((",", "."), found.end()):
            return False
        if not self._is_bindable(token):
            return False
        if head in cast.people:
            return self._is_unrivalled(cast.people[head][1], sentence, bit)
        # "After his arrest, the judge" has two people, but "the 85-year-old" takes someone up.
        return any(word.endswith("old") for word in self._lower[found.start("subject") : head + 1])

    def _follows_subject(self, token: int, sentence: int, sex: int) -> bool:
        """As in "The veteran scored his tenth goal" and "Botterill says he has learned"."""
        if not self._is_bindable(token):
            return False
        before = [m for m in self._cast.mentions(sentence, sex) if m.token < token]
        if not before or before[0].pronoun or not before[0].subject:
            return False
        subject = before[0]
        if not _FINITE.search(self._tags, subject.token, token):
            return False
        if any(not mention.pronoun for mention in before[1:]):
            return False
        if subject.name:
            return self._is_unrivalled(subject.name, sentence, sex)
        is_name = self._tags[subject.token] == "P"
        return is_name or self._lower[self._first[sentence]] in ("the", "but")

    def _is_bindable(self, token: int) -> bool:
        """An object is someone other than the subject: "Ruiz thanked him"."""
        return self._tags[token] == "u" or self._lower[token] in ("he", "she")

    def _is_unrivalled(self, name: str, sentence: int, sex: int) -> bool:
        """The sentence before is not about another person, whom the pronoun could take up."""
        earlier = self._cast.mentions(sentence - 1, sex) if sentence not in self._leads else []
        names = {mention.name for mention in earlier if not mention.pronoun}
        return not names or name in names
