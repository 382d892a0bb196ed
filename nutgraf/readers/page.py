"""A web page. trafilatura finds the body; the rest is what the page declares of itself."""

import contextlib
import warnings
from collections.abc import Iterator
from typing import Any

from bs4.dammit import UnicodeDammit

from nutgraf.errors import InputError
from nutgraf.readers.dates import parse_date_if_clear
from nutgraf.readers.drafts import host_of, without_site_name
from nutgraf.readers.file import Draft, Drafts, File
from nutgraf.readers.json_lines import DECODER
from nutgraf.readers.limits import MAX_PAGE_BYTES
from nutgraf.readers.markup import from_tree, parse_html, plain_line, plain_text, without_headline
from nutgraf.readers.vocabulary import META_NAMES

with warnings.catch_warnings():
    # Its downloader, which is never used, warns of a missing proxy library.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura


def read(file: File) -> Drafts:
    data = file.content(MAX_PAGE_BYTES)
    yield read_page(decode_page(data, file.settings.encoding), file.where)


def decode_page(data: bytes, charset: str | None) -> str:
    """UTF-8 comes first: a saved page often keeps a declaration that is no longer true."""
    tried = ["utf-8", charset] if charset else ["utf-8"]
    return (UnicodeDammit(data, tried, is_html=True).unicode_markup or "") if data else ""


def read_page(source: str, where: str, url: str | None = None) -> Draft:
    root = parse_html(source)
    if root is None:
        raise InputError("the page is empty")
    declared = _declared(root)

    def values(field: str) -> Iterator[str]:
        return (declared[name] for name in META_NAMES[field] if name in declared)

    url = url or next(filter(host_of, values("url")), None)
    site = next(values("source"), None)
    headline = " ".join(plain_line(next(values("headline"), "")).split())
    headline = without_site_name(headline, site, host_of(url))
    found = trafilatura.bare_extraction(root, include_comments=False)
    text = from_tree(found.body) if isinstance(found, trafilatura.settings.Document) else ""
    if not text:
        raise InputError("no article text was found in the page")
    return Draft(
        where,
        text=without_headline(text, headline, declared.get("h1")),
        headline=headline,
        date=next(filter(None, map(parse_date_if_clear, values("date"))), None),
        source=site,
        url=url,
        teaser=plain_text(next(values("teaser"), "")),
    )


def _declared(root: Any) -> dict[str, str]:
    """The page's metadata by name. Dates in its URL or its prose would be guesses."""
    declared: dict[str, str] = {}

    def note(name: str | None, value: object) -> None:
        if name and isinstance(value, str) and value.strip():
            declared.setdefault(name.lower(), " ".join(value.split()))

    for meta in root.iter("meta"):
        for attribute in ("property", "name", "itemprop"):
            note(meta.get(attribute), meta.get("content"))
    for link in root.iterfind(".//link[@rel='canonical']"):
        note("canonical", link.get("href"))
    for time in root.xpath("//time[@itemprop='datePublished' or @pubdate]"):
        note("datepublished", time.get("datetime"))
    if len(times := root.xpath("//article//time/@datetime")) == 1:
        note("article-time", times[0])
    for title in root.iterfind("head/title"):
        note("head-title", title.text_content())
    if len(headings := root.findall(".//h1")) == 1:
        note("h1", headings[0].text_content())
    for article in _linked_data(root):
        for name in ("headline", "datePublished"):
            note(f"ld:{name}", article.get(name))
    return declared


def _linked_data(root: Any) -> Iterator[dict[str, Any]]:
    for script in root.iterfind(".//script[@type='application/ld+json']"):
        with contextlib.suppress(ValueError, RecursionError):
            data = DECODER.decode(script.text or "")
            things = data.get("@graph", [data]) if isinstance(data, dict) else data
            for thing in things if isinstance(things, list) else []:
                kind = str(thing.get("@type")) if isinstance(thing, dict) else ""
                if "Article" in kind or "Posting" in kind:
                    yield thing
