"""People's names across the sentences of a summary. The news is invented."""

from nutgraf import Article, annotate
from nutgraf.edits import apply_edits
from nutgraf.rewriting.finish import finish, printed_words
from nutgraf.rewriting.names import short_name
from nutgraf.typesystem import NamedEntity, Rewrite, add, new_cas, select, text_of

SENTENCES = [
    "Police said Maria Keller runs the port.",
    "Keller closed the main berth.",
    "She promised an inquiry.",
    "The union blamed Maria Keller for the delay.",
    "“The fault lies with Keller,” the union said.",
    "The Keller report is due in June.",
]


def chosen(*numbers):
    cas = annotate(Article(" ".join(SENTENCES)), "simplifier")
    fullest = {rewrite.begin: rewrite for rewrite in reversed(select(cas, Rewrite))}
    return cas, [fullest[text_of(cas).index(SENTENCES[number])] for number in numbers]


def printed(*numbers, words=None, verbatim=False):
    cas, rewrites = chosen(*numbers)
    pairs = zip(rewrites, finish(cas, rewrites, words, verbatim), strict=True)
    return [apply_edits(text_of(cas), one.begin, one.end, edits) for one, edits in pairs]


def test_the_full_name_comes_first_and_the_short_one_after():
    assert printed(1, 3) == [
        "Maria Keller closed the main berth.",
        "The union blamed Keller for the delay.",
    ]


def test_a_pronoun_becomes_the_full_name_only_the_first_time():
    assert printed(2) == ["Maria Keller promised an inquiry."]
    assert printed(0, 2)[1] == "Keller promised an inquiry."


def test_a_name_in_a_quotation_or_before_a_noun_keeps_its_form():
    assert printed(4, 5, 1) == [*SENTENCES[4:], "Maria Keller closed the main berth."]


def test_a_name_stays_short_only_to_keep_the_budget():
    assert printed(1, words=5) == [SENTENCES[1]]
    assert printed(1, words=6) == ["Maria Keller closed the main berth."]


def test_the_planned_length_is_the_printed_length():
    for numbers in [(1,), (0, 3), (2, 1, 3)]:
        assert printed_words(*chosen(*numbers)) == len(" ".join(printed(*numbers)).split())


def test_a_name_that_is_only_marked_in_part_has_no_short_form():
    cas = new_cas("Cash App rose. Cash App fell.")
    add(cas, [NamedEntity(0, 8, "PER", "Cash App"), NamedEntity(20, 23, "PER", "Cash App")])
    assert short_name(cas, "Cash App") == "Cash App"


def test_verbatim_leaves_names_alone():
    assert printed(1, 3, verbatim=True) == [SENTENCES[1], SENTENCES[3]]
