"""One Request on one CAS, as a method sees it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from itertools import chain, combinations
from typing import TypeVar

import msgspec
import numpy as np
from cassis import Cas
from numpy.typing import NDArray

from nutgraf.methods.expansion import expansions
from nutgraf.methods.no_news import tells_nothing
from nutgraf.methods.novelty import Novelty, novelty_of
from nutgraf.methods.opinion import keeps_opinion, opinionated
from nutgraf.methods.query import Query, answering, parse_query, term_hits
from nutgraf.text import words
from nutgraf.text.outline import BODY, CLUTTER, HEADLINE, Outline, outline_of
from nutgraf.text.tokens import Tokens, tokens_of
from nutgraf.typesystem import Opener, Request, Rewrite, derived, select
from nutgraf.wordnet import WordNet

T = TypeVar("T")

NOTHING_TO_QUOTE = "There is no sentence to quote."
NOTHING_NEW = "Nothing is new."
NO_ANSWER = "Nothing answers the query."
NO_OPINION = "No sentence has such an opinion."

# A sentence repeats another if it shares this much of the shorter one's content words.
REPEAT_SHARE = 0.85
# Bodies of one sound sentence are stubs if the latest has less than this share of its headline.
STUB_SHARE = 0.3
# A longer stretch is text without full stops, not a sentence.
MOST_WORDS = 250
# In a story of up to this many articles, few sentences are backed by a second report.
FEW_ARTICLES = 6
# A first sentence tells its headline if it has this many of its words.
HEADLINE_WORDS = 3

_FULL_STOP = re.compile(r"(?<!\.)[.!][\"'”’]*$")


class Candidate(msgspec.Struct, frozen=True, gc=False):
    """One printable form of the outline's sentence number `sentence`."""

    sentence: int
    rewrite: Rewrite
    words: int


@dataclass(frozen=True)
class Budget:
    """At most `words` words, or `count` sentences. With neither, the method chooses the count."""

    words: int | None = None
    count: int | None = None

    def allows(self, candidate: Candidate) -> bool:
        return self.words is None or candidate.words <= self.words


@dataclass(frozen=True)
class Choice:
    """The candidates to print, in order, with a reason for each if the method has them."""

    candidates: Sequence[Candidate]
    reasons: Sequence[str] = ()
    solver: str | None = None
    note: str | None = None


