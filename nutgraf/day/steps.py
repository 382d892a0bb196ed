"""The steps of one day. Each adds its output to a new manifest, from the old one where it can."""

import dataclasses
from collections import ChainMap, Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

import msgspec

from nutgraf.annotators.pipeline import collector_paused
from nutgraf.day.annotating import ArticleJob, Order, StoryJob
from nutgraf.day.intake import take_in
from nutgraf.day.jobs import Workshop
from nutgraf.day.past import Past
from nutgraf.day.reading import identity, read_again, read_sources, readings_of, unread
from nutgraf.day.records import Correction, Intake, Screening, Unit, WatchHits
from nutgraf.day.refresh import refresh
from nutgraf.day.scanning import IndexJob, WatchJob
from nutgraf.day.stored import StoredDay, load_articles, needs_cas
from nutgraf.documents import Ask
from nutgraf.readers import Source
from nutgraf.store.manifest import Manifest, Output
from nutgraf.store.objects import Ref, fingerprint
from nutgraf.store.pins import load_pins
from nutgraf.stories.clustering import find_clusters
from nutgraf.stories.corrections import changes
from nutgraf.stories.records import Cluster, Story, Verdict
from nutgraf.stories.screening import screen
from nutgraf.stories.tracking import link_stories

WATCH_REPORTS = 12
FORMER_LINKS = "former links"


