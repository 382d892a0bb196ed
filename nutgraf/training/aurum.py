"""Fits AURUM: phrase scores on most of the articles, then weights and threshold on the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from nutgraf.arrays import Flags, Floats, Hashes, Indices
from nutgraf.errors import InputError
from nutgraf.evaluation.alignment import source_score, source_sentences
from nutgraf.evaluation.corpora import Topic
from nutgraf.methods.aurum import threshold_count
from nutgraf.methods.aurum_features import FEATURES, SPAWNED, Reading, Wording
from nutgraf.methods.features import PHRASE_SIZES, feature_matrix, phrases, word_codes
from nutgraf.methods.task import Task
from nutgraf.models import Model, pack_strings, save_model
from nutgraf.models.lookup import lookup_arrays
from nutgraf.text import words
from nutgraf.text.tokens import tokenize
from nutgraf.training.sets import annotated, training_topics
from nutgraf.wordlists import word_groups
from nutgraf.wordnet import WordNet, load_wordnet

MIN_ARTICLES = 20
# One article in this many is kept from the phrase scores, which would flatter their own weights.
HELD_OUT = 4
WINDOW_LEFT, WINDOW_RIGHT = 2, 4
MIN_OCCURRENCES = 12
# A phrase's rate starts from this many occurrences at the rate of all phrases.
SMOOTHING = 30
# A trigger brings its neighbours into the highlights this many times as often as any phrase does.
MIN_TRIGGER_LIFT = 1.2
INVERSE_PENALTY = 100
RATIOS = np.linspace(0.3, 1, 36)


@dataclass(frozen=True)
class Occurrences:
    """The phrases of one size in all the articles. Words are numbered through all of them."""

    codes: Hashes
    start: Indices
    in_highlights: Flags


def train(data: Path, out: Path) -> None:
    topics = [t for t in training_topics(data) if len(t.articles) == 1 and t.references]
    if len(topics) < MIN_ARTICLES:
        raise InputError(
            f"AURUM needs {MIN_ARTICLES} articles with highlights, "
            f"and {data / 'train'} has {len(topics)}"
        )
    held_out = topics[::HELD_OUT]
    rest = [topic for number, topic in enumerate(topics) if number % HELD_OUT]
    wordnet = load_wordnet(out)
    codes, scores = phrase_scores(zip(rest, annotated(rest, out), strict=True))
    arrays = lookup_arrays("phrases", *_with_synonyms(codes, scores, rest, wordnet))
    for group in ("talk", "action"):
        verbs = word_groups("aurum_cues")[group]
        synonyms = [other for verb in verbs for other in wordnet.synonyms(verb, "v")]
        arrays[f"{group} verbs"] = pack_strings(sorted({*verbs, *filter(str.isalpha, synonyms)}))
    with TemporaryDirectory() as folder:
        phrase_model = Model(save_model(Path(folder), "aurum", arrays))
    pairs = zip(held_out, annotated(held_out, out), strict=True)
    examples = [_example(topic, task, phrase_model) for topic, task in pairs]
    save_model(out, "aurum", arrays | _weights([pair for pair in examples if pair[1].any()]))


def phrase_scores(articles: Iterable[tuple[Topic, Task]]) -> tuple[Hashes, Floats]:
    """The frequent phrases, and for each its n-gram, trigger and spawned score."""
    found, sentence, is_content = _occurrences(articles)
    # A pair of neighbours that reaches the highlights is no accident, unless both are stopwords.
    pairs = found[2].start[found[2].in_highlights]
    is_echo = np.zeros(len(sentence), bool)
    is_echo[pairs[is_content[pairs] | is_content[pairs + 1]]] = True

    rates, near_trigger = {}, np.zeros(len(sentence), bool)
    for size, each in found.items():
        codes, phrase, counts = np.unique(each.codes, return_inverse=True, return_counts=True)
        window = _window(each.start, size, sentence)
        # An echo is marked at its first word, so the window's last word on each side opens none.
        inner = np.delete(window, [WINDOW_LEFT - 1, -1], axis=0)
        triggered = np.asarray((is_echo[inner] & (inner >= 0)).any(axis=0))
        trigger = _excess(phrase, counts, triggered)
        trigger[trigger < (MIN_TRIGGER_LIFT - 1) * triggered.mean()] = 0
        beside = window[:, trigger[phrase] > 0]
        near_trigger[beside[beside >= 0]] = True
        rates[size] = codes, phrase, counts, trigger

    kept_codes, rows = [], []
    for size, (codes, phrase, counts, trigger) in rates.items():
        each = found[size]
        spawned = (
            each.in_highlights & near_trigger[each.start] & near_trigger[each.start + size - 1]
        )
        ngram, spawn = (_excess(phrase, counts, hits) for hits in (each.in_highlights, spawned))
        kept_codes.append(codes[frequent := counts >= MIN_OCCURRENCES])
        rows.append(np.column_stack([ngram, trigger, np.maximum(spawn, 0)])[frequent])
    return np.concatenate(kept_codes), np.concatenate(rows)


def _with_synonyms(
    codes: Hashes, scores: Floats, topics: Sequence[Topic], wordnet: WordNet
) -> tuple[Hashes, NDArray[np.float16]]:
    """A spawned word lends its score to those of its synonyms that were too rare to have one."""
    known = dict(zip(codes.tolist(), scores[:, SPAWNED].tolist(), strict=True))
    tokens = tokenize("\n".join(text for topic in topics for text in topic.references))
    spellings = sorted(set(tokens[words.lower][tokens[words.is_content]]))
    lent: dict[int, float] = {}
    for word, code in zip(spellings, words.stem_hash(spellings).tolist(), strict=True):
        if known.get(code) and (part := wordnet.usual_part(word)):
            synonyms = list(filter(str.isalpha, wordnet.synonyms(word, part)))
            lent |= {
                new: known[code] for new in words.stem_hash(synonyms).tolist() if new not in known
            }
    added = np.zeros((len(lent), scores.shape[1]))
    added[:, SPAWNED] = list(lent.values())
    rows = np.vstack([scores, added]).round(3).astype(np.float16)
    return np.append(codes, np.array(list(lent), np.uint64)), rows


def _occurrences(
    articles: Iterable[tuple[Topic, Task]],
) -> tuple[dict[int, Occurrences], Indices, Flags]:
    """The phrases of the articles' content; each word's sentence; which are content words."""
    parts: dict[int, list[tuple[Hashes, Indices, Flags]]] = {size: [] for size in PHRASE_SIZES}
    sentences, contents, offset = [], [], 0
    for topic, task in articles:
        text, highlights = Wording(task), word_codes("\n".join(topic.references))
        for size, (starts, codes) in text.phrases.items():
            kept = task.content[text.sentence[starts]]
            wanted = phrases(highlights, np.zeros(len(highlights), np.intp), size)[1]
            parts[size].append((codes[kept], starts[kept] + offset, np.isin(codes[kept], wanted)))
        sentences.append(text.sentence.searchsorted(text.sentence) + offset)
        contents.append(task.tokens[words.is_content][text.token])
        offset += len(text.token)
    found = {
        size: Occurrences(*map(np.concatenate, zip(*rows, strict=True)))
        for size, rows in parts.items()
    }
    return found, np.concatenate(sentences), np.concatenate(contents)


def _window(start: Indices, size: int, sentence: Indices) -> Indices:
    """A column for each phrase, with the words around it, or -1 for those past its sentence."""
    steps = np.r_[-WINDOW_LEFT:0, size : size + WINDOW_RIGHT]
    places = start + steps[:, None]
    inside = (places < len(sentence)) & (sentence.take(places, mode="clip") == sentence[start])
    return np.where(inside, places, -1)


def _excess(phrase: Indices, counts: Indices, hits: Flags) -> Floats:
    """How far each frequent phrase's smoothed rate of hits lies above that of all phrases."""
    excess = (np.bincount(phrase, hits) - counts * hits.mean()) / (counts + SMOOTHING)
    return np.where(counts >= MIN_OCCURRENCES, excess, 0)


