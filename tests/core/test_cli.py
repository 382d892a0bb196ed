"""The commands that need no Prefect, in this process."""

import json
import subprocess
import sys

import pytest

from nutgraf.cli import app, main
from nutgraf.config import load_settings
from nutgraf.day.run import run_day
from tests.days import TUESDAY, dump, item


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    dump(tmp_path / "a.jsonl", item(0, title="Bridge \x1b[2J\x9b shut"), item(1))

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["nutgraf", *map(str, arguments)])
        with pytest.raises(SystemExit) as caught:
            main()
        printed = capsys.readouterr()
        assert caught.value.code == code, printed
        return printed.err if code else printed.out

    return run


@pytest.mark.parametrize("name", [command.name for command in app.registered_commands])
def test_every_commands_help_has_an_example(command, name):
    assert f"nutgraf {name}" in command(name, "--help").partition("\n")[2]


def test_the_list_of_commands_cuts_no_line_short(command):
    assert "..." not in command("--help").partition("Commands:")[2]


def test_help_imports_nothing_heavy():
    code = "import sys, nutgraf.cli; assert not {'numpy', 'pydantic', 'cassis'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_highlights_print_as_text_or_json_lines(command):
    text = command("highlights", "a.jsonl", "--verbatim")
    assert f"- {item(0)['body']}\n" in text
    assert not {"\x1b", "\x9b"} & set(text)
    lines = command("highlights", "a.jsonl", "--verbatim", "--format", "jsonl").splitlines()
    assert [(row["id"], row["text"]) for row in map(json.loads, lines)] == [
        ("n0", item(0)["body"]),
        ("n1", item(1)["body"]),
    ]


def test_summarize_leaves_out_what_is_known(command, tmp_path):
    dump(tmp_path / "seen.jsonl", item(0))
    printed = command("summarize", "a.jsonl", "--known", "seen.jsonl", "--verbatim")
    assert printed == item(1)["body"] + "\n"


def test_a_dry_run_says_why_and_stores_nothing(command, tmp_path):
    assert "splitter        the day starts afresh" in command("run", "a.jsonl", "--dry-run")
    assert not (tmp_path / "nutgraf-store").exists()
    run_day(load_settings(), ["a.jsonl"])
    assert command("run", "a.jsonl", "--dry-run") == f"{TUESDAY}: a run would compute no stage.\n"
    lines = command("run", "a.jsonl", "--dry-run", "--words", 50).splitlines()
    assert [line.split()[0] for line in lines[1:]] == ["selector", "summaries", "report"]
    assert "words changed from 100 to 50" in lines[1]
    assert command("status").startswith(f"{TUESDAY}: up to date; 2 read, 2 used")
    assert command("prune") == "Nothing to remove.\n"


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("highlights nowhere.txt", 3, "nowhere.txt does not exist"),
        ("highlights a.jsonl --method best", 2, "There is no method 'best'"),
        ("run", 2, "Give the INPUT"),
        ("run a.jsonl --date 6.5.2031", 2, "not a date such as"),
        ("run a.jsonl --until parser", 2, "The stages are: read, copies, splitter"),
        ("run a.jsonl --from 2031-05-06", 2, "A backfill takes --from and a --to"),
        ("run s3://key:secret@bucket", 2, "takes no credentials"),
        ("rerun selector", 1, "has no day"),
    ],
)
def test_a_fault_is_a_message_and_an_exit_code(command, arguments, code, message):
    assert message in command(*arguments.split(), code=code)
