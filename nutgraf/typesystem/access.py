"""Typed access to a CAS. All that relies on the internals of cassis 0.12 is in this package."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from cassis import Cas
from sortedcontainers import SortedKeyList

from nutgraf.typesystem.span import TYPES, TYPESYSTEM, S, Span

T = TypeVar("T")

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")

# cassis's own order, without its call of a Python function for each annotation.
_INDEX_ORDER = attrgetter("begin", "end", "xmiID")


class _Layer(SortedKeyList):  # type: ignore[misc]
    """cassis's index of one type. It stays a plain list until cassis itself first uses it."""

    def __init__(self, in_order: list[Span], key: Callable[[Span], Any] = _INDEX_ORDER) -> None:
        self._key = key
        self.plain: list[Span] | None = in_order

    def __getattr__(self, name: str) -> Any:
        if (spans := vars(self).get("plain")) is None:
            raise AttributeError(name)
        super().__init__(spans, self._key)
        self.plain = None
        return getattr(self, name)


def new_cas(text: str) -> Cas:
    cas = Cas(TYPESYSTEM)
    cas.sofa_mime = "text/plain"
    if text.isascii() or not _ASTRAL.search(text):
        # UTF-16 offsets equal Python's here, and cassis's tables for them take 0.7 MB an article.
        cas.get_sofa()._sofaString = text
    else:
        cas.sofa_string = text
    return cas


def text_of(cas: Cas) -> str:
    text: str = cas._current_view.sofa._sofaString
    return text


def add(cas: Cas, spans: Iterable[Span]) -> None:
    """Add new annotations of any types. One call for many is far faster than `cas.add`."""
    sofa, ids = cas._current_view.sofa, cas._xmi_id_generator
    indices = cas._current_view.type_index
    layers: dict[type[Span], list[Span]] = {}
    for kind, run in groupby(spans, type):
        layers.setdefault(kind, []).extend(run)
    for kind, layer in layers.items():
        number, begin, end = ids._next_id, -1, -1
        in_order = kind.type.name not in indices
        for span in layer:
            span.sofa, span.xmiID = sofa, number
            number += 1
            if span.begin <= begin and (span.begin < begin or span.end < end):
                in_order = False
            begin, end = span.begin, span.end
        ids._next_id = number
        if not in_order:
            layer = sorted(select(cas, kind) + layer, key=_INDEX_ORDER)
        indices[kind.type.name] = _Layer(layer)


def select(cas: Cas, kind: type[S]) -> list[S]:
    """The annotations of one type, in the order of the text."""
    index = cas._current_view.type_index.get(kind.type.name, ())
    return list(getattr(index, "plain", None) or index)


def types_in(cas: Cas) -> list[type[Span]]:
    """The declared types that have an annotation in the CAS."""
    indices = cas._current_view.type_index
    return [kind for name, kind in TYPES.items() if name in indices and select(cas, kind)]


def remove(cas: Cas, kinds: Iterable[type[Span]]) -> None:
    """Remove whole layers, and forget the views that were derived from layers."""
    for kind in kinds:
        cas._current_view.type_index.pop(kind.type.name, None)
    forget_views(cas)


def forget_views(cas: Cas) -> None:
    """Some derived views point back to their CAS. Without them it is freed as soon as dropped."""
    vars(cas).pop("_derived", None)


def derived(compute: Callable[[Cas], T]) -> Callable[[Cas], T]:
    """Compute a view of a CAS's layers once, and keep it until a layer is removed."""

    @wraps(compute)
    def cached(cas: Cas) -> T:
        views: dict[Any, T] = vars(cas).setdefault("_derived", {})
        if compute not in views:
            views[compute] = compute(cas)
        return views[compute]

    return cached
