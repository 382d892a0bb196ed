"""Erkan and Radev 2004, "LexRank: Graph-based Lexical Centrality as Salience"."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf.methods.background import MODEL
from nutgraf.methods.base import Scoring
from nutgraf.methods.features import terms_of
from nutgraf.methods.survey.base import SurveyMethod, sentence_extent
from nutgraf.methods.survey.vectors import idf, linked_sums, links, sample, unit_vectors
from nutgraf.methods.task import Task
from nutgraf.typesystem.evidence import GraphNode

THRESHOLD = 0.1
JUMP = 0.15
# With a query, the walk jumps more often, and to sentences by their relevance (Otterbacher 2005).
QUERY_JUMP = 0.7
TOLERANCE = 1e-7


class LexRank(SurveyMethod):
    """LexRank: the sentences on which a random walk over links of likeness spends most time."""

    name = "lexrank"
    evidence = (GraphNode,)
    model_names = (MODEL,)

    def score_task(self, task: Task) -> Scoring:
        numbers, weights = np.flatnonzero(task.content), idf(task, self.model(MODEL))
        vectors = unit_vectors(task, task.content.cumsum() - 1, weights)
        nodes = sample(len(numbers))
        relevance = _relevance(task, weights)[numbers]
        jump, target = (
            (QUERY_JUMP, relevance) if relevance[nodes].any() else (JUMP, np.ones(len(numbers)))
        )
        target = target / target[nodes].sum()
        graph = links(vectors[nodes], vectors[nodes], THRESHOLD) | np.eye(len(nodes), dtype=bool)
        ranks, degrees = stationary(graph, target[nodes], jump), graph.sum(axis=1)
        if len(nodes) < len(numbers):
            # The walk's own equation gives the rank of a sentence outside the graph.
            passed_on = np.column_stack([ranks / degrees, np.ones(len(nodes))])
            received, degrees = linked_sums(vectors, vectors[nodes], THRESHOLD, passed_on).T
            ranks = jump * target + (1 - jump) * received
        scores = np.zeros(len(task.outline))
        scores[numbers] = ranks * len(nodes)
        evidence = [
            GraphNode(*sentence_extent(task, number), task.request.purpose, int(degree))
            for number, degree in zip(numbers.tolist(), degrees.tolist(), strict=True)
        ]
        return Scoring(scores, evidence=evidence)


def stationary(graph: Flags, target: Floats, jump: float) -> Floats:
    """The power method, for a walk that follows a link or jumps to a node by `target`."""
    steps: Floats = graph / graph.sum(axis=1, keepdims=True)
    ranks = target
    while True:
        earlier, ranks = ranks, jump * target + (1 - jump) * (ranks @ steps)
        if np.abs(ranks - earlier).sum() < TOLERANCE:
            return ranks


def _relevance(task: Task, weights: Floats) -> Floats:
    terms = terms_of(task.cas)
    return terms.total(weights * terms.among(task.query_terms))
