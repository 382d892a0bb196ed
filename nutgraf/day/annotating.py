"""The jobs that annotate a shard of articles, or of stories, and store the CASes."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import msgspec
from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.annotators.pipeline import BATCH_SIZE
from nutgraf.day.jobs import Bench, Job, chunked
from nutgraf.day.plan import Plan
from nutgraf.day.records import Shard, Unit
from nutgraf.day.stored import load_articles
from nutgraf.documents import INPUT_TYPES, Ask, article_cas, story_cas
from nutgraf.errors import SettingsError
from nutgraf.store.manifest import Failure, Output
from nutgraf.store.objects import Slot, fingerprint
from nutgraf.store.pins import Pin
from nutgraf.stories.index import boilerplate_spans
from nutgraf.stories.records import Verdict
from nutgraf.stories.signatures import signatures
from nutgraf.summary import summaries_in
from nutgraf.text.tokens import tokens_of_all
from nutgraf.typesystem import add, forget_views, from_json, remove, to_json


@dataclass(slots=True)
class Order:
    """One CAS to have. `sources` are its article's slot, or its story's members' CASes."""

    key: str
    name: str
    basis: str
    sources: Sequence[Slot]
    verdict: Verdict | None = None
    pins: Sequence[Pin] = ()
    known: Sequence[Slot] = ()
    asks: Sequence[Ask] = ()
    stored: Slot | None = None


class CasJob(Job):
    """Keeps the `valid` stages of stored CASes, or makes them anew, and runs the stages `todo`."""

    name: ClassVar[str]
    cases_per_order: ClassVar[int]

    def __init__(
        self,
        orders: Sequence[Order],
        valid: Sequence[str],
        todo: Sequence[str],
        after: dict[str, str],
    ) -> None:
        self.orders, self.valid, self.todo, self.after = orders, valid, todo, after
        bases = [(order.key, order.basis) for order in orders]
        self.fingerprint = fingerprint(self.name, bases, after)

    @staticmethod
    @abstractmethod
    def stages(plan: Plan) -> list[str]: ...

    @abstractmethod
    def make(self, bench: Bench) -> list[Cas]: ...

    def run(self, bench: Bench) -> Output:
        pipeline = bench.plan.pipeline
        cases = self._load(bench) if self.valid else self.make(bench)
        live = dict(zip([order.key for order in self.orders], cases, strict=True))
        units = {o.key: Unit(o.key, o.basis, previous=o.stored) for o in self.orders}
        tokens_of_all(cases)
        for annotator in (annotator for annotator in pipeline if annotator.name in self.todo):
            work = partial(self._annotate, annotator, live, units)
            bench.nest(annotator.name, partial(bench.tally.timed, annotator.name, len(live), work))
        done = [units[key] for key in live]
        if "signatures" in self.after:
            counted = len(live) if "signatures" in self.todo else 0
            sign = partial(signatures, [*live.values()], bench.plan.settings.models)
            found = bench.tally.timed("signatures", counted, sign)
            for unit, signature in zip(done, found, strict=True):
                unit.signature = signature
        layers = fingerprint([self.after.get(name) for name in pipeline.article_stages])
        slots = bench.store.put_frames("cases", map(to_json, live.values()))
        for unit, cas, slot in zip(done, live.values(), slots, strict=True):
            unit.slot, unit.layers = slot, layers
            unit.encoded_summaries = msgspec.Raw(msgspec.json.encode(summaries_in(cas)))
            forget_views(cas)
        record = bench.store.put(Shard(self.after, list(units.values())))
        # Without a marker, the next run tries the failures again.
        markers = [self.marker] if len(live) == len(units) else []
        return Output([record], [slot.shard for slot in slots[:1]], markers)

    def _load(self, bench: Bench) -> list[Cas]:
        pipeline = bench.plan.pipeline
        own = self.stages(bench.plan)
        kept = [name for name in pipeline.stages if name in self.valid or name not in own]
        kinds = [*INPUT_TYPES, *pipeline.layers(kept)]
        frames = bench.store.frames([order.stored for order in self.orders if order.stored])
        return [from_json(frame, kinds) for frame in frames]

    def _annotate(self, annotator: Annotator, live: dict[str, Cas], units: dict[str, Unit]) -> None:
        """Run one stage. A CAS that makes it raise leaves `live`, and the others go on."""
        produced = {kind.type.name: kind for kind in annotator.produces}
        batches = list(chunked([order for order in self.orders if order.key in live], BATCH_SIZE))
        while batches:
            batch = batches.pop()
            try:
                annotator.process([live[order.key] for order in batch])
            except SettingsError:
                raise
            except Exception as error:
                for order in batch:
                    remove(live[order.key], annotator.produces)
                if len(batch) > 1:
                    batches += chunked(batch, 1)
                else:
                    cause = f"{type(error).__name__}: {error}"
                    units[batch[0].key].failure = Failure(batch[0].name, annotator.name, cause)
                    del live[batch[0].key]
                continue
            for order, pin in ((o, p) for o in batch for p in o.pins if p.layer in produced):
                remove(live[order.key], [produced[pin.layer]])
                add(live[order.key], pin.spans())


class ArticleJob(CasJob):
    name = "articles"
    cases_per_order = 1

    @staticmethod
    def stages(plan: Plan) -> list[str]:
        return [*plan.pipeline.stages, "signatures"]

    def make(self, bench: Bench) -> list[Cas]:
        articles = load_articles(bench.store, [order.sources[0] for order in self.orders])
        return [
            article_cas(article, boilerplate=boilerplate_spans(article, order.verdict or Verdict()))
            for article, order in zip(articles, self.orders, strict=True)
        ]


class StoryJob(CasJob):
    name = "summaries"
    cases_per_order = 3

    @staticmethod
    def stages(plan: Plan) -> list[str]:
        return plan.pipeline.story_stages

    def make(self, bench: Bench) -> list[Cas]:
        layers = bench.plan.pipeline.layers(bench.plan.pipeline.article_stages)
        kinds = [*INPUT_TYPES, *layers]
        slots = [slot for order in self.orders for slot in (*order.sources, *order.known)]
        frames = dict(zip(slots, bench.store.frames(slots), strict=True))

        def load(members: Sequence[Slot]) -> list[Cas]:
            return [from_json(frames[slot], kinds) for slot in members]

        return [story_cas(load(o.sources), load(o.known), o.asks, layers) for o in self.orders]
