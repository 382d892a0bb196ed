"""Times nutgraf beside sumy, summa and lede, on the same cores and articles.

    uv run --group peers python benchmarks/speed.py DATA [calls] [start] [day] [scale] [s3] [wide]

With no part named it does calls, start and day. `day`, `scale`, `s3` and `wide` need a Prefect
server, and `s3` needs MinIO: run `infra/local.sh DIR prefect minio`, and source DIR/env.
"""

import argparse
import multiprocessing
import os
import statistics
import sys
import tempfile
import uuid
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import news
from measuring import NUTGRAF, of_command, seconds
from wide import wide

import nutgraf
from nutgraf.day.stored import StoredDay, needs_cas
from nutgraf.evaluation.peers import peers
from nutgraf.evaluation.table import Table
from nutgraf.store.backends import open_backend
from nutgraf.store.objects import Store

HIGHLIGHTS, SUMMARY_SENTENCES = 3, 5
RUN_COLUMNS = ["Articles", "Used", "Workers", "s", "Peak GB"]
BUCKET = "s3://news"


@cache
def _lexrank(sentences):
    return peers(sentences)["sumy LexRank"]


def lexrank(text, sentences=HIGHLIGHTS):
    return _lexrank(sentences)(text)


def calls(data, scratch, shrink):
    train = [topic.articles[0].text for topic in news.topics(data, "train/cnn")]
    test = [topic.articles[0].text for topic in news.topics(data, "test/cnn")[::shrink]]
    systems = {
        name: lambda texts, f=f: [f(text) for text in texts]
        for name, f in peers(HIGHLIGHTS).items()
    }
    systems["nutgraf"] = lambda texts: list(nutgraf.highlights_many(texts))
    rates = {}
    for name, system in systems.items():
        system(train[:3])
        rates[name] = len(test) / seconds(system, test)
    rows = [(name, rate, rates["nutgraf"] / rate) for name, rate in rates.items()]
    systems["nutgraf"](train[: 2000 // shrink])
    others = train[-len(test) :]
    name = f"nutgraf, {len(others)} others after {len(test) + 2000 // shrink:,}"
    rows.append((name, len(others) / seconds(systems["nutgraf"], others), None))
    yield Table("Highlights of test/cnn", ["System", "Articles/s", "nutgraf is faster by"], rows)

    single = statistics.median(
        seconds(nutgraf.highlights, text) for text in train[3000:3200:shrink]
    )
    topics = [topic.articles for topic in news.topics(data, "test/duc2004")[::shrink]]
    ours = statistics.mean(seconds(nutgraf.summarize, articles) for articles in topics)
    joined = ("\n\n".join(article.text for article in articles) for articles in topics)
    theirs = statistics.mean(seconds(lexrank, text, SUMMARY_SENTENCES) for text in joined)
    rows = [
        ("highlights(), median", 1000 * single, None),
        ("summarize() of a DUC 2004 topic", 1000 * ours, None),
        ("sumy LexRank of the same", 1000 * theirs, theirs / ours),
    ]
    yield Table("Single calls", ["Call", "ms", "nutgraf is faster by"], rows)


def start(data, scratch, shrink):
    (scratch / "one.txt").write_text(news.topics(data, "test/cnn")[0].articles[0].text)
    commands = {
        "nutgraf --help": [NUTGRAF, "--help"],
        "nutgraf highlights FILE": [NUTGRAF, "highlights", scratch / "one.txt"],
        "import spacy, sklearn": [sys.executable, "-c", "import spacy, sklearn"],
    }
    rows = [
        (name, statistics.median(of_command(*command)[0] for _ in range(5)))
        for name, command in commands.items()
    ]
    yield Table("From cold, median of 5", ["Command", "s"], rows)


def run(dump, place, workers):
    """The seconds and the peak GB of a run into `place`/store."""
    places = "--store", f"{place}/store", "--out", f"{place}/out"
    taken, memory = of_command(
        NUTGRAF, "run", dump, "--date", news.DAY, *places, "--workers", workers
    )
    return taken, memory / 1000


def run_row(dump, place, workers):
    taken, memory = run(dump, place, workers)
    ledger = StoredDay.open(Store(f"{place}/store")).manifest.ledger
    return ledger.read, ledger.used, workers, taken, memory


def day(data, scratch, shrink):
    articles = news.real_articles(data, news.REAL // shrink)
    text_bytes = news.write_day(articles, len(articles), dump := scratch / "day.jsonl")
    # Two shards of next to nothing: what is left is the start of Python, Prefect and Dask.
    news.write_day(articles, 2, tiny := scratch / "tiny.jsonl")
    os.environ["NUTGRAF_SHARD_SIZE"] = "1"
    start_up, prefect_alone = (run(tiny, scratch / "tiny", 2)[0] for _ in range(2))
    del os.environ["NUTGRAF_SHARD_SIZE"]
    (first, memory), (again, _) = (run(dump, scratch / "day", 2) for _ in range(2))

    stored = StoredDay.open(store := Store(str(scratch / "day/store")))
    used = [article.text for article in stored.articles(stored.units)]
    stories = [stored.articles(story.reports) for story in filter(needs_cas, stored.stories)]
    joined = ["\n\n".join(article.text for article in reports) for reports in stories]
    with ProcessPoolExecutor(2) as pool:
        peer = seconds(lambda: list(pool.map(lexrank, used + joined, chunksize=20)))
    size = sum(entry.size for entry in store.backend.list())
    rows = [
        (f"sumy LexRank: {len(used):,} highlights and {len(joined):,} stories, s", peer),
        ("nutgraf run, s", first),
        ("of which start-up, s", start_up),
        ("faster by, start-up apart", peer / (first - start_up)),
        ("faster by, start-up included", peer / first),
        ("the same run again, s", again),
        ("of which Prefect's start, s", prefect_alone),
        (
            "share of the first run, starts apart, %",
            100 * (again - prefect_alone) / (first - start_up),
        ),
        ("peak memory, GB", memory),
        ("stored bytes for each byte of text", size / text_bytes),
    ]
    yield Table(
        f"A day of {len(articles):,} real articles, on 2 workers", ["Measure", "Value"], rows
    )


def scale(data, scratch, shrink):
    articles = news.real_articles(data, usual := news.REAL // shrink)
    rows = []
    for size, workers in ((usual, 2), (10 * usual, 2), (10 * usual, 1)):
        if not (dump := scratch / f"{size}.jsonl").exists():
            news.write_day(articles, size, dump)
        rows.append(run_row(dump, scratch / f"{size}-{workers}", workers))
        yield Table("Scale, one run", RUN_COLUMNS, rows[-1:])
    small, two, one = (row[RUN_COLUMNS.index("s")] for row in rows)
    ratios = [("Time of ten times the articles", two / small), ("2 workers against 1", one / two)]
    yield Table("Scale, start-up included", ["Measure", "Times"], ratios)


def s3(data, scratch, shrink):
    articles = news.real_articles(data, news.REAL // shrink)
    backend, rows = open_backend(f"{BUCKET}/benchmark-{uuid.uuid4().hex}"), []
    try:
        for some in (articles[::10], articles):
            news.write_day(some, len(some), dump := scratch / f"{len(some)}.jsonl")
            backend.write(dump.name, dump.read_bytes())
            rows.append(run_row(backend.url(dump.name), backend.url(dump.stem), 2))
    finally:
        for entry in list(backend.list()):
            backend.delete(entry.name)
    yield Table("Input, store and output on S3, start-up included", RUN_COLUMNS, rows)


PARTS = {part.__name__: part for part in (calls, start, day, scale, s3, wide)}
NEEDED_BY = {"PREFECT_API_URL": {"day", "scale", "s3", "wide"}, "AWS_ENDPOINT_URL": {"s3"}}


def show(part, data, shrink):
    with tempfile.TemporaryDirectory() as scratch:
        for table in PARTS[part](data, Path(scratch), shrink):
            print(table, end="\n\n", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["calls", "start", "day"])
    parser.add_argument(
        "--shrink", type=int, default=1, help="Divide the sizes by this, to try it."
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"There is no part {min(unknown)}. The parts are: {', '.join(PARTS)}")
    for variable, parts in NEEDED_BY.items():
        if variable not in os.environ and (needy := parts.intersection(arguments.parts)):
            parser.error(f"{min(needy)} needs {variable}")
    for part in arguments.parts:
        # In a process of its own, a part meets no word that another has looked up.
        process = multiprocessing.Process(
            target=show, args=(part, arguments.data, arguments.shrink)
        )
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(f"{part} failed")


if __name__ == "__main__":
    main()
