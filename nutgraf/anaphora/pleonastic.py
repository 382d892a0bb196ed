"""The "it" that stands for nothing. OntoGUM has too few for the classifier to learn them."""

import re

from nutgraf.wordlists import word_set

# Word classes: a finite verb, perhaps "be" or "been", and perhaps an adjective or another verb.
_PREDICATE = re.compile(
    r"(?P<head>(?P<verbs>R*[MvZD](?:R*[Vd](?=R*[JKLdG]))?)(?:R*[JKLdGV]|R*N(?=O))?)R*"
)
_LONGEST_PREDICATE = 10
_BE = ("is", "was", "'s", "be", "been")
_ADVERBS = r"(?:(?:not|n't|also|only|just|still|now|never|\w+ly) )*"
_IS = rf"{_ADVERBS}(?:is|was|'s|(?:has|had|'s|will|would|may|might|could) {_ADVERBS}be(?:en)?) "
_PERIOD = r"(?:\S+ ){0,4}(?:minute|hour|day|week|month|year|decade|while|long)s? (?:time )?"
# What follows the "it" of set phrases, word by word.
_IDIOM = re.compile(
    rf"{_IS}{_ADVERBS}(?:"
    r"(?:no|little|hardly a|a) (?:\w+ )?(?:secret|surprise|wonder|coincidence|accident|shame|pity"
    r"|myth|mistake|crime|miracle) (?:that|to|why) "
    r"|(?:a )?(?:matter|question) of time before |up to (?:\w+ ){1,4}to |too \w+ to (?:say|tell) "
    rf"|{_PERIOD}since |until [^,]* that |(?:high |about )?time (?:to|for) )"
    rf"|{_IS}(?:not|n't) the (?:first|only) time "
    rf"|(?:\w+ )?(?:comes?|came) as (?:no|little|a) (?:\w+ )?(?:surprise|shock) (?:that|when) "
    rf"|(?:\S+ ){{0,2}}(?:takes?|took|taken) {_PERIOD}(?:for|before) "
    r"|(?:looks|looked|seems|seemed|appears|appeared) (?:as if|as though) "
    r"|(?:turns|turned) out (?:that|,) |remains to be seen "
)
_LONGEST_IDIOM = 20
# A cleft sentence picks out a name: "It was Ruiz who signed", "It was the song Tide that sold".
_CLEFT = re.compile(r"R*[ZD]R*(?:(?:TN+)?P+|P+s[JN]*[Nn])(?=W[RMvZD])")
_REPORTING = frozenset(
    {"believed", "thought", "hoped", "feared", "understood", "estimated", "expected", "reported"}
)
# These do without "that": "It is thought the wall will hold".
_TAKES_BARE_CLAUSE = _REPORTING | {
    "seems", "seemed", "appears", "appeared", "emerged", "alleged", "clear", "likely", "unlikely",
}  # fmt: skip
_CLAUSE = re.compile(r"[TJ9NPnsu-]*[NPnUE]R*[vZDM]")
_RAISED = re.compile(rf"{_IS}{_ADVERBS}(?:{'|'.join(sorted(_REPORTING))}|due|likely|unlikely) to ")


def is_raised(lower: list[str], token: int) -> bool:
    """The "it" of "it is expected to open" is a thing, though that of "expected that" is none."""
    return bool(_RAISED.match(" ".join(lower[token + 1 : token + _LONGEST_PREDICATE])))


def is_pleonastic(lower: list[str], tags: str, token: int, start: int, stop: int) -> bool:
    """The token is the "it" of "it is unclear whether", "it is no secret that" or "it rained".

    Its sentence has the tokens `start:stop`.
    """
    if lower[token] != "it":
        return False
    found = _PREDICATE.match(tags, token + 1, min(token + _LONGEST_PREDICATE, stop))
    if not found:
        return False
    if _IDIOM.match(" ".join(lower[token + 1 : min(token + _LONGEST_IDIOM, stop)]) + " "):
        return True
    verb, head = lower[found.end("verbs") - 1], found.end("head") - 1
    following = lower[found.end()] if found.end() < stop else ""
    if lower[head].startswith(("rain", "snow")):
        return True
    if verb in _BE and _CLEFT.match(tags, token + 1, stop):
        return True
    if verb in ("comes", "came"):
        return (lower[max(token - 1, start)], following) == ("when", "to")
    # "It is estimated that" is of no thing, but "it estimated that" is.
    if verb in _REPORTING:
        return False
    listed = lower[head] in word_set("empty_predicates")
    if following in ("to", "for"):
        # "It is hard to say" is of no thing, but "it is expected to open" is.
        return listed and tags[head] in "JKLN" and not lower[head].endswith("likely")
    if following in ("that", "whether", "how", "why", "who", "what"):
        return listed or (verb in _BE and tags[head] in "JK")
    if following in ("if", "when", "where"):
        return lower[head] in ("unclear", "clear", "known")
    return lower[head] in _TAKES_BARE_CLAUSE and bool(_CLAUSE.match(tags, found.end(), stop))
