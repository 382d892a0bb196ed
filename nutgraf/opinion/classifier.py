"""Is a sentence for, against or neutral towards one person or body that it mentions?"""

import numpy as np
from cassis import Cas

from nutgraf.arrays import Floats, Indices
from nutgraf.models import Model
from nutgraf.models.linear import joined, slots
from nutgraf.opinion.lexicon import SPEECH, cues_of
from nutgraf.text import words
from nutgraf.text.outline import outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import tokens_of

POLARITIES = ("negative", "neutral", "positive")
WINDOW = 30
DISTANCE_STEPS = (2, 4, 8, 16)
# A word of the lexicon stands for many words, so its features are penalized less than theirs.
LEXICON_VALUE = 2.5


def features(cas: Cas, first: Indices, stop: Indices) -> tuple[Indices, Indices, Floats]:
    """For the mentions at tokens `first:stop`, each feature's mention, slot and value.

    Names are all one word here: the model must not learn whom its training articles liked.
    """
    tokens, outline, cues = tokens_of(cas), outline_of(cas), cues_of(cas)
    tags = np.frombuffer(tags_of(cas).encode(), np.uint8).astype(np.uint64)
    is_name = (tags == ord("P")) & (cues.group == 0)
    is_quote = tags == ord('"')
    stems = np.where(is_name, tags, tokens[words.stem_hash])
    sentence = outline.of_token[first]

    steps = np.r_[-WINDOW:0, 1 : WINDOW + 1]
    places = np.where(steps < 0, first[:, None], stop[:, None] - 1) + steps
    inside = (places >= outline.first[sentence, None]) & (places < outline.stop[sentence, None])
    mention, column = np.nonzero(inside)
    token, step, own = places[inside], steps[column], first[mention]

    def between(marks: Indices) -> Indices:
        """How many marked tokens lie between each token and its mention."""
        before = np.append(0, marks.cumsum())
        counts = np.where(
            step < 0, before[own] - before[token + 1], before[token] - before[stop[mention]]
        )
        return np.asarray(counts)

    side = step > 0
    distance = np.searchsorted(DISTANCE_STEPS, abs(step))
    past_name = between(is_name & ~np.roll(is_name, 1)) > 0
    quoted = between(is_quote) % 2
    reported = between(cues.group == SPEECH) > 0
    word, group, polarity = stems[token], cues.group[token], cues.polarity[token] + 1
    previous = np.where(token > outline.first[sentence[mention]], stems[token - 1], 0)
    everywhere, near = np.ones(len(token), bool), abs(step) <= 2
    is_cue, is_polar = group > 0, polarity != 1
    templates = [
        (everywhere, 1.0, [word]),
        (everywhere, 0.7, [word, side]),
        (everywhere, 0.5, [previous, word]),
        (~past_name & (distance <= 2), 0.7, [word, side]),
        (near, 1.0, [word, step]),
        (near, 1.0, [tags[token], step]),
        (is_cue, LEXICON_VALUE, [group, polarity, side, past_name]),
        (is_polar, LEXICON_VALUE, [polarity, side, distance]),
        (is_polar, LEXICON_VALUE, [polarity, side, quoted, reported]),
        (is_polar, LEXICON_VALUE, [group, tags[token], side, distance < 2]),
    ]
    found = []
    for salt, (kept, value, parts) in enumerate(templates):
        codes = joined(*(part[kept].astype(np.uint64) for part in parts))
        found.append((mention[kept], slots([codes], salt)[0], np.full(len(codes), value)))
    mentions, places, values = map(np.concatenate, zip(*found, strict=True))
    return mentions, places, values


def chances(model: Model, cas: Cas, first: Indices, stop: Indices) -> Floats:
    """A row for each mention, with the probability of each of `POLARITIES`."""
    mention, slot, value = features(cas, first, stop)
    weighted = model["weights"][slot] * value[:, None]
    sums = [np.bincount(mention, column, len(first)) for column in weighted.T]
    scores = np.column_stack(sums) + model["bias"]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
