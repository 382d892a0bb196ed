"""Puts a name for a pronoun whose antecedent is in another sentence, or marks it as a flaw."""

import re
from collections.abc import Callable

from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import listed

_CONTRACTIONS = ("'d", "'ll", "'re", "'ve")
_POSSESSIVES = ("his", "its", "their")
_PERSONAL = listed("personal")
_CAUSATIVES = listed("causatives")
_FRONTED = re.compile("R?[GIabw]")
_NAMED_SUBJECT = re.compile(",P+R?[FS]")
_SPEAKS = re.compile("P+R?Sh?")
# An opening "it" waits for a clause: "It has taken years, but ...", "It is official: ...".
_CLAUSE_TO_COME = re.compile(r"UF.*?(?:[hab:]|,C).*P.*[FS]")


def name_pronouns(
    line: Line, pronouns: list[tuple[int, str | None]], short_name: Callable[[str], str]
) -> None:
    """A pronoun is its place in the line and its antecedent, if sure. Only one gets a name."""
    reading = line.reading
    named: str | None = None
    for place, antecedent in pronouns:
        token = line.first + place
        if named and antecedent == named:
            continue
        word = reading.words[token]
        if _is_explained(line, token):
            named = named or antecedent
            continue
        is_possessive = word in _POSSESSIVES or (word == "her" and not _is_object(line, token))
        if (
            not antecedent
            or named
            or not _is_plain(line, token)
            or _may_mislead(line, token, is_possessive)
        ):
            line.blame(token, "pronoun")
            continue
        line.replace(token, token + 1, short_name(antecedent) + "'s" * is_possessive, "pronoun")
        named = antecedent


def _is_explained(line: Line, token: int) -> bool:
    """Does its own sentence say what it stands for, though the classifier doubts that?"""
    reading, shape = line.reading, line.reading.shape
    word = reading.words[token]
    if word in ("he", "she") and _SPEAKS.fullmatch(shape, line.start, token):
        return True
    if not line.is_lead or reading.quoted[token]:
        return False
    if token == line.start:
        return word == "it" and bool(_CLAUSE_TO_COME.match(shape, token, line.close))
    if word in _PERSONAL:
        return bool(reading.full_names(line.start, line.close))
    return "P" in shape[line.start : token] or bool(_NAMED_SUBJECT.search(shape, token, line.close))


def _is_object(line: Line, token: int) -> bool:
    """Whatever its tag, a "her" that opens a clause is none."""
    reading = line.reading
    return (
        reading.tags[token] != "u" and token > line.start and reading.shape[token - 1] not in ",h"
    )


def _is_plain(line: Line, token: int) -> bool:
    words = line.reading.words
    if line.reading.quoted[token] or words[token + 1] in _CONTRACTIONS:
        return False
    return not words[token].endswith(("self", "selves", "hers", "theirs"))


def _may_mislead(line: Line, token: int, is_possessive: bool) -> bool:
    words, shape = line.reading.words, line.reading.shape
    # "Made her laugh" has no possessive.
    if is_possessive and words[token] == "her" and words[token - 1] in _CAUSATIVES:
        return True
    if not _FRONTED.match(shape, line.start, token) or not (
        is_possessive or shape[token - 1] in "abw"
    ):
        return False
    # In "Though he lost, Ruiz stayed", the name is yet to come.
    if _NAMED_SUBJECT.search(shape, token, line.close):
        return True
    # After "In Ruiz's budget", "he said" is someone else.
    return is_possessive and any(
        words[at] in ("he", "she") and shape[at - 1] in ",Q" for at in range(token, line.stop)
    )
