"""Makes the CAS of an article, and the CAS of a story from those of its articles."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from operator import add as plus

from cassis import Cas

from nutgraf.article import PART_SEPARATOR, Article, parse_iso, timestamp
from nutgraf.typesystem import Member, Part, Request, Span, add, new_cas, select, text_of

INPUT_TYPES: tuple[type[Span], ...] = (Member, Part, Request)


@dataclass(frozen=True)
class Ask:
    """A summary to ask of a CAS. The purpose is highlights, summary, update or watch."""

    purpose: str
    query: str | None = None
    opinion: str | None = None


HIGHLIGHTS = Ask("highlights")


def trimmed(text: str, begin: int, end: int) -> tuple[int, int]:
    """The span without the white space at its edges."""
    stretch = text[begin:end]
    inner = stretch.strip()
    begin += len(stretch) - len(stretch.lstrip()) if inner else 0
    return begin, begin + len(inner)


def article_cas(
    article: Article, ask: Ask = HIGHLIGHTS, boilerplate: Iterable[tuple[int, int]] = ()
) -> Cas:
    text = article.full_text
    cas = new_cas(text)
    begin, end = trimmed(text, 0, len(text))
    about = (article.iso_date, article.source, article.url)
    spans: list[Span] = [Member(begin, end, article.key, article.id or article.key, begin, *about)]
    offset = len(article.text)
    for kind, part in (("headline", article.headline), ("teaser", article.teaser)):
        if part:
            offset += len(PART_SEPARATOR) + len(part)
            spans.append(Part(offset - len(part), offset, kind))
    for kind, stretches in (("boilerplate", boilerplate), ("sentence", article.sentences)):
        inked = [trimmed(article.text, *stretch) for stretch in stretches]
        spans += [Part(start, stop, kind) for start, stop in inked if start < stop]
    add(cas, [*spans, Request(begin, end, ask.purpose, ask.query, ask.opinion)])
    return cas


def story_cas(
    reports: Sequence[Cas],
    known: Sequence[Cas],
    asks: Iterable[Ask],
    layers: Collection[type[Span]],
) -> Cas:
    """Join articles in one CAS that has their `layers`. The order in which they come is no matter.

    Those that the reader has seen come first; then the members run by date.
    """
    ordered = [*sorted(known, key=_chronology), *sorted(reports, key=_chronology)]
    story = new_cas(PART_SEPARATOR.join(map(text_of, ordered)))
    kinds: list[type[Span]] = [Member, Part, *layers]
    sizes = (len(text_of(cas)) + len(PART_SEPARATOR) for cas in ordered)
    *offsets, size = accumulate(sizes, initial=0)
    for kind in kinds:
        by_member = [select(cas, kind) for cas in ordered]
        shifts = list(chain.from_iterable(map(repeat, offsets, map(len, by_member))))
        begins, ends, *features = kind.columns(list(chain.from_iterable(by_member)))
        add(story, map(kind, map(plus, begins, shifts), map(plus, ends, shifts), *features))
    for number, member in enumerate(select(story, Member)):
        member.known = number < len(known)
    whole = trimmed(text_of(story), 0, size)
    add(story, [Request(*whole, ask.purpose, ask.query, ask.opinion) for ask in asks])
    return story


def _chronology(cas: Cas) -> tuple[float, str]:
    (member,) = select(cas, Member)
    return timestamp(parse_iso(member.date)) if member.date else 0.0, member.key
