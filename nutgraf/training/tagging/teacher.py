"""The labels that a spaCy pipeline gives to the training articles. They are kept between runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from nutgraf.annotators.splitter import SentenceSplitter
from nutgraf.arrays import Indices
from nutgraf.article import Article
from nutgraf.documents import article_cas
from nutgraf.errors import InputError
from nutgraf.tagging.labels import Labels, labels_from_spacy, load_pipeline, teacher_name
from nutgraf.text.outline import outline_of
from nutgraf.text.tokens import Tokens, tokens_of_all
from nutgraf.training.sets import training_topics

_ARTICLES_PER_FILE = 500


@dataclass(frozen=True)
class Example:
    """A labelled article. Those of one topic share their names."""

    topic: int
    tokens: Tokens
    sentence_of_token: Indices
    labels: Labels


def _labelled(texts: Sequence[str], cache: Path) -> Iterator[tuple[str, Any]]:
    """Each text with its Doc: from any DocBin in the cache, or else made and added to it."""
    from spacy.tokens import DocBin

    nlp, wanted = load_pipeline(teacher_name()), dict.fromkeys(texts)
    cache = cache / f"{nlp.meta['lang']}_{nlp.meta['name']}-{nlp.meta['version']}"
    for path in sorted(cache.glob("*.spacy")):
        for doc in DocBin().from_disk(path).get_docs(nlp.vocab):
            if (text := Article(doc.text).text) in wanted:
                del wanted[text]
                yield text, doc
    missing = list(wanted)
    for start in range(0, len(missing), _ARTICLES_PER_FILE):
        some = missing[start : start + _ARTICLES_PER_FILE]
        docs = list(nlp.pipe(some, batch_size=16))
        cache.mkdir(parents=True, exist_ok=True)
        partial = cache / f"{sha256(''.join(some).encode()).hexdigest()[:16]}.partial"
        DocBin(["TAG", "ENT_IOB", "ENT_TYPE"], docs=docs).to_disk(partial)
        partial.replace(partial.with_suffix(".spacy"))
        yield from zip(some, docs, strict=True)


def read_examples(data: Path, out: Path) -> list[Example]:
    """Every distinct article in the data folder's train/, labelled.

    A splitter in the folder `out` finds the sentences, and the labels are kept there.
    """
    topics = training_topics(data)
    topic_of = {
        a.text: n for n, topic in enumerate(topics) for a in topic.articles if a.text.strip()
    }
    if not topic_of:
        raise InputError(f"The tagger is fitted on articles, and {data / 'train'} has none")
    splitter, examples = SentenceSplitter(models=out), {}
    for text, doc in _labelled(list(topic_of), out / "labels"):
        cas = article_cas(Article(text))
        (tokens,) = tokens_of_all([cas])
        splitter.process([cas])
        sentences = outline_of(cas).of_token
        labels = labels_from_spacy(doc, tokens, sentences)
        examples[text] = Example(topic_of[text], tokens, sentences, labels)
    return [examples[text] for text in topic_of]
