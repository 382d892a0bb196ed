"""What tells whether a pronoun's antecedent is in its sentence. ICSI drew these from a parser."""

from functools import cache

import numpy as np

from nutgraf.anaphora.reading import PLURAL, THING, Reading, among
from nutgraf.arrays import Bytes, Flags, Indices
from nutgraf.tagging.people import FEMALE, MALE
from nutgraf.text import words
from nutgraf.wordlists import word_set

FAR = 99
"""The distance to something that the sentence does not have. No feature is greater."""

_RECENT = 150
_BITS = (MALE, FEMALE, THING, PLURAL)
_FINITE, _LEADS_TO_VERB, _GOVERNS = among("vZDM"), among("vZDMRsW,("), among("IO")
_COMMA, _JOINS, _PROPER = among(",:"), among("C"), among("P")
_OPENS_PHRASE = among("Gdw")
_CLASS_GROUPS = ("vZDM", "V", "Gd", "I", "O", "C", "Ww", ",:", '"', "NnP", "JKL", "R", "T", ".")
_CLASS_CODES = np.column_stack([among(group) for group in _CLASS_GROUPS])

_SPEECH, _EMPTY, _COPULA, _CLAUSE, _SUBORDINATOR, _SELF, _DEMONSTRATIVE = range(1, 8)
_CUES = {
    _COPULA: "is was 's be been are were 're",
    _CLAUSE: "to that whether if how who what why",
    _SELF: "i we you my our your me us",
    _DEMONSTRATIVE: "this these those",
}


@cache
def _cues() -> dict[str, int]:
    cues = dict.fromkeys(word_set("empty_predicates"), _EMPTY)
    cues |= dict.fromkeys(word_set("speech_verbs"), _SPEECH)
    cues |= dict.fromkeys(word_set("subordinators"), _SUBORDINATOR)
    return cues | {word: kind for kind, listed in _CUES.items() for word in listed.split()}


def _cue(spellings: list[str]) -> Bytes:
    return words.byte_values(spellings, _cues())


class _Marks:
    """Sorted token numbers, for counting those in a stretch and finding the nearest."""

    def __init__(self, places: Indices) -> None:
        self._places = np.concatenate([[-FAR], places, [np.iinfo(np.int32).max]])
        self._searched: list[tuple[Indices, Indices]] = []

    def between(self, first: Indices, stop: Indices) -> Indices:
        return self._ranks(stop) - self._ranks(first)

    def back(self, first: Indices, at: Indices) -> Indices:
        nearest = self._places.take(self._ranks(at) - 1)
        return np.where(nearest >= first, at - nearest, FAR)

    def ahead(self, at: Indices, stop: Indices) -> Indices:
        nearest = self._places.take(self._ranks(at))
        return np.where(nearest < stop, nearest - at, FAR)

    def _ranks(self, tokens: Indices) -> Indices:
        """Many features ask about the same tokens, which are searched for once."""
        for earlier, ranks in self._searched:
            if earlier is tokens:
                return ranks
        self._searched.append((tokens, ranks := self._places.searchsorted(tokens)))
        return ranks


