import datetime as dt
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.article import Article
from nutgraf.stories import sketches
from nutgraf.stories.corrections import changes
from nutgraf.stories.health import outlet_warnings
from nutgraf.stories.index import boilerplate_spans, index_articles
from tests.stories.newsroom import BARLEY, BRIDGE, BRIDGE_AGAIN, KETTLES, fates, news, run, verdicts

URL = "https://bell.example/orrin"
REPORTS = [
    ("Orrin bridge closes", BRIDGE),
    ("Nuvello recalls kettles", KETTLES),
    ("Velmar barley crop shrinks", BARLEY),
]


@pytest.mark.parametrize(
    "again", [URL, "http://WWW.bell.example/orrin/", f"{URL}?utm_source=x#top", f"{URL}/amp"]
)
def test_a_recrawl_is_a_version_however_its_address_is_spelled(again):
    late, early = news("b", BRIDGE_AGAIN, hour=17, url=again), news("a", BRIDGE, url=URL)
    assert fates(late, early) == ["used", "version"]


@pytest.mark.parametrize(
    "urls",
    [
        ("https://bell.example/",) * 2,
        (f"{URL}?id=1", f"{URL}?id=2"),
        (f"{URL}#p1001", f"{URL}#p1002"),
    ],
)
def test_a_front_page_or_another_query_is_no_version(urls):
    assert fates(news("a", BRIDGE, url=urls[0]), news("b", KETTLES, url=urls[1])) == ["used"] * 2


@pytest.mark.parametrize("hour", [9, None])
def test_of_two_versions_with_one_time_the_later_arrival_wins(hour):
    one, other = news("a", BRIDGE, hour=hour, url=URL), news("b", BRIDGE_AGAIN, hour=hour, url=URL)
    assert fates(one, other) == fates(other, one) == ["version", "used"]


def test_an_agency_id_makes_a_version_but_a_row_number_does_not():
    assert fates(news("urn:w:77", BRIDGE), news("urn:w:77", KETTLES)) == ["version", "used"]
    assert fates(news("1", BRIDGE, "Bridge shut"), news("1", KETTLES, "Recall")) == ["used"] * 2
    mended = news("1", BRIDGE.replace("12", "15"), "Bridge shut")
    assert fates(news("1", BRIDGE, "Bridge shut"), mended) == ["version", "used"]


def test_a_recrawl_that_hit_a_paywall_does_not_replace_the_text():
    gate = "Subscribe to continue reading. Already a subscriber? Sign in."
    full, gated = (news("a", text, "Orrin bridge closes", url=URL) for text in (BRIDGE, gate))
    assert fates(full, gated) == ["used", "version"]


def test_a_withdrawal_takes_every_version_and_an_embargo_holds_its_item():
    first = news("urn:w:1", BRIDGE, "Orrin bridge closes")
    killed = news("urn:w:1", "", hour=10, status="withdrawn")
    assert fates(first, killed, news("e", KETTLES, status="embargoed")) == [
        "withdrawn", "withdrawn", "embargoed",
    ]  # fmt: skip
    assert fates(first, past=[run([killed], day=5)]) == ["withdrawn"]


def test_a_kill_notice_with_its_own_id_finds_its_item_and_the_copies():
    notice = news("k", "Do not use the story.", "KILL - Orrin bridge closes", hour=11)
    copy = news("c", BRIDGE, "Bridge shut", source="post.example")
    items = news("a", BRIDGE, "Orrin bridge closes"), copy, news("b", KETTLES, "Recall"), notice
    assert fates(*items) == ["withdrawn", "withdrawn", "used", "withdrawn"]


@pytest.mark.parametrize(
    "headline",
    [
        "Kill-switch bill passes",
        "Withdrawal: what it means",
        "EMBARGO ON OIL LIFTED",
        "KILL-SWITCH BILL PASSES",
    ],
)
def test_a_headline_about_a_withdrawal_or_an_embargo_is_news(headline):
    assert fates(news("a", BRIDGE, headline)) == ["used"]


def test_a_correction_supersedes_its_item_and_the_copies_that_kept_the_error():
    wrong = news("a", BRIDGE, "Orrin bridge closes")
    copy = news("c", BRIDGE, "Bridge shut", hour=10, source="post.example")
    right = news("b", BRIDGE.replace("12", "21"), "CORRECTED-Orrin bridge closes", hour=11)
    found = verdicts(wrong, copy, right)
    assert [verdict.of for verdict in found] == [right.key, right.key, None]
    assert (found[0].reason, found[2].corrects) == ("corrected", wrong.key)
    ((old, new),) = [(change.old, change.new) for change in changes(wrong, right)]
    assert "12 million" in old
    assert new == old.replace("12", "21")


