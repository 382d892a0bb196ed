import io
import os
import pickle
import sys
from pathlib import Path

import boto3
import pytest
from moto import mock_aws

from nutgraf.readers import MissingInput, find_sources, read


@pytest.fixture
def news(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = "b.txt day[1]/a.txt .git/c .DS_Store Thumbs.db ~$b.txt store/shard.txt _SUCCESS"
    for name in names.split():
        path = Path("news", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Ferries ran.")


def names(*inputs, exclude=("news/store",)):
    return [source.name for source in find_sources(inputs, exclude)]


def test_a_folder_is_read_without_litter_or_the_store(news):
    assert names("news") == ["news/b.txt", "news/day[1]/a.txt"]


@pytest.mark.parametrize(("attribute", "kept"), [("src", []), ("href", ["news/a_files/f.html"])])
def test_the_folder_from_which_a_saved_page_loads_its_parts_is_not_news(news, attribute, kept):
    Path("news/a.html").write_text(f'<p><x {attribute}="./a_files/f.html">')
    Path("news/a_files").mkdir()
    Path("news/a_files/f.html").write_text("<p>Buy new boots today.")
    assert names("news") == ["news/a.html", *kept, "news/b.txt", "news/day[1]/a.txt"]


def test_globs_work_and_a_file_named_twice_is_read_once(news):
    assert names("news/**/*.txt", "news/day[1]", "./news/../news/b.txt") == names("news")


def test_links_lead_neither_in_circles_nor_into_the_store(news):
    Path("news/loop").symlink_to(".")
    Path("news/link.txt").symlink_to("store/shard.txt")
    assert names("news") == ["news/b.txt", "news/day[1]/a.txt"]


def test_a_broken_link_is_a_failure_of_its_own(news):
    Path("news/a.txt").symlink_to("gone.txt")
    [failure] = read(find_sources(["news"])[0])
    assert (failure.where, "no such file" in failure.cause) == ("news/a.txt", True)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("nwes", "nwes does not exist"),
        ("", "does not exist"),
        ("news/*.csv", "matches no file"),
        ("news/store", "no files to read"),
        ("https://bell.example/rss", "download it first"),
    ],
)
def test_a_missing_input_is_named(news, typed, message):
    with pytest.raises(MissingInput, match=message):
        names("news", typed)


def test_the_stamp_changes_with_the_content_and_only_then(news):
    path = Path("news/b.txt")
    before = find_sources([str(path)])
    assert find_sources([str(path)]) == before
    path.write_text("Ferries sat.")
    os.utime(path, (1, 1))
    assert find_sources([str(path)]) != before


def test_standard_input_can_go_to_another_process(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"id;text\na;Ferries ran.\n")))
    [source] = find_sources(["-"])
    assert [a.text for a in read(pickle.loads(pickle.dumps(source)))] == ["Ferries ran."]


def test_s3_takes_a_key_a_prefix_or_a_glob(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("MOTO_S3_CUSTOM_ENDPOINTS", "http://127.0.0.1:9")
    with mock_aws():
        client = boto3.client("s3")
        client.create_bucket(Bucket="news")
        for key in ("day/", "day/a.txt", "day/b.md", "day/.x", "day/store/s", "day2/c.txt"):
            client.put_object(Bucket="news", Key=key, Body=b"Ferries ran.")
        day = ["s3://news/day/a.txt", "s3://news/day/b.md"]
        assert names("s3://news/day", exclude=["s3://news/day/store"]) == day
        assert names("s3://news/day/*.txt") == names(day[0]) == day[:1]
        assert [a.text for a in read(find_sources(day)[0])] == ["Ferries ran."]
        with pytest.raises(MissingInput, match="night"):
            names("s3://news/night")
