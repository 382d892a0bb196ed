"""What the default method prints first, and only after its context. The news is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf import Article, annotate, highlights, summarize
from nutgraf.methods.base import Scoring
from nutgraf.methods.default.method import Nutgraf
from nutgraf.methods.task import Budget, tasks_of

HEADLINE = "Orvane Steel to close Tilbrook mill"
LEAD = "Orvane Steel will close its Tilbrook mill in June."
OTHERS = [
    "Velmar exported 40,000 tonnes of wire in 2030.",
    "Ports in Essel handled 12 percent less coal during April.",
    "Banks lent 9 million crowns to shipyards last year.",
    "Imports of pipe from Dorlan doubled between 2028 and 2030.",
]


def chosen(text, wanted, count, headline=HEADLINE):
    """The highlights, if nothing had weight but the stems that are wanted."""
    (task,) = tasks_of(annotate(Article(text, headline=headline)))
    scoring = Scoring(1.0 * task.content, dict.fromkeys(wanted.split(), 1000.0) | {"orvan": 1.0})
    choice = Nutgraf().select(task, scoring, Budget(count=count))
    return [form.rewrite.text for form in choice.candidates]


@pytest.mark.parametrize(
    ("context", "leaning", "stem"),
    [
        ("Police questioned 30 dockers in Essel.", "At least five had operated cranes in Essel.",
         "crane"),
        ("Unions in Dorlan asked for a loan.", "Ministers in Essel sold two ferries instead.",
         "ferri"),
        ("Clerks in Essel recalled a raid.", "Neighbours in Tilbrook filmed the raid.", "film"),
        ("Union leader Mira Haldane met ministers.", "Haldane promised a strike in Essel.",
         "strike"),
        ("The Velmar Mill Safety Board (VMSB) opened an inquiry.", "VMSB fined 12 welders.",
         "welder"),
        ("Dorlan Corp rents 3 sheds.", "The company will move 200 looms to Essel.", "loom"),
        ("Dorlan Corp rents 3 sheds.", "The Star Trail publisher will move 200 looms to Essel.",
         "loom"),
        ("A furnace in Essel cracked in March.", "In the years since, Dorlan has sold 12 looms.",
         "loom"),
        ("Inspectors toured a yard in Essel.", "Welders there demanded 40 helmets.", "helmet"),
        ("A furnace in Essel cracked in March.", 'Ministers in Essel agreed.',
         "minist"),
    ],
)  # fmt: skip
def test_a_sentence_is_printed_only_after_what_it_takes_as_given(context, leaning, stem):
    text = " ".join([LEAD, OTHERS[0], context, leaning, OTHERS[1]])
    assert leaning not in chosen(text, stem, 2)
    assert chosen(text, stem, 3) == [LEAD, context, leaning]


def test_what_the_lead_has_introduced_needs_nothing_more():
    leaning = "The mill employs 800 welders."
    assert chosen(" ".join([LEAD, *OTHERS[:2], leaning]), "welder", 2) == [LEAD, leaning]


@pytest.mark.parametrize(
    "specific",
    ["The Danish ferry carried 90 welders.", "Ministers met 90 welders on the night ferry."],
)
def test_a_noun_that_says_which_needs_no_introduction(specific):
    text = " ".join([LEAD, OTHERS[0], "Dorlan Corp bought a ferry.", OTHERS[1], specific])
    assert chosen(text, "welder", 2) == [LEAD, specific]


def test_a_person_keeps_the_role_that_introduces_them():
    text = f"{LEAD} Dockers will vote on a strike in May, said Mira Haldane, the union's leader."
    assert chosen(text, "strike", 2)[1].endswith("the union's leader.")


def test_the_lead_opens_though_a_later_sentence_has_more_of_the_headline():
    lead = "Orvane Steel will shut a plant in June."
    text = f"{lead} Orvane Steel first threatened to close its Tilbrook mill in 2029. {OTHERS[0]}"
    assert chosen(text, "threaten", 2)[0] == lead


def test_a_nut_graf_replaces_an_anecdote():
    text = " ".join(["Ina Torvik has walked to work for 30 years.", OTHERS[0], LEAD, *OTHERS[1:]])
    assert chosen(text, "walk", 3)[0] == LEAD


def test_a_feature_is_quoted_from_its_top():
    far = "Herons nest beside 14 cooling ponds."
    text = " ".join([*OTHERS, "Rain fell on Essel for 9 days.", "Tolls rose in Dorlan.", far])
    found = chosen(text, "heron", 3, headline="A long goodbye")
    assert found[0] == OTHERS[0]
    assert far not in found


def test_highlights_go_further_down_if_the_top_cannot_be_printed():
    text = " ".join([LEAD, *["Who will pay for it all?"] * 12, *OTHERS])
    assert len(highlights(Article(text, headline=HEADLINE)).sentences) >= 3


def story(*reports):
    articles = [
        Article(text, headline=headline, date=f"2031-05-05T{hour:02}:00:00")
        for hour, (headline, text) in enumerate(reports)
    ]
    return summarize(articles).text


def test_a_small_story_is_told_by_its_latest_full_report():
    text = story(
        ("Velmar ministers to meet on salt tax", "Velmar ministers will meet on the salt tax."),
        ("Velmar ministers end salt tax talks", "Velmar ministers ended talks on the salt tax."),
    )
    assert text == "Velmar ministers ended talks on the salt tax."


def test_a_forecast_gives_way_to_the_outcome_however_short():
    forecast = "The Bank of Velmar is expected to cut its lending rate, economists said."
    outcome = "The Bank of Velmar cut its lending rate to 4 percent."
    text = story(
        ("Bank of Velmar expected to cut lending rate", " ".join([forecast, *OTHERS])),
        ("Rate down", outcome),
    )
    assert text == outcome


def test_many_reports_of_one_day_are_told_by_the_one_that_the_others_back():
    sidelights = [
        (f"{firm} regrets Orvane move", f"{firm} said the close of the Tilbrook mill hurt {trade}.")
        for firm, trade in zip(
            ("Dorlan", "Essel", "Haldane", "Torvik", "Sand", "Keller", "Ruiz"),
            ("ports", "banks", "shops", "farms", "ferries", "schools", "hotels"),
            strict=True,
        )
    ]
    text = story((HEADLINE, " ".join([LEAD, *OTHERS])), *sidelights)
    assert text.startswith(LEAD)
    assert "hurt" not in text


def test_talks_that_were_to_resume_give_way_to_their_failure():
    pending = "Salt quota talks in Velmar will resume at noon, delegates said."
    outcome = "Delegates in Velmar failed to agree on how to set a salt quota."
    text = story(
        ("Velmar salt quota talks to resume at noon", " ".join([pending, *OTHERS])),
        ("No deal", outcome),
    )
    assert text == outcome


def test_a_lead_tells_its_headline_by_spelling_out_the_initials():
    lead = "Orvane Steel Works will repurchase a fifth of its stock."
    detail = "OSW said its stock had fallen by 12 percent in Essel."
    text = story(
        ("OSW in stock buyback", " ".join([lead, detail, *OTHERS])),
        ("Broker trades OSW stock", "Haldane Brothers is trading OSW stock at 77 crowns."),
    )
    assert text.startswith(lead)


def test_a_refusal_to_comment_does_not_tell_a_story_that_has_other_news():
    refusal = "Dorlan Corp had no comment on the Orvane Steel offer for Dorlan."
    offer = "Orvane Steel made an offer of 52 crowns a share for Dorlan Corp."
    refused = ("Dorlan has no comment on Orvane offer", " ".join([refusal, *OTHERS]))
    assert refusal in story(refused)
    text = story(("Orvane makes offer for Dorlan", " ".join([offer, *OTHERS])), refused)
    assert text.startswith(offer)
    assert "comment" not in text


def test_a_later_sidelight_does_not_displace_the_main_report():
    sidelight = "Bakers in Tilbrook fear for their trade, a guild survey found."
    text = story(
        (HEADLINE, " ".join([LEAD, *OTHERS])),
        ("Dorlan loans", OTHERS[2]),
        ("Tilbrook bakers fear for trade", " ".join([sidelight, *OTHERS])),
    )
    assert text.startswith(LEAD)


def test_a_lead_that_says_we_is_quoted_if_it_has_the_news_of_a_small_story():
    lead = "We now know that Orvane Steel will close its Tilbrook mill in June."
    text = story((HEADLINE, " ".join([lead, *OTHERS[:2]])), ("Dorlan loans", " ".join(OTHERS[2:])))
    assert text.startswith(lead)


def test_a_story_of_stubs_opens_with_a_headline():
    text = story(
        ("Orvane Steel mill in Tilbrook is to close", "The plant was opened in 1990."),
        (HEADLINE, "Unions fear for 800 jobs."),
    )
    assert "close" in text.splitlines()[0]


def test_a_lead_keeps_its_place_below_a_name():
    lead = "Mira Haldane will close the Tilbrook mill of Orvane Steel."
    assert chosen(f"Essel\n\n{lead}\n\n" + "\n\n".join(OTHERS), "wire", 2)[0] == lead


def test_a_report_of_another_event_adds_its_lead():
    split = "Directors of Orvane Steel declared a stock split payable in August."
    text = story(
        (HEADLINE, " ".join([LEAD, *OTHERS])), ("Orvane Steel declares stock split", split)
    )
    assert LEAD in text
    assert split in text


def test_a_quotation_does_not_open_before_the_lead():
    text = f'"Orvane Steel has no future in Tilbrook," said Mira Haldane. {LEAD} {OTHERS[0]}'
    assert chosen(text, "futur", 2)[0] == LEAD


def test_the_rest_of_the_headline_is_told():
    rest = "About 800 welders will be dismissed."
    text = " ".join([LEAD, *OTHERS, rest])
    assert chosen(text, "wire", 2, f"{HEADLINE}, dismiss welders") == [LEAD, rest]


TEASER = "Orvane Steel is to close the Tilbrook mill."
FEATURE = Article(" ".join(OTHERS), headline=HEADLINE, teaser=TEASER)


def test_a_teaser_opens_where_the_body_does_not_tell_the_news():
    first, *rest = highlights(FEATURE).sentences
    assert first.text == FEATURE.full_text[first.begin : first.end] == TEASER
    assert 2 <= len(rest) <= 3
    assert highlights(FEATURE, count=1).text == TEASER


@pytest.mark.parametrize("words", [8, 12, 20, 100])
def test_a_teaser_keeps_to_the_budget(words):
    text = summarize([FEATURE], words).text
    assert text.startswith(TEASER)
    assert len(text.split()) <= words


@pytest.mark.parametrize(
    ("body", "teaser"),
    [
        ([LEAD, *OTHERS], "Tilbrook loses Orvane jobs."),
        (OTHERS, "The mill was the pride of Tilbrook and of Orvane Steel."),
        (OTHERS, "Learn why Orvane Steel is closing a mill."),
        (OTHERS, "Workers stand outside the Orvane Steel mill in Tilbrook, Velmar, May 6, 2031."),
    ],
)
def test_a_teaser_that_is_needless_or_cannot_open_is_left_out(body, teaser):
    text = highlights(Article(" ".join(body), headline=HEADLINE, teaser=teaser)).text
    assert teaser not in text


SENTENCES = st.lists(st.sampled_from([LEAD, *OTHERS, "The firm agreed.", '"No," he said.', "Why?"]))
REPORTS = st.builds(
    Article,
    SENTENCES.map(" ".join),
    headline=st.sampled_from([HEADLINE, "?", None]),
    teaser=st.sampled_from([TEASER, None]),
)


@given(st.lists(REPORTS, min_size=1, max_size=3), st.integers(8, 60))
def test_any_reports_give_a_summary_within_the_budget_or_a_note(reports, words):
    for summary in (summarize(reports, words), summarize(reports[1:], words, known=reports[:1])):
        assert len(summary.text.split()) <= words
        assert bool(summary.sentences) != bool(summary.note)
