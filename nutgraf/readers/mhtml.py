"""MHTML: a page that a browser saved, with its pictures and frames, as one file."""

from email import message_from_bytes

from nutgraf.errors import InputError
from nutgraf.readers.drafts import host_of
from nutgraf.readers.file import Drafts, File
from nutgraf.readers.page import decode_page, read_page


def read(file: File) -> Drafts:
    """The first part is the page. The message's own date is only when it was saved."""
    parts = message_from_bytes(file.content()).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    if page is None or not isinstance(data := page.get_payload(decode=True), bytes):
        raise InputError("the saved page has no HTML in it")
    address = str(page.get("Content-Location", ""))
    source = decode_page(data, page.get_content_charset())
    yield read_page(source, file.where, address if host_of(address) else None)
