"""What a tagger says of a text's tokens, and the same read from a spaCy pipeline."""

import os
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from nutgraf.arrays import Indices
from nutgraf.errors import SettingsError
from nutgraf.text.tags import FROM_PENN, OTHER
from nutgraf.text.tokens import Tokens

CLASSES = OTHER + "".join(dict.fromkeys(FROM_PENN.values()))
KINDS = ("PER", "ORG", "LOC", "MISC")

# OntoNotes' and CoNLL's names for the kinds. Dates and amounts are no names.
_KIND_OF = {kind: kind for kind in KINDS} | {
    "PERSON": "PER", "GPE": "LOC", "FAC": "LOC", "NORP": "MISC", "EVENT": "MISC",
    "PRODUCT": "MISC", "WORK_OF_ART": "MISC", "LAW": "MISC", "LANGUAGE": "MISC",
}  # fmt: skip


_NOT_FIRST = frozenset({"the", "mr", "mrs", "ms", "dr", "mr.", "mrs.", "ms.", "dr."})


class Name(NamedTuple):
    """The tokens `first:stop` are a name of one of the KINDS."""

    first: int
    stop: int
    kind: str


class Labels(NamedTuple):
    """A class for each token, and the names in the order of the text."""

    tags: str
    names: list[Name]


def teacher_name() -> str:
    """The spaCy pipeline that our model is fitted to and measured against."""
    return os.environ.get("NUTGRAF_SPACY_MODEL", "en_core_web_sm")


@cache
def load_pipeline(name: str) -> Any:
    """An installed spaCy pipeline, by name or path, without the parts that we do not read."""
    import spacy

    try:
        return spacy.load(name, exclude=["parser", "lemmatizer", "senter"])
    except (OSError, ValueError, ImportError) as error:
        raise SettingsError(
            f"Cannot load the spaCy pipeline {name!r}. Install it, or give its folder: {error}"
        ) from error


def bare(name: Name, lower: list[str]) -> Name:
    """The name without the article, title, possessive ending or marks that some corpora take in."""
    first, stop, kind = name
    while first < stop and (lower[first] in _NOT_FIRST or not any(map(str.isalnum, lower[first]))):
        first += 1
    while first < stop and (lower[stop - 1] == "'s" or not any(map(str.isalnum, lower[stop - 1]))):
        stop -= 1
    return Name(first, stop, kind)


def labels_from_spacy(doc: Any, tokens: Tokens, sentence_of_token: Indices) -> Labels:
    """A Doc's labels on our tokens of its text.

    A token takes the tag of its first character, and a name ends with the sentence it began in.
    """
    starts, tag_ids = doc.to_array(["IDX", "TAG"]).reshape(-1, 2).T
    ours = tag_ids[starts.astype(np.intp).searchsorted(tokens.begin, "right") - 1].tolist()
    classes = {tag: FROM_PENN.get(doc.vocab.strings[tag], OTHER) for tag in set(ours)}
    found = [entity for entity in doc.ents if entity.label_ in _KIND_OF]
    edges = tokens.begin.searchsorted([(entity.start_char, entity.end_char) for entity in found])
    edges = edges.reshape(-1, 2)
    sentences = sentence_of_token.take(edges[:, 0], mode="clip")
    edges[:, 1] = np.minimum(edges[:, 1], sentence_of_token.searchsorted(sentences, "right"))
    names = [
        bare(Name(first, stop, _KIND_OF[entity.label_]), tokens.lower)
        for (first, stop), entity in zip(edges.tolist(), found, strict=True)
    ]
    return Labels("".join(map(classes.__getitem__, ours)), [n for n in names if n.first < n.stop])
