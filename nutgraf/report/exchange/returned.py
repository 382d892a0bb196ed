"""Reads a CAS that comes back from another tool, as XMI or UIMA JSON.

cassis needs the tool's own type system for that: INCEpTION adds types and features to ours.
"""

import datetime as dt
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

import msgspec
from lxml import etree

from nutgraf.errors import InputError
from nutgraf.readers import Failure, ReaderSettings, find_sources
from nutgraf.readers.file import File
from nutgraf.readers.uima import characters_by_offset
from nutgraf.readers.unpack import unpack
from nutgraf.readers.xml_tree import parse
from nutgraf.report.exchange.digests import content_digests
from nutgraf.typesystem import TYPES, Span
from nutgraf.typesystem.descriptor import DocumentMetaData, Receipt

_XMI = "{http://www.omg.org/XMI}"
_SOFA = "uima.cas.Sofa"
_PARSERS: dict[str, Callable[[Any], Any]] = {
    "uima.cas.Integer": int,
    "uima.cas.Float": float,
    "uima.cas.Boolean": lambda value: str(value).lower() == "true",
    "uima.cas.String": str,
}

Structure = tuple[str, Mapping[str, Any]]
"""A type's name, and the features."""


@dataclass(frozen=True)
class Slip:
    """What a Receipt says."""

    day: dt.date
    kind: str
    key: str
    layers: dict[str, str]


@dataclass(frozen=True)
class Returned:
    """The text and the annotations of the declared types, with offsets that count characters."""

    where: str
    text: str
    layers: dict[type[Span], list[Span]]
    receipt: Slip | None
    has_other_types: bool

    @property
    def is_intact(self) -> bool:
        """Whether it has just the text and annotations that it was exported with."""
        if not self.receipt or self.has_other_types:
            return False
        return content_digests(self.text, self.layers) == self.receipt.layers


def read_returned(inputs: Sequence[str]) -> Iterator[Returned | Failure]:
    """The CASes in files, folders and archives. Type system descriptors are passed over."""
    for source in find_sources(inputs):
        yield from read_stream(source.open, source.name)


def read_stream(opener: Callable[[], IO[bytes]], where: str) -> Iterator[Returned | Failure]:
    return unpack(opener, where, where.rpartition("/")[2], ReaderSettings(), _read)


def _read(file: File) -> Iterator[Returned]:
    opening = file.head.lstrip()[:1]
    if opening == b"{" and isinstance(cas := json.loads(file.content()), dict):
        if "%FEATURE_STRUCTURES" in cas:
            units = cas.get("%HEADER", {}).get("offset-encoding", "UTF-16")
            yield _returned(file.where, *_from_json(cas), units)
            return
    elif opening == b"<":
        root = parse(file)
        if root.tag == f"{_XMI}XMI":
            yield _returned(file.where, *_from_xmi(root), "UTF-16")
        if etree.QName(root).localname in ("XMI", "typeSystemDescription"):
            return
    raise InputError("it is no CAS in XMI or UIMA JSON")


def _from_xmi(root: Any) -> tuple[str, list[Structure]]:
    by_id: dict[str, Structure] = {}
    views = {}
    for element in root:
        tag = etree.QName(element)
        package = (tag.namespace or "").removeprefix("http:///").removesuffix(".ecore")
        name = f"{package.replace('/', '.')}.{tag.localname}"
        if name == "uima.cas.View":
            views[element.get("sofa")] = element.get("members", "").split()
        else:
            by_id[element.get(f"{_XMI}id")] = name, element.attrib
    return _initial_view(by_id, views)


def _from_json(cas: dict[str, Any]) -> tuple[str, list[Structure]]:
    listed = cas["%FEATURE_STRUCTURES"]
    pairs = listed.items() if isinstance(listed, dict) else ((s["%ID"], s) for s in listed)
    # A feature's name starts with # if its value is infinite or no number.
    by_id: dict[str, Structure] = {
        str(id_): (features["%TYPE"], {k.removeprefix("#"): v for k, v in features.items()})
        for id_, features in pairs
    }
    views = {str(v["%SOFA"]): [*map(str, v["%MEMBERS"])] for v in cas.get("%VIEWS", {}).values()}
    return _initial_view(by_id, views)


def _initial_view(
    by_id: dict[str, Structure], views: dict[str, list[str]]
) -> tuple[str, list[Structure]]:
    """The text, and what is indexed with it. A tool may write deleted annotations too."""
    for id_, (name, sofa) in by_id.items():
        if name == _SOFA and sofa.get("sofaID") == "_InitialView":
            members = dict.fromkeys(views.get(id_, ()))
            return sofa.get("sofaString") or "", [by_id[m] for m in members if m in by_id]
    raise InputError("the CAS has no text")


def _returned(where: str, text: str, structures: list[Structure], units: str) -> Returned:
    character_at = characters_by_offset(text, units)
    layers: dict[type[Span], list[Span]] = {}
    receipt = None
    for name, features in structures:
        if name == Receipt.name:
            receipt = _slip(features)
        elif kind := TYPES.get(name):
            layers.setdefault(kind, []).append(_span(kind, features, character_at))
    for spans in layers.values():
        spans.sort(key=lambda span: (span.begin, span.end))
    others = {name for name, _ in structures} - {*TYPES, Receipt.name, DocumentMetaData.name}
    return Returned(where, text, layers, receipt, bool(others))


def _slip(features: Mapping[str, Any]) -> Slip:
    try:
        return msgspec.convert({**features, "layers": json.loads(features["layers"])}, Slip)
    except (KeyError, ValueError, msgspec.ValidationError):
        raise InputError("its Receipt annotation was edited; restore it or delete it") from None


def _span(kind: type[Span], features: Mapping[str, Any], character_at: dict[int, int]) -> Span:
    values = {}
    for name in ("begin", "end", *kind.features):
        if features.get(name) not in (None, ""):
            wanted = kind.type.get_feature(name).rangeType
            try:
                values[name] = _PARSERS[wanted.name](features[name])
            except (TypeError, ValueError):
                fault = f"{features[name]!r}, which is no {wanted.short_name.lower()}"
                raise InputError(f"the {name} of a {kind.__name__} is {fault}") from None
    begin, end = values.pop("begin", 0), values.pop("end", 0)
    if begin not in character_at or end not in character_at or begin > end:
        raise InputError(
            f"its {kind.__name__} from {begin} to {end} does not fit its text; was that changed?"
        )
    return kind(character_at[begin], character_at[end], **values)
