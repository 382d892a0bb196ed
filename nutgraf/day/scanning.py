"""The jobs that look at each article of a shard as it was read: the index, and the watches."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from nutgraf.article import Article
from nutgraf.config import Settings
from nutgraf.day.jobs import Bench, Job, Workshop, joined
from nutgraf.day.stored import load_articles
from nutgraf.store.manifest import Output
from nutgraf.store.objects import Ref, Slot, fingerprint
from nutgraf.stories.index import index_articles
from nutgraf.stories.watches import match_watches


class ScanJob(Job):
    stage: ClassVar[str]
    # A scan takes less than a tenth of the time of annotating.
    per_task = 6

    def __init__(self, slots: Sequence[Slot], recipe: dict[str, Any]) -> None:
        self.slots = slots
        self.fingerprint = fingerprint(self.stage, recipe, slots)

    @abstractmethod
    def scan(self, articles: Sequence[Article], settings: Settings) -> Any: ...

    def run(self, bench: Bench) -> Output:
        def work() -> Ref:
            articles = load_articles(bench.store, self.slots)
            return bench.store.put(self.scan(articles, bench.plan.settings))

        return Output([bench.tally.timed(self.stage, len(self.slots), work)], [], [self.marker])

    @classmethod
    def over(cls, workshop: Workshop, slots: Iterable[Slot], forced: bool) -> Output:
        """Scan some articles, with a job and a record for each shard."""
        by_shard: dict[Ref, list[Slot]] = {}
        for slot in sorted(slots):
            by_shard.setdefault(slot.shard, []).append(slot)
        jobs = [cls(found, workshop.plan.recipes[cls.stage]) for found in by_shard.values()]
        return joined(workshop.do(cls.stage, jobs, forced))


class IndexJob(ScanJob):
    stage = "copies"

    def scan(self, articles: Sequence[Article], settings: Settings) -> Any:
        return index_articles(articles, settings.tzinfo)


class WatchJob(ScanJob):
    """Its record has, for each article that matches any watch, its relevance to each."""

    stage = "watches"

    def scan(self, articles: Sequence[Article], settings: Settings) -> Any:
        relevances = match_watches(articles, settings.watches, settings.models)
        matches = zip(articles, relevances, strict=True)
        return {article.key: relevance for article, relevance in matches if any(relevance)}
