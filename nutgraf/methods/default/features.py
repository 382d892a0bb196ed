"""What a story's networks see of a stem, a sentence and a pair of stems."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Indices
from nutgraf.methods.default.reading import Mentions, Reading, mentions_of, ranks
from nutgraf.models.network import sigmoid

Columns = list[NDArray[Any]]

LEAD_SENTENCES = 3
# A mention this many words into an article counts 1/e of one at its start.
DECAY_WORDS = 120
# The networks have seen no story of more articles, and no article much longer.
MOST_ARTICLES = 12
MOST_WORDS = 2500

_TAG_GROUPS = ("Nn", "P", "VvZ", "D", "dG", "JKL", "R", "IO", "Uu", "9$")
_TAG_TABLE = np.array([[chr(code) in tags for code in range(128)] for tags in _TAG_GROUPS])


@dataclass(frozen=True, eq=False)
class Groups:
    """A reading in which each article, or else each task's articles together, make a group."""

    reading: Reading
    of_article: Indices
    are_stories: bool

    @cached_property
    def of_sentence(self) -> Indices:
        return self.of_article[self.reading.article]

    @cached_property
    def of_word(self) -> Indices:
        return self.of_sentence[self.reading.sentence]

    @cached_property
    def stems(self) -> Mentions:
        return mentions_of(self.reading, self.of_word)

    @cached_property
    def stem_of_word(self) -> Indices:
        return self.stems.of_word(len(self.of_word))

    @cached_property
    def articles(self) -> Indices:
        """The number of articles in each group."""
        return np.bincount(self.of_article)

    @cached_property
    def log_words(self) -> Floats:
        """Of each group's mean article."""
        return np.asarray(np.log((np.bincount(self.of_word) / self.articles).clip(max=MOST_WORDS)))

    @cached_property
    def recency(self) -> Floats:
        """For each sentence, from 0 in its group's first article to 1 in its last."""
        share = (ranks(self.of_article) + 0.5) / self.articles[self.of_article]
        return np.asarray(share[self.reading.article])

    @cached_property
    def depth(self) -> Indices:
        """Each word's number in its article."""
        return ranks(self.reading.article[self.reading.sentence])

    @cached_property
    def progress(self) -> Floats:
        """How far into its article each sentence lies, from 0 to 1."""
        reading = self.reading
        return np.asarray(reading.position / np.bincount(reading.article)[reading.article])

    def relative(self, values: Floats) -> Floats:
        """Each sentence's value, less the mean of its group."""
        means = np.bincount(self.of_sentence, values) / np.bincount(self.of_sentence)
        return np.asarray(values - means[self.of_sentence])


def spread_features(groups: Groups, mentions: Mentions) -> Columns:
    """How often, how early and where a concept occurs."""
    reading, word, first = groups.reading, mentions.word, mentions.first
    sentence = reading.sentence[word]
    position, articles = reading.position[sentence], groups.articles[mentions.group]
    columns = [
        np.log(mentions.count / articles),
        np.log(mentions.total(1 / (1 + position)) / articles),
        np.sqrt(mentions.total(np.exp(groups.depth[word] / -DECAY_WORDS)) / articles),
        np.sqrt(mentions.total(reading.opener[sentence]) / articles),
        mentions.mean(reading.is_quoted[word]),
        mentions.mean(np.log1p(reading.clause[word])),
        mentions.mean(np.log1p(reading.offset[word])),
        mentions.count == 1,
        groups.log_words[mentions.group],
    ]
    article = reading.article[sentence]
    is_earliest = np.diff(article, prepend=-1) != 0
    is_earliest[mentions.starts] = True
    share = mentions.total(is_earliest) / articles
    return [
        *columns,
        share,
        np.log(share),
        np.sqrt(mentions.total(is_earliest & (position == 0)) / articles),
        np.sqrt(mentions.total(is_earliest & (position < LEAD_SENTENCES)) / articles),
        mentions.most(-np.log1p(position)),
        mentions.mean(groups.recency[sentence]),
        groups.recency[reading.sentence[first]],
        np.log(articles.clip(max=MOST_ARTICLES)),
    ]


def word_features(reading: Reading, word: Indices) -> Columns:
    """A word's shape and class."""
    shapes = reading.is_content, reading.is_capitalized, reading.has_digit
    return [*(shape[word] for shape in shapes), *_TAG_TABLE[:, reading.tag[word]]]


def stem_features(groups: Groups, priors: Columns) -> Columns:
    reading, stems = groups.reading, groups.stems
    # A word tends to share the fate of those around it.
    frequency = np.log(stems.count)[groups.stem_of_word] * reading.is_content
    surroundings = [
        reading.mean(values)[reading.sentence]
        for values in (frequency, priors[1][groups.stem_of_word])
    ]
    return [
        *spread_features(groups, stems),
        *word_features(reading, stems.first),
        *priors,
        stems.mean(reading.is_capitalized[stems.word]),
        *(stems.mean(values[stems.word]) for values in surroundings),
    ]


def sentence_features(groups: Groups, stem_logits: Floats, priors: Columns) -> Columns:
    reading, stem = groups.reading, groups.stem_of_word
    chance = sigmoid(stem_logits)[stem]
    is_first = np.zeros(len(stem), bool)
    is_first[groups.stems.first] = True
    content = reading.is_content
    density = reading.mean(chance * content)
    is_in_lead = reading.position[reading.sentence[groups.stems.first]][stem] == 0
    return [
        np.log1p(reading.position),
        reading.position == 0,
        reading.position == 1,
        groups.progress,
        groups.log_words[groups.of_sentence],
        np.log(groups.articles.clip(max=MOST_ARTICLES))[groups.of_sentence],
        groups.recency,
        np.log(reading.length),
        reading.opener,
        reading.is_sound,
        density,
        groups.relative(density),
        np.append(0, density[:-1]) * (reading.position > 0),
        reading.mean(stem_logits[stem]),
        reading.mean(chance * is_first),
        reading.mean(chance / groups.stems.count[stem]),
        *map(reading.mean, (is_first, is_in_lead & content, content, reading.is_quoted)),
        *map(reading.mean, (reading.is_capitalized, reading.has_digit, reading.clause)),
        *(reading.mean(prior[stem]) for prior in priors),
    ]


def context_features(groups: Groups, mentions: Mentions, sentence_logits: Floats) -> Columns:
    """How good the sentences are in which a concept occurs."""
    sentence = groups.reading.sentence[mentions.word]
    total = mentions.total(sigmoid(sentence_logits)[sentence]) / groups.articles[mentions.group]
    return [mentions.most(sentence_logits[sentence]), np.log(total + 1e-6)]


def pair_features(
    groups: Groups, pairs: Mentions, stem_logits: Floats, stem_priors: Columns
) -> Columns:
    reading, stem, counts = groups.reading, groups.stem_of_word, groups.stems.count
    columns = spread_features(groups, pairs)
    for word in (pairs.first, pairs.first + 1):
        columns += [
            stem_logits[stem[word]],
            np.log(pairs.count / counts[stem[word]]),
            *(prior[stem[word]] for prior in stem_priors[:2]),
            *word_features(reading, word),
        ]
    return [*columns, pairs.mean(reading.clause[pairs.word + 1] > reading.clause[pairs.word])]
