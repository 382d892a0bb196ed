"""The paragraph of each sentence."""

import numpy as np

from nutgraf.arrays import Flags, Indices
from nutgraf.methods.task import Task
from nutgraf.text.outline import beginnings
from nutgraf.typesystem import Paragraph, select

# Text that has lost its line breaks is one paragraph, so a long one is cut into such runs.
MAX_SENTENCES = 3


def opens_paragraph(task: Task) -> Flags:
    """For each sentence: is it the first of its paragraph that is content?"""
    numbers = np.flatnonzero(task.content)
    starts = beginnings(select(task.cas, Paragraph))
    paragraph = starts.searchsorted(task.outline.begin[numbers], "right")
    opens = np.zeros(len(task.outline), bool)
    opens[numbers] = (
        np.arange(len(numbers)) - paragraph.searchsorted(paragraph)
    ) % MAX_SENTENCES == 0
    return opens


def paragraph_numbers(task: Task) -> Indices:
    """For each sentence of the content, its paragraph, counting from 0."""
    numbers: Indices = np.maximum(opens_paragraph(task).cumsum() - 1, 0)
    return numbers
