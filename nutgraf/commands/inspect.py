"""The commands that show annotations, and take them to other tools and back."""

import datetime as dt
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import urlencode

import typer

from nutgraf.commands.options import Config, StoreLocation, day_option
from nutgraf.commands.terminal import say
from nutgraf.errors import InputError, SettingsError
from nutgraf.report.escaping import one_line

if TYPE_CHECKING:
    from nutgraf.config import Settings
    from nutgraf.report.catalog import Document
    from nutgraf.store.objects import Store

LISTED_MATCHES = 10

SearchedDay = Annotated[
    dt.date | None, day_option("--date", "The day; by default the latest that has it.")
]


def view(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID | WORDS...]",
            help="An article's or a story's id, or words to search for. Default: list the day.",
            show_default=False,
        ),
    ] = None,
    date: SearchedDay = None,
    out: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Write a static page to this file, and serve nothing."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1.", show_default="any free one")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    store: StoreLocation = None,
    config: Config = None,
) -> None:
    """Show the stored annotations, and why sentences were chosen.

    \b
    nutgraf view flood wall
    nutgraf view tue-inflation --out inflation.html
    """
    from nutgraf.day.stored import StoredDay
    from nutgraf.report.viewer.page import address, document_page
    from nutgraf.report.viewer.server import Viewer
    from nutgraf.store.backends import open_backend

    _, opened = _open(config, store)
    StoredDay.open(opened, date)
    query = " ".join(words or ()).strip()
    found = _matches(opened, date, query) if query else []
    if out:
        page = document_page(_only(found, query), served=False)
        open_backend(str(out.parent)).write(out.name, page.encode())
        say(f"The page is at {out}")
        return
    with Viewer(opened, port) as viewer:
        asked = urlencode({name: value for name, value in (("date", date), ("q", query)) if value})
        url = viewer.url + (address(found[0]) if len(found) == 1 else f"/?{asked}".rstrip("?"))
        say(f"The viewer is at {url} (Ctrl-C stops it)")
        if browser and sys.stdout.isatty():
            _browse(url)
        with suppress(KeyboardInterrupt):
            viewer.serve_forever()


def export(
    out: Annotated[str, typer.Option(help="The folder or s3:// prefix for the files.")],
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID...]",
            help="Articles or stories. Default: all the day's.",
            show_default=False,
        ),
    ] = None,
    date: SearchedDay = None,
    format: Annotated[Literal["xmi", "json"], typer.Option(help="XMI, or UIMA JSON.")] = "xmi",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files even if they hold corrections.")
    ] = False,
    store: StoreLocation = None,
    config: Config = None,
) -> None:
    """Write CASes for INCEpTION and other UIMA tools. TypeSystem.xml goes with them.

    \b
    nutgraf export --date 2031-05-06 --out xmi/
    nutgraf export tue-inflation --format json --out cases/
    """
    from rich.console import Console
    from rich.progress import track

    from nutgraf.day.stored import StoredDay
    from nutgraf.report import catalog
    from nutgraf.report.exchange.export import DESCRIPTOR_NAME, export
    from nutgraf.report.wording import counted
    from nutgraf.store.backends import open_backend

    _, opened = _open(config, store)
    if ids:
        chosen = [d for id_ in dict.fromkeys(ids) for d in catalog.require_named(opened, date, id_)]
    else:
        chosen = [d for d in catalog.documents(StoredDay.open(opened, date)) if d.unit]
    if bare := next((document for document in chosen if not document.unit), None):
        raise InputError(f"{bare.id!r} has no annotations to export: {bare.why_bare}")
    if not chosen:
        raise InputError("No article of the day has been annotated yet")
    console, folder = Console(stderr=True), open_backend(out)
    shown = track(chosen, "Exporting", console=console, disable=not console.is_terminal)
    result = export(shown, folder, format, overwrite)
    what = result.written[0] if len(result.written) == 1 else f"{len(result.written):,} CASes"
    say(f"Wrote {what} and {DESCRIPTOR_NAME} to {folder.location}")
    if result.kept:
        raise InputError(
            f"Kept {counted(len(result.kept), 'file')} that someone has edited, such as "
            f"{result.kept[0]}. Export to another folder, or give --overwrite"
        )


def import_(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Corrected CASes: files, folders or zip archives."),
    ],
    store: StoreLocation = None,
    config: Config = None,
) -> None:
    """Take back exported articles, and pin their corrected layers.

    \b
    nutgraf import xmi/
    """
    from nutgraf.day.stored import StoredDay
    from nutgraf.report.exchange.pinning import Importer
    from nutgraf.report.exchange.returned import read_returned
    from nutgraf.report.wording import counted

    settings, opened = _open(config, store)
    StoredDay.open(opened)
    results = Importer(opened, settings.pipeline()).pin(read_returned(inputs))
    dates = set()
    for result in results:
        names = ", ".join(kind.__name__ for kind in result.layers)
        if result.document and (names or result.notes):
            say(
                f"{one_line(result.document.id)}: "
                + "; ".join([f"pinned {names}"] * bool(names) + result.notes)
            )
            dates |= {result.document.day.date} if names else set()
    if same := sum(not result.layers for result in results):
        say(f"No new correction in {counted(same, 'file')}.")
    for date in sorted(dates):
        say(f"To apply the pins: nutgraf run --date {date}" + f" --store {store}" * bool(store))


def _open(config: Path | None, store: str | None) -> tuple["Settings", "Store"]:
    from nutgraf.config import load_settings
    from nutgraf.store.objects import Store

    settings = load_settings(config, store=store)
    settings.load_plugins()
    return settings, Store(settings.store)


def _matches(store: "Store", date: dt.date | None, query: str) -> list["Document"]:
    from nutgraf.report import catalog

    found = catalog.find_named(store, date, query)
    if found := found or list(islice(catalog.search_days(store, date, query), LISTED_MATCHES)):
        return found
    raise InputError(f"No article or story of {date or store.location} matches {query!r}")


def _only(found: list["Document"], query: str) -> "Document":
    if not found:
        raise SettingsError(
            "A static page shows one article or story: give its id, or search words"
        )
    if len(found) > 1:
        lines = [one_line(f"{d.day.date} {d.key} {d.kind}: {d.title}") for d in found]
        raise SettingsError("\n".join([f"Several match {query!r}; name one by its key:", *lines]))
    return found[0]


def _browse(url: str) -> None:
    import threading
    import webbrowser

    # A browser that runs in the terminal holds `open` until it quits.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
