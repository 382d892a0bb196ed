"""The scorer: what each sentence is worth, by the chosen method."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import msgspec
from cassis import Cas

from nutgraf import wordnet
from nutgraf.annotators.base import Annotator, Types
from nutgraf.methods.base import Method
from nutgraf.methods.registry import DEFAULT_METHOD, find_method
from nutgraf.methods.task import Task, tasks_of
from nutgraf.text.outline import OUTLINE_TYPES
from nutgraf.typesystem import (
    Concepts,
    NamedEntity,
    Opener,
    Paragraph,
    Pronoun,
    Request,
    Rewrite,
    Score,
    Span,
    Timex,
    WordClasses,
    add,
)
from nutgraf.typesystem.evidence import Sentiment

SCORE_DECIMALS = 4

ARTICLE_TYPES = (
    *OUTLINE_TYPES, Request, Paragraph, NamedEntity, WordClasses, Opener, Pronoun, Timex, Rewrite,
)  # fmt: skip


class MethodStage(Annotator):
    """A stage that a method fills."""

    method: str = DEFAULT_METHOD
    opinions: bool = False
    """Whether a Request may ask for an opinion, which takes the sentiment annotator."""
    expand_query: bool = False
    """Whether WordNet's synonyms and kinds of a query's words count as matches too."""

    @property
    def chosen(self) -> Method:
        return find_method(self.method)(self.models)

    @property
    def inputs(self) -> Types:
        """The types that the method and the filters read."""
        return (*ARTICLE_TYPES, *self.chosen.requires, *([Sentiment] if self.opinions else []))

    def tasks(self, batch: Sequence[Cas]) -> list[Task]:
        tasks = [task for cas in batch for task in tasks_of(cas)]
        if self.expand_query:
            return [replace(task, wordnet=wordnet.load_wordnet(self.models)) for task in tasks]
        return tasks

    def recipe(self) -> dict[str, Any]:
        names = (*self.chosen.model_names, *([wordnet.MODEL] if self.expand_query else []))
        models = {f"model {name}": self.model(name).digest for name in names}
        return super().recipe() | {"method version": self.chosen.version} | models


class Scorer(MethodStage):
    """Scores every sentence of the content for each Request, and keeps the method's evidence."""

    name = "scorer"

    @property
    def requires(self) -> Types:  # type: ignore[override]
        return self.inputs

    @property
    def produces(self) -> Types:  # type: ignore[override]
        return (Score, Concepts, *self.chosen.evidence)

    def process(self, batch: Sequence[Cas]) -> None:
        tasks = [task for task in self.tasks(batch) if task.content.any()]
        for task, scoring in zip(tasks, self.chosen.score(tasks) if tasks else [], strict=True):
            request, purpose = task.request, task.request.purpose
            values = scoring.sentences.astype(float).round(SCORE_DECIMALS).tolist()
            scored = zip(task.outline.sentences, values, strict=True)
            spans: list[Span] = [
                Score(sentence.begin, sentence.end, purpose, value)
                for sentence, value in compress(scored, task.content.tolist())
            ]
            if scoring.concepts:
                weights = msgspec.json.encode(scoring.concepts).decode()
                spans.append(Concepts(request.begin, request.end, purpose, weights))
            add(task.cas, [*spans, *scoring.evidence])