def test_a_correction_shows_no_credit_or_sign_off():
    wrong = news("a", f"Photo: Ida Prell/Getty Images\n\n{KETTLES}")
    right = news("b", f"Photo: Tom Vane/Getty Images\n\n{KETTLES.replace('past year', 'summer')}")
    (change,) = changes(wrong, replace(right, text=f"play clip\n\n{right.text}\n\nREUTER"))
    assert (change.old, change.new) == (
        "which were sold over the past year.",
        "which were sold over the summer.",
    )


def test_the_editors_note_stands_for_a_correction_outside_the_text():
    note = "Correction: A chart misstated the cost."
    (change,) = changes(news("a", BRIDGE), news("b", f"{BRIDGE}\n\n{note}"))
    assert (change.old, change.new) == ("", note)


def test_a_corrected_table_shows_old_against_new():
    table = "Shr 14 cts vs 11 cts\n    Net 910,000 vs 702,000\n    Revs 8.1 mln vs 7.4 mln"
    (change,) = changes(news("a", table), news("b", table.replace("910", "190")))
    assert "190,000" in change.new
    assert change.old == change.new.replace("190", "910")


def test_a_note_mends_a_report_without_replacing_it():
    report = news("a", BRIDGE, "ORRIN BRIDGE CLOSES")
    text = "In the Dunmere item, please read in second line ... three piers instead of two piers."
    note = news("b", text, "CORRECTION - ORRIN BRIDGE ITEM", hour=11)
    day = run([report, note])
    (story,) = day.stories
    assert (story.status, story.reports) == ("corrected", [report.key])
    assert [(c.old, c.new) for c in changes(report, note)] == [("two piers", "three piers")]


def test_a_correction_that_is_crawled_again_is_not_announced_again():
    text = BRIDGE + "\n\nCorrection: An earlier version misstated the cost."
    monday = run([news("a", text, "Orrin bridge closes", day=5, url=URL)], day=5)
    (verdict,) = verdicts(news("b", text, "Orrin bridge closes", url=URL), past=[monday])
    assert verdict.corrects is None


def test_a_trimmed_copy_yields_to_the_full_report():
    trimmed = news("a", BRIDGE[: BRIDGE.index(" Ferries")], "Bridge shut", source="post.example")
    assert fates(trimmed, news("b", BRIDGE, "Orrin bridge closes", hour=10)) == ["copy", "used"]


@pytest.mark.parametrize("swap", [("12 million", "19 million"), ("Orrin", "Essel")])
def test_articles_that_differ_in_a_figure_or_a_name_are_no_copies(swap):
    other = news("b", BRIDGE.replace(*swap), "Bridge closes", source="post.example")
    assert fates(news("a", BRIDGE, "Bridge closes"), other) == ["used"] * 2


def test_notices_with_one_body_for_different_companies_are_neither_copies_nor_boilerplate():
    body = "Qtly div 10 cts vs 10 cts prior\n    Pay March 27\n    Record March 13"
    names = ("ALDRIX CORP", "BEMWICK CORP", "CORVALE CORP")
    day = run([news(name, body, f"{name} SETS QUARTERLY") for name in names])
    assert [len(story.members) for story in day.stories] == [1, 1, 1]
    assert not any(verdict.marks or verdict.boilerplate for verdict in day.verdicts.values())


def test_a_line_under_unrelated_headlines_is_boilerplate_in_that_outlet_only():
    plug = "Our reporters are based in the old customs house."
    items = [news(head, f"{text}\n\n{plug}", head) for head, text in REPORTS]
    other = news("x", f"{BRIDGE_AGAIN}\n\n{plug}", "Cracks", source="post.example")
    *own, foreign = verdicts(*items, other)
    for item, verdict in zip(items, own, strict=True):
        assert [item.text[b:e] for b, e in boilerplate_spans(item, verdict)] == [plug]
    assert not foreign.boilerplate
    assert verdicts(items[0], past=[run(items[1:], day=5)])[0].boilerplate


def test_the_background_of_a_running_story_is_no_boilerplate():
    line = "The bridge was built a century ago."
    items = [news(head, f"{text}\n\n{line}", f"Orrin bridge: {head}") for head, text in REPORTS]
    assert not any(verdict.boilerplate for verdict in verdicts(*items))


