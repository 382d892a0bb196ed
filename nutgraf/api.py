"""The calls for programs. None of them imports Prefect."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, get_args

from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.annotators.pipeline import BATCH_SIZE, Pipeline, collector_paused
from nutgraf.annotators.registry import build_pipeline
from nutgraf.article import Article, clean
from nutgraf.documents import Ask, article_cas, story_cas
from nutgraf.errors import InputError, SettingsError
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
    `annotators` join the standard ones, or replace their namesakes.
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
    what is new. With `opinion`, it has what is said for or against the subject.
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
    groups = [list(_distinct(group)) for group in (articles, known)]
    ask = Ask("update" if groups[1] else "summary", _query(query), opinion)
    with collector_paused():
        reports, seen = (list(_annotated(group, pipeline, stages)) for group in groups)
        story = story_cas(reports, seen, [ask], pipeline.layers(stages))
        pipeline.process([story], pipeline.story_stages)
    return summaries_in(story)[ask.purpose]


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
    batch = [article_cas(article, ask) for article in articles]
    pipeline.process(batch)
    summaries = [summaries_in(cas)[ask.purpose] for cas in batch]
    for cas in batch:
        forget_views(cas)
    return summaries


def _batches(articles: Iterable[Article | str]) -> Iterator[list[Article]]:
    remaining = _each(articles)
    while batch := list(islice(remaining, BATCH_SIZE)):
        yield batch


def _each(articles: Iterable[Article | str] | Article | str) -> Iterator[Article]:
    for item in [articles] if isinstance(articles, Article | str) else articles:
        if not isinstance(item, Article | str):
            raise InputError(f"An article must be an Article or a str, not {type(item).__name__}")
        yield Article(item) if isinstance(item, str) else item


def _distinct(articles: Iterable[Article | str] | Article | str) -> Iterable[Article]:
    return {article.key: article for article in _each(articles)}.values()


def _query(query: str | None) -> str | None:
    return clean(query or "").strip() or None