def pronoun_features(reading: Reading) -> Bytes:
    """A row for each feature and a column for each pronoun."""
    series, at = reading.series, reading.pronouns
    size, sentence, article = len(series.tokens), series.of_token.take(at), series.case_of(at)
    start, length = series.starts.take(article), np.diff(series.starts).take(article)
    first, stop = series.first.take(sentence), series.stop.take(sentence)
    earlier = np.maximum(series.first.take(sentence - 1, mode="clip"), start)
    codes, agreement, quoted = series.tag_codes, reading.agreement, reading.quoted
    cues, bit, case = series.tokens[_cue], reading.pronoun_bits, reading.pronoun_cases()

    # Each kind of pronoun gets its own copy of the token numbers, where its own marks stand.
    lane = size * np.searchsorted(_BITS, bit)
    nouns = (agreement > 0).nonzero()[0]

    def agreeing(places: Indices) -> _Marks:
        bits = agreement.take(places)
        return _Marks(
            np.concatenate([places[bits & b > 0] + n * size for n, b in enumerate(_BITS)])
        )

    def marks(mask: Flags) -> _Marks:
        return _Marks(mask.nonzero()[0])

    def near(values: Bytes, step: int) -> Bytes:
        inside = (at + step >= first) & (at + step < stop)
        return np.where(inside, values.take(at + step, mode="clip"), 0)

    after_noun = reading.following.take(nouns)
    candidates = agreeing(nouns)
    subjects, doers = (agreeing(nouns[t.take(after_noun)]) for t in (_LEADS_TO_VERB, _FINITE))
    names, in_quotes = (
        agreeing(nouns[_PROPER.take(codes.take(nouns))]),
        agreeing(nouns[quoted[nouns]]),
    )
    alike = _Marks(np.sort(at + lane))
    my_earlier, my_first, me, my_stop = earlier + lane, first + lane, at + lane, stop + lane
    # Pronouns of one kind in one sentence mostly share their fate, which the first decides.
    leader = my_first + alike.ahead(my_first, my_stop)
    leader = np.minimum(leader, me)
    before, after = candidates.between(my_first, me), candidates.between(me, my_stop)
    quoted_before, is_quoted = in_quotes.between(my_first, me), quoted.take(at)
    quoted_after = in_quotes.between(me, my_stop)
    finite, commas = marks(_FINITE.take(codes)), marks(_COMMA.take(codes))
    opening = codes.take(first)
    rows = [
        *(bit == each for each in _BITS), bit <= FEMALE, case, is_quoted,
        at - first, stop - at, first - earlier, leader - my_first, me - leader,
        before, after, np.where(is_quoted, quoted_before, before - quoted_before),
        np.where(is_quoted, quoted_after, after - quoted_after),
        candidates.ahead(my_first, my_stop), candidates.between(my_earlier, my_first),
        alike.between(my_first, me), alike.between(me + 1, my_stop),
        alike.between(my_earlier, my_first), _Marks(at).between(first, at),
        finite.between(first, at), finite.between(first, leader - lane), finite.back(first, at),
        finite.ahead(at, stop), commas.between(first, at), commas.back(first, at),
        commas.ahead(at, stop), marks(_JOINS.take(codes)).back(first, at),
        _Marks(nouns).between(first, leader - lane), _GOVERNS.take(opening),
        _OPENS_PHRASE.take(opening), cues.take(first) == _SUBORDINATOR,
    ]  # fmt: skip
    # The article's habits, per thousand tokens, tell a life story or a chat from a report.
    my_start = start + lane
    rows += [
        1000 * alike.between(my_start, my_start + length) // length,
        1000 * marks(cues == _SELF).between(start, start + length) // length,
        alike.back(my_start, my_first), candidates.back(my_start, my_first),
        alike.between(np.maximum(my_start, my_first - _RECENT), my_first),
        alike.ahead(my_stop, my_start + length),
        marks(_PROPER.take(codes)).between(first, leader - lane),
        _GOVERNS.take(codes.take(leader - lane - 1)) & (leader > my_first),
        case.take(at.searchsorted(leader - lane)),
    ]  # fmt: skip
    for kind in (candidates, subjects, doers, names):
        rows += [kind.between(my_first, leader), kind.back(my_first, me), kind.ahead(me, my_stop)]
    for kind_of_cue in range(_SPEECH, _DEMONSTRATIVE + 1):
        found = marks(cues == kind_of_cue)
        rows += [found.back(first, at), found.ahead(at, stop)]
    around = [_CLASS_CODES.take(near(codes, step), axis=0).T for step in (-1, 1, 2)]
    return np.vstack([np.minimum(rows, FAR), *around]).astype(np.uint8, order="C")
