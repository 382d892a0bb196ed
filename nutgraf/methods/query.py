"""What a query asks for, and which sentences answer it."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from nutgraf.arrays import Flags
from nutgraf.text import words
from nutgraf.text.names import name_pattern
from nutgraf.text.outline import BODY, CLUTTER, Outline
from nutgraf.text.tokens import Tokens, tokenize

# A query with more terms than this describes a topic, and no passage need have them all.
LONGEST_FOCUSED_QUERY = 8
# A title is the subject of this many articles or more if one of its terms is in the one share of
# them, or in the headline or top sentences of the other.
FEWEST_TOPIC_ARTICLES = 5
SUBJECT_SHARE = 0.7
ON_TOP_SHARE = 0.4
TOP_SENTENCES = 3

_QUOTED = re.compile(r'["“]\s*([^"“”\s][^"“”]*)["”]')
_QUESTION = re.compile(r"(?i)(who|what|when|where|why|how|which)\b|.*\?$")


@dataclass(frozen=True)
class Query:
    """Free text, or only quoted names, of which a printed sentence must then mention one.

    `terms` are the stems of its content words, and `title` those of its first line. `proper` are
    the terms that it capitalizes after its first word.
    """

    terms: tuple[str, ...] = ()
    title: tuple[str, ...] = ()
    proper: tuple[str, ...] = ()
    names: re.Pattern[str] | None = None
    is_question: bool = False
    is_topic: bool = False


@lru_cache(maxsize=256)
def parse_query(text: str) -> Query:
    tokens = tokenize(text)
    stems, content = tokens[words.stem], tokens[words.is_content]
    names = [] if _QUOTED.sub("", text).strip(" ,") else _QUOTED.findall(text)
    asking = tokens[words.listed("query_words")]
    if not names and (content & ~asking).any():
        content = content & ~asking
    elif not content.any():
        content = tokens[words.is_word]
    capitals = content & tokens[words.is_capitalized] & (tokens.begin > 0)
    first_line = tokens.begin < len(text.partition("\n")[0])
    terms, title, proper = (
        tuple(dict.fromkeys(stems[chosen].tolist()))
        for chosen in (content, content & first_line, capitals)
    )
    is_topic = not names and ("\n" in text or len(terms) > LONGEST_FOCUSED_QUERY)
    is_question = not names and not is_topic and bool(_QUESTION.match(text))
    pattern = name_pattern(*names) if names else None
    return Query(terms, title, proper, pattern, is_question, is_topic)


def term_hits(
    terms: tuple[str, ...], tokens: Tokens, outline: Outline, among: Flags | bool = True
) -> Flags:
    """A row for each sentence and a column for each term: does the one have the other?"""
    hits = np.zeros((len(outline), len(terms)), bool)
    if not terms:
        return hits
    stems, wanted = tokens[words.stem_hash], words.stable_hashes(terms)
    found = np.flatnonzero(np.isin(stems, wanted) & among)
    occurrence, term = np.nonzero(stems[found, None] == wanted)
    hits[outline.of_token[found[occurrence]], term] = True
    return hits


def answering(query: Query, hits: Flags, tokens: Tokens, outline: Outline, content: Flags) -> Flags:
    """The sentences that may be printed in answer to free text, whose terms have these `hits`."""
    hits = hits & (outline.role != CLUTTER)[:, None]
    in_article = _by_article(hits, outline)
    if query.is_question:
        return _answers(query, hits, in_article, outline)
    members = np.unique(outline.member[content])
    unseen = in_article[members]
    if query.is_topic:
        in_title = np.asarray(unseen[:, : len(query.title)].any(0))
        is_covered = 2 * in_title.sum() >= max(len(in_title), 1)
        return np.full(len(outline), is_covered or 3 * unseen.any(0).sum() >= len(query.terms))
    # Part of a name stands for it only with its capital: "offices" is no "Competition Office".
    capitalized = term_hits(query.terms, tokens, outline, tokens[words.is_capitalized])
    is_name = len(query.terms) > 1 and bool((capitalized.all(1) & content).any())
    on_top = _by_article(hits & (outline.position < TOP_SENTENCES)[:, None], outline)[members]
    is_subject = (on_top.mean(0) >= ON_TOP_SHARE).any() or (
        not is_name and (unseen.mean(0) >= SUBJECT_SHARE).any()
    )
    if is_subject and len(members) >= FEWEST_TOPIC_ARTICLES:
        return np.asarray(in_article[outline.member].any(1))
    is_about = (2 * in_article.sum(1) > len(query.terms))[outline.member]
    return np.asarray(is_about & (capitalized.any(1) | hits.all(1) if is_name else hits.any(1)))


def _by_article(hits: Flags, outline: Outline) -> Flags:
    found = np.zeros((len(outline.members), hits.shape[1]), bool)
    sentence, term = np.nonzero(hits)
    found[outline.member[sentence], term] = True
    return found


def _answers(query: Query, hits: Flags, in_article: Flags, outline: Outline) -> Flags:
    """A sentence answers if it has half of what is asked, near a mention of whom it is asked.

    Near is the sentence before, the headline or the lead. Its next sentence may carry the answer on
    if that has a term too.
    """
    proper = np.array([term in query.proper for term in query.terms], bool)
    follows = np.append(False, outline.member[1:] == outline.member[:-1])
    asked = hits & ~proper if not proper.all() else hits
    answers = np.asarray(asked.any(1))
    answers &= 2 * asked.sum(1) >= (~proper).sum()
    answers &= (2 * in_article.sum(1) > len(query.terms))[outline.member]
    if proper.any():
        named = hits[:, proper].any(1)
        on_top = named & ((outline.role != BODY) | (outline.position == 0))
        is_subject = np.isin(outline.member, outline.member[on_top])
        answers &= named | is_subject | (np.roll(named, 1) & follows)
    return np.asarray(answers | (np.roll(answers, 1) & follows & hits.any(1)))
