"""The default method's promises. The news is invented."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nutgraf import Article, annotate, highlights, highlights_many, summarize
from nutgraf.methods.default.filters import substantial
from nutgraf.methods.task import Candidate, tasks_of
from nutgraf.typesystem import Concepts, Rewrite, Selection, select

NEWS = [
    Article(row["body"], row["id"], row["title"], row["published"], row["source"])
    for path in sorted((Path(__file__).parents[2] / "examples" / "news").glob("*.jsonl"))
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    if "spanish" not in row["id"]
]


def news(part):
    return [article for article in NEWS if part in article.id]


def days(*texts):
    return [Article(text, date=f"2031-05-{day:02}") for day, text in enumerate(texts, 5)]


def test_an_article_has_three_or_four_highlights_and_the_first_is_its_news():
    for article in news("-wire"):
        assert len(highlights(article).sentences) in (3, 4) or len(article.text) < 900
    assert "Norvale Foods" in highlights(news("mon-merger-wire")[0]).sentences[0].text


def test_highlights_do_not_depend_on_the_batch():
    assert list(highlights_many(NEWS)) == [highlights(article) for article in NEWS]


@settings(max_examples=5)
@given(st.permutations(news("flood")))
def test_the_order_of_the_articles_is_no_matter(articles):
    assert summarize(articles) == summarize(news("flood"))


@pytest.mark.parametrize("method", ["nutgraf", "nutgraf-ilp"])
@pytest.mark.parametrize("words", [12, 25, 60, 250])
def test_a_summary_keeps_to_any_budget(words, method):
    assert 0 < len(summarize(news("strike"), words, method=method).text.split()) <= words


def test_a_budget_that_no_sentence_fits_is_explained():
    assert summarize(news("strike"), 1).note == "No sentence fits the budget."


def test_a_chosen_sentence_names_the_concepts_that_earned_its_place():
    cas = annotate(news("mon-merger-wire")[0])
    weights = json.loads(select(cas, Concepts)[0].weights)
    reasons = [selection.reason.split(", ") for selection in select(cas, Selection)]
    assert "pellam dairi" in reasons[0]
    assert all(weights[concept] > 0 for reason in reasons for concept in reason)


def test_a_story_opens_with_the_latest_toll():
    summary = summarize(news("flood"), 250)
    assert "rose to 16" in summary.sentences[0].text
    for stale in ("even people", "Three people", "to 12", "at 300 million", "Six others"):
        assert stale not in summary.text


@pytest.mark.parametrize(
    ("old", "new", "stale", "current"),
    [
        ("A quarry blast killed 40 miners in Velmar.",
         "Officials in Velmar lowered the quarry blast's death toll to 31.", "40", "31"),
        ("Orvane Steel will cut 850 jobs at its Tilbrook mill.",
         "Orvane Steel will cut 580 jobs at its Tilbrook mill.", "850", "580"),
    ],
)  # fmt: skip
def test_one_later_figure_beats_many_earlier_ones(old, new, stale, current):
    text = summarize(days(old, f"{old} Roads stayed shut.", f"{old} Unions met.", new)).text
    assert current in text
    assert stale not in text


def test_syndicated_copies_do_not_outvote_independent_reports():
    wire = "A rare white stag wandered through the Tilbrook market and upset a fruit stall."
    copies = [Article(wire, source=f"outlet {number}") for number in range(12)]
    reports = [
        "The Velmar senate repealed the salt tax after a long debate.",
        "Senators in Velmar voted to repeal the salt tax.",
        "Velmar will drop its salt tax, the senate decided.",
    ]
    assert "salt tax" in summarize([*copies, *reports], 15).text


def test_a_noun_that_points_back_is_not_printed_without_what_it_points_to():
    text = (
        "Orvane Steel will close its Tilbrook mill in June. "
        "Ministers offered loans to some suppliers. "
        "The offer angered Orvane Steel workers at the Tilbrook mill."
    )
    assert "The offer" not in summarize(text, 20).text


def test_a_retelling_is_nothing_new():
    summary = summarize(news("tue-wreck"), known=news("mon-wreck"))
    assert (summary.text, summary.note) == ("", "Nothing is new.")


def test_an_update_leaves_out_what_was_known():
    text = summarize(news("tue-flood"), known=news("mon-flood")).text
    assert "16" in text
    assert "9,000" not in text


@pytest.mark.parametrize(
    "later",
    ["The Velmar senate rejected the salt tax.", "The Velmar senate will not debate the salt tax."],
)
def test_one_word_can_be_the_news(later):
    old, new = days("The Velmar senate will debate the salt tax.", later)
    assert summarize([new], known=[old]).text == later


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("How many jobs will Norvale cut?", "580"),
        ("Competition Office", "Competition Office"),
        ("Takeover opposition\nWho opposes the purchase of Pellam, and why?", "Pellam"),
    ],
)
def test_a_query_steers_the_summary(query, wanted):
    assert wanted in summarize(news("merger"), 45, query).text


@pytest.mark.parametrize(
    "query",
    [
        "volcano",
        "Who won the chess final?",
        "Volcanic ash\nDescribe eruptions in Iceland.",
        '"Pell"',
    ],
)
def test_a_query_without_an_answer_says_so(query):
    summary = summarize(news("merger"), query=query)
    assert (summary.text, summary.note) == ("", "Nothing answers the query.")


@given(st.lists(st.text("ab AB.\"'\n?1,", max_size=40), max_size=3), st.integers(1, 20))
def test_any_text_is_summarized_within_its_budget(texts, words):
    summary = summarize(texts, words, known=texts[:1])
    assert len(summary.text.split()) <= words
    assert bool(summary.sentences) != bool(summary.note)
    for found in highlights_many(texts):
        assert bool(found.sentences) != bool(found.note)


def test_a_stub_of_a_body_is_quoted_under_its_headline():
    article = Article(
        "The move follows an inquiry that began in December.", headline="Velmar bans Orvane's app"
    )
    assert highlights(article).text == f"{article.headline}\n{article.text}"


def test_text_without_full_stops_is_not_quoted_whole():
    assert highlights("the council met and talked " * 2000).note == "There is no sentence to quote."


def test_a_caption_without_a_credit_does_not_open_the_highlights():
    text = (
        "Premier Mira Haldane speaks at a dam in Tilbrook, Velmar, on March 3, 2030.\n\n"
        "Premier Mira Haldane resigned over the Tilbrook dam contract."
    )
    assert "speaks" not in highlights(Article(text, date="2031-05-06")).text


def test_a_refusal_to_comment_is_printed_only_where_it_is_the_news():
    text = "Orvane Steel declined to comment on its share price. Orvane stock rose 12 percent."
    assert "declined" not in highlights(text).text
    assert "declined" in highlights(Article(text, headline="Orvane declines comment")).text


def test_a_main_event_that_leans_is_printed_after_its_introduction():
    text = (
        "Orvane Steel has had a quiet spring in Velmar. "
        "Ministers in Tilbrook approved 40 million crowns in loans for Velmar ports on Monday. "
        "Velmar ports handled 12 million tonnes of cargo in 2030, ministers in Tilbrook said. "
        "Dockers in Velmar want 6 percent more pay from ports, Tilbrook ministers said. "
        "The company will shut two furnaces and dismiss hundreds of welders before the winter."
    )
    found = highlights(Article(text, headline="Furnaces to shut, welders dismissed"), count=2)
    assert found.text.startswith("Orvane Steel has had")
    assert "shut two furnaces" in found.text


def test_a_noun_taken_as_known_is_not_printed_without_its_introduction():
    lead = "Orvane Steel will close its Tilbrook mill in June."
    text = (
        f"{lead} Some clerks later recalled a raid. Mira Haldane of Orvane Steel watched the raid."
    )
    found = summarize(text, 18).text
    assert found.startswith(lead)
    assert "the raid" not in found


@pytest.mark.parametrize(
    ("whole", "cut", "edits"),
    [
        ("The dam test is notable because it clears Velmar to fill the lake in June.",
         "The dam test is notable.", '[[23,73,"","clause"]]'),
        ('"The dam will hold for a century," said Mira Haldane, its chief engineer.',
         '"The dam will hold for a century," said Mira Haldane.', '[[52,72,"","appositive"]]'),
    ],
)  # fmt: skip
def test_a_sentence_is_not_cut_to_a_stump_or_a_bare_speaker(whole, cut, edits):
    full, *_ = tasks_of(annotate(whole))[0].candidates
    rewrite = Rewrite(0, len(whole), cut, edits)
    rewrite.sofa = full.rewrite.sofa
    short = Candidate(full.sentence, rewrite, len(cut.split()))
    assert substantial([full, short]) == [full]


def test_a_lead_that_tells_the_headline_may_address_the_reader():
    text = "Orvane Foods now fills your grocery cart from a photo. Rivals in Tilbrook cut 40 jobs."
    article = Article(text, headline="Orvane launches grocery cart assistant")
    assert "your grocery cart" in highlights(article).text