def test_one_body_under_many_headlines_is_a_notice_whatever_it_says():
    notice = "Our house is shut to strangers.\n\nKnock twice and bring a friend who is known to us."
    items = [news(head, notice, head) for head, _ in REPORTS]
    assert [verdict.marks for verdict in verdicts(*items)] == [("headline only",)] * 3


def test_news_about_subscriptions_is_no_paywall():
    text = "Quillo raised its subscription to 9 crowns a month. Subscribers can cancel any time."
    assert verdicts(news("a", text, "Quillo raises subscription price"))[0].marks == ()


def test_a_lead_before_a_paywall_is_partial():
    text = f"{KETTLES}\n\nSubscribe to continue reading."
    assert verdicts(news("a", text, "Nuvello recalls kettles"))[0].marks == ("partial",)


@pytest.mark.parametrize(
    ("text", "headline", "fate"),
    [
        (
            "Der Stadtrat hat am Dienstag die Sanierung der alten Brücke beschlossen.",
            None,
            "language: German",
        ),
        ("", "Городской совет закрыл мост после проверки", "language: Russian"),
        ("", "Nuvello召回四万个电水壶", "language: Chinese"),
        ("", "Haldane-Orr quits", "used"),
        ("Jakarta denied the claim.", None, "used"),
        ("JAKARTA DENIED THE CLAIM.", None, "used"),
        ("", "Regierung beschließt neues Gesetz zur Rente", "language: German"),
        ("", "Tokyo says inflation 'controlled'", "used"),
        (
            "Le maire a annoncé une série de mesures pour la police et la justice.",
            None,
            "language: French",
        ),
        ("Shr 14 cts vs 11 cts\x85 Net 910,000 vs 702,000", None, "used"),
        (" \n", None, "empty"),
    ],
)
def test_other_languages_are_set_aside_by_name(text, headline, fate):
    assert fates(news("a", text, headline)) == [fate]


def test_the_text_outranks_a_wrong_language_tag():
    assert fates(news("a", BRIDGE, language="de")) == ["used"]


def test_an_outlet_that_vanishes_or_turns_into_paywall_pages_is_reported():
    def outlet(source, text, day):
        return [
            news(f"{source}{n}", text.format(n), f"Item {n}", day=day, source=source)
            for n in range(6)
        ]

    monday = run(
        outlet("gone.example", "Item {} sold.", 5) + outlet("shut.example", "Item {} fell.", 5),
        day=5,
    )
    tuesday = run(outlet("shut.example", "Subscribe now to unlock full access.", 6), [monday])
    assert outlet_warnings(monday, []) == []
    assert outlet_warnings(tuesday, [monday]) == [
        "6 of 6 items from shut.example are a paywall or a notice in place of the article.",
        "Nothing came from gone.example, which had about 6 items a day.",
    ]


@given(st.text(), st.none() | st.text(), st.none() | st.text())
def test_any_article_gets_a_verdict(text, headline, url):
    article = Article(text, headline=headline, url=url)
    twin = replace(article, id="twin", status="correction")
    assert {verdict.state for verdict in verdicts(article, twin)} <= {
        "used",
        "duplicate",
        "set_aside",
    }
    assert changes(article, article) == []


@given(st.text("Ab. \n\t"))
def test_lines_are_in_order_and_hold_all_the_ink(text):
    spans = sketches.lines(text * 100)
    assert "".join((text * 100)[b:e] for b, e in spans).count("b") == 100 * text.count("b")
    assert [edge for span in spans for edge in span] == sorted(e for span in spans for e in span)


def test_an_entry_does_not_grow_with_its_article():
    text = "\n\n".join(f"Pier {number} of the Orrin bridge is sound." for number in range(20_000))
    (entry,) = index_articles([news("a", text, "Piers")], dt.UTC)
    assert len(entry.sketch + entry.facts + entry.lines) < 250


def test_many_names_in_latin_letters_do_not_make_a_text_english():
    text = (
        "Orvane Studio Display、Velmar Pro Tablet和Norvik Air将在今年晚些时候陆续推出，"
        "据Ana Keller报道，Orvane Creator Studio and the Essel Color Pipeline也会更新。"
    )
    assert fates(news("a", 8 * text, "Orvane plans new devices")) == ["language: Chinese"]


def test_a_text_in_another_script_is_set_aside_though_its_language_is_unsure(monkeypatch):
    unsure = (False, 100, (("RUSSIAN", "ru", 70, 700.0),))
    monkeypatch.setattr("pycld2.detect", lambda *_, **__: unsure)
    assert fates(news("a", "Городской совет закрыл мост.", None)) == ["language: Russian"]
    assert fates(news("a", BRIDGE, None)) == ["used"]
