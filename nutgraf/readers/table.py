"""CSV and TSV. The header is the row with the most known names, and it shows the delimiter."""

import csv
import itertools
import re
from collections import deque
from collections.abc import Iterator

from nutgraf.errors import InputError
from nutgraf.readers.fields import fields_named, find_fields, no_article, to_draft
from nutgraf.readers.file import Drafts, Failure, File
from nutgraf.readers.limits import MAX_RECORD_BYTES
from nutgraf.readers.settings import ReaderSettings

DELIMITERS = ",\t;|"
MAX_LINES_ABOVE_HEADER = 30
MAX_NAME_CHARACTERS = 100
# Each quote that is never closed costs a pass over the rest of the file.
MAX_PASSES = 20

Line = tuple[int, str | Failure]


def _header(line: str, settings: ReaderSettings) -> tuple[int, str, list[str]]:
    """How many fields the line names, with the delimiter and the names that give the most."""
    best: tuple[int, str, list[str]] = (0, ",", [])
    for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
        names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if any(len(name) > MAX_NAME_CHARACTERS for name in names):
            continue
        fields = fields_named(tuple(names), settings)
        if fields & {"text", "headline", "teaser"} and len(fields) > best[0]:
            best = (len(fields), delimiter, names)
    return best


def starts_with_header(head: str, settings: ReaderSettings) -> bool:
    """Whether a file with no telling name is a table. Prose can have ", story," in it too."""
    for line in re.split(r"[\r\n]+", head, maxsplit=4)[:4]:
        if len(line) < 1000 and not line.rstrip().endswith("."):
            count, _, names = _header(line, settings)
            if count > 1 and all(len(name.split()) <= 3 for name in names):
                return True
    return False


def read(file: File) -> Drafts:
    for number, (where, record) in enumerate(records(file), 1):
        if isinstance(record, Failure):
            yield record
        else:
            yield to_draft(record, find_fields(record, file.settings), where, number)


def records(file: File) -> Iterator[tuple[str, dict[str, str] | Failure]]:
    """Each row's place, and its cells by the header's names."""
    csv.field_size_limit(MAX_RECORD_BYTES)
    head = file.head[: max(file.head.rfind(b"\n"), file.head.rfind(b"\r")) + 1] or file.head
    top = [file.decode(line) for line in head.splitlines()[:MAX_LINES_ABOVE_HEADER]]
    if not (first := next(filter(str.strip, top), None)):
        return
    headers = [_header(line, file.settings) for line in top]
    at = max(range(len(top)), key=lambda index: headers[index][0])
    count, delimiter, names = headers[at]
    if not count:
        raise InputError(no_article(re.split(f"[{DELIMITERS}]", first)))
    rows = _rows(itertools.islice(file.lines(), at + 1, None), delimiter, len(names), file)
    for where, row in rows:
        if isinstance(row, Failure):
            yield where, row
        elif row != names and any(cell.strip() for cell in row):
            cells = list(itertools.zip_longest(names, row[: len(names)], fillvalue=""))
            # Backwards, so that the first of two columns with one name wins.
            yield where, dict(reversed(cells))


def _rows(
    lines: Iterator[Line], delimiter: str, width: int, file: File
) -> Iterator[tuple[str, list[str] | Failure]]:
    """A stray quote costs its own row: the lines that it swallowed are read again."""
    again: deque[Line] = deque()
    used: list[tuple[int, str]] = []
    unreadable: list[Failure] = []

    def feed() -> Iterator[str]:
        while entry := again.popleft() if again else next(lines, None):
            if isinstance(entry[1], Failure):
                unreadable.append(entry[1])
            else:
                used.append((entry[0], entry[1]))
                yield entry[1]

    in_step = True
    reread = 0
    while True:
        used.clear()
        try:
            row = next(
                csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True), None
            )
            problem = row and _misfit(row, width, in_step, delimiter)
        except csv.Error:
            reread += len(used) - 1
            if reread > MAX_PASSES * used[-1][0]:
                raise InputError(
                    f"too many stray quotation marks from line {used[0][0]} on"
                ) from None
            again.extendleft(reversed(used[1:]))
            # Many TSV files quote nothing, and a text may then open with a quotation.
            row = used[0][1].rstrip("\r\n").split(delimiter)
            bare = len(row) == width and not any(
                c.startswith('"') and c.count('"') % 2 for c in row
            )
            problem = None if bare else "a quotation mark in the row is stray or never closed"
        yield from ((failure.where, failure) for failure in unreadable)
        unreadable.clear()
        if row is None:
            return
        where = file.line(used[0][0])
        in_step = not problem if row else in_step
        yield where, Failure(where, problem) if problem else row


def _misfit(row: list[str], width: int, in_step: bool, delimiter: str) -> str | None:
    if any(cell.strip() for cell in row[width:]):
        advice = f"put quotes around a cell that holds {delimiter!r}"
        return f"the row has {len(row)} cells and the header {width}: {advice}"
    # Some programs leave out the empty cells at a row's end; a note under the table has one cell.
    if len(row) < width and any(map(str.strip, row)) and (len(row) == 1 or not in_step):
        return f"the row has only {len(row)} of the header's {width} cells"
    return None
