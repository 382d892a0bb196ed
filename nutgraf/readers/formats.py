"""Tells a file's format, by its content before its name, and hands it to that format's reader."""

import importlib
import re
from collections.abc import Iterator
from pathlib import PurePath

from nutgraf.article import Article
from nutgraf.errors import InputError
from nutgraf.readers.drafts import finish
from nutgraf.readers.file import Failure, File
from nutgraf.readers.limits import MAX_FAILURES_IN_A_ROW
from nutgraf.readers.settings import ReaderSettings
from nutgraf.readers.sources import STANDARD_INPUT, Source
from nutgraf.readers.story import HIGHLIGHT
from nutgraf.readers.table import starts_with_header
from nutgraf.readers.unpack import HEAD_BYTES, unpack
from nutgraf.readers.vocabulary import FILES

DEFAULTS = ReaderSettings()

_OTHER_KINDS = {
    "a PDF: save its text as a .txt file": (b"%PDF",),
    "a picture, not news": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
    "an office document: save it as CSV or as plain text": (b"\xd0\xcf\x11\xe0", b"{\\rtf"),
    "an archive of a kind that is not read: use zip or tar": (b"7z\xbc\xaf", b"Rar!\x1a"),
}
_BY_SUFFIX = {
    "json_lines": ("jsonl", "ndjson", "ldjson"),
    "json_document": ("json",),
    "table": ("csv", "tsv", "tab", "psv"),
    "markdown": ("md", "markdown", "mdx"),
    "page": ("html", "htm", "xhtml"),
    "mhtml": ("mhtml", "mht"),
    "story": ("story",),
    "newswire": ("sgm", "sgml"),
    "xml_document": ("xml", "xmi", "nitf", "rss", "atom"),
}
_BY_ROOT = {
    "page": ("html",),
    "feed": ("rss", "feed", "rdf"),
    "newswire": ("doc", "docs", "docstream", "reuters"),
}
# Text may have a stray NUL; binary data has many.
MAX_NUL_SHARE = 0.002

_PROLOGUE = re.compile(r"<\?.*?(?:\?>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)(?=[\s>/])")
# What Python prints for a dict counts too: it is no article's text, and the error shows the fault.
_JSON = re.compile(
    r'\{\s*["}]|\[\s*(?:[{\[]\s*["{\[\]}]|\]\s*\Z|"[^\n]*"\s*[,\]])' r"|\[?\{'\w+': "
)
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*[\r\n]+(?:#.*\n)*[\w\"' -]+[:=]")
_WIRE_ITEM = re.compile(r"<(?:DOCNO>|DOC id=|REUTERS )", re.IGNORECASE)
_PAGE_TAG = re.compile(r"<(?:!doctype html|(?:html|head|body|p|div|article|h1)[\s>])", re.I)


def read(source: Source, settings: ReaderSettings = DEFAULTS) -> Iterator[Article | Failure]:
    """Stream the articles of one source. What cannot be read is a Failure, never an exception."""
    if source.name == STANDARD_INPUT:
        # Two days' pipes must not give their articles the same ids.
        where, name = "standard input", f"input-{source.stamp[:8]}"
    else:
        where, name = source.name, PurePath(source.name).name
    for item in unpack(source.open, where, name, settings, _read_file):
        if isinstance(item, Failure):
            # A file's name need not be valid Unicode, and a cause may quote the file.
            item = Failure(
                *(part.encode(errors="replace").decode() for part in vars(item).values())
            )
        yield item


def _read_file(file: File) -> Iterator[Article | Failure]:
    reader = importlib.import_module(f"nutgraf.readers.{_format_of(file)}")
    count = failed = 0
    for item in finish(reader.read(file), file):
        yield item
        count, failed = count + 1, failed + 1 if isinstance(item, Failure) else 0
        if failed >= MAX_FAILURES_IN_A_ROW:
            raise InputError(f"{failed:,} records in a row failed, so the rest was not read")
    if not count:
        raise InputError("it holds no articles")


def _format_of(file: File) -> str:
    if file.head.startswith(b"PAR1"):
        return "parquet"
    if file.head.startswith(b"WARC/"):
        return "warc"
    _refuse_other_kinds(file)
    head = file.head.decode(errors="replace").lstrip()
    named = next((name for name, ends in _BY_SUFFIX.items() if file.suffix in ends), None)
    if _JSON.match(head):
        return _json_format(head, named)
    if head.startswith("<") and named != "markdown" and (found := _markup_format(head, named)):
        return found
    if named:
        return named
    if _FRONT_MATTER.match(head):
        return "markdown"
    if HIGHLIGHT.search(head):
        return "story"
    return "table" if starts_with_header(head, file.settings) else "text"


def _refuse_other_kinds(file: File) -> None:
    for cause, magic in _OTHER_KINDS.items():
        if file.head.startswith(magic):
            raise InputError(cause)
    if file.head.count(0) > max(1, MAX_NUL_SHARE * len(file.head)):
        raise InputError("binary data, not text")
    if not file.head.strip() and len(file.head) < HEAD_BYTES and file.suffix not in FILES["prose"]:
        raise InputError("the file is empty")
    if file.suffix in FILES["binary"]:
        raise InputError(f"it is named .{file.suffix} but is not one: its download may have failed")
    stem = PurePath(file.name).stem.lower()
    if stem in FILES["paperwork"] and file.suffix in ("", "txt", "md", "rst"):
        raise InputError(f"a {stem.upper()} file, not news")
    if file.suffix in FILES["not_news"]:
        raise InputError(f"a .{file.suffix} file, which is not a news format")


def _json_format(head: str, named: str | None) -> str:
    """Lines fail one at a time, so they are read as lines whatever the file is called."""
    first, *others = (line.rstrip() for line in re.split(r"[\r\n]+", head))
    if not first.startswith("{") or not first.endswith(("}", "},")):
        one_long_line = not any(others) or others[0].startswith('{"')
        return "json_lines" if named == "json_lines" and one_long_line else "json_document"
    return "json_lines" if any(others) or named == "json_lines" else "json_document"


def _markup_format(head: str, named: str | None) -> str | None:
    element = _ELEMENT.search(_PROLOGUE.sub("", head))
    root = element[1].lower() if element else ""
    if root != "html" and _WIRE_ITEM.search(head) and root not in _BY_ROOT["feed"]:
        return "xml_document" if root == "tactaskdata" else "newswire"
    for name, roots in _BY_ROOT.items():
        if root in roots:
            return name
    if named == "page" or _PAGE_TAG.match(_PROLOGUE.sub("", head).lstrip()):
        return "page"
    # A wire story may open with a company's name in angle brackets.
    is_xml = head.startswith(("<?xml", "<!")) or "</" in head or "xmlns" in head
    return "xml_document" if is_xml else None
