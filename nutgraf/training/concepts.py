"""Fits the default method's model: the chance that a reference summary has each concept."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from nutgraf.arrays import Floats
from nutgraf.errors import InputError
from nutgraf.evaluation import datasets
from nutgraf.evaluation.datasets import Dataset
from nutgraf.evaluation.runner import Bench
from nutgraf.methods.default.cascade import (
    Estimates,
    FittedJudge,
    estimate_articles,
    estimate_stories,
)
from nutgraf.methods.default.focus import Focus
from nutgraf.methods.default.reading import read
from nutgraf.methods.task import Task
from nutgraf.models import Model, save_model
from nutgraf.training.concept_judge import Draft, FittingJudge, Targets, with_soft_labels

NEUS = Dataset("NeuS", "train/neus2021", 100)

# Each set with the weight of one of its topics. NeuS has one reference a topic, not four.
STORY_SETS = {
    datasets.DUC_2003: 1.0,
    datasets.DUC_2003_TASK_3: 1.0,
    datasets.TAC_2010: 1.0,
    datasets.MULTILING: 0.5,
    NEUS: 0.3,
}
# The networks never see DUC 2007, so leaving one of its topics out means refitting only the focus.
FOCUS_SETS = (datasets.TAC_2010, datasets.DUC_2007_A, datasets.DUC_2007_B, datasets.DUC_2007_C)
FOCUS_REGULARIZATION = 0.3


@dataclass(frozen=True)
class Example:
    topic: str
    task: Task
    references: Sequence[str]
    weight: float = 1.0


def examples_of(
    dataset: Dataset, data: Path, weight: float = 1.0, models: Path | None = None
) -> list[Example]:
    """A set's topics that have words and references, or none if the folder lacks the set."""
    if not dataset.path(data).exists():
        return []
    bench = Bench.of(dataset, data)
    return [
        Example(topic.id, task, topic.references, weight)
        for topic, task in zip(bench.topics, bench.tasks(models=models), strict=True)
        if topic.references and task.has_words
    ]


def train(data: Path, out: Path) -> None:
    for needed in ([datasets.CNN_TRAIN], list(STORY_SETS)):
        if not any(dataset.path(data).exists() for dataset in needed):
            paths = " or ".join(str(dataset.path(data)) for dataset in needed)
            raise InputError(f"The concepts model needs {paths}")
    draft = Draft({})
    fit_articles(draft, examples_of(datasets.CNN_TRAIN, data, models=out))
    stories = {
        dataset: examples_of(dataset, data, weight, out) for dataset, weight in STORY_SETS.items()
    }
    fit_stories(draft, [example for found in stories.values() for example in found])
    focused = [
        stories.get(dataset) or examples_of(dataset, data, models=out) for dataset in FOCUS_SETS
    ]
    examples = [example for found in focused for example in found]
    draft.arrays |= FocusFitter(draft, examples or next(filter(None, stories.values()))).fit()
    save_model(out, "concepts", draft.arrays)


def _judge(draft: Draft, examples: Sequence[Example]) -> FittingJudge:
    targets = Targets([example.references for example in examples])
    weights = np.array([example.weight for example in examples])
    return FittingJudge(draft, targets, weights, np.arange(len(examples)))


def fit_articles(draft: Draft, examples: Sequence[Example]) -> Estimates:
    return estimate_articles(_judge(draft, examples), read([example.task for example in examples]))


def fit_stories(draft: Draft, examples: Sequence[Example]) -> Estimates:
    alone = estimate_articles(FittedJudge(draft), read([example.task for example in examples]))
    return estimate_stories(_judge(draft, examples), alone)


class FocusFitter:
    """Logistic regressions on the focus features, beside the networks' logit."""

    def __init__(self, model: Model, examples: Sequence[Example]) -> None:
        tasks, judge = [example.task for example in examples], FittedJudge(model)
        estimates = estimate_stories(judge, estimate_articles(judge, read(tasks)))
        focus, reading = Focus(tasks, estimates), estimates.groups.reading
        targets = Targets([example.references for example in examples])
        self._topics = np.array([example.topic for example in examples])
        self._problems = {
            f"focus.{name}": (
                np.column_stack([logits, *focus.features(mentions)]),
                targets.of_concepts(reading, mentions),
                mentions.group,
            )
            for name, mentions, logits in (
                ("stems", estimates.groups.stems, estimates.stems),
                ("pairs", estimates.pair_mentions, estimates.pairs),
            )
        }

    def fit(self, without: str | None = None) -> dict[str, Floats]:
        """The weights, from all the topics or from all but one."""
        arrays = {}
        for name, (features, targets, group) in self._problems.items():
            rows, labels, weights = with_soft_labels(
                targets, 1.0 * (self._topics != without)[group]
            )
            regression = LogisticRegression(C=FOCUS_REGULARIZATION, solver="newton-cholesky")
            slope, *shifts = regression.fit(features[rows], labels, weights).coef_[0]
            arrays[name] = (np.array(shifts) / slope).round(4)
        return arrays
