"""The long and short forms of people's names."""

from collections import Counter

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


@derived
def short_names(cas: Cas) -> dict[str, str]:
    """For a full name, the part of it that the text uses most, unless others share that part.

    Only the text can tell that Jiang Zemin is "Jiang", and that Hun Sen is never "Sen".
    """
    text = text_of(cas)
    written = Counter([(one.identifier or "", text[one.begin : one.end]) for one in people_in(cas)])
    uses = [
        (" ".join(full.split()), " ".join(form.split()))
        for (full, form), _ in written.most_common()
    ]
    owners: dict[str, set[tuple[str, str]]] = {}
    for full in {full for full, _ in uses}:
        words = full.split() or [""]
        for word in words if len(words) > 1 else ():
            owners.setdefault(word, set()).add((words[0], words[-1]))
    short: dict[str, str] = {}
    for full, form in uses:
        if form and form != full and form in full and len(owners.get(form.split()[-1], ())) == 1:
            short.setdefault(full, form)
    return short
