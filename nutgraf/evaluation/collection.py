"""Makes topics of a user's own files: articles in any format, references, a topic file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from nutgraf import readers
from nutgraf.article import Article
from nutgraf.errors import InputError
from nutgraf.evaluation.corpora import Topic, holds_topics, read_records, topics_in
from nutgraf.evaluation.topic_files import Statement, read_statements

Located = list[tuple[PurePath, Article]]
Warn = Callable[[str], None]


def collect_topics(
    inputs: Sequence[str],
    references: Path | None,
    topic_file: Path | None,
    warn: Warn,
    settings: readers.ReaderSettings,
) -> list[Topic]:
    """The topics to score. If any has a reference, those without one are named and left out.

    A file may hold topics or articles together with their references. Otherwise a reference
    is a file in the folder `references`, whose name opens with that of a topic, of a folder of
    articles, or of one article.
    """
    written = _read_references(references) if references else {}
    topics: list[Topic] = []
    located: Located = []
    aside = [str(path) for path in (references, topic_file) if path]
    for source in readers.find_sources(inputs, aside):
        if not aside and holds_topics(path := Path(source.name), settings):
            topics += topics_in(read_records(path, settings), path, settings.date_order)
            continue
        for item in readers.read(source, settings):
            if isinstance(item, readers.Failure):
                warn(f"Cannot read {item.where}: {item.cause}")
            else:
                located.append((PurePath(source.name), item))
    if topic_file:
        for statement in read_statements(topic_file):
            topics += _stated_topics(statement, located, written, warn)
    else:
        topics += _named_topics(located, written)
    if not topics:
        raise InputError(
            f"No article has an id, or lies in a folder, that {topic_file} names"
            if located
            else "The input holds no article"
        )
    scored = [topic for topic in topics if topic.references]
    if references and not scored:
        raise InputError(
            f"No file in {references} is named after an article, a folder or a topic, "
            f"as {topics[0].id}.txt would be"
        )
    if not scored:
        warn("No references were found, so only compression and retention are measured.")
    elif bare := [topic.id for topic in topics if not topic.references]:
        warn(f"Left out for lack of a reference: {_some(bare)}")
    return scored or topics


def _read_references(folder: Path) -> dict[str, list[str]]:
    """The texts under every name that they could be meant for: `a.1.txt` under `a.1` and `a`."""
    if not folder.is_dir():
        raise InputError(f"--references must be a folder of text files, and {folder} is none")
    written: dict[str, list[str]] = {}
    for source in readers.find_sources([str(folder)]):
        path = Path(source.name)
        try:
            text = path.read_text(encoding="utf-8-sig").strip()
        except (OSError, UnicodeError) as error:
            raise InputError(f"Cannot read {path} as UTF-8 text: {error}") from error
        parts = path.name.casefold().split(".")
        for size in range(1, len(parts) + 1 if text else 0):
            written.setdefault(".".join(parts[:size]), []).append(text)
    return written


def _references(written: Mapping[str, list[str]], *names: str | None) -> tuple[str, ...]:
    found = (written.get(name.casefold(), []) for name in names if name)
    return tuple(next(filter(None, found), []))


def _named_topics(located: Located, written: Mapping[str, list[str]]) -> Iterator[Topic]:
    """An article with a reference is a topic of one. The rest of a folder may share one."""
    files: dict[PurePath, list[Article]] = {}
    for path, article in located:
        files.setdefault(path, []).append(article)
    groups: dict[PurePath, Topic] = {}
    for path, articles in files.items():
        for article in articles:
            alone = _references(written, article.id, path.stem if len(articles) == 1 else None)
            place, name = (path, path.stem) if _references(written, path.stem) else (
                path.parent, Path(path).absolute().parent.name
            )  # fmt: skip
            if alone or not (shared := _references(written, name)):
                yield Topic(article.id or path.stem, (article,), alone)
            else:
                group = groups.get(place, Topic(name, (), shared))
                groups[place] = replace(group, articles=(*group.articles, article))
    yield from groups.values()


def _stated_topics(
    statement: Statement, located: Located, written: Mapping[str, list[str]], warn: Warn
) -> Iterator[Topic]:
    """A topic for each set of documents, with the earlier sets as known."""
    # NIST names a reference D0901-A.M.100.A.C: the topic without its assessor's letter.
    names = statement.id, statement.id[:-1] if statement.id[-1].isalpha() else statement.id
    if not statement.sets:
        folder = statement.id.casefold()
        inside = [a for path, a in located if folder in map(str.casefold, path.parent.parts)]
        if inside:
            yield Topic(statement.id, tuple(inside), _references(written, *names), statement.query)
        return
    by_id = {article.id: article for _, article in located}
    known: tuple[Article, ...] = ()
    for letter, ids in statement.sets.items():
        articles = tuple(by_id[name] for name in ids if name in by_id)
        labels = [f"{name}-{letter}" for name in names] + ([] if letter != "A" else [*names])
        if articles:
            if missing := [name for name in ids if name not in by_id]:
                warn(f"{labels[0]} lacks {_some(missing)}")
            yield Topic(labels[0], articles, _references(written, *labels), statement.query, known)
        known += articles


def _some(names: Sequence[str], shown: int = 3) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if names[shown:] else "")