class DaySteps:
    """`goal` is the stages to reach, and `forced` those to compute whatever their fingerprints."""

    def __init__(
        self, workshop: Workshop, old: Manifest, goal: Collection[str], forced: Collection[str]
    ) -> None:
        self.workshop, self.old, self.goal, self.forced = workshop, old, goal, forced
        self.store, self.plan, self.settings = workshop.store, workshop.plan, workshop.plan.settings
        self.past = Past(self.store, old.date, self.settings.stories.look_back)
        self.new = Manifest(date=old.date, zone=self.settings.zone, earlier=self.past.digests)
        self.new.flags = self.settings.day_flags
        self.day = StoredDay(self.store, self.new, summaries=False)

    def read(self, sources: Sequence[Source], whole: bool) -> None:
        """Add the files that the day has not read yet."""
        before = self._before("read")
        damaged = bool(self.store.damaged(before.objects))
        origins = read_again(
            self.workshop, self.old.origins, sources, damaged, "read" in self.forced
        )
        added, markers = read_sources(self.workshop, unread(sources, origins), whole)
        given = {identity(source) for source in sources} if whole else set()
        self.new.origins = [
            msgspec.structs.replace(origin, whole=True) if origin.name in given else origin
            for origin in origins + added
        ]
        if self.new.origins != self.old.origins:
            readings = readings_of(self.store, self.new.origins)
            shards = {arrival.slot.shard for reading in readings for arrival in reading.arrivals}
            records = {origin.record for origin in self.new.origins}
            before = Output(sorted(records), sorted(shards), sorted({*before.markers, *markers}))
        self.new.outputs["read"] = before

    def copies(self) -> None:
        """Take in the day's articles, index them, and judge which are versions and copies."""
        digest = self._fingerprint("copies", self.new.origins, self.new.earlier)
        if self._keep("copies", digest, "index"):
            return
        files = list(zip(self.new.origins, readings_of(self.store, self.new.origins), strict=True))
        intake = take_in(
            self.new.date,
            self.settings.tzinfo,
            files,
            self.past.intakes(),
            self.settings.stories.look_back,
            self.past.undated_elsewhere,
        )
        forced = "copies" in self.forced
        self.new.outputs["index"] = IndexJob.over(self.workshop, intake.slots.values(), forced)

        def judge() -> Screening:
            verdicts = screen([*self.day.indexed(intake.slots).values()], self.past.screened())
            return Screening(intake, verdicts, self._corrections(intake, verdicts))

        undated = [key for key, mark in intake.marks.items() if mark == "undated"]
        records = [
            self._record("copies", 0, judge),
            self.store.put(undated),
        ]
        shards = sorted({slot.shard for slot in intake.slots.values()})
        self.new.outputs["copies"] = Output(records, shards, [], digest)

    def articles(self) -> None:
        """Annotate the articles that are used."""
        pins, slots = load_pins(self.store), self.day.screening.intake.slots
        orders = [
            Order(
                key,
                self.day.entries[key].id,
                fingerprint(verdict.boilerplate) if verdict.boilerplate else "",
                [slots[key]],
                verdict,
                pins.get(key, ()),
            )
            for key, verdict in self.day.screening.verdicts.items()
            if verdict.state == "used"
        ]
        self.new.pins = dict(self.plan.pinned([pin for order in orders for pin in order.pins]))
        self.new.outputs["articles"] = refresh(
            self.workshop, ArticleJob, orders, self._before("articles"), self.goal, self.forced
        )

    def stories(self) -> None:
        """Cluster the articles into stories."""
        inputs = [self.new.outputs["copies"].records, self._signatures]
        self._compute(
            "stories",
            inputs,
            lambda: find_clusters(self.day.index, self.settings.stories, self.settings.models),
        )

    def links(self) -> None:
        """Tie the stories to those of earlier days, and rank them."""

        def link() -> list[Story]:
            last = self._before("links").records or self._before(FORMER_LINKS).records
            former = [
                s
                for ref in filter(self.store.intact, last)
                for s in self.store.get(ref, list[Story])
            ]
            index = dataclasses.replace(self.day.index, stories=former)
            clusters = next(self.day.records("stories", list[Cluster]))
            tables = self.settings.stories, self.settings.mute, self.settings.models
            return link_stories(index, clusters, self.past.indexes(), *tables)

        self._compute("links", [self.new.outputs["stories"].fingerprint, self.new.earlier], link)

    def watches(self) -> None:
        """Find the articles that each watch is about."""
        digest = self._fingerprint("watches", self.new.outputs["copies"].records)
        if not self.settings.watches or self._keep("watches", digest):
            return
        slots, verdicts = self.day.screening.intake.slots, self.day.screening.verdicts
        used = [slots[key] for key in slots if verdicts[key].state == "used"]
        scans = WatchJob.over(self.workshop, used, "watches" in self.forced)
        scores: dict[str, list[float]] = {}
        for record in scans.records:
            scores |= self.store.get(record, dict[str, list[float]])
        hits = []
        for number, watch in enumerate(self.settings.watches):
            ranked = sorted((-row[number], key) for key, row in scores.items() if row[number])
            id_ = f"watch-{fingerprint(watch.query)[:8]}"
            hits.append(WatchHits(id_, watch.title, watch.query, [key for _, key in ranked]))
        self.new.outputs["watches"] = Output(
            [self.store.put(hits)], scans.records, scans.markers, digest
        )

    def summaries(self, anew: bool) -> None:
        """Summarize the stories and watches. With `anew`, their stored CASes are not used."""
        units, stories = self.day.units, list(filter(needs_cas, self.day.stories))
        earlier = self.past.units({key for story in stories for key in story.known})
        orders = []
        for story in stories:
            known = [earlier[key] for key in story.known if key in earlier]
            asks = [Ask("summary"), *([Ask("update")] if known else [])]
            orders.append(
                _story_order(story.id, [units[key] for key in story.reports], known, asks)
            )
        for hits in {hits.id: hits for hits in self.day.watch_hits}.values():
            if reports := [units[key] for key in hits.keys if key in units][:WATCH_REPORTS]:
                orders.append(_story_order(hits.id, reports, [], [Ask("watch", hits.query)]))
        forced = self.plan.stages if anew else self.forced
        before = self._before("summaries")
        self.new.outputs["summaries"] = refresh(
            self.workshop, StoryJob, orders, before, self.goal, forced
        )

    def seal(self) -> Manifest:
        """The new manifest. Stages beyond the goal stand only if none before them has changed."""
        new, old = self.new, self.old
        new.recipes = {
            stage: self.plan.recipes[stage] for stage in self.plan.stages if stage in self.goal
        }
        if "report" not in self.goal:
            if all(output == old.outputs.get(step) for step, output in new.outputs.items()) and all(
                recipe == old.recipes.get(stage) for stage, recipe in new.recipes.items()
            ):
                return old
            if "links" not in new.outputs:
                new.outputs[FORMER_LINKS] = old.outputs.get("links") or self._before(FORMER_LINKS)
            new.outputs.setdefault("summaries", self._before("summaries"))
        links = new.outputs.get("links", Output())
        new.digest = fingerprint(new.outputs["copies"].records, links.records, self._signatures)
        return new

    @cached_property
    def _signatures(self) -> str:
        layers = Counter((unit.basis, unit.layers) for unit in self.day.units.values())
        return fingerprint(
            self.plan.recipes["signatures"], list(self.day.units), sorted(layers.items())
        )

    def _before(self, step: str) -> Output:
        return self.old.outputs.get(step, Output())

    def _fingerprint(self, stage: str, *inputs: Any) -> str:
        return fingerprint(self.plan.recipes[stage], inputs)

    def _keep(self, stage: str, digest: str, *companions: str) -> bool:
        """Take over the stage's old outputs, if they are current and intact."""
        outputs = {step: self._before(step) for step in (stage, *companions)}
        objects = (ref for output in outputs.values() for ref in output.objects)
        current = stage not in self.forced and outputs[stage].fingerprint == digest
        if kept := current and not self.store.damaged(objects):
            self.new.outputs.update(outputs)
        return kept

    def _compute(self, stage: str, inputs: Any, compute: Callable[[], Any]) -> None:
        if not self._keep(stage, digest := self._fingerprint(stage, inputs)):
            record = self._record(stage, len(self.day.units), compute)
            self.new.outputs[stage] = Output([record], [], [], digest)

    @collector_paused()
    def _record(self, stage: str, items: int, compute: Callable[[], Any]) -> Ref:
        return self.store.put(self.workshop.tally.timed(stage, items, compute))

    def _corrections(self, intake: Intake, verdicts: dict[str, Verdict]) -> list[Correction]:
        pairs = [(key, verdict.corrects) for key, verdict in verdicts.items() if verdict.corrects]
        if not pairs:
            return []
        slots = ChainMap(intake.slots, *(i.slots for i in reversed(self.past.intakes().values())))
        return [
            Correction(key, old, changes(*load_articles(self.store, [slots[old], slots[key]])))
            for key, old in pairs
            if old in slots
        ]


def _story_order(id_: str, reports: list[Unit], known: list[Unit], asks: list[Ask]) -> Order:
    members = [sorted((u.key, u.basis, u.layers) for u in group) for group in (reports, known)]
    sources, seen = ([unit.slot for unit in group if unit.slot] for group in (reports, known))
    return Order(id_, id_, fingerprint(members, asks), sources, known=seen, asks=asks)
