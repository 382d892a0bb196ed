"""ninjs, the IPTC's news in JSON, versions 1 to 3."""

from typing import Any

from nutgraf.readers.agency import code, require_text, status_of, unless_blank
from nutgraf.readers.fields import simple
from nutgraf.readers.file import Draft
from nutgraf.readers.markup import from_html, plain_line, plain_text

_MARKS = frozenset(("versioncreated", "versionCreated", "pubstatus", "pubStatus"))
_CONTENT = frozenset(("headlines", "bodies", "body_text", "body_html", "body_xhtml", "renditions"))


def is_item(record: dict[Any, Any]) -> bool:
    if not _MARKS.isdisjoint(record):
        return any(name in record for name in ("uri", "guid", *_CONTENT))
    return "uri" in record and not _CONTENT.isdisjoint(record)


def to_draft(record: dict[Any, Any], where: str) -> Draft:
    item = {simple(key): value for key, value in record.items()}

    def first(*names: str) -> str | None:
        return next((item[n] for n in names if item.get(n) and isinstance(item[n], str)), None)

    def listed(name: str, *preferred: str) -> str | None:
        entries = item.get(name)
        found = [e for e in entries if isinstance(e, dict)] if isinstance(entries, list) else []
        found.sort(key=lambda entry: not {code(str(v)[:80]) for v in entry.values()} & {*preferred})
        values = (entry.get("value") or entry.get("name") for entry in found)
        return next((value for value in values if isinstance(value, str)), None)

    html = first("bodyhtml", "bodyxhtml", "bodyhtml5", "bodynitf")
    body = first("bodytext", "body", "text") or listed("bodies", "html", "xhtml") or ""
    text = from_html(html) if html else plain_text(body)
    # A package that has a body of its own is a story with its pictures.
    if not (text and first("type") == "composite"):
        require_text(first("type"))
    issued = first("versioncreated", "firstcreated", "contentcreated")
    marks = [first("pubstatus"), first("signal"), listed("signals", "correction")]
    draft = Draft(
        where,
        text=text,
        id=first("guid", "uri"),
        headline=plain_line(
            first("headline") or listed("headlines", "main") or first("title") or ""
        ),
        date=issued,
        source=first("source", "copyrightholder") or listed("infosources", "originator"),
        url=first("url"),
        teaser=plain_text(
            first("descriptiontext", "descriptionhtml") or listed("descriptions", "summary") or ""
        ),
        status=status_of(marks, issued, first("embargoed", "embargoeduntil")),
        language=first("language"),
    )
    return unless_blank(draft)
