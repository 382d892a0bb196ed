"""A candidate date in its sentence."""

from collections.abc import Callable
from dataclasses import dataclass

from nutgraf.timex.grammar import bare, numbers


@dataclass(slots=True)
class Mention:
    """Tokens `first:stop` of a series, in the sentence that holds tokens `left:right`.

    `spelling`, `lower` and `tags` are the whole series'; `symbols` are the mention's own.
    """

    form: str
    symbols: str
    first: int
    stop: int
    left: int
    right: int
    spelling: Callable[[int], str]
    lower: list[str]
    tags: str

    def word(self, symbol: str) -> str:
        """The first of its words that has this symbol, or nothing."""
        at = self.symbols.find(symbol)
        return self.lower[self.first + at] if at >= 0 else ""

    def number(self, symbol: str) -> int:
        """The number for which that word stands."""
        word = bare(self.word(symbol))
        return numbers().get(word) or int(word.rstrip("'stndrh"))

    def before(self, distance: int = 1) -> str:
        return self.lower[self.first - distance] if self.first - distance >= self.left else ""

    def after(self, distance: int = 1) -> str:
        return self.lower[self.stop + distance - 1] if self.stop + distance <= self.right else ""

    @property
    def tag_before(self) -> str:
        return self.tags[self.first - 1] if self.first > self.left else " "

    @property
    def tag_after(self) -> str:
        return self.tags[self.stop] if self.stop < self.right else " "

    def is_titled(self, token: int) -> bool:
        """The token has a capital that neither the sentence's start nor a quotation explains."""
        if not self.left < token < self.right or not self.spelling(token).istitle():
            return False
        before = self.spelling(token - 1)
        return before[-1].isalnum() or before == ","
