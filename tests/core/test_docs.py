"""The docs' examples run, and their links lead somewhere."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from nutgraf.cli import app
from nutgraf.config import load_settings
from nutgraf.typesystem import TYPES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language, pattern=""):
    found = [p for p in PAGES if any(re.search(pattern, block) for block in blocks(p, language))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with("python")
def test_python_examples_run(page, tmp_path):
    code = "\n".join(blocks(page, "python"))
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)


@pages_with("toml")
def test_settings_examples_load(page, tmp_path):
    for block in blocks(page, "toml"):
        (tmp_path / "nutgraf.toml").write_text(block, encoding="utf-8")
        assert load_settings(tmp_path / "nutgraf.toml").pipeline().stages


@pages_with("(?:sh|console)", r"(?m)^(uv run )?nutgraf .* examples/")
def test_commands_on_the_examples_run(page, nutgraf, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for line in "".join(blocks(page, "(?:sh|console)")).splitlines():
        program, *arguments = shlex.split(line.removeprefix("uv run "), comments=True)
        if program == "nutgraf":
            printed = nutgraf(*arguments).stdout
            assert json.loads(printed)["sentences"] if "jsonl" in arguments else printed, line


def test_the_example_plugin_serves_the_commands(nutgraf, tmp_path):
    page = ROOT / "docs/extending.md"
    (tmp_path / "money.py").write_text(blocks(page, "python")[0], encoding="utf-8")
    (tmp_path / "nutgraf.toml").write_text(blocks(page, "text")[0], encoding="utf-8")
    (tmp_path / "a.txt").write_text("Velmar approved a dam on the Orrel. The dam costs 9 euros.")
    assert "\nmoney " in nutgraf("methods").stdout
    assert nutgraf("highlights", "a.txt", "--count", 1).stdout.endswith("costs 9 euros.\n")
    assert "| money | 5.00 |" in nutgraf("evaluate", "a.txt", "--method=money", "--count=1").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_that_is_shown_takes_the_options_that_it_is_given(page):
    commands = get_command(app).commands
    shown = re.findall(rf"nutgraf ({'|'.join(commands)})\b([^`\n]*)", page.read_text("utf-8"))
    for name, rest in shown:
        taken = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= {*taken, "--help"}, name + rest


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], path


def test_the_reference_has_every_type():
    reference = (ROOT / "docs/annotators.md").read_text(encoding="utf-8")
    ours = [kind.__name__ for kind in TYPES.values() if kind.__module__.startswith("nutgraf.")]
    assert [name for name in ours if f"`{name}`" not in reference] == []
