"""The commands that measure methods, fit models and list methods."""

import ast
import importlib
import inspect
from pathlib import Path
from typing import Annotated

import typer

from nutgraf.commands import options
from nutgraf.commands.terminal import say, warn
from nutgraf.errors import NutgrafError, SettingsError

SUITES = "nutgraf.evaluation.suites"
TRAINERS = "nutgraf.training"


def evaluate(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SUITE|INPUT",
            help="With --data, benchmarks by name (default: all). Else your files and folders.",
            show_default=False,
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="The benchmarks' data: test/, train/ and components/.")
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Repeat it to test other methods against the first."),
    ] = None,
    references: Annotated[
        Path | None,
        typer.Option(help="A folder of summaries named after their article, folder or topic."),
    ] = None,
    topics: Annotated[Path | None, typer.Option(help="A DUC or TAC topic file.")] = None,
    words: Annotated[
        int | None,
        typer.Option(min=1, help="Summarize in this many words. Default: 100, or highlights."),
    ] = None,
    count: Annotated[int | None, typer.Option(min=1, help="Highlights for each article.")] = None,
    opinion: Annotated[str | None, typer.Option(help="positive, negative or any.")] = None,
    verbatim: Annotated[bool, typer.Option("--verbatim", help="Turn rewriting off.")] = False,
    models: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="A folder that `nutgraf train` filled."),
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Draw the comparison in this SVG file.")
    ] = None,
    config: options.Config = None,
) -> None:
    """Measure methods on your articles, or run the benchmarks.

    With nothing, it lists the benchmarks. They take no settings.

    \b
    nutgraf evaluate news/ --references summaries/ --method icsi --method lead
    nutgraf evaluate methods --data DATA
    """
    suites = _modules(SUITES, "evaluate")
    own = method or references or topics or words or count or opinion or verbatim or models or draw
    if data:
        if own or config:
            raise SettingsError(
                "--data runs benchmarks, which take no other option. To compare methods on one "
                "set, name its file instead: nutgraf evaluate DATA/test/cnn.jsonl.gz --method lead"
            )
        _run_suites(_chosen(inputs, list(suites), "benchmark"), _folder(data))
    elif not inputs:
        if own:
            raise SettingsError("Name the files or folders that hold the articles")
        say("Name your own files, or give --data and any of these benchmarks:\n")
        _print_list(suites)
    elif named := [name for name in inputs if name in suites and not Path(name).exists()]:
        raise SettingsError(f"The benchmark {named[0]} needs --data, the folder with its data")
    else:
        from nutgraf.config import load_settings
        from nutgraf.evaluation.collection import collect_topics
        from nutgraf.evaluation.comparison import Comparison

        if draw and draw.suffix.lower() != ".svg":
            raise SettingsError(f"--draw writes SVG, so {draw} must end in .svg")
        settings = load_settings(config, verbatim=verbatim or None, models=models)
        settings.load_plugins()
        found = collect_topics(inputs, references, topics, warn, settings.input)
        shared = settings.model_dump(include={"verbatim", "expand_query", "models"})
        comparison = Comparison(
            found, method or (), words, opinion, count=count, settings=settings.annotators, **shared
        )
        say("\n\n".join(map(str, comparison.tables())))
        if draw:
            comparison.draw(draw)


def train(
    data: Annotated[Path, typer.Option(help="A folder with train/ and components/.")],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="MODEL", help="Default: all.", show_default=False),
    ] = None,
    out: Annotated[Path, typer.Option(file_okay=False, help="Where the models go.")] = Path(
        "models"
    ),
) -> None:
    """Fit models on a folder of data. Each comes after those that it builds on.

    \b
    nutgraf train aurum fastsum --data DATA --out models/
    """
    from nutgraf.annotators.registry import build_pipeline

    # WordNet needs no other model, and the annotators follow their DAG. The others need those
    # and not each other.
    pipeline = build_pipeline(opinions=True)
    early = ["wordnet", *(name for stage in pipeline for name in stage.model_names)]
    trainers = list(_modules(TRAINERS, "train"))
    order = [name for name in dict.fromkeys([*early, *trainers]) if name in trainers]
    chosen, folder, failed = _chosen(names, order, "model"), _folder(data), []
    for name in sorted(chosen, key=order.index):
        say(f"Fitting {name}")
        try:
            importlib.import_module(f"{TRAINERS}.{name}").train(folder, out)
        except (NutgrafError, OSError) as error:
            failed.append(f"{name} was not fitted: {error}")
    if len(failed) < len(chosen):
        say(f"The models are in {out}. The setting `models` makes nutgraf use them.")
    if failed:
        raise NutgrafError("\n".join(failed))


def methods(config: options.Config = None) -> None:
    """List the methods that --method takes.

    \b
    nutgraf methods
    """
    from nutgraf.config import load_settings
    from nutgraf.methods.registry import DEFAULT_METHOD, find_method, method_names

    load_settings(config).load_plugins()
    _print_list(
        {
            name: (inspect.getdoc(find_method(name)) or "").partition("\n")[0]
            + (" (default)" if name == DEFAULT_METHOD else "")
            for name in method_names()
        }
    )


def _run_suites(names: list[str], data: Path) -> None:
    """A benchmark that lacks its data does not stop the others."""
    failed = []
    for name in names:
        try:
            for table in importlib.import_module(f"{SUITES}.{name}").evaluate(data):
                say(f"{table}\n")
        except (NutgrafError, OSError) as error:
            failed.append(f"{name} did not run: {error}")
    if failed:
        raise NutgrafError("\n".join(failed))


def _modules(package: str, function: str) -> dict[str, str]:
    """The first line of each module that defines a function. Importing them all takes seconds."""
    found = {}
    for path in sorted(Path(importlib.import_module(package).__path__[0]).glob("*.py")):
        tree = ast.parse(path.read_bytes())
        if any(isinstance(node, ast.FunctionDef) and node.name == function for node in tree.body):
            found[path.stem] = (ast.get_docstring(tree) or "").partition("\n")[0]
    return found


def _chosen(typed: list[str] | None, names: list[str], noun: str) -> list[str]:
    chosen = list(dict.fromkeys(name.replace("-", "_") for name in typed or names))
    if unknown := [name for name in chosen if name not in names]:
        raise SettingsError(f"There is no {noun} {unknown[0]!r}. There are: {', '.join(names)}")
    return chosen


def _folder(data: Path) -> Path:
    if not data.is_dir():
        raise SettingsError(f"--data must be a folder, and {data} is none")
    return data


def _print_list(lines: dict[str, str]) -> None:
    width = max(map(len, lines), default=0)
    for name, line in lines.items():
        say(f"{name:<{width}}  {line}")
