"""Opens with an article's teaser where its body has no sentence to print that tells the news."""

import re
from dataclasses import replace

from nutgraf.methods.default.coherence import RETELLING_SHARE
from nutgraf.methods.default.leads import NUT_GRAF_WORDS, has_few_reports, headline_of
from nutgraf.methods.default.selection import MOST_HIGHLIGHTS
from nutgraf.methods.task import Budget, Candidate, Choice, Task
from nutgraf.rewriting.finish import printed_words
from nutgraf.text.outline import BODY, TEASER
from nutgraf.text.tags import tags_of

# A choice that has this share of the headline's content words tells its news.
TOLD_SHARE = 0.5

# In word classes: an order to the reader, or a subject that only the headline explains.
_CANNOT_OPEN = re.compile("V|T[Nn]++[sRvZDM]")


def with_standfirst(task: Task, choice: Choice, budget: Budget) -> Choice:
    """The last sentences make room for it, since none before them leans on them."""
    if not (found := _teaser(task, choice)):
        return choice
    teaser, news = found
    chosen = [teaser, *choice.candidates]
    if budget.words:
        while chosen and printed_words(task.cas, [form.rewrite for form in chosen]) > budget.words:
            chosen.pop()
    else:
        del chosen[budget.count or MOST_HIGHLIGHTS :]
    reasons = [", ".join(sorted(news)), *choice.reasons][: len(chosen)]
    return replace(choice, candidates=chosen, reasons=reasons) if chosen else choice


def _teaser(task: Task, choice: Choice) -> tuple[Candidate, frozenset[str]] | None:
    """The teaser of the article that opens the choice, and the headline's stems that it adds."""
    outline, request = task.outline, task.request
    if not choice.candidates or request.query or request.opinion or task.is_update:
        return None
    sentences = [form.sentence for form in choice.candidates]
    member = outline.member.item(sentences[0])
    teasers = ((outline.role == TEASER) & (outline.member == member)).nonzero()[0]
    if not len(teasers) or (outline.role[sentences] != BODY).any() or not has_few_reports(task):
        return None
    headline, first = headline_of(task, member), teasers.item(0)
    told = headline & frozenset().union(*map(task.content_stems, sentences))
    teased = headline & task.content_stems(first)
    if len(told) >= TOLD_SHARE * len(headline) or len(teased) < NUT_GRAF_WORDS or teased <= told:
        return None
    if _CANNOT_OPEN.match(tags_of(task.cas), outline.first[first], outline.stop[first]):
        return None
    if any(task.is_repeat(first, other, RETELLING_SHARE) for other in sentences):
        return None
    sound = (form for form in task.forms if form.sentence == first and not form.rewrite.flaw)
    return next(((form, teased - told) for form in sound), None)
