"""The UIMA type system, and typed access to CASes. It imports nothing else of nutgraf."""

from nutgraf.typesystem import evidence
from nutgraf.typesystem.access import (
    add,
    derived,
    forget_views,
    new_cas,
    remove,
    select,
    text_of,
    types_in,
)
from nutgraf.typesystem.codec import from_json, to_json
from nutgraf.typesystem.layers import (
    Clutter,
    Concepts,
    Member,
    NamedEntity,
    Opener,
    Outcome,
    Paragraph,
    Part,
    Pronoun,
    Request,
    Rewrite,
    Score,
    Selection,
    Sentence,
    Timex,
    Token,
    WordClasses,
)
from nutgraf.typesystem.span import TYPES, TYPESYSTEM, Span, annotation_type

__all__ = [
    "TYPES", "TYPESYSTEM", "Clutter", "Concepts", "Member", "NamedEntity", "Opener", "Outcome",
    "Paragraph", "Part", "Pronoun", "Request", "Rewrite", "Score", "Selection", "Sentence", "Span",
    "Timex", "Token", "WordClasses", "add", "annotation_type", "derived", "evidence",
    "forget_views", "from_json", "new_cas", "remove", "select", "text_of", "to_json", "types_in",
]  # fmt: skip
