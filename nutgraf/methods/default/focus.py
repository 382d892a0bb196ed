"""How a query, the headlines and what the reader has seen shift a concept's logit.

Each feature is zero where its source is absent, so the same weights serve every mode.
"""

from collections.abc import Sequence

import numpy as np

from nutgraf.arrays import Flags, Floats, Hashes
from nutgraf.methods.default.cascade import Estimates
from nutgraf.methods.default.features import LEAD_SENTENCES, Columns
from nutgraf.methods.default.reading import Mentions
from nutgraf.methods.default.shares import Shares
from nutgraf.methods.task import Task
from nutgraf.text import words
from nutgraf.text.outline import BODY, HEADLINE


class Focus:
    """`tasks` are those of the estimates' groups."""

    def __init__(self, tasks: Sequence[Task], estimates: Estimates) -> None:
        self._groups = groups = estimates.groups
        self._headlines = Shares(map(_headlines, tasks))
        self.is_plain = not any(task.request.query or task.is_update for task in tasks)
        if not self.is_plain:
            self._title = Shares([_hashes(task.query.title) for task in tasks])
            self._query = Shares([_hashes(task.query_terms) for task in tasks])
            self._known = Shares(_known(task, task.outline.role == BODY) for task in tasks)
            self._known_leads = Shares(_known(task, _leads(task)) for task in tasks)
            ends = np.cumsum([0, *(len(task.outline) for task in tasks)])
            sentences = ends[groups.of_sentence] + groups.reading.place
            self._by_sentence = [
                groups.relative(np.concatenate(column)[sentences])
                for column in zip(*map(_sentence_features, tasks), strict=True)
            ]

    def features(self, mentions: Mentions) -> Columns:
        """Without a query or known articles in the batch, only the first is computed."""
        reading, group = self._groups.reading, mentions.group
        ends = [mentions.first, mentions.first + 1] if mentions.is_pair else [mentions.first]
        has_content = np.any([reading.is_content[word] for word in ends], axis=0)
        columns = [np.sqrt(self._headlines.of(mentions.hashes, group)) * has_content]
        if self.is_plain:
            return columns
        for table in (self._title, self._query):
            columns.append(sum(table.of(reading.hashes[word], group) for word in ends))
        known = self._known.of(mentions.hashes, group)
        sentence = reading.sentence[mentions.word]
        return [
            *columns,
            (known > 0) * has_content,
            known * has_content,
            np.sqrt(self._known_leads.of(mentions.hashes, group)) * has_content,
            *(mentions.mean(values[sentence]) for values in self._by_sentence),
            mentions.most(self._by_sentence[1][sentence]),
        ]


def _hashes(stems: Sequence[str]) -> list[Hashes]:
    return [words.stable_hashes(stems)] if stems else []


def _leads(task: Task) -> Flags:
    return (task.outline.position >= 0) & (task.outline.position < LEAD_SENTENCES)


def _headlines(task: Task) -> list[Hashes]:
    return _texts(task, (task.outline.role == HEADLINE) & ~task.known)


def _known(task: Task, sentences: Flags) -> list[Hashes]:
    return _texts(task, sentences & task.known) if task.is_update else []


def _texts(task: Task, sentences: Flags) -> list[Hashes]:
    """The stems of some sentences, by article."""
    if not sentences.any():
        return []
    kept = task.tokens[words.is_word] & sentences[task.outline.of_token]
    member = task.outline.member[task.outline.of_token[kept]]
    stems = task.tokens[words.stem_hash][kept]
    return list(np.split(stems, np.flatnonzero(member[1:] != member[:-1]) + 1))


def _sentence_features(task: Task) -> list[Floats]:
    """A sentence's match with the title and with the whole query, and how much of it is old."""
    hits, zeros = task.query_hits, np.zeros(len(task.outline))
    rarity = np.log((len(hits) + 1) / (hits.sum(0) + 0.5))
    match = hits @ rarity
    near = np.convolve(match, [0.5, 0, 0.5])[1:-1]
    return [
        hits[:, : len(task.query.title)].sum(1) / max(len(task.query.title), 1),
        *(values / (match.max() or 1) for values in (match, near)),
        task.novelty.old_pair_share if task.is_update else zeros,
    ]
