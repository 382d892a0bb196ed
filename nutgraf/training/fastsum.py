"""Fits FastSum's regression SVMs, on all the features and on those that LARS takes first."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import lars_path
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVR

from nutgraf.arrays import Floats
from nutgraf.errors import InputError
from nutgraf.evaluation.corpora import (
    Topic,
    read_rows,
    read_topics,
    read_update_topics,
    training_files,
)
from nutgraf.evaluation.drawing import draw_paths
from nutgraf.evaluation.rouge import Text
from nutgraf.methods.fastsum import opener_chances, query_filter
from nutgraf.methods.fastsum_features import FEATURES
from nutgraf.methods.features import feature_matrix
from nutgraf.methods.task import Task
from nutgraf.models import save_model
from nutgraf.training.sets import annotated

LARS_FEATURES = 5
# The first-sentence filter holds back this share of the training sentences.
OPENER_QUANTILE = 0.5
# Smaller clusters are left out if there are others: in them a document frequency says little.
FEWEST_ARTICLES = 5
PENALTY = 1.0


@dataclass(frozen=True)
class Example:
    """The sentences of one topic that pass the query filter."""

    topic: str
    mode: str
    features: Floats
    overlaps: Floats
    openers: Floats


def train(data: Path, out: Path) -> None:
    arrays, paths = fit(examples_in(data, out))
    save_model(out, "fastsum", arrays)
    draw_paths(out / "fastsum-lars.svg", "FastSum's features along the LassoLars path", paths)


def examples_in(data: Path, models: Path | None = None) -> list[Example]:
    topics = []
    for path in training_files(data):
        topics += read_topics(path)
        keys = {key for row in read_rows(path)[:1] for key in row}
        for later in ("update", "update2"):
            topics += read_update_topics(path, later) if f"{later}_documents" in keys else []
    topics = [topic for topic in topics if topic.references and len(topic.articles) > 1]
    topics = [topic for topic in topics if len(topic.articles) >= FEWEST_ARTICLES] or topics
    examples = map(example, topics, annotated(topics, models))
    found = [each for each in examples if len(each.overlaps)]
    if not any(each.mode == "summary" for each in found):
        raise InputError(f"{data / 'train'} has no topic with several articles and references")
    return found


def example(topic: Topic, task: Task) -> Example:
    mode = "update" if topic.known else "summary"
    numbers = np.flatnonzero(task.content & query_filter(task))
    references = [Text(reference) for reference in topic.references]
    overlaps = [word_overlap(Text(task.outline.sentences[i].covered), references) for i in numbers]
    features = feature_matrix(FEATURES[mode], task)[numbers]
    return Example(topic.id, mode, features, np.array(overlaps), opener_chances(task)[numbers])


def word_overlap(sentence: Text, references: Sequence[Text]) -> float:
    """The share of the sentence's words that a reference has, on average."""
    shared = sum((sentence.unigrams & reference.unigrams).total() for reference in references)
    return shared / len(references) / max(1, len(sentence.stems))


def fit(examples: Sequence[Example]) -> tuple[dict[str, Any], dict[str, dict[str, list[float]]]]:
    """The model's arrays, and by mode each feature's LARS path, in the order of entering."""
    openers = np.concatenate([each.openers for each in examples])
    arrays: dict[str, Any] = {"opener floor": np.quantile(openers, OPENER_QUANTILE)}
    paths = {}
    for mode, names in FEATURES.items():
        # Without update sets, the update features get no weight.
        chosen = [each for each in examples if each.mode == mode] or examples
        chosen = [each for each in chosen if each.features.shape[1] <= len(names)]
        # Only differences within a topic rank its sentences; those between topics would mislead.
        features = np.concatenate([each.features - each.features.mean(axis=0) for each in chosen])
        features = np.pad(features, [(0, 0), (0, len(names) - features.shape[1])])
        overlaps = np.concatenate([each.overlaps - each.overlaps.mean() for each in chosen])
        scaler, spread = StandardScaler().fit(features), overlaps.std() or 1.0
        scaled, target = scaler.transform(features), overlaps / spread
        path = lars_path(scaled, target, method="lasso")[2]
        steps_to_enter = ((path != 0).cumsum(axis=1) == 0).sum(axis=1)
        order = np.argsort(steps_to_enter, kind="stable")
        paths[mode] = {list(names)[column]: path[column].tolist() for column in order}
        for name, columns in (("full", order), ("lars", order[:LARS_FEATURES])):
            svm = LinearSVR(C=PENALTY, loss="squared_epsilon_insensitive", dual=False)
            svm.fit(scaled[:, columns], target)
            weights = np.zeros(len(names))
            weights[columns] = svm.coef_ * spread / scaler.scale_[columns]
            arrays[f"{mode}.{name}"] = weights
            residuals = [
                each.overlaps - each.features @ weights[: each.features.shape[1]] for each in chosen
            ]
            arrays[f"{mode}.{name} bias"] = np.concatenate(residuals).mean()
    return arrays, paths
