"""Says more briefly who said something. The source stays, but for the plainest of events."""

import re

from nutgraf.rewriting.clauses import ATTRIBUTION, Segment, follows_statement
from nutgraf.rewriting.cuts import ASIDE, LIGHT, Line
from nutgraf.rewriting.endings import may_go
from nutgraf.rewriting.lexicon import QUALIFIERS, listed
from nutgraf.rewriting.meaning import is_unrestricted, strands_pronoun

_SPEECH, _SAYINGS, _SAY = listed("speech"), listed("sayings"), listed("need_no_that")
_PRESS, _SPEAKERS = listed("press"), listed("speakers")
_OCCASIONS, _SETTINGS = listed("occasions"), listed("settings")
_WEEKDAYS, _DAY_PARTS = listed("weekdays"), listed("day_parts")
_TIMES = listed("weekdays", "near_days", "pointers")
_SOURCES, _EVENTS = listed("neutral_sources"), listed("plain_events")
_CAUSES = listed("causes")
_SAID = {"told": "said", "tells": "says"}

_AUDIENCE = re.compile("T?[JNnP]+(?:s[NP]+)?")
_STATEMENT = re.compile(r'[^FSWw]*(?:[,:]"|[TuUE9NnP][^FSWw]*[FS])')
_OCCASION = re.compile(
    r"[PNn]{0,3}?(I[Tu][JdNP-]{0,4}[Nn](?:[IO]T?[PNn]*[Pn])?)(?=P?(?:h[^FR]|[U.,:]|$)|T|IP[hUT])"
)
_PLACE = re.compile("IP+?(?=(?:I?P)?h[TUPuEn9])")
_ONLY_THAT = re.compile("h[TUPuEnN9J][^h]*$")
_SPEAKER = re.compile(r"S[JNP]*P(?=[Iaw])|[UNnP]SP?(?=[Iawb])")
_SHORT_SOURCE = re.compile("[Tu]?[JNnPs-]{0,5}[NnP]")
_PLAIN_CLAUSE = re.compile(r"T?[NnP]+F?[Fd]R?(?:[IOa]T?J?[NnP]+)*P?")


def cut_occasions(line: Line) -> None:
    """ "told reporters in a statement on Monday that" becomes "said"."""
    reading, shape = line.reading, line.reading.shape
    verb = shape.find("S", line.start, line.close)
    while verb >= 0:
        if not reading.quoted[verb]:
            _cut_after_speech(line, verb)
        verb = shape.find("S", verb + 1, line.close)


def _cut_after_speech(line: Line, verb: int) -> None:
    """Each step gives the token after those that it let go."""
    word, at = line.reading.words[verb], verb + 1
    if word in ("told", "tells"):
        at = _cut_audience(line, verb)
    is_said = word in _SAY or at > verb + 1
    if line.reading.shape[at] in "PNnI" and (is_said or word in _SAYINGS):
        at = _cut_day(line, _cut_occasion(line, _cut_day(line, at)))
    if is_said and _ONLY_THAT.match(line.reading.shape, at, line.close):
        line.delete(at, at + 1, "filler", LIGHT)


def _cut_audience(line: Line, verb: int) -> int:
    words, shape = line.reading.words, line.reading.shape
    first = verb + 1
    audience = _AUDIENCE.match(shape, first, line.close)
    if not audience or not (shape[verb - 1] in "NnPU,)R" or words[verb - 1] in ("has", "had")):
        return first
    stop = next((at for at in range(*audience.span()) if words[at] in _TIMES), audience.end())
    # "CNN's Ana Ruiz" and "CNN affiliate KBEL" end only where a name does.
    is_staff = words[first] in _PRESS and words[first + 1] in ("'s", "affiliate")
    if not (words[stop - 1] in _PRESS or (is_staff and shape[stop - 1] == "P")):
        return first
    if shape[stop] in "FSOCWws-" or words[stop] in ("about", "of", "not", "from", "with"):
        return first
    is_last = follows_statement(line, verb) and shape[stop] not in "Tu"
    if not (is_last or _STATEMENT.match(shape, stop, line.close)):
        return first
    if strands_pronoun(line, first, stop) and shape[stop - 1] == "n":
        return first
    line.replace(verb, stop, _SAID[words[verb]], "occasion", LIGHT)
    return stop


