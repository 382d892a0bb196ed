"""How much of each sentence the reader has already seen."""

from dataclasses import dataclass

import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Hashes, Indices
from nutgraf.text import words
from nutgraf.text.outline import CLUTTER, outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import tokens_of

# A sentence with no new word is old if this share of its word pairs is.
OLD_PAIR_SHARE = 0.5
FEWEST_CONTENT_WORDS = 2
# A retelling has a few new words too. Without a development, news needs a sentence with this many,
# and with this share of its content words.
FEWEST_NEW_WORDS = 2
LEAST_NEW_SHARE = 0.3

_DEEDS = [b"D", b"d", b"Z"]
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def pair_hashes(left: Hashes, right: Hashes) -> Hashes:
    return (left ^ (left >> np.uint64(29))) * _MIXER + right


@dataclass(frozen=True)
class Novelty:
    """For each sentence: its content words, those that no known article has, and its old pairs.

    A development is a new figure, a new negation, or a new deed in an article's first sentence.
    """

    content_words: Indices
    new_words: Indices
    old_pair_share: Floats
    developments: dict[int, set[str]]
    """By sentence, the stems that make them."""

    @property
    def is_new(self) -> NDArray[np.bool_]:
        """No sentence is, if the articles only retell what is known."""
        is_development = np.isin(np.arange(len(self.new_words)), list(self.developments))
        is_full = self.content_words >= FEWEST_CONTENT_WORDS
        enough = np.maximum(FEWEST_NEW_WORDS, LEAST_NEW_SHARE * self.content_words)
        has_news = (is_full & (is_development | (self.new_words >= enough))).any()
        says_more = (self.new_words > 0) | (self.old_pair_share < OLD_PAIR_SHARE)
        return np.asarray((says_more | is_development) & is_full & has_news)


def novelty_of(cas: Cas, known: NDArray[np.bool_], unseen: NDArray[np.bool_]) -> Novelty:
    """Compare the `unseen` sentences with the `known` ones."""
    tokens, outline = tokens_of(cas), outline_of(cas)
    compared = (known & (outline.role != CLUTTER)) | unseen
    kept = np.flatnonzero(tokens[words.is_word] & compared[outline.of_token])
    stems, sentence = tokens[words.stem_hash][kept], outline.of_token[kept]
    content, seen = tokens[words.is_content][kept], known[sentence]
    pairs, is_pair = pair_hashes(stems[:-1], stems[1:]), sentence[:-1] == sentence[1:]
    is_old_pair = is_pair & np.isin(pairs, pairs[is_pair & seen[1:]])
    is_new_word = content & ~np.isin(stems, stems[seen])
    tags = np.frombuffer(tags_of(cas).encode(), "S1")[kept]
    is_figure = tokens[words.has_digit][kept] | (tags == b"9")
    is_deed = np.isin(tags, _DEEDS) & ~tokens[words.listed("speech_verbs")][kept]
    develops = is_new_word & (is_figure | (is_deed & (outline.position[sentence] <= 0)))
    is_negation = tokens[words.listed("negations")][kept[:-1]] & is_pair & content[1:]
    is_turned = np.isin(stems[1:], stems[seen]) & ~np.isin(
        stems[1:], stems[1:][is_negation & seen[1:]]
    )
    develops[1:] |= is_negation & is_turned

    def count(sentences: Indices) -> Indices:
        return np.bincount(sentences, minlength=len(outline))

    old_share = count(sentence[1:][is_old_pair]) / np.maximum(count(sentence[1:][is_pair]), 1)
    spelled = tokens[words.stem]
    sizes = count(sentence[content]), count(sentence[is_new_word])
    developments: dict[int, set[str]] = {}
    for token in kept[develops]:
        developments.setdefault(int(outline.of_token[token]), set()).add(spelled[token])
    return Novelty(*sizes, old_share, developments)
