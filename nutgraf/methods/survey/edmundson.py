"""Edmundson 1969, "New Methods in Automatic Extracting"."""

from collections.abc import Callable, Mapping

import numpy as np

from nutgraf.arrays import Floats
from nutgraf.methods.base import Scoring
from nutgraf.methods.features import by_sentence, feature_evidence, feature_matrix, terms_of
from nutgraf.methods.survey.base import SurveyMethod, scaled, token_extent
from nutgraf.methods.survey.cues import find_cues
from nutgraf.methods.survey.paragraphs import opens_paragraph
from nutgraf.methods.task import Task
from nutgraf.text.outline import HEADLINE
from nutgraf.typesystem import Span
from nutgraf.typesystem.evidence import CuePhrase, SentenceFeatures

CUES = "edmundson_cues"
CUE_WEIGHTS = {"bonus": 1.0, "stigma": -1.0}
MIN_KEY_COUNT = 2
PARAGRAPH_OPENING = 0.1
WEIGHTS = {"cue": 0.25, "key": 1.0, "title": 0.5, "location": 2.0}


class Edmundson(SurveyMethod):
    """Edmundson: a weighted sum of cue phrases, frequent words, title words and position."""

    name = "edmundson"
    evidence = (SentenceFeatures, CuePhrase)

    def score_task(self, task: Task) -> Scoring:
        features = {"cue": cue, "key": key, "title": title, "location": location}
        return weighted_sum(task, features, WEIGHTS, cue_evidence(task))


def cue(task: Task) -> Floats:
    """The bonus phrases of a sentence, less its stigma phrases."""
    cues = find_cues(task, CUES)
    sentences = np.array([found.sentence for found in cues], np.intp)
    return by_sentence(task.outline, sentences, np.array([CUE_WEIGHTS[c.group] for c in cues]))


def key(task: Task) -> Floats:
    """The sum of the frequencies of a sentence's key words, which are those that recur."""
    terms = terms_of(task.cas)
    counts = terms.counts(task.content)
    return terms.total(np.where(counts >= MIN_KEY_COUNT, counts, 0))


def title(task: Task) -> Floats:
    """A sentence's words from the headlines, each by its share of them, and from the query."""
    terms = terms_of(task.cas)
    in_headlines = terms.article_share((task.outline.role == HEADLINE) & ~task.known)
    return terms.total(in_headlines + terms.among(task.query_terms))


def location(task: Task) -> Floats:
    """News puts the most important first, in an article and in a paragraph."""
    place = np.maximum(task.outline.position, 0)
    nearness: Floats = 1 / np.sqrt(1 + place)
    return nearness + PARAGRAPH_OPENING * opens_paragraph(task)


def weighted_sum(
    task: Task,
    features: Mapping[str, Callable[[Task], Floats]],
    weights: Mapping[str, float],
    evidence: list[Span],
) -> Scoring:
    """Each feature counts as a share of its largest value in the content."""
    matrix = np.column_stack([scaled(c, task.content) for c in feature_matrix(features, task).T])
    scores = matrix @ np.array([weights[name] for name in features])
    return Scoring(scores, evidence=[*feature_evidence(task, features, matrix), *evidence])


def cue_evidence(task: Task) -> list[Span]:
    return [
        CuePhrase(*token_extent(task, found.first, found.stop), task.request.purpose, found.group)
        for found in find_cues(task, CUES)
    ]
