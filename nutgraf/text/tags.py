"""Word classes: one character a token, so that a pattern of classes is a regular expression."""

import numpy as np
from cassis import Cas

from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import WordClasses, derived, select

OTHER = "?"

FROM_PENN = {
    "NN": "N", "NNS": "n", "NNP": "P", "NNPS": "P",
    "VB": "V", "VBP": "v", "VBZ": "Z", "VBD": "D", "VBN": "d", "VBG": "G", "MD": "M",
    "JJ": "J", "JJR": "K", "RBR": "K", "JJS": "L", "RBS": "L", "RB": "R", "RP": "r",
    "DT": "T", "PDT": "T", "IN": "I", "TO": "O", "CC": "C", "EX": "E",
    "PRP": "U", "PRP$": "u", "POS": "s", "WDT": "W", "WP": "W", "WP$": "W", "WRB": "w",
    "CD": "9", "$": "$", ",": ",", ".": ".", ":": ":", "HYPH": "-",
    "-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"',
}  # fmt: skip


@derived
def tags_of(cas: Cas) -> str:
    """The class of every token of the CAS.

    Tokens are not stored, so a sentence that another release of nutgraf or spaCy tagged may split
    otherwise now. Its classes are then unknown, and those of the other sentences keep their places.
    """
    sentences, tokens = select(cas, WordClasses), tokens_of(cas)
    tags = "".join([classes.tags for classes in sentences])
    if len(tags) == len(tokens):
        return tags
    firsts = tokens.begin.searchsorted([classes.begin for classes in sentences])
    sizes = np.diff(firsts, append=len(tokens)).tolist()
    return "".join(
        classes.tags if len(classes.tags) == size else OTHER * size
        for classes, size in zip(sentences, sizes, strict=True)
    )
