"""Parquet, a batch of rows at a time."""

import re
from urllib.parse import unquote

import pyarrow.parquet
from pyarrow import types

from nutgraf.errors import InputError
from nutgraf.readers.fields import fields_named, find_fields, no_article, to_draft
from nutgraf.readers.file import Drafts, File, seekable
from nutgraf.readers.limits import check_ratio

BATCH_ROWS = 256

_TEXT = (pyarrow.string(), pyarrow.large_string(), pyarrow.string_view())
_PARTITION = re.compile(r"(?<![^/\\ ])(\w+)=([^/\\]+)(?=[/\\])")
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def read(file: File) -> Drafts:
    with seekable(file.stream) as whole:
        table = pyarrow.parquet.ParquetFile(whole)
        names = table.schema_arrow.names
        fields = fields_named(tuple(names), file.settings)
        if not fields & {"text", "headline", "teaser"}:
            raise InputError(no_article(names))
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        check_ratio(whole.seek(0, 2), sum(group.total_byte_size for group in groups))
        # Other columns may be large, as embeddings are, or hold times that Python cannot.
        kept = {
            index: field.with_type(_in_microseconds(field.type))
            for index, field in enumerate(table.schema_arrow)
            if fields_named((field.name,), file.settings) or field.type in _TEXT
        }
        schema = pyarrow.schema(kept.values())
        shared, number = _partitions(file, fields), 0
        for batch in table.iter_batches(BATCH_ROWS, use_threads=False):
            for row in batch.select(list(kept)).cast(schema, safe=False).to_pylist():
                record, number = shared | row, number + 1
                yield to_draft(
                    record, find_fields(record, file.settings), file.record(number), number
                )


def _partitions(file: File, fields: set[str]) -> dict[str, str]:
    """A partitioned table keeps a column in its folders' names, as in date=2031-05-06/."""
    return {
        name: unquote(value)
        for name, value in _PARTITION.findall(file.where)
        if value != _NO_PARTITION and fields_named((name,), file.settings) - fields
    }


def _in_microseconds(kind: pyarrow.DataType) -> pyarrow.DataType:
    """pandas writes nanoseconds, which Python's times cannot hold."""
    if types.is_struct(kind):
        return pyarrow.struct([field.with_type(_in_microseconds(field.type)) for field in kind])
    if types.is_list(kind) or types.is_large_list(kind):
        return pyarrow.large_list(_in_microseconds(kind.value_type))
    if getattr(kind, "unit", None) != "ns":
        return kind
    if types.is_timestamp(kind):
        return pyarrow.timestamp("us", kind.tz)
    return pyarrow.duration("us") if types.is_duration(kind) else pyarrow.time64("us")
