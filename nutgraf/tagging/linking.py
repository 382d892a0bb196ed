"""Links each name to its fullest form in the article. In doubt, a name stands for itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from nutgraf.tagging.people import EITHER, Knowledge, sex_of_nouns
from nutgraf.wordlists import word_set

Words = tuple[str, ...]

# A word that more names than this share is linked to none, which keeps long lists linear.
MAX_NAMESAKES = 12


@dataclass(slots=True)
class Mention:
    """`first` is its first token. Until it is linked, its identifier is its own text."""

    text: str
    kind: str
    first: int
    in_body: bool
    identifier: str


@lru_cache(maxsize=50_000)
def _words(text: str) -> Words:
    """A name's words, without case or full stops."""
    words = text.lower().replace("’", "'").replace(".", "").replace(",", "").split()
    return tuple(words or [text])


@lru_cache(maxsize=50_000)
def _keys(text: str, person: bool) -> Words:
    """The single words that could stand for a name: its edges, and in capitals its acronyms."""
    words = _words(text)
    keys = {words[0], _surname(words)}
    if not person:
        initials = "".join([part[0] for part in text.replace("-", " ").split()])
        for acronym in ("".join(filter(str.isupper, initials)), initials.upper()):
            if len(acronym) > 1:
                keys.add(acronym)
    return tuple(sorted(keys))


def _surname(words: Words) -> str:
    return words[-2] if len(words) > 2 and words[-1] in word_set("name_suffixes") else words[-1]


def _shortens(short: Words, full: Words) -> bool:
    """Jane Smith shortens Jane Q. Smith. John Smith may be another than John Smith Jr."""
    rest = iter(full)
    return short[-1] == full[-1] and all(word in rest for word in short)


def _adds_suffix(short: Words, full: Words) -> bool:
    rest = full[len(short) :]
    return bool(rest) and full[: len(short)] == short and word_set("company_suffixes") >= set(rest)


def _only(names: list[Words]) -> Words | None:
    return names[0] if len(names) == 1 else None


def _fullest(names: list[Words]) -> Words | None:
    """The longest name, if all the others shorten it."""
    longest = max(names, key=len)
    return longest if all(name is longest or _shortens(name, longest) for name in names) else None


