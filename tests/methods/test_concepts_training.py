"""Refitting the default method's model on a user's own folder. The news is invented."""

import json
from pathlib import Path

import numpy as np
import pytest

from nutgraf import Article, summarize
from nutgraf.annotators.scorer import Scorer
from nutgraf.errors import InputError
from nutgraf.evaluation.corpora import Topic
from nutgraf.evaluation.repetition import repeated_share
from nutgraf.methods.default.word_network import Words, rates_of, states_of
from nutgraf.training.concepts import train
from nutgraf.training.word_network import Lesson, gradients, initial_weights

ROWS = [
    row
    for path in sorted((Path(__file__).parents[2] / "examples" / "news").glob("*.jsonl"))
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]
STORIES = {
    name: [row for row in ROWS if name in row["id"]] for name in ("flood", "strike", "merger")
}


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def test_a_model_fitted_on_a_small_folder_takes_the_packaged_ones_place(tmp_path):
    articles = [{"id": r["id"], "text": r["body"], "highlights": [r["title"]]} for r in ROWS]
    write(tmp_path / "train" / "cnn.jsonl", articles)
    topics = [
        {
            "id": name,
            "documents": [{"text": row["body"]} for row in rows],
            "references": [row["title"] for row in rows],
        }
        for name, rows in STORIES.items()
    ]
    write(tmp_path / "train" / "duc2003.jsonl", topics)
    train(tmp_path, tmp_path / "models")
    texts = [row["body"] for row in STORIES["merger"]]
    own = summarize(texts, query="Pellam", annotators=[Scorer(models=tmp_path / "models")])
    assert "Pellam" in own.text
    assert own != summarize(texts, query="Pellam")


@pytest.mark.parametrize("lengths", [[1], [2], [4, 1, 3]])
def test_the_word_networks_gradients_are_the_slopes_of_its_loss(lengths):
    random, size = np.random.default_rng(0), sum(lengths)
    words = Words(
        random.normal(size=(size, 5)), random.integers(0, 9, (3, size)), np.array(lengths)
    )
    pairs = np.arange(size) + min(size, 3)
    pairs[np.cumsum(lengths) - 1] = -1
    concepts = np.unique([np.arange(size) % 3, pairs], return_inverse=True)[1].reshape(2, -1) - 1
    lesson = Lesson(words, concepts, random.random(concepts.max() + 1))
    weights = {name: array.astype(float) for name, array in initial_weights(5, random).items()}

    def loss(weights):
        odds = lesson.odds(rates_of(weights, states_of(weights, words)[-1]))
        return (np.log1p(odds) - lesson.targets * np.log(odds)).sum()

    found = gradients(weights, lesson)
    for name, array in weights.items():
        step = 1e-7 * random.normal(size=array.shape)
        change = loss(weights | {name: array + step}) - loss(weights)
        assert change == pytest.approx((found[name] * step).sum(), rel=1e-3, abs=1e-13), name


def test_training_names_the_set_that_is_missing(tmp_path):
    with pytest.raises(InputError, match=r"cnn\.jsonl"):
        train(tmp_path, tmp_path)


def test_the_repeated_share_counts_sentences_that_the_known_articles_have():
    old, new = "The ferry sank off the cape in a gale.", "Divers recovered its bell."
    topic = Topic("wreck", (Article(new),), (), known=(Article(old),))
    assert repeated_share([topic], [f"{old}\n{new}"]) == 50
