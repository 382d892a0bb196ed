"""Works out which stored CASes lack which stages, and has just those computed."""

from collections.abc import Collection, Sequence

from nutgraf.day.annotating import CasJob, Order
from nutgraf.day.jobs import Workshop, chunked, joined
from nutgraf.day.records import Unit
from nutgraf.day.stored import load_shard
from nutgraf.store.manifest import Output
from nutgraf.store.objects import Ref, Store

Need = tuple[tuple[str, ...], tuple[str, ...], tuple[tuple[str, str], ...]]
"""The stages that stay, the stages to run, and the fingerprints of both."""
Stored = tuple[Ref, dict[str, str], Unit]
"""A unit's record, the fingerprints of its stages, and the unit."""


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


def _stored_units(store: Store, output: Output) -> dict[str, Stored]:
    """By key. A unit whose CAS is not intact has no record and no stages."""

    def units_of(record: Ref) -> dict[str, Stored]:
        if not store.intact(record):
            return {}
        shard = load_shard(store, record)
        intact = all(map(store.intact, {unit.slot.shard for unit in shard.units if unit.slot}))
        return {
            u.key: (record, shard.fingerprints, u) if intact and u.slot else ("", {}, Unit(u.key))
            for u in shard.units
        }

    shards = store.backend.each(units_of, output.records)
    return {key: found for units in shards for key, found in units.items()}