def _example(topic: Topic, task: Task, model: Model) -> tuple[Floats, Flags]:
    """The features of an article's sentences, and which of them are highlight sources."""
    numbers = np.flatnonzero(task.content)
    sources = source_sentences(
        [task.outline.sentences[i].covered for i in numbers], topic.references
    )
    features = feature_matrix(FEATURES, Reading(task, model))[numbers]
    return features, np.isin(np.arange(len(numbers)), list(sources))


def _weights(examples: Sequence[tuple[Floats, Flags]]) -> dict[str, Any]:
    if not examples or all(is_source.all() for _, is_source in examples):
        raise InputError("AURUM needs highlights that were written from some of the sentences")
    features, labels = map(np.concatenate, zip(*examples, strict=True))
    classifier = LogisticRegression(C=INVERSE_PENALTY, solver="newton-cholesky").fit(
        features, labels
    )
    chances = [classifier.predict_proba(rows)[:, 1] for rows, _ in examples]

    def source_f(ratio: float) -> float:
        return sum(
            source_score(
                np.argsort(-scores)[: threshold_count(scores, ratio)].tolist(),
                np.flatnonzero(is_source).tolist(),
            ).f1
            for scores, (_, is_source) in zip(chances, examples, strict=True)
        )

    return {
        "weights": classifier.coef_[0],
        "bias": classifier.intercept_[0],
        "spreads": features.std(axis=0),
        "ratio": max(RATIOS, key=source_f),
    }
