"""XMI and JSON CASes from other tools: their text, and their sentence boundaries.

cassis cannot load a CAS without its type system, which these files seldom come with.
"""

import itertools
from collections.abc import Mapping
from typing import Any

from nutgraf.article import clean
from nutgraf.errors import InputError
from nutgraf.readers.file import Draft
from nutgraf.readers.markup import local_name

_SENTENCE_TYPES = ("sentence", "sentenceannotation")
_UNIT_BYTES = {"UTF-8": ("utf-8", 1), "UTF-16": ("utf-16-le", 2), "UTF-32": ("utf-32-le", 4)}

# A type's short name in lower case, the structure's id, the id of its sofa, and its features.
Structure = tuple[str, object, object, Mapping[str, Any]]


def from_xmi(root: Any, where: str) -> Draft:
    structures = [
        (local_name(e), e.get("{http://www.omg.org/XMI}id"), e.get("sofa"), e.attrib) for e in root
    ]
    return _draft(structures, "UTF-16", where)


def from_json(cas: dict[str, Any], where: str) -> Draft:
    listed = cas["%FEATURE_STRUCTURES"]
    if isinstance(listed, dict):
        listed = [{"%ID": int(key), **features} for key, features in listed.items()]
    structures: list[Structure] = [
        (str(f.get("%TYPE")).rpartition(".")[2].lower(), f.get("%ID"), f.get("@sofa"), f)
        for f in listed
    ]
    return _draft(structures, cas.get("%HEADER", {}).get("offset-encoding", "UTF-16"), where)


def _draft(structures: list[Structure], units: str, where: str) -> Draft:
    sofas = [s for s in structures if s[0] == "sofa" and s[3].get("sofaString") is not None]
    if not sofas:
        raise InputError("a CAS with no text in it; text that it only points to is not fetched")
    _, view, _, sofa = min(sofas, key=lambda s: s[3].get("sofaID") != "_InitialView")
    text = sofa["sofaString"]
    in_view = [(kind, features) for kind, _, owner, features in structures if owner == view]
    about = next(
        (f for kind, f in in_view if kind in ("documentmetadata", "documentannotation")), {}
    )
    spans = [
        (int(f.get("begin", 0)), int(f.get("end", 0))) for k, f in in_view if k in _SENTENCE_TYPES
    ]
    title, name = about.get("documentTitle"), about.get("documentId")
    # DKPro's readers and INCEpTION put the file's name, or the annotator's, in both.
    is_headline = title and title != name and " " in title and not title.endswith(".txt")
    return Draft(
        where,
        text=text,
        id=name,
        headline=title if is_headline else None,
        language=about.get("language"),
        sentences=_sentences(text, spans, units),
    )


def characters_by_offset(text: str, units: str) -> dict[int, int]:
    """From a CAS's offsets, which count the code units of an encoding, to Python's."""
    codec, size = _UNIT_BYTES[units]
    ends = itertools.accumulate((len(c.encode(codec, "replace")) // size for c in text), initial=0)
    return {unit: at for at, unit in enumerate(ends)}


def _sentences(text: str, spans: list[tuple[int, int]], units: str) -> tuple[tuple[int, int], ...]:
    """Offsets in characters, trimmed, in order. Of two that overlap, the first stays."""
    text = clean(text)
    index = characters_by_offset(text, units)
    kept: list[tuple[int, int]] = []
    for first, last in sorted(spans, key=lambda span: (span[0], -span[1])):
        if first not in index or last not in index:
            raise InputError(f"its sentence from {first} to {last} does not fit its text")
        if kept and index[first] < kept[-1][1] and text[index[first] : kept[-1][1]].strip():
            continue
        covered = text[index[first] : index[last]]
        begin = index[last] - len(covered.lstrip())
        if covered.strip():
            kept.append((begin, begin + len(covered.strip())))
    return tuple(kept)
