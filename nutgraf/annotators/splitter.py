"""Sentences, paragraphs, and the clutter among them."""

from collections.abc import Sequence

from cassis import Cas

from nutgraf.annotators.base import Annotator
from nutgraf.splitting.clutter import mark_clutter
from nutgraf.splitting.layout import Layout, lay_out
from nutgraf.splitting.stops import sentence_starts
from nutgraf.text.tokens import tokens_of_all
from nutgraf.typesystem import Clutter, Paragraph, Part, Sentence, Span, add, select, text_of


class SentenceSplitter(Annotator):
    """Every token lies in exactly one Sentence. What is no content is marked, and never cut."""

    name = "splitter"
    version = 4
    requires = (Part,)
    produces = (Sentence, Paragraph, Clutter)
    model_names = ("splitter",)

    def process(self, batch: Sequence[Cas]) -> None:
        tokenized = tokens_of_all(batch)
        found = sentence_starts(tokenized, self.model("splitter"))
        # Step by step, not article by article: the processor runs a repeated step faster.
        articles = [
            (cas, tokens, lay_out(text_of(cas), tokens, starts, select(cas, Part)))
            for cas, tokens, starts in zip(batch, tokenized, found, strict=True)
            if len(tokens)
        ]
        for cas, tokens, layout in articles:
            mark_clutter(layout, tokens, select(cas, Part))
        for cas, _, layout in articles:
            add(cas, _annotations(layout))


def _annotations(layout: Layout) -> list[Span]:
    begin, end = layout.begin, layout.end
    stops = [block.stop for block in layout.blocks]
    return [
        *map(Sentence, begin, end),
        *[Paragraph(begin[a], end[b - 1]) for a, b in zip([0, *stops], stops, strict=False)],
        *[Clutter(begin[n], end[n], kind) for n, kind in sorted(layout.clutter.items())],
    ]
