"""What a method is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from nutgraf.annotators.base import Types
from nutgraf.arrays import Floats
from nutgraf.methods.task import Budget, Choice, Task
from nutgraf.models import Model, load_model
from nutgraf.typesystem import Span


@dataclass(frozen=True)
class Scoring:
    """A score for each sentence of the outline, the weights of any concepts, and evidence.

    The selector gets it back from the CAS, without the evidence, which it selects if it needs it.
    """

    sentences: Floats
    concepts: dict[str, float] = field(default_factory=dict)
    evidence: Sequence[Span] = ()


@dataclass(frozen=True)
class Method(ABC):
    """The first line of a method's docstring is what `nutgraf methods` prints."""

    name: ClassVar[str]
    version: ClassVar[int] = 1
    requires: ClassVar[Types] = ()
    """Types beyond those of the six annotators before the scorer."""
    evidence: ClassVar[Types] = ()
    model_names: ClassVar[tuple[str, ...]] = ()

    models: Path | None = None

    def model(self, name: str) -> Model:
        return load_model(name, self.models)

    @abstractmethod
    def score(self, tasks: Sequence[Task]) -> list[Scoring]:
        """Score a batch, so that a model is called once for all of it."""

    @abstractmethod
    def select(self, task: Task, scoring: Scoring, budget: Budget) -> Choice:
        """Choose among `task.candidates`, at most one for a sentence, in the order of printing."""

    def select_all(
        self, tasks: Sequence[Task], scorings: Sequence[Scoring], budgets: Sequence[Budget]
    ) -> list[Choice]:
        """What the selector calls, for a method that can choose faster for a batch."""
        return list(map(self.select, tasks, scorings, budgets))
