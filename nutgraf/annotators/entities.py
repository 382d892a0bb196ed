"""The entities stage: the class of every word, and the names of people, bodies and places."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.arrays import Indices
from nutgraf.tagging.labels import KINDS, labels_from_spacy, load_pipeline
from nutgraf.tagging.linking import Mention, link
from nutgraf.tagging.people import EITHER, Knowledge, knowledge_of, sex_of_nouns
from nutgraf.tagging.tagger import tagger_of
from nutgraf.text.outline import BODY, OUTLINE_TYPES, outline_of
from nutgraf.text.series import Series, in_series
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import NamedEntity, WordClasses, add, text_of


class EntityTagger(Annotator):
    """Tags word classes and names, and links each name to its fullest form in the article."""

    name = "entities"
    requires = OUTLINE_TYPES
    produces = (NamedEntity, WordClasses)
    model_names = ("entities",)

    spacy_model: str | None = None
    """The name or folder of an installed spaCy pipeline, to tag in place of our model."""

    def process(self, batch: Sequence[Cas]) -> None:
        knowledge = knowledge_of(self.model("entities"))
        for series in in_series(batch):
            tags, names = self._labels(series)
            _mark_classes(series, tags)
            _mark_names(series, names, knowledge)

    def recipe(self) -> dict[str, Any]:
        if self.spacy_model is None:
            return super().recipe()
        meta = load_pipeline(self.spacy_model).meta
        return super().recipe() | {"spacy_model": "{lang}_{name} {version}".format_map(meta)}

    def _labels(self, series: Series) -> tuple[str, Indices]:
        if self.spacy_model is None:
            return tagger_of(self.model("entities")).label(series)
        nlp = load_pipeline(self.spacy_model)
        # One text a call: in a batch, spaCy's sums depend on the other texts.
        labels = [
            labels_from_spacy(nlp(text_of(cas)), tokens_of(cas), outline_of(cas).of_token)
            for cas in series.cases
        ]
        names = [
            (start + first, start + stop, KINDS.index(kind))
            for start, (_, its_names) in zip(series.starts[:-1], labels, strict=True)
            for first, stop, kind in its_names
        ]
        return "".join(tags for tags, _ in labels), np.array(names, np.intp).reshape(-1, 3).T


def _mark_classes(series: Series, tags: str) -> None:
    edges = zip(series.first.tolist(), series.stop.tolist(), strict=True)
    pieces = iter([tags[first:stop] for first, stop in edges])
    for cas in series.cases:
        add(cas, [WordClasses(s.begin, s.end, next(pieces)) for s in outline_of(cas).sentences])


def _mark_names(series: Series, names: Indices, knowledge: Knowledge) -> None:
    first, stop, kind = names
    tokens, text, nouns = series.tokens, series.text, sex_of_nouns()
    # A capital can draw a title into the name, as in "Entrepreneur Jane Smith".
    for n in ((stop - first > 2) & (kind == KINDS.index("PER"))).nonzero()[0].tolist():
        title, given = tokens.word(first[n]), tokens.word(first[n] + 1)
        first[n] += nouns.get(title.lower()) == EITHER and given.isalpha()
    edges = zip(tokens.begin.take(first).tolist(), tokens.end.take(stop - 1).tolist(), strict=True)
    texts = [" ".join(text[begin:end].split()) for begin, end in edges]
    kinds = map(KINDS.__getitem__, kind.tolist())
    own_first = first - series.starts.take(series.case_of(first))
    in_body = series.role.take(series.of_token.take(first)) == BODY
    mentions = list(map(Mention, texts, kinds, own_first.tolist(), in_body.tolist(), texts))
    for cas, its in zip(series.cases, series.by_case(mentions, first), strict=True):
        link(its, tokens_of(cas).lower, knowledge)
    rows = zip(*series.offsets(first, stop), mentions, strict=True)
    entities = [NamedEntity(begin, end, m.kind, m.identifier) for begin, end, m in rows]
    for cas, layer in zip(series.cases, series.by_case(entities, first), strict=True):
        add(cas, layer)
