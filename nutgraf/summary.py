"""The Summary: what the API returns and the briefing prints."""

from bisect import bisect_right
from dataclasses import dataclass

from cassis import Cas

from nutgraf.edits import Edit, decode_edits
from nutgraf.typesystem import Member, Outcome, Selection, select


@dataclass(frozen=True, slots=True)
class SummarySentence:
    """A printed sentence. Its offsets, and its edits', index its article's `full_text`."""

    text: str
    article_id: str
    begin: int
    end: int
    score: float
    edits: tuple[Edit, ...]
    article_key: str


@dataclass(frozen=True, slots=True)
class Summary:
    """Chosen sentences. `solver` says what chose them.

    `note` says why there are none, or that articles in other languages were left out.
    """

    sentences: tuple[SummarySentence, ...] = ()
    note: str | None = None
    solver: str | None = None

    @property
    def text(self) -> str:
        """One sentence a line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text


def summaries_in(cas: Cas) -> dict[str, Summary]:
    """What the selector left in a CAS, by purpose."""
    members = select(cas, Member)
    starts = [member.begin for member in members]
    chosen: dict[str, list[SummarySentence]] = {}
    for selection in sorted(select(cas, Selection), key=lambda selection: selection.rank):
        member = members[bisect_right(starts, selection.begin) - 1]
        shift = member.indent - member.begin
        begin, end = selection.begin + shift, selection.end + shift
        edits = tuple(decode_edits(selection.edits, begin))
        chosen.setdefault(selection.purpose, []).append(
            SummarySentence(
                selection.text, member.articleId, begin, end, selection.score, edits, member.key
            )
        )
    return {
        outcome.purpose: Summary(
            tuple(chosen.get(outcome.purpose, ())), outcome.note, outcome.solver
        )
        for outcome in select(cas, Outcome)
    }
