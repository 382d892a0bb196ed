"""Every method, mode, reader and command, on an input and on one ten times as large.

Each measurement has a process of its own that has met three other articles, so the words of both
inputs are new to it. Two run at a time.
"""

import datetime as dt
import multiprocessing
import re
from functools import partial

import news
from formats import WRITERS
from measuring import NUTGRAF, of_call, of_command

from nutgraf import Article, annotate, highlights, highlights_many, summarize
from nutgraf.config import Settings
from nutgraf.day.run import run_day
from nutgraf.evaluation.table import Table
from nutgraf.methods.registry import method_names
from nutgraf.readers import find_sources, read

COLUMNS = ["Work", "Usual, s", "Ten times, s", "Ratio", "Usual, MB", "Ten times, MB"]
QUERY = "Why are oil prices rising?"
MODES = {
    "query": {"query": QUERY},
    "expanded query": {"query": QUERY, "expand_query": True},
    "verbatim": {"verbatim": True},
}
METHODS = {name: {"method": name} for name in method_names()}
FIRST_DAY = dt.date(2031, 1, 1)


def wide(data, scratch, shrink):
    *articles, one, two, three = (topic.articles[0] for topic in news.topics(data, "train/bbc"))
    others = [one, two, three]
    summarize(others)
    many = articles[: 2000 // shrink]
    # The set is ordered by subject, so the usual input is drawn from all of the large one.
    sets = others, many[::10], many
    yield from one_article(others, many, scratch, 5000 // shrink)
    yield from one_story(sets, scratch)
    yield from reading(sets, scratch)
    yield from one_day(articles, scratch, 40 // shrink or 1)
    yield from many_days(articles, scratch, 9 // shrink or 1)


def calls(title, works, inputs):
    """`inputs` are one to warm up on, the usual one and the large one."""
    trials = [
        partial(of_call, work, inputs[0], one) for work in works.values() for one in inputs[1:]
    ]
    return table(f"{title}, by call; MB above a warm process", works, trials)


def commands(title, lines):
    """`lines` has, by name, the arguments for the usual input and for the large one."""
    trials = [partial(of_command, NUTGRAF, *words) for both in lines.values() for words in both]
    return table(f"{title}, by command; start-up included", lines, trials)


def table(title, names, trials):
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        found = [result.get() for result in [pool.apply_async(trial) for trial in trials]]
    rows = [
        (name, usual[0], large[0], large[0] / usual[0], round(usual[1]), round(large[1]))
        for name, usual, large in zip(names, found[::2], found[1::2], strict=True)
    ]
    return Table(title, COLUMNS, rows)


def flags(options):
    pairs = ((f"--{name.replace('_', '-')}", value) for name, value in options.items())
    return [flag if value is True else f"{flag}={value}" for flag, value in pairs]


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def dumped(path, articles, day=news.DAY):
    news.write_day(articles, len(articles), path, str(day))
    return path


def without_stops(text):
    return " ".join(re.sub(r"[.!?]", "", text).split())


def highlights_without_stops(text):
    highlights(without_stops(text))


def one_article(others, articles, scratch, size):
    words = re.findall(r"\S+\s*", "\n\n".join(article.text for article in articles))
    texts = ["".join(words[:count]) for count in (size, 10 * size)]
    title = f"One article of {size:,} words, and of {10 * size:,}"
    works = {name: partial(highlights, **options) for name, options in (METHODS | MODES).items()}
    works |= {"no full stops": highlights_without_stops, "annotate()": annotate}
    yield calls(title, works, [others[0].text, *texts])

    files = [saved(scratch / f"long-{len(text)}.txt", text) for text in texts]
    lines = {
        name: [["highlights", file, *flags(options)] for file in files]
        for name, options in (METHODS | MODES).items()
    }
    endless = [saved(scratch / f"endless-{len(t)}.txt", without_stops(t)) for t in texts]
    yield commands(title, lines | {"no full stops": [["highlights", file] for file in endless]})


def update(story):
    summarize(story[::2], known=story[1::2])


def each_highlighted(articles):
    list(highlights_many(articles))


def one_story(sets, scratch):
    title = f"One story of {len(sets[1]):,} articles, and of {len(sets[2]):,}"
    modes = {"query": MODES["query"], "opinion": {"opinion": "negative"}}
    works = {name: partial(summarize, **options) for name, options in (METHODS | modes).items()}
    yield calls(title, works | {"update": update, "highlights_many()": each_highlighted}, sets)

    halves = [
        [dumped(scratch / f"story-{len(story)}-{half}.jsonl", story[half::2]) for half in (0, 1)]
        for story in sets[1:]
    ]
    lines = {
        name: [["summarize", *files, *flags(options)] for files in halves]
        for name, options in ({"summarize": {}} | modes).items()
    }
    lines["update"] = [["summarize", new, "--known", old] for new, old in halves]
    lines["highlights"] = [["highlights", *files] for files in halves]
    yield commands(title, lines)


def read_all(ending, stem):
    sources = find_sources([f"{stem}.{ending}"])
    count = sum(isinstance(item, Article) for source in sources for item in read(source))
    assert count == int(stem.name), (ending, count)


def reading(sets, scratch):
    stems = [scratch / f"{len(articles)}" for articles in sets]
    for stem, articles in dict(zip(stems, sets, strict=True)).items():
        rows = [{"id": f"a{number}", "body": one.text} for number, one in enumerate(articles)]
        for ending, write in WRITERS.items():
            write(stem.with_suffix(f".{ending}"), rows)
    title = f"Reading {len(sets[1]):,} articles, and {len(sets[2]):,}"
    yield calls(title, {ending: partial(read_all, ending) for ending in WRITERS}, stems)
    # Without a date, a dry run reads all its input to find one.
    dry_run = "run", "--dry-run", "--store", scratch / "no-store"
    lines = {ending: [[*dry_run, f"{stem}.{ending}"] for stem in stems[1:]] for ending in WRITERS}
    yield commands(title, lines)


def store_commands(title, dumps, day):
    """Each dump is run into the store beside it, and then each command has the one before it."""

    def lines(dump):
        out, files = ("--out", dump.with_name("out")), dump.with_name("exported")
        return {
            "run": ["run", dump, "--date", day, *out],
            "rerun selector": ["rerun", "selector"],
            "status": ["status"],
            "prune": ["prune"],
            "view": ["view", "a0", "--out", dump.with_name("page.html")],
            "export": ["export", "--out", files],
            "import": ["import", files],
        }

    rows = []
    for name in lines(dumps[0]):
        both = [[*lines(dump)[name], "--store", dump.with_name("store")] for dump in dumps]
        rows += (found := commands(title, {name: both})).rows
    return Table(found.title, COLUMNS, rows)


def one_day(articles, scratch, size):
    dumps = []
    for count in (size, 10 * size):
        (folder := scratch / f"day-{count}").mkdir()
        dumps.append(dumped(folder / "day.jsonl", articles[:count]))
    title = f"A day of {size:,} articles, and of {10 * size:,}"
    yield store_commands(title, dumps, news.DAY)
    yield commands(title, {"evaluate": [["evaluate", dump] for dump in dumps]})


def filled_store(articles, folder, days):
    """The dump of the last day, which is left to be run."""
    folder.mkdir()
    settings = Settings(store=folder / "store", out=folder / "out")
    for back in reversed(range(days)):
        day = FIRST_DAY - dt.timedelta(back)
        dump = dumped(folder / f"{day}.jsonl", articles[20 * back :][:20], day)
        if back:
            run_day(settings, [str(dump)], day)
    return dump


def many_days(articles, scratch, days):
    dumps = [filled_store(articles, scratch / f"days-{n}", n) for n in (days, 10 * days)]
    title = f"A store of {days} days of 20 articles, and of {10 * days}"
    yield store_commands(title, dumps, FIRST_DAY)
