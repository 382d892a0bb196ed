"""On which side of the article's date a clause puts its event."""

import re

from nutgraf.timex.grammar import group
from nutgraf.timex.mention import Mention

# Evidence is negative for the past and positive for the future.
CLEAR, LIKELY, FAINT = 3.0, 2.4, 1.0
# How many tokens from a date its verb may stand.
REACH = 40
# How far before "by" a word may make a deadline of the date.
BY_REACH = 6

_VERBS = "VvZDdGM"
_FINITE = re.compile("[vZDM]")
# In "will pay 5% above its closing price on Friday", the date is the price's.
_OF_OWNED_NOUN = re.compile("I(?:T?[PNnJ]{1,4}s|u)[JGdN]{0,3}[Nn]I?$")
_FUTURE_MODALS = frozenset({"will", "'ll", "wo", "shall", "would", "must"})
_PERFECT = frozenset({"has", "have", "had", "having", "'ve"})


def tense(mention: Mention) -> float:
    """The evidence of the words before the date, else of the verb that governs it."""
    if cue := _cue(mention):
        return cue
    if _is_subject(mention) and (verb := _verb_after(mention)) is not None:
        return _of_group(mention, _last_of_group(mention, verb))
    if (verb := _verb_before(mention, mention.first)) is not None:
        evidence = _of_group(mention, verb)
        # The verb says less of a date that belongs to a noun: "criticized Sunday's vote".
        of_noun = mention.after() == "'s" or (
            mention.tag_before in "Tus" and mention.tag_after in "NnJ"
        )
        if _OF_OWNED_NOUN.search(mention.tags, max(mention.left, verb), mention.first):
            return evidence / 3
        return evidence / 2 if of_noun else evidence
    verb = _verb_after(mention)
    return 0.0 if verb is None else _of_group(mention, _last_of_group(mention, verb))


def _cue(mention: Mention) -> float:
    near = [mention.before(distance) for distance in (1, 2, 3)]
    if near[0] in ("the", "a", "its", "their", "his", "her"):
        near = near[1:]
    if near[0] in group("behind"):
        return -CLEAR if near[0] == "since" else -FAINT * (mention.after() == "'s")
    if near[0] in ("for", "until", "to") and near[1] in group("planned"):
        return CLEAR
    if near[0] in group("planned") and mention.tag_before in "dJ":
        return CLEAR
    if near[0] in ("until", "till") or (near[0] == "through" and "M" in mention.symbols):
        if "will" in _clause(mention) or "wo" in _clause(mention):
            return CLEAR
        return -FAINT if near[1] == "not" or "had" in _clause(mention) else FAINT
    if near[0] in group("ahead") or (near[0] == "of" and near[1] in group("ahead")):
        return LIKELY
    if mention.before() == "by" and not group("planned").isdisjoint(_clause(mention)[-BY_REACH:]):
        return FAINT
    if near[0] in ("for", "before") or near[1] in ("advance", "prior", "early", "soon"):
        return FAINT
    return 0.0


def _clause(mention: Mention) -> list[str]:
    return mention.lower[max(mention.left, mention.first - REACH) : mention.first]


def _is_subject(mention: Mention) -> bool:
    """It opens a clause, as in "said Tuesday's vote would" or "but on Tuesday he will"."""
    at = mention.first - 1
    if mention.after() == "'s" or mention.before() == "the":
        at -= mention.before() == "the"
        opens = at < mention.left or mention.lower[at] in ("that", "said", "says", "but", ",")
        return opens or mention.tags[at] in 'C"'
    if (mention.tag_before == "," or mention.form == "day") and mention.tag_after in "DMZ":
        return True
    at -= mention.tag_before == "I"
    if at >= mention.left and mention.tags[at] == "P" and mention.tag_after in "DR":
        return mention.before() == "on" and mention.tags[max(at - 1, mention.left)] != "I"
    if at < mention.left or mention.lower[at] in ("that", "but", "while", "when", ";"):
        return True
    return mention.tags[at] == "C" and mention.tag_after in ",UTP" and at < mention.first - 1


def _verb_after(mention: Mention) -> int | None:
    found = _FINITE.search(mention.tags, mention.stop, min(mention.right, mention.stop + REACH))
    return found.start() if found else None


def _verb_before(mention: Mention, token: int) -> int | None:
    tags = mention.tags
    for at in range(token - 1, max(mention.left, token - REACH) - 1, -1):
        # A participle between an article and its noun is an adjective.
        is_adjective = tags[at] in "dG" and at > mention.left and tags[at - 1] in "TuJs-"
        if tags[at] in _VERBS and not is_adjective:
            return at
    return None


def _last_of_group(mention: Mention, verb: int) -> int:
    stop = min(mention.right, verb + REACH)
    last = verb
    for at in range(verb + 1, stop):
        if mention.tags[at] in "VdG":
            last = at
        elif mention.tags[at] not in "RO" and mention.lower[at] not in group("planned"):
            break
    return last


def _of_group(mention: Mention, verb: int, depth: int = 0) -> float:
    """The evidence of the verb group that ends at `verb`."""
    tags, lower = mention.tags, mention.lower
    head = verb
    for at in range(verb - 1, max(mention.left, verb - REACH) - 1, -1):
        if (tags[head] in "vZDMO" and lower[at] != "be") or tags[at] not in _VERBS + "RO":
            break
        if tags[at] != "R":
            head = at
    chain = lower[head : verb + 1]
    if tags[head] == "M":
        if "have" in chain[1:-1]:
            return -CLEAR
        return CLEAR if lower[head] in _FUTURE_MODALS and "not" not in chain else FAINT
    if tags[head] == "O" or (tags[head] in "GV" and depth < 2):
        return _of_dependent(mention, head, verb, depth)
    if lower[verb] in ("scheduled", "slated", "expected", "due", "planned") and tags[verb] == "d":
        return LIKELY
    if tags[head] == "D" or (lower[head] in _PERFECT and head < verb):
        return -CLEAR
    if tags[head] == "d":
        return -LIKELY
    if lower[verb] in group("timetable") or (tags[verb] == "G" and head < verb):
        return LIKELY
    # With a date, the simple present is a timetable's too: "she testifies Friday".
    simple = head == verb and lower[verb] not in ("is", "are", "has", "have", "says", "say")
    return FAINT if simple and mention.form != "day" else 0.0


def _of_dependent(mention: Mention, head: int, verb: int, depth: int) -> float:
    """An infinitive or a gerund takes its time from what governs it."""
    if mention.tags[head] == "O":
        if "have" in mention.lower[head + 1 : verb]:
            return -FAINT
        before = mention.lower[head - 1] if head > mention.left else ""
        of_noun = bool(before) and mention.tags[head - 1] in ",NnP"
        if before in group("planned") or (of_noun and mention.lower[head + 1 : verb] == ["be"]):
            return CLEAR
    governor = _verb_before(mention, head) if depth < 2 else None
    if governor is None:
        return 0.0
    if mention.tags[head] == "O" and mention.lower[governor] in group("planned"):
        return FAINT
    evidence = _of_group(mention, governor, depth + 1)
    # "Urged them to vote Sunday" is in the past tense, and Sunday is still to come.
    return evidence / 3 if evidence < 0 and mention.tags[head] in "OV" else evidence
