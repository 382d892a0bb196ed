"""Finds a name that a user typed, as a name: "Meta" is not "metal"."""

import re
from functools import cache
from unicodedata import normalize

MAX_ACRONYM = 4

# A decomposed accent is part of its word.
_LETTER = r"[\w\u0300-\u036f]"


@cache
def name_pattern(*names: str) -> re.Pattern[str]:
    """Matches a name as a whole word: as typed or in capitals; in any case if typed in lower."""
    forms = set()
    for name in (normalize("NFC", name).replace("’", "'") for name in names):
        spellings = {name, name.upper(), name[0].upper() + name[1:]}
        if name.isupper() and len(name) > MAX_ACRONYM:
            spellings.add(name.title())
        case = "(?i:{})" if name.islower() else "{}"
        forms |= {
            case.format(_written(normalize(accents, spelling)))
            for spelling in ({name} if name.islower() else spellings)
            for accents in ("NFC", "NFD")
        }
    return re.compile(rf"(?:{'|'.join(sorted(forms))})(?!{_LETTER})")


def _written(name: str) -> str:
    form = r"\s+".join(map(re.escape, name.split())).replace("'", "['’]")
    # Looking behind only after a match lets the search skip to a first letter.
    return rf"{form[0]}(?<!{_LETTER}.){form[1:]}" if form[0].isalnum() else form