class _Linker:
    def __init__(self, mentions: Sequence[Mention], lower: list[str], knowledge: Knowledge) -> None:
        self._lower, self._knowledge = lower, knowledge
        self._groups: dict[Words, list[Mention]] = {}
        for mention in mentions:
            self._groups.setdefault(_words(mention.text), []).append(mention)
        self._by_key: dict[str, list[Words]] = {}
        for words, group in self._groups.items():
            if len(group) > 1:
                self._unite(words, group)
            if len(words) > 1:
                for key in _keys(group[0].text, group[0].kind == "PER"):
                    self._by_key.setdefault(key, []).append(words)

    def link(self) -> None:
        for words, group in self._groups.items():
            if full := self._longer(words) if len(words) > 1 else self._expanded(words, group):
                named = self._groups[full][0]
                surname = len(words) == 1 and named.kind == "PER"
                for mention in self._bearers(words, full) if surname else group:
                    mention.identifier, mention.kind = named.identifier, named.kind

    def _unite(self, words: Words, group: list[Mention]) -> None:
        """Give the mentions of one name one spelling and one kind. Jordan may be man and land."""
        text, kind = group[0].text, group[0].kind
        for mention in group:
            if mention.text != text or mention.kind != kind:
                break
        else:
            return
        text = next((m.text for m in group if m.in_body and not m.text.isupper()), text)
        kinds = [mention.kind for mention in group]
        mixed = kinds.count(kind) < len(kinds)
        if mixed and (len(words) > 1 or words[0] not in self._knowledge.landmarks):
            kinds = [max(("PER", *kinds), key=kinds.count)] * len(kinds)
        for mention, kind in zip(group, kinds, strict=True):
            mention.identifier, mention.kind = text, kind

    def _kind(self, name: Words) -> str:
        return self._groups[name][0].kind

    def _before(self, mention: Mention, steps: int = 1) -> str:
        return self._lower[mention.first - steps] if mention.first >= steps else ""

    def _longer(self, words: Words) -> Words | None:
        """The one name that a name of several words shortens."""
        person = self._kind(words) == "PER"
        others = self._by_key[_surname(words) if person else words[0]]
        if not 1 < len(others) <= MAX_NAMESAKES:
            return None
        if not person:
            return _only([name for name in others if _adds_suffix(words, name)])
        full = _fullest([n for n in others if self._kind(n) == "PER" and _shortens(words, n)])
        # George W. Bush, after George Bush, is as likely his son.
        return full if full and self._groups[full][0].first < self._groups[words][0].first else None

    def _expanded(self, words: Words, group: list[Mention]) -> Words | None:
        """The one name that a single word stands for."""
        (word,) = words
        if group[0].identifier.isupper() and (spelt_out := self._by_key.get(word.upper())):
            return _only(spelt_out)
        names = self._by_key.get(word)
        if not names or len(names) > MAX_NAMESAKES:
            return None
        landmark = word in self._knowledge.landmarks
        people = [name for name in names if self._kind(name) == "PER"]
        # A credit such as "Courtesy Orvane" looks like a person, whom the report never names.
        people = [name for name in people if self._is_vouched_for(name)]
        if people and (not landmark or all(mention.kind == "PER" for mention in group)):
            if any(_surname(name) == word for name in people):
                for mention in group:
                    mention.kind = "PER"
            # A namesake may have been taken for a firm or a place.
            full = _fullest(people + [name for name in names if name[0] in self._knowledge.sexes])
            return full if full and full in people and self._introduces(full, group) else None
        if company := _only([name for name in names if _adds_suffix(words, name)]):
            return company if not landmark or group[0].kind == "ORG" else None
        firms = all(name[0] == word and self._kind(name) == "ORG" for name in names)
        if not firms or landmark or word in self._knowledge.sexes or group[0].kind == "LOC":
            return None
        if not self._introduces(names[0], group):
            return None
        for mention in group:
            mention.kind = "ORG"
        return _only(names)

    def _is_vouched_for(self, person: Words) -> bool:
        """The body has the name, or it opens with a known given name."""
        return person[0] in self._knowledge.sexes or any(m.in_body for m in self._groups[person])

    def _introduces(self, full: Words, group: list[Mention]) -> bool:
        """News gives the full name first. "President Obama", then "Michelle Obama", are two."""
        named, short = self._groups[full][0], next((m for m in group if m.in_body), None)
        if short is None or named.first < short.first:
            return True
        title = self._before(short)
        return title in sex_of_nouns() and title == self._before(named)

    def _bearers(self, words: Words, full: Words) -> list[Mention]:
        """The mentions of a short name that mean this person, though it may have a second bearer.

        "Mrs Smith" shows one beside John Smith, and so does "John and Jane Smith".
        """
        nouns, sexes = sex_of_nouns(), self._knowledge.sexes
        group, named = self._groups[words], self._groups[full]
        sex, shared = sexes.get(full[0], EITHER), False
        for mention in named:
            before = self._before(mention)
            if nouns.get(before, EITHER) != EITHER:
                sex = nouns[before]
            if before in ("and", "&") and words != full[:1]:
                given = self._before(mention, 2)
                shared |= given in sexes and (given,) in self._groups
        titles = [nouns.get(self._before(mention), EITHER) for mention in group]
        common = sex
        for title in titles:
            common &= title
        if common and not shared:
            return group
        return [m for m, title in zip(group, titles, strict=True) if title == sex != EITHER]


def link(mentions: Sequence[Mention], lower: list[str], knowledge: Knowledge) -> None:
    """Set each mention's identifier, and give linked mentions one kind. `lower` has the tokens."""
    _Linker(mentions, lower, knowledge).link()
