"""The long and short forms of people's names."""

from typing import NamedTuple

from cassis import Cas

from nutgraf.typesystem import NamedEntity, derived, select, text_of


@derived
def people_in(cas: Cas) -> list[NamedEntity]:
    text = text_of(cas)
    people = [name for name in select(cas, NamedEntity) if name.value == "PER"]
    return [one for one in people if one.identifier and not _is_piece(text, one, one.identifier)]


def _is_piece(text: str, person: NamedEntity, full: str) -> bool:
    """Is the whole name written here, and only its end marked?"""
    return len(full) > person.end - person.begin and text.endswith(full, 0, person.end)


def full_name(person: NamedEntity) -> str:
    return " ".join((person.identifier or "").split())


def short_name(cas: Cas, full: str) -> str:
    """The part of a full name that the text uses most, unless others share that part.

    Only the text can tell that Jiang Zemin is "Jiang", and that Hun Sen is never "Sen".
    """
    full, names = " ".join(full.split()), _names_in(cas)
    if full not in names.short:
        forms = [form for form in names.forms.get(full, ()) if form != full and form in full]
        ranked = sorted(dict.fromkeys(forms), key=forms.count, reverse=True)
        own = (form for form in ranked if form and len(names.owners.get(form.split()[-1], ())) == 1)
        names.short[full] = next(own, full)
    return names.short[full]


class _Names(NamedTuple):
    forms: dict[str, list[str]]
    """Each full name's mentions, as they are written."""
    owners: dict[str, set[tuple[str, str]]]
    """The first and last names of those who have a word in their name."""
    short: dict[str, str]


@derived
def _names_in(cas: Cas) -> _Names:
    text, names = text_of(cas), _Names({}, {}, {})
    written: dict[str | None, list[str]] = {}
    for person in people_in(cas):
        written.setdefault(person.identifier, []).append(text[person.begin : person.end])
    for identifier, forms in written.items():
        words = (identifier or "").split()
        evened = [form if form.isalpha() else " ".join(form.split()) for form in forms]
        names.forms.setdefault(" ".join(words), []).extend(evened)
        for word in words if len(words) > 1 else ():
            names.owners.setdefault(word, set()).add((words[0], words[-1]))
    return names
