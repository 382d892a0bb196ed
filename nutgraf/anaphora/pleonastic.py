"""The "it" that stands for nothing. OntoGUM has too few for the classifier to learn them."""

import re

from nutgraf.wordlists import word_set

# Word classes: a finite verb, perhaps "be" or "been", and perhaps an adjective or another verb.
_PREDICATE = re.compile(
    r"(?P<head>(?P<verbs>R*[MvZD](?:R*[Vd](?=R*[JKLdG]))?)(?:R*[JKLdGV]|R*N(?=O))?)R*"
)
_LONGEST_PREDICATE = 10


def is_pleonastic(lower: list[str], tags: str, token: int) -> bool:
    """The token is the "it" of "it is unclear whether", "when it comes to" or "it rained"."""
    if lower[token] != "it":
        return False
    found = _PREDICATE.match(tags, token + 1, token + _LONGEST_PREDICATE)
    if not found:
        return False
    verb, head = lower[found.end("verbs") - 1], found.end("head") - 1
    following = "".join(lower[found.end() : found.end() + 1])
    if lower[head].startswith(("rain", "snow")):
        return True
    if verb in ("comes", "came"):
        return (lower[max(token - 1, 0)], following) == ("when", "to")
    listed = lower[head] in word_set("empty_predicates")
    if following in ("to", "for"):
        # "It is hard to say" is of no thing, but "it is expected to open" is.
        return listed and tags[head] in "JKLN" and not lower[head].endswith("likely")
    if following in ("that", "whether", "how", "why", "who", "what"):
        return listed or (verb in ("is", "was", "'s", "be", "been") and tags[head] in "JK")
    return following in ("if", "when", "where") and lower[head] in ("unclear", "clear", "known")
