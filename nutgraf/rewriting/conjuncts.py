"""Whether what follows a conjunction can go."""

import re

from nutgraf.rewriting.clauses import main_verbs
from nutgraf.rewriting.cuts import Line
from nutgraf.rewriting.lexicon import CONDITIONS, listed
from nutgraf.rewriting.meaning import holds_the_news

_BINDING = CONDITIONS | listed("correlatives")
_CAVEATS = listed("caveats")
_PRELUDES = listed("preludes")
_AS_TAKERS = listed("as_takers")
_SINGULAR_SUBJECT = re.compile("[^FSn9CU]*[NP](?=F)")


def is_second_clause(line: Line, conjunction: int, stop: int) -> bool:
    """Does "and" add a statement of its own? What "but" adds is the point, and it stays."""
    reading = line.reading
    if reading.words[conjunction] not in ("and", "so") or reading.has(
        _BINDING, line.start, conjunction
    ):
        return False
    if reading.has(_CAVEATS, conjunction, stop) or is_prelude(line, conjunction):
        return False
    if holds_the_news(line, conjunction, stop):
        return False
    if "as long as" in " ".join(reading.words[line.start : conjunction]):
        return False
    # In "cited low costs and continued growth as reasons", "continued" is no verb.
    if "as" in reading.words[conjunction:stop] and reading.has(_AS_TAKERS, line.start, conjunction):
        return False
    singular = _SINGULAR_SUBJECT.match(reading.shape, conjunction + 1, stop)
    if singular and reading.words[singular.end()] in ("are", "were", "have"):
        return False
    return main_verbs(reading, conjunction + 1, stop) > 0 or reading.shape[conjunction + 1] in "FS"


def is_prelude(line: Line, stop: int) -> bool:
    """In "walked in and opened fire", the news is in the second verb."""
    verb = line.reading.shape.rfind("F", line.start, stop)
    return line.reading.words[verb] in _PRELUDES and line.reading.shape[stop + 1] in "FSR"
