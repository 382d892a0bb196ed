"""The stored form of a CAS: JSON with its text, and a column for each feature of each layer.

UIMA JSON takes half as many bytes again, and cassis's codec for it takes as long as all eight
annotators together. `nutgraf export` writes the standard forms.
"""

from collections.abc import Collection
from itertools import accumulate, repeat
from operator import add as plus
from operator import sub
from typing import Any

import msgspec
from cassis import Cas

from nutgraf.typesystem.access import add, new_cas, select, text_of, types_in
from nutgraf.typesystem.span import TYPES, Span


class _Layer(msgspec.Struct, array_like=True):
    """Each annotation begins a step after the one before it."""

    steps: list[int]
    lengths: list[int]
    features: dict[str, list[Any]]


class _Document(msgspec.Struct):
    text: str
    layers: dict[str, msgspec.Raw]


def to_json(cas: Cas) -> bytes:
    layers = {}
    for kind in types_in(cas):
        begins, ends, *features = kind.columns(select(cas, kind))
        steps, lengths = list(map(sub, begins, [0, *begins])), list(map(sub, ends, begins))
        named = dict(zip(kind.features, features, strict=True))
        layers[kind.type.name] = _Layer(steps, lengths, named)
    return msgspec.json.encode({"text": text_of(cas), "layers": layers}, order="deterministic")


def from_json(data: bytes, kinds: Collection[type[Span]] | None = None) -> Cas:
    """Load the given layers, or all those whose type is declared.

    A feature that was not stored takes its default.
    """
    document = msgspec.json.decode(data, type=_Document)
    spans: list[Span] = []
    for name, kind in TYPES.items():
        if name in document.layers and (kinds is None or kind in kinds):
            layer = msgspec.json.decode(document.layers[name], type=_Layer)
            begins, blank = list(accumulate(layer.steps)), kind(0, 0)
            columns = [layer.features.get(f) or repeat(getattr(blank, f)) for f in kind.features]
            spans += map(kind, begins, map(plus, begins, layer.lengths), *columns)
    cas = new_cas(document.text)
    add(cas, spans)
    return cas
