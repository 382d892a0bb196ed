"""The calls for programs. None of them imports Prefect."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Literal, get_args

from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.annotators.pipeline import BATCH_SIZE, Pipeline, collector_paused
from nutgraf.annotators.registry import build_pipeline
from nutgraf.article import Article, clean
from nutgraf.documents import Ask, article_cas, story_cas
from nutgraf.errors import InputError, SettingsError
from nutgraf.stories.language import other_language
from nutgraf.summary import Summary, summaries_in
from nutgraf.typesystem import forget_views

Opinion = Literal["positive", "negative", "any"]


def highlights(
    article: Article | str,
    count: int | None = None,
    query: str | None = None,
    method: str | None = None,
    *,
    verbatim: bool = False,
    expand_query: bool = False,
    annotators: Sequence[Annotator] = (),
) -> Summary:
    """The highlights of one article: `count` of them, or as many as suit it.

    `verbatim` turns rewriting off. `expand_query` lets WordNet's synonyms match the query too.
    `annotators` join the standard ones, or replace their namesakes. An article in another language
    gets an empty summary, whose note says so.
    """
    return next(
        highlights_many(
            [article],
            count,
            query,
            method,
            verbatim=verbatim,
            expand_query=expand_query,
            annotators=annotators,
        )
    )


def highlights_many(
    articles: Iterable[Article | str],
    count: int | None = None,
    query: str | None = None,
    method: str | None = None,
    *,
    verbatim: bool = False,
    expand_query: bool = False,
    annotators: Sequence[Annotator] = (),
) -> Iterator[Summary]:
    """The highlights of each article in turn, computed lazily and in batches."""
    pipeline = build_pipeline(
        own=annotators, method=method, count=count, verbatim=verbatim, expand_query=expand_query
    )
    ask = Ask("highlights", _query(query))
    return chain.from_iterable(_summaries(batch, pipeline, ask) for batch in _batches(articles))


def summarize(
    articles: Iterable[Article | str] | Article | str,
    words: int = 100,
    query: str | None = None,
    known: Iterable[Article | str] | Article | str = (),
    opinion: Opinion | None = None,
    method: str | None = None,
    *,
    verbatim: bool = False,
    expand_query: bool = False,
    annotators: Sequence[Annotator] = (),
) -> Summary:
    """One summary of all the articles, in at most `words` words.

    With `query`, it answers that. With `known`, the articles that the reader has seen, it has only
    what is new. With `opinion`, it has what is said for or against the subject. Articles in other
    languages are left out, and the note says so.
    """
    if opinion not in (None, *get_args(Opinion)):
        raise SettingsError(f"opinion is {opinion!r}; it must be positive, negative or any")
    pipeline = build_pipeline(
        own=annotators,
        method=method,
        words=words,
        verbatim=verbatim,
        expand_query=expand_query,
        opinions=bool(opinion),
    )
    stages = pipeline.article_stages
    (new, note), (old, _) = _in_english(articles), _in_english(known)
    if note and not new:
        return Summary(note=note)
    ask = Ask("update" if old else "summary", _query(query), opinion)
    with collector_paused():
        reports, seen = (list(_annotated(group, pipeline, stages)) for group in (new, old))
        story = story_cas(reports, seen, [ask], pipeline.layers(stages))
        pipeline.process([story], pipeline.story_stages)
    summary = summaries_in(story)[ask.purpose]
    return replace(summary, note=" ".join(filter(None, (summary.note, note))) or None)


def annotate(
    article: Article | str, until: str | None = None, *, annotators: Sequence[Annotator] = ()
) -> Cas:
    """The article's CAS after all the annotators, or after `until` and the stages that it needs."""
    pipeline = build_pipeline(own=annotators)
    return next(_annotated([article], pipeline, stages=pipeline.until(until) if until else None))


def _annotated(
    articles: Iterable[Article | str],
    pipeline: Pipeline,
    stages: Sequence[str] | None = None,
) -> Iterator[Cas]:
    for some in _batches(articles):
        batch = list(map(article_cas, some))
        pipeline.process(batch, stages)
        yield from batch


@collector_paused()
def _summaries(articles: Sequence[Article], pipeline: Pipeline, ask: Ask) -> list[Summary]:
    """The CASes are freed on return, so the collector never has to look through them."""
    languages = [*map(_language, articles)]
    batch = [article_cas(a, ask) for a, other in zip(articles, languages, strict=True) if not other]
    pipeline.process(batch)
    summaries = iter([summaries_in(cas)[ask.purpose] for cas in batch])
    for cas in batch:
        forget_views(cas)
    return [
        Summary(note=f"The article is in {other}, not English.") if other else next(summaries)
        for other in languages
    ]


def _language(article: Article) -> str | None:
    """The article's language by name, or None for English."""
    return other_language(article.text.strip() or article.full_text, article.language)


def _in_english(
    articles: Iterable[Article | str] | Article | str,
) -> tuple[list[Article], str | None]:
    """The distinct articles that are in English, and a note of the others."""
    distinct = {article.key: article for article in _each(articles)}.values()
    languages = [*map(_language, distinct)]
    english = [article for article, other in zip(distinct, languages, strict=True) if not other]
    if not (others := [*filter(None, languages)]):
        return english, None
    count = "1 article that is" if len(others) == 1 else f"{len(others)} articles that are"
    return english, f"Left out {count} not in English: {', '.join(sorted(set(others)))}."


def _batches(articles: Iterable[Article | str]) -> Iterator[list[Article]]:
    remaining = _each(articles)
    while batch := list(islice(remaining, BATCH_SIZE)):
        yield batch


def _each(articles: Iterable[Article | str] | Article | str) -> Iterator[Article]:
    for item in [articles] if isinstance(articles, Article | str) else articles:
        if not isinstance(item, Article | str):
            raise InputError(f"An article must be an Article or a str, not {type(item).__name__}")
        yield Article(item) if isinstance(item, str) else item


def _query(query: str | None) -> str | None:
    return clean(query or "").strip() or None
