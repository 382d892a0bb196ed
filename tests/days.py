"""What the tests of whole days share. All the news in them is invented."""

import datetime as dt
import json

from nutgraf.store.backends import open_backend

MONDAY, TUESDAY = dt.date(2031, 5, 5), dt.date(2031, 5, 6)

_EVENTS = (
    "Engineers closed the Orrin bridge after inspectors found cracks in two piers.",
    "Velmar growers expect a third less barley after the dry spring.",
    "Dunmere opened a clock museum in its old customs house.",
    "Nuvello recalled 40,000 kettles because their handles can melt.",
    "Essel ferry crews ended their strike with a deal on pensions.",
    "A court fined mayor Odo Prell for dumping rubble in a park.",
)


def item(number, published="2031-05-06T09:00:00Z", **fields):
    return {"id": f"n{number}", "body": _EVENTS[number], "published": published} | fields


def dump(path, *items):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in items), encoding="utf-8")
    return str(path)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def published(out, date=MONDAY):
    """The day's output files, by name."""
    backend = open_backend(str(out))
    names = [entry.name for entry in backend.list(f"{date}/")]
    files = {name: backend.read(name) for name in names}
    assert f"{date}/briefing.html" in files
    return files


def computed(result):
    return {stage for stage, items in result.computed.items.items() if items}


def used_ids(result):
    return sorted(result.day.entries[key].id for key in result.day.units)
