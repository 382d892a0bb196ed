"""Reads a sentence in capitals or in Title Case as if it were in ordinary case."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Bytes, Indices
from nutgraf.tagging.vocabulary import Vocabulary, form_of, is_among
from nutgraf.text import words
from nutgraf.text.outline import CLUTTER, HEADLINE
from nutgraf.text.series import Series

_LOWER, _CAPITALIZED, _UPPER, _NO_CASE = range(4)

# A sentence with fewer capitalized words may be just a name.
MIN_CAPITALIZED = 3
# Headlines are fond of acronyms: "US" there is seldom "us".
ACRONYM_ODDS = 8
# A common word has its capital mostly within longer names, such as "Security Council".
LOWER_ODDS = 3


def _case(spellings: list[str]) -> Bytes:
    """Title Case leaves short function words in lower case, so those tell nothing."""
    minor = words.is_stopword(spellings).tolist()
    return np.array(
        [
            _NO_CASE if not word[0].isalpha() or len(word) == 1
            else (_NO_CASE if is_minor and len(word) <= 4 else _LOWER) if word.islower()
            else _UPPER if word.isupper()
            else _CAPITALIZED
            for word, is_minor in zip(spellings, minor, strict=True)
        ],
        np.uint8,
    )  # fmt: skip


def _usual_row(vocabulary: Vocabulary, within: NDArray[np.uint16], word: str) -> int:
    """The row of the spelling that news mostly gives a word in mid-sentence."""
    form, rows = form_of(word), vocabulary.rows
    spellings = {form.lower(): LOWER_ODDS, form.capitalize(): 1, form.upper(): ACRONYM_ODDS}
    uses = {rows[s]: int(within[rows[s]]) * odds for s, odds in spellings.items() if s in rows}
    if uses:
        return max(uses, key=uses.__getitem__)
    if not form.isupper():
        return vocabulary.row(form)
    return vocabulary.row(form if len(form) <= 3 else form.capitalize())


def recased_rows(
    vocabulary: Vocabulary, within: NDArray[np.uint16], series: Series, codes: Indices
) -> Indices:
    """Each token's row. Where capitals say nothing, the article's own spelling of the word decides.

    `within` is how often each row was seen in mid-sentence, for words that the article has only so.
    `codes` is equal for the tokens of one word in one article.
    """
    tokens = series.tokens
    rows, case, sentence = tokens[vocabulary.table], tokens[_case], series.of_token
    counts = np.bincount(4 * sentence + case, minlength=4 * len(series.role)).reshape(-1, 4)
    lower, capitalized, upper, _ = counts.T
    enough = MIN_CAPITALIZED - ((capitalized == 0) | (series.role == HEADLINE))
    styled = (lower == 0) & (capitalized + upper >= enough) & (series.role != CLUTTER)
    if not styled.any():
        return rows
    in_style = styled.take(sentence)
    # In Title Case an acronym still shows as one.
    telling = (case == _UPPER) & (capitalized >= upper).take(sentence)
    at = (in_style & tokens[words.is_capitalized] & ~telling).nonzero()[0]
    if not len(at):
        return rows
    # A sentence's first capital says nothing either.
    in_style[series.first] |= case.take(series.first) != _UPPER
    seen = is_among(codes, codes[at]) & ~in_style
    spellings = Counter(zip(codes[seen].tolist(), rows[seen].tolist(), strict=True))
    own = dict(pair for pair, _ in reversed(spellings.most_common()))
    rows[at] = [
        own.get(code) or _usual_row(vocabulary, within, tokens.word(token))
        for code, token in zip(codes[at].tolist(), at.tolist(), strict=True)
    ]
    return rows
