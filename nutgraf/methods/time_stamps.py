"""NeATS's time stamps: among other articles, "on Monday" becomes "on Monday (2031-05-05)"."""

import re

from nutgraf.edits import Edit, apply_edits, decode_edits, encode_edits
from nutgraf.methods.ranking import fullest_forms
from nutgraf.methods.task import Candidate, Task
from nutgraf.text.quotations import quotations_in
from nutgraf.typesystem import Rewrite, Timex, select, text_of

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_JOINED = re.compile(r"['’]s|-\w")


def stamped_forms(task: Task) -> list[Candidate]:
    """Each sentence's fullest form, with stamps where the simplifier dropped or replaced a day."""
    forms = fullest_forms(task)
    undated: dict[int, Rewrite] = {}
    for rewrite in select(task.cas, Rewrite):
        if rewrite.scope == "article":
            undated.setdefault(rewrite.begin, rewrite)
    relative = [time for time in select(task.cas, Timex) if time.relative]
    times: dict[int, list[Timex]] = {}
    for sentence, time in zip(task.outline.locate(relative).tolist(), relative, strict=True):
        times.setdefault(sentence, []).append(time)
    for sentence, form in forms.items():
        plain = undated.get(form.rewrite.begin)
        # A verbatim form has no edits, and gets none here.
        if form.rewrite.scope != "story" or not form.rewrite.edits or not plain or plain.flaw:
            continue
        if stamped := _stamped(text_of(task.cas), plain, times.get(sentence, [])):
            forms[sentence] = Candidate(sentence, stamped, len(stamped.text.split()))
    return list(forms.values())


def _stamped(text: str, rewrite: Rewrite, times: list[Timex]) -> Rewrite | None:
    """The rewrite with a stamp on each time, unless one is no day or leaves no place for it."""
    begin, end = rewrite.begin, rewrite.end
    edits = decode_edits(rewrite.edits, begin)
    taken = [(edit.begin, edit.end) for edit in edits]
    taken += [(quoted.begin, quoted.end) for quoted in quotations_in(text, begin, end)]
    for time in times:
        day = _DAY.match(time.value or "")
        is_taken = any(start < time.end and time.begin < stop for start, stop in taken)
        if not day or is_taken or _JOINED.match(text, time.end):
            return None
        stamp = " ".join([*time.covered.split(), f"({day[0]})"])
        edits.append(Edit(time.begin, time.end, stamp, "date"))
    edits.sort()
    printed = " ".join(apply_edits(text, begin, end, edits).split())
    return Rewrite(begin, end, printed, encode_edits(edits, begin), "story") if times else None
