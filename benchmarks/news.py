"""Large days of news, made from a data folder."""

import json
import re
import string
from itertools import islice

from nutgraf.evaluation.corpora import read_topics

DAY = "2031-05-06"
SETS = (
    "train/cnn", "train/bbc", "test/cnn", "test/duc2004", "test/tac2009", "train/tac2010",
    "train/basil", "train/duc2003", "train/duc2003_task3",
)  # fmt: skip
REAL = 10_000
OUTLETS = 40

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}")
_CAPITALIZED_OR_DIGIT = re.compile(r"([A-Z][a-z]{2,}|[0-9])")


def topics(data, name):
    return read_topics(data / f"{name}.jsonl.gz")


def real_articles(data, count):
    found = (a for name in SETS for topic in topics(data, name) for a in topic.articles)
    return list(islice({article.text: article for article in found}.values(), count))


def editions(text):
    """The text, then retellings with other names and figures, none of them a copy of another."""
    yield text
    pieces, names = _CAPITALIZED_OR_DIGIT.split(text), set(_NAME.findall(text))
    for edition, letter in enumerate(string.ascii_lowercase[1:], 1):
        swaps = {name: f"{name}{letter}o" for name in names}
        swaps |= {str(digit): str((digit + edition) % 10) for digit in range(10)}
        yield "".join(map(swaps.get, pieces, pieces))


def write_day(articles, size, path, day=DAY):
    """A dump of `size` articles: the real ones first, then retellings of them. Gives its bytes."""
    told = [editions(f"{article.headline or ''}\0{article.text}") for article in articles[:size]]
    text_bytes = 0
    with path.open("w", encoding="utf-8") as dump:
        for number in range(size):
            title, _, body = next(told[number % len(told)]).partition("\0")
            text_bytes += len(body.encode())
            row = {"id": f"a{number}", "title": title, "body": body, "published": day}
            print(json.dumps(row | {"source": f"outlet{number % OUTLETS}.example"}), file=dump)
    return text_bytes