def _cut_day(line: Line, first: int) -> int:
    words = line.reading.words
    day = first + (words[first] == "on")
    if words[day] not in _WEEKDAYS:
        return first
    stop = day + 1 + (words[day + 1] in _DAY_PARTS)
    following = line.reading.shape[stop] if stop < line.close else "."
    # In "said Friday was calm" and "said Friday prayers were over", the day is what is spoken of.
    is_adverbial = following in '.hTuUE:"I' or (day > first and following in "9NnPJ")
    if not is_adverbial or words[stop] in ("of", "through", "at"):
        return first
    line.delete(first, stop, "occasion", LIGHT)
    return stop


def _cut_occasion(line: Line, at: int) -> int:
    reading = line.reading
    if place := _PLACE.match(reading.shape, at, line.close):
        first, stop = place.span()
        is_plain = reading.words[first] == "in" and reading.kind_ending_at(stop - 1) == "LOC"
    elif occasion := _OCCASION.match(reading.shape, at, line.close):
        first, stop = occasion.span(1)
        is_plain = (
            reading.words[first] in ("in", "at", "during")
            and reading.has(_OCCASIONS, first, stop)
            and not reading.has(QUALIFIERS, first, stop)
        )
    else:
        return at
    if not is_plain or strands_pronoun(line, first, stop):
        return at
    line.delete(first, stop, "occasion", LIGHT)
    return stop


def cut_last_source(line: Line, segments: list[Segment]) -> None:
    source = segments[-1]
    if source.role != ATTRIBUTION:
        return
    if line.reading.words[source.first] == "according":
        _say_for_according(line, source)
    elif line.reading.words[source.stop - 1] != "said":
        _cut_setting(line, source)
    elif len(segments) == 2 and source.mark == ",":
        _cut_attribution(line, *segments)


def _say_for_according(line: Line, source: Segment) -> None:
    """ "..., according to police" becomes "..., police said"."""
    reading, shape, first, stop = line.reading, line.reading.shape, source.first, source.stop
    if (
        source.mark != ","
        or stop == line.stop
        or not _SHORT_SOURCE.fullmatch(shape, first + 2, stop)
    ):
        return
    if reading.has(_SPEECH, line.start, first) or "F" not in shape[line.start : first]:
        return
    if reading.words[stop - 1] in _SPEAKERS or reading.kind_ending_at(stop - 1) in ("PER", "ORG"):
        line.delete(first, first + 2, "source", ASIDE)
        line.replace(stop, stop + 1, " said" + reading.words[stop], "source", ASIDE)


def _cut_setting(line: Line, attribution: Segment) -> None:
    """ "..., Ruiz said at the port": where and when it was said."""
    reading = line.reading
    speaker = _SPEAKER.search(reading.shape, attribution.first, attribution.stop)
    if not speaker or reading.words[at := speaker.end()] not in _SETTINGS:
        return
    stop = attribution.stop
    if "9" in reading.shape[at:stop] or reading.has(QUALIFIERS, at, stop):
        return
    if may_go(line, at, stop):
        line.delete(at, stop, "occasion", LIGHT)


def _cut_attribution(line: Line, fact: Segment, source: Segment) -> None:
    """ "The road reopened at noon, police said": a plain event, no figure, nobody blamed."""
    reading, first, stop = line.reading, fact.first, fact.stop
    if not reading.has(_EVENTS, first, stop) or reading.has(_CAUSES, first, stop):
        return
    if not _PLAIN_CLAUSE.fullmatch(reading.shape, first, stop):
        return
    if reading.has(_SOURCES, stop, source.stop) and is_unrestricted(reading, first, source.stop):
        line.delete(stop, source.stop, "attribution", ASIDE)
