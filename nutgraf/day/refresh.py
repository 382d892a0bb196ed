"""Works out which stored CASes lack which stages, and has just those computed."""

from collections.abc import Collection, Sequence

from nutgraf.day.annotating import CasJob, Order
from nutgraf.day.jobs import Workshop, chunked, joined
from nutgraf.day.records import NO_SUMMARIES, Shard, Unit
from nutgraf.store.manifest import Output
from nutgraf.store.objects import Ref, Store

Need = tuple[tuple[str, ...], tuple[str, ...], tuple[tuple[str, str], ...]]
"""The stages that stay, the stages to run, and the fingerprints of both."""


def refresh(
    workshop: Workshop,
    job: type[CasJob],
    orders: Sequence[Order],
    before: Output,
    goal: Collection[str],
    forced: Collection[str],
) -> Output:
    """Bring each CAS up to the `goal`. A later record of the output outranks an earlier."""
    plan, stages = workshop.plan, job.stages(workshop.plan)
    stored = _stored_units(workshop.store, before)
    unpinned = plan.fingerprints(stages)
    groups: dict[Need, list[Order]] = {}
    kept: dict[Ref, Ref] = {}
    for order in orders:
        wanted = plan.fingerprints(stages, order.pins) if order.pins else unpinned
        record, has, unit = stored.get(order.key, ("", {}, Unit(order.key)))
        if unit.basis != order.basis:
            has = {}
        valid = tuple(
            name for name in stages if has.get(name) == wanted[name] and name not in forced
        )
        todo = tuple(name for name in stages if name in goal and name not in valid)
        order.stored = unit.slot
        if todo:
            after = tuple((name, wanted[name]) for name in stages if name in valid or name in todo)
            groups.setdefault((valid, todo, after), []).append(order)
        elif unit.slot:
            kept[record] = unit.slot.shard
    size = max(1, plan.settings.shard_size // job.cases_per_order)
    jobs = [
        job(shard, valid, todo, dict(after))
        for (valid, todo, after), group in groups.items()
        for shard in chunked(sorted(group, key=lambda o: (o.sources[0], o.key)), size)
    ]
    new = joined(workshop.do(job.name, jobs, forced=any(name in forced for name in stages)))
    records = [record for record in before.records if record in kept]
    return Output(records + new.records, [kept[record] for record in records] + new.shards)


def _stored_units(store: Store, output: Output) -> dict[str, tuple[Ref, dict[str, str], Unit]]:
    """Each unit whose CAS is intact, with its record and its stages' fingerprints."""
    found = {}
    for record in filter(store.intact, output.records):
        shard = store.get(record, Shard)
        intact = all(map(store.intact, {unit.slot.shard for unit in shard.units if unit.slot}))
        for unit in shard.units:
            unit.encoded_summaries = NO_SUMMARIES
            usable = intact and unit.slot
            found[unit.key] = (
                (record, shard.fingerprints, unit) if usable else ("", {}, Unit(unit.key))
            )
    return found