@dataclass(frozen=True, eq=False)
class Task:
    cas: Cas
    request: Request
    tokens: Tokens
    outline: Outline
    wordnet: WordNet | None = None
    """With it, the query is expanded."""

    @property
    def is_highlights(self) -> bool:
        return self.request.purpose == "highlights"

    @cached_property
    def is_update(self) -> bool:
        """A running story's CAS is asked for a summary too, which ignores its known articles."""
        return self.request.purpose == "update" and bool(self.known.any())

    @cached_property
    def known(self) -> NDArray[np.bool_]:
        """For each sentence: is it in an article that the reader has seen?"""
        return np.array([member.known for member in self.outline.members], bool)[
            self.outline.member
        ]

    @cached_property
    def content(self) -> NDArray[np.bool_]:
        """For each sentence: is it text to summarize?

        That is the body of the unseen articles. Their headlines and teasers count too if there is
        no body, or only a stub that lacks the headline's news.
        """
        body: NDArray[np.bool_] = (self.outline.role == BODY) & ~self.known
        if (forms := _within(self.forms, body)) and not self._is_stub(forms):
            return body
        return np.asarray((self.outline.role != CLUTTER) & ~self.known)

    def _is_stub(self, forms: list[Candidate]) -> bool:
        outline = self.outline
        sound = list({form.sentence for form in forms if not form.rewrite.flaw})
        if len(set(outline.member[sound].tolist())) < len(sound):
            return False
        latest = np.flatnonzero((outline.role == HEADLINE) & ~self.known)[-1:].tolist()
        own = [f.sentence for f in forms if outline.member[f.sentence] in outline.member[latest]]
        told, untold = (frozenset().union(*map(self.content_stems, some)) for some in (own, latest))
        lacks_stop = not any(_FULL_STOP.search(f.rewrite.text) for f in forms)
        return lacks_stop or len(told & untold) < STUB_SHARE * len(untold)

    @cached_property
    def has_words(self) -> bool:
        """Is there more to the content than punctuation?"""
        return bool(self.tokens[words.is_word][self.content[self.outline.of_token]].any())

    @cached_property
    def openers(self) -> NDArray[np.float64]:
        """For each sentence: how likely is it that it could open an article?"""
        openers, values = select(self.cas, Opener), np.zeros(len(self.outline))
        values[self.outline.locate(openers)] = [opener.probability for opener in openers]
        return values

    @cached_property
    def query(self) -> Query:
        return parse_query(self.request.query) if self.request.query else Query()

    @cached_property
    def _expansions(self) -> dict[str, tuple[str, ...]]:
        text = self.request.query
        return expansions(text, self.query, self.cas, self.wordnet) if text and self.wordnet else {}

    @cached_property
    def query_terms(self) -> tuple[str, ...]:
        """The stems that count as a match with the query."""
        return tuple(dict.fromkeys(chain(self.query.terms, *self._expansions.values())))

    @cached_property
    def query_hits(self) -> NDArray[np.bool_]:
        """A row for each sentence and a column for each of `query.terms`, with its expansions."""
        hits = term_hits(self.query.terms, self.tokens, self.outline)
        for term, related in self._expansions.items():
            found = term_hits(related, self.tokens, self.outline)
            hits[:, self.query.terms.index(term)] |= found.any(1)
        return hits

    @cached_property
    def novelty(self) -> Novelty:
        return novelty_of(self.cas, self.known, self.content)

    @cached_property
    def forms(self) -> list[Candidate]:
        """Every rewrite that suits a summary of this many articles, flawed or not."""
        scopes = ("any", "article" if len(self.outline.members) == 1 else "story")
        rewrites = select(self.cas, Rewrite)
        roles = self.outline.role.tolist()
        return [
            Candidate(sentence, rewrite, rewrite.text.count(" ") + 1)
            for rewrite, sentence in zip(
                rewrites, self.outline.locate(rewrites).tolist(), strict=True
            )
            if rewrite.scope in scopes
            and not (rewrite.flaw and _is_scrap(rewrite, roles[sentence]))
        ]

    @property
    def candidates(self) -> list[Candidate]:
        """What may be printed, in the order of the text."""
        return self._printable[0]

    @property
    def is_narrowed(self) -> bool:
        """Has a query ruled out most of the content?"""
        return 2 * len({form.sentence for form in self.candidates}) < int(self.content.sum())

    @property
    def why_empty(self) -> str:
        """What to tell the reader if there are no candidates."""
        return self._printable[1]

    @cached_property
    def _printable(self) -> tuple[list[Candidate], str]:
        found = [form for form in _within(self.forms, self.content) if form.words <= MOST_WORDS]
        if not found:
            return [], NOTHING_TO_QUOTE
        if self.request.query and not (found := self._answers(found)):
            return [], NO_ANSWER
        if opinion := self.request.opinion:
            found = _within(found, opinionated(self.cas, opinion, self.query))
            if not (found := [form for form in found if keeps_opinion(self.cas, form.rewrite)]):
                return [], NO_OPINION
        if self.is_update and not (found := _within(found, self.novelty.is_new)):
            return [], NOTHING_NEW
        sound = [form for form in found if not form.rewrite.flaw or self._is_excused(form)] or found
        return _within(sound, ~tells_nothing(self.tokens, self.outline)) or sound, ""

    def _is_excused(self, form: Candidate) -> bool:
        """A heading need be no whole sentence, and a small story's lead may say "we"."""
        outline, sentence = self.outline, form.sentence
        if form.rewrite.flaw != "speaker" or outline.position[sentence]:
            return form.rewrite.flaw == "fragment" and outline.role[sentence] != BODY
        is_small = 1 < sum(not member.known for member in outline.members) <= FEW_ARTICLES
        is_headline = (outline.role == HEADLINE) & (outline.member == outline.member[sentence])
        headline = frozenset().union(*map(self.content_stems, np.flatnonzero(is_headline).tolist()))
        is_told = len(headline & self.content_stems(sentence)) >= HEADLINE_WORDS
        return is_small and is_told and form.rewrite.text[0].isalpha()

    def _answers(self, forms: list[Candidate]) -> list[Candidate]:
        if names := self.query.names:
            return [form for form in forms if names.search(form.rewrite.text)]
        allowed = answering(self.query, self.query_hits, self.tokens, self.outline, self.content)
        return _within(forms, allowed)

    def content_stems(self, sentence: int) -> frozenset[str]:
        if sentence not in self._stem_sets:
            stems = self.stems[self.outline.first[sentence] : self.outline.stop[sentence]]
            # A sentence of stopwords alone repeats only its own like.
            self._stem_sets[sentence] = frozenset(filter(None, stems)) or frozenset([""])
        return self._stem_sets[sentence]

    def is_repeat(self, one: int, other: int, share: float = REPEAT_SHARE) -> bool:
        """Does one of two sentences say little that the other does not?"""
        first, second = self.content_stems(one), self.content_stems(other)
        return len(first & second) >= share * min(len(first), len(second))

    def repeats(self, sentences: Sequence[int], share: float = REPEAT_SHARE) -> NDArray[np.bool_]:
        """`is_repeat` for every two of some sentences."""
        rows = {sentence: row for row, sentence in enumerate(dict.fromkeys(sentences))}
        sets = [self.content_stems(sentence) for sentence in rows]
        found = np.eye(len(sets), dtype=bool)
        for (row, one), (column, other) in combinations(enumerate(sets), 2):
            if (shared := len(one & other)) and shared >= share * min(len(one), len(other)):
                found[row, column] = found[column, row] = True
        spread = np.array([rows[sentence] for sentence in sentences], np.intp)
        return found.take(spread, 0).take(spread, 1)

    @cached_property
    def stems(self) -> list[str]:
        """For each token, its stem if it is a content word, and else nothing."""
        return list(self.tokens[_content_stem].tolist())

    @cached_property
    def _stem_sets(self) -> dict[int, frozenset[str]]:
        return {}


def per_task(compute: Callable[[Task], T]) -> Callable[[Task], T]:
    """Compute something of a task once, for both the scorer and the selector."""

    @wraps(compute)
    def cached(task: Task) -> T:
        views: dict[object, T] = vars(task).setdefault("_views", {})
        if compute not in views:
            views[compute] = compute(task)
        return views[compute]

    return cached


def _is_scrap(rewrite: Rewrite, role: int) -> bool:
    """A fragment of the body, such as a table's row, is never printed.

    One with a full stop is only flawed, since the tagger may have missed its verb.
    """
    return rewrite.flaw == "fragment" and role == BODY and not _FULL_STOP.search(rewrite.text)


def _content_stem(spellings: list[str]) -> NDArray[np.object_]:
    return np.where(words.is_content(spellings), words.stem(spellings), "")


def _within(forms: list[Candidate], allowed: NDArray[np.bool_]) -> list[Candidate]:
    flags = allowed.tolist()
    return [form for form in forms if flags[form.sentence]]


@derived
def tasks_of(cas: Cas) -> list[Task]:
    return [Task(cas, request, tokens_of(cas), outline_of(cas)) for request in select(cas, Request)]
