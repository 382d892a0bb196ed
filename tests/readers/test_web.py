import gzip
import io
from email.message import EmailMessage

import pyarrow
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from nutgraf.article import Article

PARAGRAPHS = [
    f"The {way} route’s ferry will run twice a day from the old harbour, Orvane said on Tuesday."
    for way in ("north", "south", "east", "west")
]
URL = "https://www.bell.example/2031/05/06/ferries"


def page(head=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
    return (
        f"<!DOCTYPE html><html><head><title>Ferries return | Bell</title>{head}"
        f'<link rel="canonical" href="{URL}"></head><body><nav><a href="/">Home</a></nav>'
        f"<article><h1>Ferries return</h1>{body}</article><script>track()</script></body></html>"
    )


EXPECTED = Article("\n\n".join(PARAGRAPHS), URL, "Ferries return", None, "bell.example", URL)


def test_a_page_gives_its_body_and_no_date_from_its_url(articles):
    assert articles("a.html", page()) == [EXPECTED]


def test_a_page_is_read_in_the_encoding_that_it_declares(articles):
    assert articles("a.html", page('<meta charset="cp1252">').encode("cp1252")) == [EXPECTED]


@pytest.mark.parametrize(
    "head",
    [
        '<meta property="article:published_time" content="2031-05-06T09:00:00+02:00">',
        '<script type="application/ld+json">{"@graph": [{"@type": "NewsArticle", '
        '"datePublished": "2031-05-06T09:00:00+02:00"}]}</script>',
    ],
)
def test_a_page_has_the_date_that_it_declares(articles, head):
    assert articles("a.html", page(head))[0].iso_date == "2031-05-06T09:00:00+02:00"


def test_a_page_without_text_or_past_the_nesting_limit_is_refused(refusal):
    assert "no article text" in refusal("a.html", "<html><body><img src=a></body></html>")
    assert "nested" in refusal("a.html", "<html><body>" + "<div>" * 5000 + "Deep.")


def capture(*responses, packed=False):
    out = io.BytesIO()
    writer = WARCWriter(out, gzip=packed)
    for status, headers, payload in responses:
        http = StatusAndHeaders(status, headers, protocol="HTTP/1.1")
        record = writer.create_warc_record(
            URL, "response", io.BytesIO(payload), len(payload), http_headers=http
        )
        writer.write_record(record)
    return out.getvalue()


@pytest.mark.parametrize("packed", [False, True])
def test_a_warc_gives_its_pages_and_names_the_failed_captures(read_file, packed):
    html = [("Content-Type", "text/html; charset=windows-1252")]
    content = capture(
        ("404 Not Found", html, b"<p>Gone</p>"),
        ("200 OK", [("Content-Type", "image/png")], b"\x89PNG"),
        ("200 OK", [*html, ("Content-Encoding", "gzip")], gzip.compress(page().encode("cp1252"))),
        packed=packed,
    )
    found, [failure] = read_file("a.warc", content)
    assert found == [EXPECTED] and "404" in failure.cause


def test_a_capture_cut_short_is_not_an_article(refusal):
    assert "cut short" in refusal("a.warc", capture(("200 OK", [], page().encode()))[:-200])


@pytest.mark.parametrize(("encoding", "codec"), [("br", "brotli"), ("zstd", "zstd"), ("br", None)])
def test_a_capture_is_unpacked_as_a_browser_would(articles, encoding, codec):
    payload = pyarrow.compress(page().encode(), codec, asbytes=True) if codec else page().encode()
    content = capture(
        ("301 Moved", [("Location", URL)], b""),
        ("200 OK", [("Content-Encoding", encoding)], payload),
    )
    assert articles("a.warc", content) == [EXPECTED]


def test_a_capture_that_unpacks_past_the_limit_is_refused(refusal):
    payload = pyarrow.compress(b"<p>" * 2**23, "zstd", asbytes=True)
    assert "limit" in refusal(
        "a.warc", capture(("200 OK", [("Content-Encoding", "zstd")], payload))
    )


def test_a_capture_longer_than_its_stated_length_is_not_an_article(read_file, capsys):
    content = capture(*[("200 OK", [], page().encode())] * 2)
    found, [failure] = read_file("a.warc", content.replace(b"north", b"north" * 20, 1))
    assert found == [EXPECTED] and "Content-Length" in failure.cause
    assert not capsys.readouterr().err


def test_a_page_saved_as_one_file_gives_its_article_and_not_its_frames(articles):
    message = EmailMessage()
    message["Date"] = "Wed, 07 May 2031 09:00:00 +0000"
    message.add_related(page(), subtype="html", cte="quoted-printable")
    message.add_related("<html><body><p>Buy new boots today.</p></body></html>", subtype="html")
    assert articles("a.mhtml", message.as_bytes()) == [EXPECTED]


RSS = """<?xml version="1.0"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>Daily Bell</title>
<item><title>Dam &amp; road - Daily Bell</title><link>https://bell.example/d</link>
<pubDate>Ter, 06 Mai 2031 10:00:00 -0300</pubDate><description>A new dam</description>
<content:encoded><![CDATA[<p>Velmar <a href="/v">approved</a> it.</p><p>Work starts.</p>]]>
</content:encoded></item>
<item><title>Flash</title><description>Only a &lt;b>teaser&lt;/b></description></item>
</channel></rss>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_rss_gives_bodies_and_teasers(articles, encoding):
    url, date = "https://bell.example/d", "2031-05-06T10:00:00-03:00"
    text = "Velmar approved it.\n\nWork starts."
    assert articles("a.xml", RSS.encode(encoding)) == [
        Article(text, url, "Dam & road", date, "bell.example", url, "A new dam"),
        Article("", "a.xml#2", "Flash", None, "Daily Bell", None, "Only a teaser"),
    ]


def test_a_feed_cut_short_gives_its_whole_items(read_file):
    found, [failure] = read_file("a.rss", RSS[: RSS.index("Only a")])
    assert [a.headline for a in found] == ["Dam & road"] and "cut short" in failure.cause


def test_atom_is_read(articles):
    feed = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:a</id><title>Dam</title>
    <updated>2031-05-06T09:00:00Z</updated><content type="xhtml">
    <div xmlns="http://www.w3.org/1999/xhtml"><p>One.</p><p>Two.</p></div></content></entry></feed>"""
    expected = Article("One.\n\nTwo.", "tag:a", "Dam", "2031-05-06T09:00:00Z")
    assert articles("a.atom", feed) == [expected]
