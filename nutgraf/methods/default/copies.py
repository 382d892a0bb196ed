"""Finds syndicated copies, so that a report counts once however many outlets carry it."""

import numpy as np

from nutgraf.arrays import Flags
from nutgraf.methods.novelty import pair_hashes
from nutgraf.methods.task import Task
from nutgraf.text import words

# The shares of its runs of three words that a copy, and a copied sentence of it, take from others.
COPY_SHARE = 0.75
COPIED_SENTENCE_SHARE = 0.3


def copied_sentences(task: Task) -> Flags:
    """For each sentence: does a copy take it from a longer article, or an earlier one as long?

    A sentence with a figure of its own is not copied: it may be an update.
    """
    outline, tokens = task.outline, task.tokens
    if len(outline.members) == 1:
        return np.zeros(len(outline), bool)
    kept = np.flatnonzero(tokens[words.is_word] & task.content[outline.of_token])
    stems, sentence = tokens[words.stem_hash][kept], outline.of_token[kept]
    at = np.flatnonzero(sentence[:-2] == sentence[2:])
    runs = pair_hashes(pair_hashes(stems[at], stems[at + 1]), stems[at + 2])
    sentence = sentence[at]
    member = outline.member[sentence]
    sizes = np.bincount(member, minlength=len(outline.members))
    precedence = np.argsort(-sizes, kind="stable").argsort()[member]
    distinct, run = np.unique(runs, return_inverse=True)
    origin = np.full(len(distinct), len(sizes))
    np.minimum.at(origin, run, precedence)
    is_taken = origin[run] < precedence
    is_copy = np.bincount(member, is_taken, len(sizes)) > COPY_SHARE * sizes
    taken, total = (np.bincount(sentence, w, len(outline)) for w in (is_taken, None))
    is_figure = tokens[words.has_digit][kept]
    own_figure = ~is_taken & (is_figure[at] | is_figure[at + 1] | is_figure[at + 2])
    differs = np.bincount(sentence, own_figure, len(outline)) > 0
    copied: Flags = is_copy[outline.member] & (taken >= COPIED_SENTENCE_SHARE * total) & ~differs
    return copied
