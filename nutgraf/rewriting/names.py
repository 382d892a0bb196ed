"""The long and short forms of people's names."""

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
    known = _short_names(cas)
    if full not in known:
        known[full] = _find_short_name(cas, " ".join(full.split()))
    return known[full]


def _find_short_name(cas: Cas, full: str) -> str:
    text, mentions = text_of(cas), _mentions_by_name(cas)
    written = [" ".join(text[one.begin : one.end].split()) for one in mentions.get(full, ())]
    forms = [form for form in dict.fromkeys(written) if form and form != full and form in full]
    form = max(forms, key=written.count, default=full)
    last = form.rpartition(" ")[2]
    owners = [name.split() for name in mentions if last in name and " " in name]
    return form if len({(words[0], words[-1]) for words in owners if last in words}) == 1 else full


@derived
def _short_names(cas: Cas) -> dict[str, str]:
    return {}


@derived
def _mentions_by_name(cas: Cas) -> dict[str, list[NamedEntity]]:
    mentions: dict[str, list[NamedEntity]] = {}
    for person in people_in(cas):
        mentions.setdefault(full_name(person), []).append(person)
    return mentions
