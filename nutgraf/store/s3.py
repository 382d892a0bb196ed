"""The back end for S3, and for any service that speaks its protocol."""

import mimetypes
import os
import shutil
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, HTTPClientError, IncompleteReadError
from botocore.exceptions import ConnectionError as NoConnection

from nutgraf.errors import StoreError
from nutgraf.store.backends import Backend, Entry, MissingObject, R, T

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client

# With botocore's exponential backoff, this many tries ride out an outage of about half a minute.
ATTEMPTS = 8
# botocore keeps ten connections.
REQUESTS_AT_ONCE = 8
SPOOL_BYTES = 32_000_000

_MISSING = {"NoSuchKey", "404"}
_LOST_RACE = {"PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey"}
_REFUSED = {"AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "403"}


@lru_cache(maxsize=1)
def _client(aws_variables: tuple[tuple[str, str], ...]) -> "S3Client":
    """One client for as long as the AWS settings stay the same."""
    attempts = int(dict(aws_variables).get("AWS_MAX_ATTEMPTS", ATTEMPTS))
    config = Config(retries={"mode": "standard", "total_max_attempts": attempts})
    return boto3.Session().client("s3", config=config)


class S3Backend(Backend):
    def __init__(self, location: str) -> None:
        self._bucket, _, prefix = location.removeprefix("s3://").strip("/").partition("/")
        self._prefix = f"{prefix}/" if prefix else ""
        self.location = f"s3://{self._bucket}/{prefix}".rstrip("/")

    def open(self, name: str) -> BinaryIO:
        """A local copy, so that a connection which breaks is never taken for a damaged file."""
        with self._calling("read", name) as s3:
            copy = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115 (the caller closes it)
            shutil.copyfileobj(s3.get_object(**self._at(name))["Body"], copy)
            copy.seek(0)
            return cast(BinaryIO, copy)

    def read(self, name: str, offset: int = 0, length: int | None = None) -> bytes:
        last = "" if length is None else offset + length - 1
        part: dict[str, Any] = {"Range": f"bytes={offset}-{last}"} if offset or length else {}
        with self._calling("read", name) as s3:
            try:
                return s3.get_object(**self._at(name), **part)["Body"].read()
            except ClientError as error:
                if _code(error) == "InvalidRange":  # Past the end, where a file gives nothing too.
                    return b""
                raise

    def write(self, name: str, data: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        with self._calling("write", name) as s3:
            s3.put_object(**self._at(name), Body=data, ContentType=kind)

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        with self._calling("write", name) as s3:
            try:
                condition: dict[str, Any] = {"IfNoneMatch": "*"}
                if old is not None:
                    current = s3.get_object(**self._at(name))
                    if current["Body"].read() != old:
                        return False
                    condition = {"IfMatch": current["ETag"]}
                s3.put_object(**self._at(name), Body=new, **condition)
            except ClientError as error:
                if _code(error) in _LOST_RACE:
                    return False
                raise
            return True

    def size(self, name: str) -> int | None:
        with suppress(MissingObject), self._calling("read", name) as s3:
            return s3.head_object(**self._at(name))["ContentLength"]
        return None

    def list(self, prefix: str = "") -> Iterator[Entry]:
        with self._calling("list", prefix) as s3:
            pages = s3.get_paginator("list_objects_v2")
            for page in pages.paginate(Bucket=self._bucket, Prefix=self._prefix + prefix):
                for item in page.get("Contents", ()):
                    name = item["Key"].removeprefix(self._prefix)
                    yield Entry(name, item["Size"], item["LastModified"].timestamp(), item["ETag"])

    def delete(self, name: str) -> None:
        with self._calling("delete", name) as s3:
            s3.delete_object(**self._at(name))

    def each(self, request: Callable[[T], R], items: Collection[T]) -> Iterator[R]:
        with ThreadPoolExecutor(REQUESTS_AT_ONCE) as pool:
            yield from pool.map(request, items)

    def _at(self, name: str) -> dict[str, Any]:
        return {"Bucket": self._bucket, "Key": self._prefix + name}

    @contextmanager
    def _calling(self, action: str, name: str) -> Iterator["S3Client"]:
        """botocore's messages can quote keys and endpoints, so none is passed on or chained."""
        failed = f"Cannot {action} {self.url(name)}"
        try:
            yield _client(tuple(item for item in os.environ.items() if item[0].startswith("AWS_")))
        except ClientError as error:
            code = _code(error)
            if code in _MISSING:
                raise MissingObject(f"{failed}: there is no such object") from None
            if code == "NoSuchBucket":
                raise StoreError(f"The bucket {self._bucket} does not exist") from None
            cause = "refused the credentials" if code in _REFUSED else "answered with an error"
            raise StoreError(f"{failed}: S3 {cause} ({code})") from None
        except (NoConnection, HTTPClientError, IncompleteReadError):
            raise StoreError(f"{failed}: S3 does not answer") from None
        except BotoCoreError as error:
            raise StoreError(f"{failed}: check the AWS settings ({type(error).__name__})") from None
        except OSError as error:
            raise StoreError(f"{failed}: {error.strerror}") from None


def _code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")
