"""The news in these tests is invented."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.annotators.splitter import SentenceSplitter
from nutgraf.article import Article
from nutgraf.documents import article_cas
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import Clutter, Paragraph, Sentence, select

LEAD = "The council approved a flood barrier on Monday."
MORE = "Work will start in June."


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / name).read_text(encoding="utf-8").splitlines()
    return {case["kind"]: case for case in map(json.loads, lines)}


TEXTS, DUMPS = cases("text.jsonl"), cases("dumps.jsonl")


def split(text, boilerplate=(), **fields):
    cas = article_cas(Article(text, **fields), boilerplate=boilerplate)
    SentenceSplitter().process([cas])
    return cas


def labelled(cas):
    kinds = {clutter.begin: clutter.kind for clutter in select(cas, Clutter)}
    return [(" ".join(s.covered.split()), kinds.get(s.begin)) for s in select(cas, Sentence)]


def sentences(text, **fields):
    return [sentence for sentence, _ in labelled(split(text, **fields))]


def content(text, **fields):
    return [sentence for sentence, kind in labelled(split(text, **fields)) if not kind]


@pytest.mark.parametrize("kind", [k for k, c in TEXTS.items() if "sentences" in c["expected"]])
def test_a_case_gives_its_sentences(kind):
    assert content(TEXTS[kind]["input"]["text"]) == TEXTS[kind]["expected"]["sentences"]


@pytest.mark.parametrize("kind", ["all_caps", "xml_control_character"])
def test_a_case_gives_its_number_of_sentences(kind):
    assert len(content(TEXTS[kind]["input"]["text"])) == TEXTS[kind]["expected"]["sentence_count"]


@pytest.mark.parametrize("kind", ["characters_lost", "regex_hang_numbers", "empty_input"])
def test_a_case_loses_no_character(kind):
    text = TEXTS[kind]["input"]["text"] * 100
    assert "".join(sentences(text)).replace(" ", "") == "".join(text.split())


def test_a_caption_that_ends_with_its_credit_is_clutter():
    case = TEXTS["caption_in_body"]
    assert content(case["input"]["text"]) == case["expected"]["summary"]


@pytest.mark.parametrize(
    ("kind", "number", "expected"),
    [
        ("paywall_body", 0, []),
        ("templated_earnings", 0, []),
        ("table_in_body", 0, ["Velmar grain stocks fell for a third month, the farm office said."]),
        ("truncated_teaser", 0, ["Nuvello recalled 40,000 kettles on Tuesday."]),
        ("correction", 1, ["Tarnok Bank said it placed 19 mln crowns of notes."]),
        ("hard_wrap_and_signoff", 0, [
            "Dorlan Paper chairman J.K. Ostrey said the Fenwick mill will close in June.",
            "About 200 jobs will go.",
        ]),
        ("caption_boilerplate_markup", 0, [
            "[Port Essel](https://bell.example/essel) shut on Tuesday after a crane fell across "
            "its main berth."
        ]),
    ],
)  # fmt: skip
def test_only_the_report_and_its_headline_are_content(kind, number, expected):
    item = DUMPS[kind]["input"]["articles"][number]
    assert content(item["body"], headline=item["title"]) == [*expected, item["title"]]


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Ostrey met Gov. Ana Ruiz on Jan. 5 at 9 a.m. in St. Essel.", "She left."],
        ["It sells kettles in the U.S.", "The firm declined to comment."],
        ["The U.S. Senate met Dorlan Corp. Chairman Ivo Sand.", "He spoke."],
        ["Some U.S. Officials said that the U.K. Would agree."],
        ["``We won.", "It was close.''", "``Why?'' he asked."],
        ["“We won.", "It was close,” she said.", "(Nobody cheered.)", "Then she left."],
        ["1. Close the gates.", "Wait."],
        ["Shares rose 3.5% to $4.20 vs. $4.06 on Friday."],
    ],
)
def test_marks_end_sentences_only_where_they_should(expected):
    assert sentences(" ".join(expected)) == expected


def test_no_sentence_opens_with_a_comma():
    sentence = "Ruiz, who controls Fenwick, Mass.,-based Orvane Inc, raised her bid."
    assert sentences(sentence) == [sentence]


def test_a_lost_space_after_a_quote_still_ends_a_sentence():
    assert sentences("“We open on Monday.”He then left.") == [
        "“We open on Monday.”",
        "He then left.",
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n", "\r\n\r\n"])
def test_a_paragraph_a_line_works_with_any_line_ending(ending):
    cas = split(ending.join([LEAD, "What comes next", MORE, "Nobody objected."]))
    assert [kind for _, kind in labelled(cas)] == [None, "subheading", None, None]
    assert len(select(cas, Paragraph)) == 4


def test_lines_without_full_stops_are_content_if_there_is_no_other():
    lines = ["The dam held", "Crews went home", "Nobody was hurt"]
    assert content("\n".join(lines)) == lines


def test_a_lost_line_break_after_a_heading_is_found():
    found = labelled(split(f"{LEAD}\n\nPosted 9 May 2031 10:25 It is not clear who will pay."))
    assert found[-1] == ("It is not clear who will pay.", None)


def test_a_wires_short_first_line_runs_on():
    text = "Dorlan Paper said its\nFenwick mill will close in June, and that\njobs will go.\n"
    cas = split(text + "    It gave no reason.\n Newsline")
    assert [kind for _, kind in labelled(cas)] == [None, None, "sign-off"]


@pytest.mark.parametrize(
    "dateline",
    [
        "PORT ESSEL (Northwire) -- ", "(NWN) -- ", "(Northwire) ", "(NWN)", "LONDON, March 3 - ",
        "FENWICK, Calif. (NW) _ ", "Port Essel, Velmar (NWN) -- ", "VELMAR—", "NEW ESSEL: ",
        "ST. ESSEL, Feb 9 (Northwire) - ",
    ],
)  # fmt: skip
def test_a_dateline_is_a_sentence_of_its_own(dateline):
    assert labelled(split(dateline + LEAD)) == [(dateline.strip(), "dateline"), (LEAD, None)]


@pytest.mark.parametrize(
    ("before", "dateline"),
    [
        ("The council has voted. ", "PORT ESSEL -- "),
        ("The council has voted. ", "RIO DE ESSEL, Velmar (NW) -- "),
        (f"{MORE}\n\n" * 50, "FENWICK, Calif. (NW) _ "),
        ("", "ESSEL (Velmar), May 6 (Northwire) -- "),
    ],
)
def test_a_dateline_is_found_after_other_text(before, dateline):
    assert labelled(split(before + dateline + LEAD))[-2:] == [
        (dateline.strip(), "dateline"),
        (LEAD, None),
    ]


@pytest.mark.parametrize("lead", ["U.S. ships left on Monday.", 'Ana Ruiz said "we will go".'])
def test_a_dateline_with_a_colon_is_found_before_any_lead(lead):
    assert content(f"ESSEL: {lead}\n\nREAD MORE: Why the harbor floods") == [lead]


@pytest.mark.parametrize(
    "sentence",
    [
        "NWN -- Velmar's U.S. partner -- reported it first.",
        "NWN Director Ana Ruiz — Velmar's envoy, and once its mayor — agreed.",
    ],
)
def test_a_name_in_capitals_before_an_aside_is_no_dateline(sentence):
    assert content(f"{LEAD} {sentence}") == [LEAD, sentence]


@pytest.mark.parametrize(
    "opening",
    [
        "Ruiz attends a hearing in Essel on May 6, 2031, at noon.Ina Torvik | NWNRuiz spoke.",
        "Ruiz in Essel on May 6, 2029, when she was mayor. She is back.Ivo Sand | NWNIt is so.",
        "Ruiz waves to a crowd.Image: Northwire\n\n",
        "Ana Ruiz, founder of Orvane.OrvaneOrvane raised 5 million crowns.",
        "Guards, told ships will sail, in Essel, Velmar, May 6, 2031.\n\nIvo Sand | NWN\n\n",
        "Orvane's founders\n\nCourtesy Orvane\n\n",
        "FILE PHOTO: A crane at the port.\n\n",
    ],
)  # fmt: skip
def test_a_caption_is_known_by_its_credit_even_if_glued_to_the_report(opening):
    assert content(f"{opening} {LEAD} {MORE}") == [LEAD, MORE]


@pytest.mark.parametrize(
    "sentence", [LEAD, "The mayor said that work in Essel will end on May 6, 2033, at last."]
)
def test_a_report_before_a_glued_credit_is_content(sentence):
    assert content(f"{sentence}Ivo Sand | NWNIt is so. {MORE}") == [sentence, MORE]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Photograph: Ina Torvik/The Bell", "credit"),
        ("(Reporting by Ina Torvik; Editing by Ivo Sand)", "credit"),
        ("Ina Torvik contributed to this report.", "credit"),
        ("© 2031 The Bell. All rights reserved.", "credit"),
        ("Mayor Ana Ruiz speaks at the town hall in Port Essel, May 6, 2031.", "caption"),
        ("Sandbags lined the quay in Port Essel, Velmar, May 6, 2031.", "caption"),
        ("1 / 12 Ruiz built the first dam. Scroll on for more.", "caption"),
        ("By Ina Torvik", "byline"),
        ("Ina is a freelance writer. Her work has appeared in the Bell.", "byline"),
        ("Ivo Sand teaches law. The opinions in this article are his own.", "note"),
        ("Ina Torvik is a senior reporter covering ports. She lives in Velmar.", "byline"),
        ("Story continues below advertisement", "advert"),
        ("Sign up for our morning newsletter.", "promo"),
        ("Read more: Why the harbor floods.", "promo"),
        ("Hello and welcome to Tide Table, a letter about ports.", "promo"),
        ("To apply, click the green button on the event page.", "promo"),
        ("If you want to know when the ferry sails, you can find the times below.", "promo"),
        ("A recent portrait of Ruiz provided by the family.", "caption"),
        ("Orvane Among the new ferries are two that burn gas.", "glued"),
        ("Bell subscribers, remember that you get the crossword early.", "paywall"),
        ("If you’re not a subscriber yet, now is the time.", "paywall"),
        ("Below are the day's sailings from Port Essel.", "promo"),
        ("Ina Torvik is an audio producer at the Bell focusing on ports.", "byline"),
        ("Subscribe to continue reading.", "paywall"),
        ("Editor's note: The mayor is a former employee.", "note"),
        ("An earlier version of this article misstated the cost.", "note"),
        ("[Home](https://bell.example) | [News](https://bell.example/news)", "markup"),
        (".wide {margin-bottom: 10.0px} .line {text-decoration: underline}", "markup"),
        ("| Barley | 41.2 | 47.9 |", "table"),
        ("## What comes next?", "subheading"),
    ],
)
def test_clutter_between_paragraphs_is_marked(line, kind):
    found = labelled(split(f"{LEAD}\n\n{line}\n\n{MORE}"))
    assert (found[0], found[-1]) == ((LEAD, None), (MORE, None))
    assert {label for _, label in found[1:-1]} == {kind}


@pytest.mark.parametrize(
    "sentence",
    [
        "Ana Ruiz -- the mayor who built the barrier -- resigned on Monday.",
        "Orvane (ORV) bought Tilbrook Ferries on Monday.",
        "The paper said that subscribers must sign up again.",
        "“Sign up for our newsletter,” the mayor told voters.",
        "The barrier opens on June 5, 2031.",
        "A photo of the crane was shown to the jury.",
        "The dam held and crews went home",
        "Velmar won 3-1 in 2031",
        "POLICE: A man set the mill on fire.",
        "RUIZ: We will build the barrier.",
        "Sources: The mayor will resign.",
        "Courtesy of Ana Ruiz, the town has a barrier.",
        "Members only learned of the sale on Monday.",
        "Ina Torvik is a reporter at the Bell and was arrested on Monday.",
    ],
)
def test_a_report_that_resembles_clutter_is_content(sentence):
    assert content(sentence) == [sentence]
    closed = sentence.rstrip(".") + "."
    assert content(f"{closed}\n\n{MORE}") == [closed, MORE]


@pytest.mark.parametrize(
    "ending", ["The cost will be...", "It costs mo […]", "The cost of the", "It cos"]
)
def test_a_sentence_that_is_cut_off_is_marked(ending):
    assert labelled(split(f"{LEAD} {ending}")) == [(LEAD, None), (ending, "cut-off")]


REPORT = " ".join([LEAD, *[MORE] * 5])


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Ivo Sand | AFP | Getty Images", "credit"),
        ("Image Credits:Ivo Sand / Getty Images", "credit"),
        ("Image: Orvane Games", "credit"),
        ("Image Credits:Ivo Sand 9:00 AM PST · May 6, 2031", "byline"),
        ("Skip to main content", "markup"),
    ],
)
def test_a_label_is_parted_from_the_lead_that_follows_it(label, kind):
    assert labelled(split(f"{label} {LEAD}")) == [(label, kind), (LEAD, None)]


@pytest.mark.parametrize(
    "label",
    [
        "Ivo Sand | Getty Images",
        "Updated: May 6, 2031 5:36pm UTC",
        "By Ina TorvikMay 6, 2031, 8:22 PM GMT",
        "Skip to main content",
        "Barrier at last Sign in to your NWN account ",
    ],
)
def test_a_label_that_has_run_into_the_lead_is_parted_from_it(label):
    assert content(f"{label}{LEAD}{MORE}") == [LEAD, MORE]


@pytest.mark.parametrize("name", ["McAdam", "PowerGrid", "eBooks", "ICBMs", "webOS", "APIs"])
def test_a_name_with_an_inner_capital_is_one_token(name):
    assert tokens_of(split(f"{name} sold well.")).words[0] == name


def test_a_sentence_with_a_run_on_word_is_glued():
    found = labelled(split(f"{LEAD}The vote was close todayCouncil staff cheered."))
    assert [kind for _, kind in found] == [None, "glued"]


def test_the_claim_that_a_fact_check_tests_is_no_content():
    assert content(f"Claim\n\nThe mayor owns a yacht.\n\nOrigin\n\n{LEAD}\n\n{MORE}") == [
        LEAD,
        MORE,
    ]


@pytest.mark.parametrize(
    "caption", ["A shop in Essel, pictured in 1982.", "Mira Haldane poses outside her home."]
)
def test_a_caption_is_known_by_its_verb(caption):
    assert content(f"{LEAD}\n\n{caption}\n\n{MORE}") == [LEAD, MORE]


def test_a_credit_ends_where_its_owner_opens_the_lead():
    lead = "Orvane Steel will close a mill."
    assert content(f"Mill to go Image credit: Orvane Steel {lead} {MORE}") == [lead, MORE]


def test_a_company_with_a_word_in_brackets_is_no_dateline():
    lead = "Orvane Steel (Holdings) Ltd will close a mill."
    assert content(f"{lead} {MORE}") == [lead, MORE]


def test_a_page_may_open_with_a_caption_of_two_sentences_glued_to_a_full_credit():
    caption = "Still life of a kettle. It is a steel one.Ivo Sand | NWN | Getty Images"
    assert content(f"{caption}{LEAD} {MORE}") == [LEAD, MORE]


def test_a_table_is_known_though_it_spells_its_numbers():
    assert content("Dividend three cents vs two cents\n    Pay May One\n    Record April 14") == []


def test_the_footnotes_of_a_bare_table_are_part_of_it():
    table = "Net 910,000 vs 702,000\n\nSales 8.1 mln vs 7.7 mln\n\n"
    note = "Note: The net includes a tax credit.\n\nThe year ended in May."
    assert content(table + note) == []
    assert content(f"{table}{LEAD}\n\n{note}") == [LEAD, "The year ended in May."]


def test_a_teaser_that_is_a_byline_is_clutter():
    assert content(LEAD, teaser="By Ina Torvik, Editor of the Bell") == [LEAD]


def test_a_first_sentence_above_a_full_credit_is_a_caption_in_any_tense():
    caption = "Mira Haldane announced the barrier.\n\nIvo Sand | NWN | Essel Pictures"
    assert content(f"{caption}\n\n{LEAD}") == [LEAD]


@pytest.mark.parametrize(
    "below",
    ["By Ina Torvik\n\n", "Ivo Sand | NWN\n\n", ": May 6, 2031 10:30am UTC\n\n", "Essel (AP) "],
)
def test_a_standfirst_is_known_by_what_stands_below_it(below):
    found = labelled(split(f"Essel is in for drier winters.\n\n{below}{REPORT}"))
    assert (found[0][1], found[2]) == ("standfirst", (LEAD, None))


@pytest.mark.parametrize("line", ["By Ina Torvik", "Ivo Sand | NWN"])
def test_a_lead_above_a_byline_or_a_picture_is_no_standfirst(line):
    assert content(f"{LEAD}\n\n{line}\n\n{REPORT}") == [LEAD, *content(REPORT)]


def test_the_writers_biography_is_known_by_the_byline():
    text = f"Written by Ina Torvik\n\nIna Torvik is the founder of a dam society.\n\n{LEAD}"
    assert content(text) == [LEAD]


def test_a_subheading_that_ran_into_a_sentence_is_not_content_but_a_name_is():
    named = "Orvane sold PowerGrid to Velmar."
    assert content(f"{LEAD}VerdictOrvane has won.{named}") == [LEAD, named]


def test_a_space_after_a_decimal_point_ends_no_sentence():
    expected = ["Sales rose 11. 6 pct in 2030.", "12 percent of shops shut."]
    assert sentences(" ".join(expected)) == expected


def test_a_page_of_one_line_that_opens_with_a_caption_may_be_cut_off():
    caption = "Ruiz waves to a crowd.Ivo Sand | NWNIt is so."
    assert content(f"{caption} {LEAD} {MORE} The cost will be...") == [LEAD, MORE]


def test_a_headline_is_one_sentence_and_its_repeat_is_clutter():
    headline = "Flood over. What now?"
    found = labelled(split(f"{headline}\n\n{LEAD}", headline=headline, teaser="It held. Work sta…"))
    assert [kind for _, kind in found[:3]] == ["headline", "headline", None]
    assert found[3:] == [(headline, None), ("It held.", None), ("Work sta…", "cut-off")]


def test_boilerplate_is_clutter_unless_it_is_a_line_within_a_sentence():
    text = "Dorlan Paper said in a filing with the\nSecurities and Exchange Commission that\n"
    text += "it will close.\n\nThanks for reading."
    stretches = [(text.index("Sec"), text.index("\nit")), (text.index("Thanks"), len(text))]
    assert [kind for _, kind in labelled(split(text, stretches))] == [None, "boilerplate"]


def test_given_sentences_are_kept():
    text = "It held. It did\n\nhold and crews left."
    assert sentences(text, sentences=((0, 21), (22, len(text)))) == [
        "It held. It did hold",
        "and crews left.",
    ]


@pytest.mark.parametrize(
    "unit", ["word ", "A. ", "[a](", "Photo: A | ", "A b\n", "\n", "(A ", "... ", "1\t"]
)
def test_a_long_odd_text_is_split_in_linear_time(unit):
    text = "Start " + unit * 20_000
    assert "".join(sentences(text)).replace(" ", "") == "".join(text.split())


PIECES = st.sampled_from([
    "The", "dam", "U.S.", ".", "?", "…", '"', "''", "(", ")", " ", " ", "\n", "\n\n", "\n  ", "\r",
    "(NW)", "--", "ESSEL", "1.", "Photo:", "|", "[+9 chars]", "🎉", "\xa0", "of",
])  # fmt: skip
TEXT = st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join)


@given(TEXT, TEXT, TEXT)
def test_sentences_and_paragraphs_tile_the_tokens(text, headline, teaser):
    cas = split(text, headline=headline, teaser=teaser)
    tokens = tokens_of(cas)
    begins, ends = tokens.begin.tolist(), tokens.end.tolist()
    for layer in (Sentence, Paragraph):
        spans = [(begins.index(s.begin), ends.index(s.end) + 1) for s in select(cas, layer)]
        assert [token for span in spans for token in range(*span)] == list(range(len(tokens)))
    assert {c.values()[:2] for c in select(cas, Clutter)} <= {
        s.values() for s in select(cas, Sentence)
    }


@given(st.lists(TEXT, max_size=4))
def test_a_result_does_not_depend_on_the_batch(texts):
    batch = [article_cas(Article(text)) for text in texts]
    SentenceSplitter().process(batch)
    assert [labelled(cas) for cas in batch] == [labelled(split(text)) for text in texts]
