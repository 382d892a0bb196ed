"""Names the person whom an unresolved "he" or "she" stands for, where a reader has no doubt.

A wrong name makes a false sentence, so these rules give up when a second person could be meant,
be it only "a witness", unless the first goes on speaking or is the one whom the article is about.
"""

from collections.abc import Collection

from nutgraf.anaphora.mentions import Cast, Mention
from nutgraf.tagging.people import EITHER, FEMALE, MALE

# How many sentences back the person may stand.
REACH = 3
# Someone who is not the subject must be the only one of their sex in so many sentences.
ALONE_REACH = 4
# The protagonist has had this many mentions, and this share of all those of their sex.
PROTAGONIST_MENTIONS, PROTAGONIST_SHARE = 3, 0.5


class Resolver:
    """Resolves one article's pronouns, which must be asked for in the order of the text."""

    def __init__(
        self, cast: Cast, opening: int, persons: Collection[str], unresolved: Collection[int]
    ) -> None:
        """`opening` is the article's first sentence. Only its `persons` are ever named."""
        self._cast, self._people, self._body = cast, cast.people, cast.in_body
        self._opening, self._persons, self._unresolved = opening, persons, unresolved
        self._names: dict[tuple[int, int], str | None] = {}
        self._sexes: dict[str, int] = {}
        # Mentions by name and sex, and by sex alone, in the sentences before `_tallied`.
        self._tally: dict[tuple[str, int], int] = {}
        self._total = {MALE: 0, FEMALE: 0}
        self._tallied = {MALE: opening, FEMALE: opening}

    def antecedent(self, token: int, sentence: int, sex: int) -> str | None:
        """Pronouns of one sex in one sentence get one name, until someone else comes between."""
        if (sentence, sex) not in self._names:
            name = self._resolve(token, sentence, sex)
            fits = (
                name is not None
                and name in self._persons
                and self._sexes.setdefault(name, sex) == sex
            )
            self._names[sentence, sex] = name if fits else None
        if (name := self._names[sentence, sex]) is None:
            return None
        between = (m for m in self._cast.mentions(sentence, sex) if m.token < token)
        return name if all(m.pronoun for m in between) else None

    def _resolve(self, token: int, sentence: int, sex: int) -> str | None:
        here = self._cast.mentions(sentence, sex) if self._body[sentence] else []
        if not here or here[0].token != token or self._cast.is_reported_self(token):
            return None
        for earlier in range(sentence - 1, max(sentence - REACH, self._opening) - 1, -1):
            if not self._body[earlier]:
                return None
            if self._cast.mentions(earlier, sex):
                name = self._choose(here[0], sentence, earlier, sex)
                # "He met Smith" is of another than Smith.
                return None if any(mention.name == name for mention in here) else name
            # A given name can mislead as to sex, and whoever acts in between could then be meant.
            others = self._cast.mentions(earlier, EITHER ^ sex)
            if any(other.subject and other.name not in self._sexes for other in others):
                return None
        return None

    def _choose(self, pronoun: Mention, sentence: int, earlier: int, sex: int) -> str | None:
        mentions = self._referents(earlier, sex)
        lead = next((m for m in mentions if m.subject or m.pronoun), mentions[0])
        rivals = [mention for mention in mentions if mention.name != lead.name]
        if lead.name is None or any(rival.speaks for rival in rivals):
            return None
        if lead.speaks and pronoun.speaks:
            return lead.name
        # A quotation may have brought in someone else, of whom the article goes on.
        if lead.speaks and self._cast.persons(earlier, sentence, sex, quoted=True):
            return None
        if any(rival.subject for rival in rivals):
            return None
        # A quotation of several sentences counts as one with the "he said" that ends it.
        between = range(earlier + 1, sentence)
        adjacent = not between or (pronoun.speaks and all(map(self._cast.is_quoted, between)))
        prominent = lead.subject or lead.pronoun
        if adjacent and (lead.pronoun or (lead.subject and not rivals)):
            return lead.name
        if (adjacent or (prominent and not lead.speaks)) and self._leads(lead.name, sentence, sex):
            return lead.name
        if adjacent and lead.subject and pronoun.speaks:
            return None if self._may_speak(rivals, sentence, sex) else lead.name
        # Who is known by one word is spoken of loosely, as in a chat.
        alone = " " in lead.name and self._is_alone(lead.name, sentence, sex)
        return lead.name if alone else None

    def _may_speak(self, rivals: list[Mention], sentence: int, sex: int) -> bool:
        """One of them has just spoken, or is the one whom the article is about."""
        names = {rival.name for rival in rivals if rival.name}
        before = self._referents(sentence - 2, sex) if sentence - 2 >= self._opening else []
        if any(mention.speaks and mention.name in names for mention in before):
            return True
        return any(self._leads(name, sentence, sex) for name in names)

    def _is_alone(self, name: str, sentence: int, sex: int) -> bool:
        """Nobody else of that sex has been spoken of lately, by name or otherwise."""
        since = max(sentence - ALONE_REACH, self._opening)
        recent = (m for earlier in range(since, sentence) for m in self._referents(earlier, sex))
        return all(mention.name == name for mention in recent)

    def _referents(self, sentence: int, sex: int) -> list[Mention]:
        """A sentence's mentions. Its pronouns have their names, or go if they point within it."""
        name = self._names.get((sentence, sex))
        return [
            Mention(m.token, name, m.subject, m.speaks, True) if m.pronoun else m
            for number, m in enumerate(self._cast.mentions(sentence, sex))
            if not m.pronoun or not number or m.token in self._unresolved
        ]

    def _leads(self, name: str, sentence: int, sex: int) -> bool:
        """Of those of one sex, the article has so far been mostly about this one."""
        tally, since = self._tally, self._tallied[sex]
        tokens = self._cast.persons(since, sentence, sex)
        named = [self._people[token][1] for token in tokens if token in self._people]
        named += filter(None, (self._names.get((s, sex)) for s in range(since, sentence)))
        for other in named:
            tally[other, sex] = tally.get((other, sex), 0) + 1
        self._total[sex] += len(named)
        self._tallied[sex] = sentence
        needed = max(PROTAGONIST_MENTIONS, PROTAGONIST_SHARE * self._total[sex])
        return tally.get((name, sex), 0) >= needed
