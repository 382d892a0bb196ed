"""Fits ICSI's AdaBoost classifier of unresolved pronouns on OntoGUM's train and dev documents."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import GroupKFold
from sklearn.tree import DecisionTreeClassifier

from nutgraf.anaphora.boosting import DEPTH, boosted_arrays, margins
from nutgraf.anaphora.features import pronoun_features
from nutgraf.anaphora.reading import Reading
from nutgraf.annotators.entities import EntityTagger
from nutgraf.arrays import Bytes, Flags, Indices
from nutgraf.errors import InputError
from nutgraf.evaluation.ontogum import ARCHIVE, Document, read_ontogum
from nutgraf.models import save_model
from nutgraf.tagging.people import knowledge_of
from nutgraf.text.series import Series

TREES = 200
LEARNING_RATE = 0.25
FOLDS = 4

Examples = tuple[Bytes, Flags, Indices]


def examples(documents: Sequence[Document], tagger: EntityTagger) -> Examples:
    """The features, the label and the document of each pronoun that both we and the gold have."""
    tagger.process([document.cas for document in documents])
    knowledge = knowledge_of(tagger.model("entities"))
    readings = [Reading(Series([document.cas]), knowledge) for document in documents]
    labels: list[int] = []
    for document, reading in zip(documents, readings, strict=True):
        gold = {pronoun.begin: int(pronoun.unresolved) for pronoun in document.pronouns}
        begins = reading.series.tokens.begin[reading.pronouns]
        labels += [gold.get(begin, -1) for begin in begins.tolist()]
    groups = np.repeat(np.arange(len(readings)), [len(reading.pronouns) for reading in readings])
    kept = np.array(labels) >= 0
    features = np.hstack([pronoun_features(r) for r in readings if len(r.pronouns)])
    return features.T[kept], np.array(labels)[kept] == 1, groups[kept]


def _boosted(features: Bytes, labels: Flags) -> dict[str, NDArray[np.generic]]:
    tree = DecisionTreeClassifier(max_depth=DEPTH, max_features=0.4)
    boost = AdaBoostClassifier(
        tree, n_estimators=TREES, learning_rate=LEARNING_RATE, random_state=0
    )
    return boosted_arrays(boost.fit(features, labels))


def train(data: Path, out: Path) -> None:
    documents = read_ontogum(data, ("train", "dev"))
    if len(documents) < FOLDS:
        raise InputError(f"{data / ARCHIVE} has fewer than {FOLDS} train and dev documents")
    features, labels, groups = examples(documents, EntityTagger(models=out))
    held_out = np.zeros((len(labels), 1))
    for fitted, left in GroupKFold(FOLDS).split(features, labels, groups):
        held_out[left, 0] = margins(_boosted(features[fitted], labels[fitted]), features[left].T)
    posterior = LogisticRegression().fit(held_out, labels)
    # As ICSI did, take the threshold on the posterior that has the best F-score.
    precision, recall, limits = precision_recall_curve(
        labels, posterior.predict_proba(held_out)[:, 1]
    )
    best = np.argmax((precision * recall / np.maximum(precision + recall, 1e-9))[:-1])
    calibration = [posterior.coef_[0, 0], posterior.intercept_[0]]
    arrays = _boosted(features, labels)
    save_model(out, "pronouns", {**arrays, "calibration": calibration, "threshold": limits[best]})
