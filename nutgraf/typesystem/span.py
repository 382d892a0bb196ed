"""Declares UIMA annotation types as Python classes, whose instances are cassis annotations."""

import dataclasses
import inspect
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform

from cassis import TypeSystem
from cassis.typesystem import Annotation

TYPESYSTEM = TypeSystem()

# INCEpTION imports a type as a layer only if all its features have one of these ranges.
_RANGES: dict[object, str] = {
    str: "uima.cas.String",
    str | None: "uima.cas.String",
    int: "uima.cas.Integer",
    float: "uima.cas.Float",
    bool: "uima.cas.Boolean",
}


@dataclasses.dataclass(slots=True, eq=False, repr=False)
class Span(Annotation):  # type: ignore[misc]
    """An annotation: a stretch of a CAS's text, with features."""

    begin: int
    end: int
    sofa: Any = dataclasses.field(default=None, kw_only=True)
    xmiID: Any = dataclasses.field(default=None, kw_only=True)

    type: ClassVar[Any]
    features: ClassVar[tuple[str, ...]]

    # cassis holds any two annotations of one type to be equal.
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__

    @property
    def covered(self) -> str:
        text: str = self.sofa._sofaString
        return text[self.begin : self.end]

    def values(self) -> tuple[Any, ...]:
        """The offsets and the features, in the order that the constructor takes them."""
        return (self.begin, self.end, *[getattr(self, name) for name in self.features])

    @classmethod
    def columns(cls, spans: Sequence["Span"]) -> list[list[Any]]:
        """The same values of many annotations, as a list for each offset and feature."""
        return [list(map(attrgetter(name), spans)) for name in ("begin", "end", *cls.features)]


S = TypeVar("S", bound=Span)

TYPES: dict[str, type[Span]] = {}


@dataclass_transform(eq_default=False)
def annotation_type(declared: type[S]) -> type[S]:
    """Add a class to the type system: its fields are the features, its docstring the description.

    The UIMA name is `nutgraf.type.` and the class's name, unless the class sets `uima_name`.
    """
    name = getattr(declared, "uima_name", f"nutgraf.type.{declared.__name__}")
    if name in TYPES:
        raise TypeError(f"The type {name} is declared twice")
    hints = inspect.get_annotations(declared, eval_str=True)
    features = tuple(hints)
    for feature in features:
        if hints[feature] not in _RANGES:
            raise TypeError(f"{name}.{feature} must be a str, an optional str, int, float or bool")
    uima_type = TYPESYSTEM.create_type(name, description=inspect.getdoc(declared))
    for feature in features:
        TYPESYSTEM.create_feature(uima_type, feature, _RANGES[hints[feature]])
    kind: type[S] = dataclasses.dataclass(slots=True, eq=False, repr=False)(declared)
    kind.type, kind.features = uima_type, features
    uima_type._constructor = kind
    TYPES[name] = kind
    return kind
