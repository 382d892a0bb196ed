"""The word lists of lexicon.toml: a simplifier by lexicon, as in FastSum."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def listed(*names: str) -> frozenset[str]:
    return frozenset(entry for name in names for entry in _LISTS[name].split())


class Phrases:
    """Lists whose entries may have several tokens."""

    def __init__(self, *names: str) -> None:
        self._entries = {tuple(entry.split("+")) for entry in listed(*names)}
        self.by_first: dict[str, int] = {}
        """For each first token, the length of its longest entry."""
        for entry in sorted(self._entries, key=len):
            self.by_first[entry[0]] = len(entry)

    def length_at(self, words: list[str], index: int) -> int:
        """The number of tokens of the longest entry that starts at `index`, or 0."""
        if words[index] not in self.by_first:
            return 0
        phrase = tuple(words[index : index + self.by_first[words[index]]])
        while phrase and phrase not in self._entries:
            phrase = phrase[:-1]
        return len(phrase)


DENIALS = listed("denials")
RETRACTIONS = DENIALS | listed("retractions")
SOURCING = listed("sourcing")
NEGATIONS = DENIALS | listed("negations")
CONDITIONS = SOURCING | listed("conditions")
QUALIFIERS = NEGATIONS | CONDITIONS | listed("hedges")
