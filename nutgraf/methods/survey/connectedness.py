"""Mani and Bloedorn 1997, "Multi-document Summarization by Graph Search and Matching"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf import wordnet
from nutgraf.arrays import Floats, Indices
from nutgraf.methods import background
from nutgraf.methods.base import Scoring
from nutgraf.methods.features import by_sentence, tagged, terms_of
from nutgraf.methods.survey.base import SurveyMethod, token_extent
from nutgraf.methods.survey.referents import NO_REFERENT, referents_of
from nutgraf.methods.survey.vectors import idf
from nutgraf.methods.task import Task
from nutgraf.text import words
from nutgraf.typesystem.evidence import Activation

# The share of its activation that a node passes on, by type of link.
SAME = 0.9
COREFERENCE = 0.9
PHRASE = 0.8
SYNONYM = 0.7
HYPERNYM = 0.5
# Adjacency decays with each word between two nodes, and more across the end of a sentence.
ADJACENT_WORD = 0.7
ADJACENT_SENTENCE = 0.3
PULSES = 3
LENGTH_POWER = 0.5
RECORDED_TERMS = 30

UNLINKED = -1


@dataclass(frozen=True, eq=False)
class Link:
    """Leads from each node to those whose `target` is its `source`."""

    strength: float
    source: Indices
    target: Indices


class Connectedness(SurveyMethod):
    """Connectedness: tf·idf on a graph of words, over which a query's activation spreads."""

    name = "connectedness"
    evidence = (Activation,)
    model_names = (background.MODEL, wordnet.MODEL)

    def score_task(self, task: Task) -> Scoring:
        terms, outline = terms_of(task.cas), task.outline
        tf_idf = terms.counts(task.content) * idf(task, self.model(background.MODEL))
        referent, term = referents_of(task.cas).of_token, np.full(len(task.tokens), UNLINKED)
        term[terms.token] = terms.term
        is_node = (term != UNLINKED) | (referent != NO_REFERENT)
        token = np.flatnonzero(is_node & task.content[outline.of_token])
        term, sentence = term[token], outline.of_token[token]
        weights = np.append(tf_idf, 0)[term]
        # A pronoun, or an acronym, weighs what its referent's other words do.
        weights = np.maximum(weights, passed_on(weights, Link(1, referent[token], referent[token])))
        activation = np.append(terms.among(task.query_terms), False)[term].astype(float)
        if activation.any():
            links = typed_links(task, token, term, wordnet.load_wordnet(self.models))
            activation = spread(activation, links, adjacency(task, token))
        else:
            activation += 1
        weights *= activation
        sizes = np.maximum(by_sentence(outline, sentence), 1)
        scores = by_sentence(outline, sentence, weights) / sizes**LENGTH_POWER

        order = np.argsort(-weights, kind="stable")
        peaks = order[np.sort(np.unique(term[order], return_index=True)[1])]
        evidence = [
            Activation(
                *token_extent(task, token[node]),
                task.request.purpose,
                *(round(float(values[node]), 3) for values in (activation, weights)),
            )
            for node in peaks[weights[peaks] > 0][:RECORDED_TERMS]
        ]
        return Scoring(scores, evidence=evidence)


def typed_links(task: Task, token: Indices, term: Indices, net: wordnet.WordNet) -> list[Link]:
    in_phrase = tagged(task.cas, "JNnP")
    phrase = np.where(in_phrase, (~in_phrase).cumsum() + task.outline.of_token, UNLINKED)[token]
    referent = referents_of(task.cas).of_token[token]
    is_common = ~tagged(task.cas, "P") & task.tokens[words.is_content]
    meaning = np.where(is_common, task.tokens[net.usual_senses], UNLINKED)[token]
    is_noun = tagged(task.cas, "Nn")
    sense, above = np.where(is_noun, task.tokens[net.noun_senses].T, UNLINKED)[:, token]
    return [
        Link(SAME, term, term),
        Link(COREFERENCE, referent, referent),
        Link(PHRASE, phrase, phrase),
        Link(SYNONYM, meaning, meaning),
        Link(HYPERNYM, sense, above),
        Link(HYPERNYM, above, sense),
    ]


def adjacency(task: Task, token: Indices) -> Floats:
    """The strength of the link from each node to the next. None leads out of an article."""
    sentence = task.outline.of_token[token]
    strengths: Floats = ADJACENT_WORD ** np.diff(token) * ADJACENT_SENTENCE ** np.diff(sentence)
    strengths[np.diff(task.outline.member[sentence]) != 0] = 0
    return strengths


def spread(activation: Floats, links: Sequence[Link], adjacent: Floats) -> Floats:
    """A node's activation is that of the strongest short path from an entry node."""
    for _ in range(PULSES):
        forward = np.append(0, activation[:-1] * adjacent)
        backward = np.append(activation[1:] * adjacent, 0)
        received = [passed_on(activation, link) for link in links]
        activation = np.max([activation, forward, backward, *received], axis=0)
    return activation


def passed_on(values: Floats, link: Link) -> Floats:
    """For each node, the most that it receives over one type of link."""
    strongest = np.zeros(max(link.source.max(initial=0), link.target.max(initial=0)) + 2)
    np.maximum.at(strongest, link.source, values)
    strongest[UNLINKED] = 0
    return link.strength * strongest[link.target]
