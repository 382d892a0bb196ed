"""WARC captures of pages, and WET files of their text."""

from email.message import Message
from functools import partial
from typing import Any

from warcio.archiveiterator import WARCIterator

from nutgraf.errors import InputError
from nutgraf.readers.file import Draft, Drafts, File, attempt
from nutgraf.readers.limits import MAX_PAGE_BYTES, too_large
from nutgraf.readers.page import decode_page, read_page

_WITH_CONTENT = ("response", "resource", "conversion")
_REDIRECTS = ("301", "302", "303", "307", "308")
# The encodings that browsers ask for and warcio hands over still packed, by pyarrow's names.
_CODECS = {"br": "brotli", "zstd": "zstd"}


def read(file: File) -> Drafts:
    records = WARCIterator(file.stream)
    # warcio would print this warning, with raw bytes of the file; it becomes a Failure instead.
    records.INC_RECORD = ""
    for number, record in enumerate(records, 1):
        headers = record.http_headers or record.rec_headers
        kind = Message()
        kind["Content-Type"] = headers.get_header("Content-Type") or "text/html"
        # A page's pictures, scripts and redirects are parts of it, not items that failed.
        wanted = "html" in kind.get_content_type() or record.rec_type == "conversion"
        if record.rec_type in _WITH_CONTENT and wanted and _status(record) not in _REDIRECTS:
            url = record.rec_headers.get_header("WARC-Target-URI")
            where = f"{file.record(number)} ({url})"
            charset = kind.get_content_charset()
            yield attempt(where, number, partial(_capture, records, charset, url, where))


def _status(record: Any) -> str:
    return str(record.http_headers.get_statuscode()) if record.http_headers else "200"


def _capture(records: Any, charset: str | None, url: str, where: str) -> Draft:
    record, faults = records.record, records.err_count
    if (status := _status(record)) != "200":
        raise InputError(f"the server answered {status}, not with a page")
    data = record.content_stream().read(MAX_PAGE_BYTES + 1)
    records.read_to_end()
    if record.rec_headers.get_header("WARC-Truncated") or getattr(record.raw_stream, "limit", 0):
        raise InputError("the capture is cut short")
    if records.err_count > faults:
        raise InputError("its Content-Length is wrong, as when a WARC file is saved as text")
    if record.http_headers:
        data = _decompressed(data, record.http_headers.get_header("Content-Encoding", "").lower())
    if len(data) > MAX_PAGE_BYTES:
        raise InputError(too_large("page", MAX_PAGE_BYTES))
    text = decode_page(data, charset)
    if record.rec_type == "conversion":
        return Draft(where, text, url=url)
    return read_page(text, where, url)


def _decompressed(data: bytes, encoding: str) -> bytes:
    # Crawlers that drive a browser store the page unpacked, under the header that it came with.
    if encoding not in _CODECS or data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return data
    import pyarrow

    stream = pyarrow.CompressedInputStream(pyarrow.BufferReader(data), _CODECS[encoding])
    return bytes(stream.read(MAX_PAGE_BYTES + 1))
