"""The pronouns stage: which pronouns need an earlier sentence, and whom they stand for.

After Gillick, Favre and Hakkani-Tür, "The ICSI summarization system" (TAC 2008, 2009).
"""

from collections.abc import Sequence

import numpy as np
from cassis import Cas

from nutgraf.anaphora.antecedents import Resolver
from nutgraf.anaphora.binding import Binder
from nutgraf.anaphora.boosting import margins
from nutgraf.anaphora.features import pronoun_features
from nutgraf.anaphora.mentions import Cast
from nutgraf.anaphora.reading import Reading
from nutgraf.annotators.base import Annotator
from nutgraf.arrays import Flags
from nutgraf.models.network import sigmoid
from nutgraf.tagging.people import EITHER, knowledge_of
from nutgraf.text.outline import OUTLINE_TYPES
from nutgraf.text.series import in_series
from nutgraf.typesystem import NamedEntity, Paragraph, Pronoun, WordClasses, add


class PronounResolver(Annotator):
    """Marks every third-person pronoun, and names the antecedent of "he" and "she" when sure."""

    name = "pronouns"
    version = 2
    requires = (*OUTLINE_TYPES, Paragraph, WordClasses, NamedEntity)
    produces = (Pronoun,)
    model_names = ("pronouns", "entities")

    def process(self, batch: Sequence[Cas]) -> None:
        model, knowledge = self.model("pronouns"), knowledge_of(self.model("entities"))
        slope, intercept = model["calibration"]
        for series in in_series(batch):
            reading = Reading(series, knowledge)
            if not len(at := reading.pronouns):
                continue
            logits = slope * margins(model, pronoun_features(reading)) + intercept
            chances, threshold = sigmoid(logits).round(3), float(model["threshold"])
            cast = Cast(reading)
            binder, doubted = Binder(reading, cast), chances >= threshold
            chances[binder.explained(doubted.nonzero()[0])] = 0
            chances[binder.overlooked((~doubted).nonzero()[0])] = 1
            unresolved = chances >= threshold
            found = unresolved.tolist(), chances.tolist(), _antecedents(reading, cast, unresolved)
            rows = zip(*series.offsets(at, at + 1), *found, strict=True)
            pronouns = [Pronoun(*row) for row in rows]
            for cas, its in zip(series.cases, series.by_case(pronouns, at), strict=True):
                add(cas, its)


def _antecedents(reading: Reading, cast: Cast, unresolved: Flags) -> list[str | None]:
    series, at = reading.series, reading.pronouns
    sexes = reading.pronoun_bits & EITHER
    # Nothing is edited inside a quotation, and its "he" is the speaker's, not the article's.
    wanted = (unresolved & (sexes > 0) & ~reading.quoted.take(at)).nonzero()[0]
    names: list[str | None] = [None] * len(at)
    if not len(wanted):
        return names
    outside, tokens = set(at[unresolved].tolist()), at.take(wanted)
    columns = wanted, tokens, series.of_token.take(tokens), sexes.take(wanted)
    rows = series.by_case(np.column_stack(columns).tolist(), tokens)
    openings = series.sentence_starts[:-1].tolist()
    for opening, persons, its in zip(openings, reading.persons, rows, strict=True):
        if persons and its:
            resolver = Resolver(cast, opening, persons, outside)
            for number, token, sentence, sex in its:
                names[number] = resolver.antecedent(token, sentence, sex)
    return names
