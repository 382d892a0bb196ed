"""Hovy and Lin 1998, "Automated Text Summarization and the SUMMARIST System"."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from nutgraf.arrays import Floats
from nutgraf.methods.base import Scoring
from nutgraf.methods.features import by_sentence, tagged, terms_of
from nutgraf.methods.survey.base import SurveyMethod, token_extent
from nutgraf.methods.survey.edmundson import cue, cue_evidence, location, title, weighted_sum
from nutgraf.methods.task import Task
from nutgraf.text import words
from nutgraf.typesystem.evidence import CuePhrase, FusedConcept, SentenceFeatures
from nutgraf.wordnet import MODEL, NO_SENSE, WordNet, load_wordnet

# Lin 1995: a concept sums up its children if none of them has more than this share of its count,
# and the first wavefront that says anything lies this deep.
BRANCH_RATIO = 0.68
STARTING_DEPTH = 6
CONCEPTS = 10
WEIGHTS = {"position": 2.0, "cue": 0.25, "title": 0.5, "words": 1.0, "concepts": 0.25}


class Summarist(SurveyMethod):
    """SUMMARIST: identifies topics by position, cues and counts, and fuses them over WordNet."""

    name = "summarist"
    evidence = (SentenceFeatures, CuePhrase, FusedConcept)
    model_names = (MODEL,)

    def score_task(self, task: Task) -> Scoring:
        wordnet, outline = load_wordnet(self.models), task.outline
        sense = task.tokens[wordnet.noun_senses][:, 0]
        is_noun = tagged(task.cas, "Nn")
        is_noun &= task.tokens[words.is_content] & task.content[outline.of_token]
        token = np.flatnonzero(is_noun & (sense != NO_SENSE))
        fused = wavefront(Counter(sense[token].tolist()), wordnet)
        concept = np.array([fused[each] for each in sense[token].tolist()], np.intp)

        counts, evidence = np.zeros(len(outline)), cue_evidence(task)
        for each, count in Counter(concept.tolist()).most_common(CONCEPTS):
            found = token[concept == each]
            counts += count * (by_sentence(outline, outline.of_token[found]) > 0)
            spellings = dict.fromkeys(task.tokens[words.lower][found].tolist())
            members = dict.fromkeys(wordnet.base(word, "n") or word for word in spellings)
            about = [*wordnet.lemmas(each), *members][0], ", ".join(members), count
            evidence.append(
                FusedConcept(*token_extent(task, found[0]), task.request.purpose, *about)
            )
        features = {"position": location, "cue": cue, "title": title, "words": frequency}
        return weighted_sum(task, {**features, "concepts": lambda _: counts}, WEIGHTS, evidence)


def frequency(task: Task) -> Floats:
    """The mean frequency of a sentence's content words."""
    terms = terms_of(task.cas)
    return terms.mean(terms.counts(task.content))


def wavefront(counts: Mapping[int, int], wordnet: WordNet) -> dict[int, int]:
    """For each sense, the concept that it is counted as: apple and pear as edible fruit.

    Counts are summed up the hierarchy. On the way down, the first concept that no single branch
    dominates is the generalization.
    """
    paths = {sense: wordnet.ancestors(sense)[::-1] for sense in counts}
    weight: Counter[int] = Counter()
    for sense, path in paths.items():
        weight.update(dict.fromkeys(path, counts[sense]))
    heaviest = dict(counts)
    for path in paths.values():
        for parent, child in pairwise(path):
            heaviest[parent] = max(heaviest.get(parent, 0), weight[child])
    return {
        sense: next(
            (
                node
                for node in path[STARTING_DEPTH:]
                if heaviest[node] <= BRANCH_RATIO * weight[node]
            ),
            sense,
        )
        for sense, path in paths.items()
    }
