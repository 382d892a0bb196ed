"""Writes articles in each format that nutgraf reads."""

import csv
import gzip
import html
import io
import json
import tarfile
import zipfile
from functools import partial

import pyarrow.parquet
from warcio.warcwriter import WARCWriter

PAGE = "<html><title>{id}</title><article>{paragraphs}</article></html>"
NITF = "<nitf><body><body.content>{paragraphs}</body.content></body></nitf>"
XMI = (
    '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore">'
    '<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{escaped}"/></xmi:XMI>'
)


def filled(template, row):
    escaped = html.escape(row["body"])
    paragraphs = "<p>{}</p>".format(escaped.replace("\n\n", "</p><p>"))
    return template.format(**row, escaped=escaped, paragraphs=paragraphs)


def one_file(outer, inner, path, rows):
    path.write_text(outer.format("\n".join(filled(inner, row) for row in rows)), encoding="utf-8")


def file_each(template, path, rows):
    path.mkdir()
    for row in rows:
        (path / f"{row['id']}{path.suffix}").write_text(filled(template, row), encoding="utf-8")


def json_lines(path, rows):
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode(), 1))


def ninjs(path, rows):
    items = [{"uri": f"urn:{row['id']}", "body_text": row["body"]} for row in rows]
    path.write_text(json.dumps(items))


def table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])


def parquet(path, rows):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)


def warc(path, rows):
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for row in rows:
            url, page = f"https://news.example/{row['id']}", io.BytesIO(filled(PAGE, row).encode())
            kind = "text/html; charset=utf-8"
            writer.write_record(
                writer.create_warc_record(url, "resource", page, warc_content_type=kind)
            )


def zipped(path, rows):
    with zipfile.ZipFile(path, "w") as archive:
        for row in rows:
            archive.writestr(f"{row['id']}.txt", row["body"])


def tarred(path, rows):
    file_each("{body}", folder := path.with_suffix(".members.txt"), rows)
    with tarfile.open(path, "w") as archive:
        archive.add(folder, "news")


WRITERS = {
    "jsonl.gz": json_lines,
    "json": lambda path, rows: path.write_text(json.dumps({"articles": rows})),
    "ninjs.json": ninjs,
    "csv": table,
    "parquet": parquet,
    "xml": partial(one_file, "<rows>{}</rows>", "<row><id>{id}</id><body>{escaped}</body></row>"),
    "sgml": partial(one_file, "{}", "<DOC><DOCNO>{id}</DOCNO><TEXT>{escaped}</TEXT></DOC>"),
    "rss": partial(
        one_file,
        '<rss version="2.0"><channel>{}</channel></rss>',
        "<item><title>{id}</title><description>{escaped}</description></item>",
    ),
    "newsml.xml": partial(
        one_file,
        '<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/">{}</newsMessage>',
        '<newsItem guid="{id}"><contentSet><inlineData>{escaped}</inlineData></contentSet>'
        "</newsItem>",
    ),
    "warc": warc,
    "zip": zipped,
    "tar": tarred,
    "txt": partial(file_each, "{body}"),
    "story": partial(file_each, "{body}\n\n@highlight\n\n{id}"),
    "md": partial(file_each, "---\ntitle: {id}\n---\n{body}"),
    "html": partial(file_each, PAGE),
    "nitf": partial(file_each, NITF),
    "xmi": partial(file_each, XMI),
}
"""By the ending of a name, what writes rows with an `id` and a `body` to a path."""
