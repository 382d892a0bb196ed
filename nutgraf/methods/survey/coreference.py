"""Baldwin and Morton 1998, "Dynamic Coreference-Based Summarization"."""

from dataclasses import dataclass

import numpy as np

from nutgraf.arrays import Indices
from nutgraf.methods.base import Scoring
from nutgraf.methods.features import articles_with
from nutgraf.methods.survey.base import SurveyMethod, articles, printable, token_extent
from nutgraf.methods.survey.referents import NO_REFERENT, referents_of
from nutgraf.methods.task import Task
from nutgraf.text import words
from nutgraf.text.outline import HEADLINE
from nutgraf.text.tokens import tokenize_all
from nutgraf.typesystem.evidence import CoreferenceChain

KINDS = ("query", "headline", "other")
# In a story, a chain must run through this share of the articles, or of their headlines.
MIN_ARTICLE_SHARE = 0.5
MIN_HEADLINE_SHARE = 0.3
MAX_PICKS = 50


@dataclass(frozen=True, eq=False)
class Chains:
    """`chain` and `sentence` have an item for each sentence that a chain runs through.

    `kind` indexes KINDS, for each chain.
    """

    kind: Indices
    chain: Indices
    sentence: Indices


class Coreference(SurveyMethod):
    """Coreference chains: covers those of the query, then those of the headline, then the rest."""

    name = "coreference"
    evidence = (CoreferenceChain,)

    def score_task(self, task: Task) -> Scoring:
        chains, labels, first_token = find_chains(task)
        picks = cover(chains, np.flatnonzero(printable(task)), task.outline.position)
        scores = np.zeros(len(task.outline))
        scores[picks] = np.arange(len(picks), 0, -1)
        sizes = np.bincount(chains.chain, minlength=len(labels)).tolist()
        evidence = [
            CoreferenceChain(
                *token_extent(task, token), task.request.purpose, label, KINDS[kind], size
            )
            for token, label, kind, size in zip(
                first_token, labels, chains.kind, sizes, strict=True
            )
        ]
        return Scoring(scores, evidence=evidence)


def cover(chains: Chains, sentences: Indices, position: Indices) -> list[int]:
    """Sentences by their uncovered chains of each kind and then position, sorted anew after a pick.

    When all chains are covered, they count again.
    """
    picks: list[int] = []
    is_open = np.ones(len(chains.kind), bool)
    cells = chains.kind[chains.chain] * len(position) + chains.sentence
    while len(sentences) and len(picks) < MAX_PICKS:
        counts = np.bincount(cells[is_open[chains.chain]], minlength=len(KINDS) * len(position))
        counts = counts.reshape(len(KINDS), -1)[:, sentences]
        if not counts.any() and not is_open.all():
            is_open[:] = True
            continue
        leaders = np.arange(len(sentences))
        for row in (*counts, -position[sentences]):
            leaders = leaders[row[leaders] == row[leaders].max()]
        picks.append(int(sentences[leaders[0]]))
        is_open[chains.chain[chains.sentence == picks[-1]]] = False
        sentences = np.delete(sentences, leaders[0])
    return picks


def find_chains(task: Task) -> tuple[Chains, list[str], list[int]]:
    """The chains of the content, and the label and first token of each.

    A word of the query or the headline has a chain whatever its class, so events corefer too.
    """
    referents, outline, tokens = referents_of(task.cas), task.outline, task.tokens
    is_name = (referents.of_token != NO_REFERENT) & (referents.of_token < referents.names)
    token = np.flatnonzero(is_name | tokens[words.is_content])
    roots, root = np.unique(tokens[words.stem_hash][token], return_inverse=True)
    chain = np.where(is_name[token], referents.of_token[token], referents.names + root)
    size, sentence = referents.names + len(roots), outline.of_token[token]
    inside, member = task.content[sentence], outline.member[sentence]

    asked = words.stable_hashes(task.query_terms)
    names = tokenize_all(referents.labels[: referents.names] if len(asked) else [])
    in_query = np.append(np.zeros(referents.names, bool), np.isin(roots, asked))
    in_query[: len(names)] = [np.isin(name[words.stem_hash], asked).any() for name in names]
    in_query[chain[np.isin(roots[root], asked)]] = True

    on_top = (outline.role == HEADLINE) & ~task.known
    on_top = (on_top if on_top.any() else task.content & (outline.position == 0))[sentence]
    # A headline's capitals may pass for names, so its words count by their roots too.
    titled = np.append(chain[on_top], referents.names + root[on_top])
    titles = articles_with(titled, np.tile(member[on_top], 2), size)
    in_headline = titles >= max(1, MIN_HEADLINE_SHARE * len(np.unique(member[on_top])))

    is_noun = inside & (referents.of_token[token] != NO_REFERENT)
    is_chain = articles_with(chain[is_noun], sentence[is_noun], size) > 1
    spread = articles_with(chain[is_noun], member[is_noun], size)
    is_chain &= spread >= MIN_ARTICLE_SHARE * len(articles(task))

    kept = inside & (in_query | in_headline | is_chain)[chain]
    found, first, number = np.unique(chain[kept], return_index=True, return_inverse=True)
    kind = np.select([in_query[found], in_headline[found]], [0, 1], 2)
    pairs = np.divmod(np.unique(number * len(outline) + sentence[kept]), len(outline))
    starts = token[kept][first].tolist()
    labels = [
        referents.labels[each] if each < referents.names else tokens.lower[start]
        for each, start in zip(found.tolist(), starts, strict=True)
    ]
    return Chains(kind, *pairs), labels, starts
