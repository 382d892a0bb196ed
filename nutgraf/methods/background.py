"""How often news at large has a word or a phrase."""

import numpy as np

from nutgraf.arrays import Floats, Hashes, Indices
from nutgraf.methods.features import phrases
from nutgraf.methods.task import Task
from nutgraf.models import Model, load_model
from nutgraf.models.lookup import look_up
from nutgraf.text import words

MODEL = "background"
# What a phrase counts that was too rare for the table.
RARE_COUNT = 1.0


def open_class_phrases(task: Task, size: int) -> tuple[Indices, Hashes]:
    """The first token and the code of each `size` content words in a row in the task's content."""
    sentence = task.outline.of_token
    token = np.flatnonzero(task.tokens[words.is_content] & task.content[sentence])
    runs = token - np.arange(len(token)) + sentence[token]
    starts, codes = phrases(task.tokens[words.stem_hash][token], runs, size)
    return token[starts], codes


def background_counts(model: Model, codes: Hashes) -> tuple[Floats, float]:
    """Each phrase's count, and the number of content words among which they were counted."""
    return np.maximum(look_up(model, "counts", codes), RARE_COUNT), float(model["words"])


def word_probabilities(codes: Hashes) -> Floats:
    counts, total = background_counts(load_model(MODEL), codes)
    return counts / total
