"""Applies the mute list."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from nutgraf.stories import terms
from nutgraf.stories.records import DayIndex, Entry
from nutgraf.stories.settings import Mute
from nutgraf.stories.sketches import unpack
from nutgraf.text.names import name_pattern

_ADDRESS = re.compile(r"^(?:\w+://)?(?:www\.)?|/.*|\s")
_WORD = re.compile(r"[\w.]+")


class Muting:
    def __init__(self, mute: Mute) -> None:
        self._outlets = [f".{_ADDRESS.sub('', outlet.casefold())}." for outlet in mute.outlets]
        self._subjects = [
            (
                name_pattern(subject),
                set(terms.term_of(_WORD.findall(normalize("NFC", subject))).tolist()) - {0},
                subject,
            )
            for subject in mute.subjects
        ]

    def hides_outlet(self, entry: Entry) -> bool:
        """An outlet is muted by its name or host, or by a whole part of its host."""
        if not self._outlets or not entry.source:
            return False
        parts = f".{entry.source.casefold().replace(' ', '')}."
        return any(outlet in parts for outlet in self._outlets)

    def hides_subject(self, entries: Sequence[Entry], day: DayIndex) -> bool:
        """Whether half of a story's articles have a muted subject in the headline or the lead."""
        if not self._subjects:
            return False
        return 2 * sum(self._is_about(entry, day) for entry in entries) >= len(entries)

    def _is_about(self, entry: Entry, day: DayIndex) -> bool:
        packed = unpack(day.signatures[entry.key].terms)
        top = packed[packed & (terms.HEADLINE | terms.LEAD) > 0]
        words = set((top >> terms.HASH_SHIFT).tolist())
        names = set((top[top & terms.NAME > 0] >> terms.HASH_SHIFT).tolist())
        return any(
            pattern.search(entry.headline or entry.opening or "")
            or (wanted and wanted <= (words if subject.islower() else names))
            for pattern, wanted, subject in self._subjects
        )
