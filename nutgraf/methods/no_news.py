"""Finds the sentences that only say that somebody would not comment."""

import numpy as np
from numpy.typing import NDArray

from nutgraf.text.outline import HEADLINE, Outline
from nutgraf.text.tokens import Tokens
from nutgraf.wordlists import word_list


def _ends_phrase(spellings: list[str]) -> NDArray[np.bool_]:
    last_words = {phrase.split()[-1] for phrase in word_list("no_news")}
    return np.array([word.lower() in last_words for word in spellings], bool)


def _is_in_headlines(outline: Outline, sentences: NDArray[np.intp]) -> bool:
    headlines = sentences[outline.role[sentences] == HEADLINE].tolist()
    return bool(headlines) and len(set(headlines)) == np.count_nonzero(outline.role == HEADLINE)


def tells_nothing(tokens: Tokens, outline: Outline) -> NDArray[np.bool_]:
    """A flag for each sentence. Where every headline has the word, the refusal is the news."""
    found = np.zeros(len(outline), bool)
    suspects = outline.of_token[tokens[_ends_phrase]]
    if not _is_in_headlines(outline, suspects):
        for sentence in suspects.tolist():
            text = " ".join(outline.sentences[sentence].covered.replace("’", "'").split())
            found[sentence] = any(map(text.__contains__, word_list("no_news")))
    return found
