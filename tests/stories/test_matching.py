"""The news in these tests is invented."""

import numpy as np
import pytest

from nutgraf.annotators.registry import build_pipeline
from nutgraf.documents import article_cas
from nutgraf.models import load_model, save_model
from nutgraf.stories import terms
from nutgraf.stories.graph import Graph
from nutgraf.stories.settings import Watch
from nutgraf.stories.signatures import MAX_TERMS, signatures
from nutgraf.stories.sketches import unpack
from nutgraf.stories.vectors import ALL, Vectors
from nutgraf.stories.watches import match_watches
from tests.stories.newsroom import BARLEY, BRIDGE, BRIDGE_AGAIN, KETTLES, groups, news, run

OTHERS = [
    news("bridge", BRIDGE, "Orrin bridge closes over cracks"),
    news("kettles", KETTLES, "Nuvello recalls kettles"),
    news("barley", BARLEY, "Velmar barley crop shrinks"),
]


def test_two_pieces_of_news_about_one_firm_stay_apart_though_they_share_its_background():
    background = (
        " Tessaly, founded in Dunmere by Ivo Sand, is known for the puzzle games Lanternfall and"
        " Mothlight. Its shooter Emberwake flopped, and publisher Harnby cancelled a sequel."
        " Rivals Quillon, Brask and Pellam have poached its animators since the Emberwake fiasco."
        " Harnby once bid for Tessaly."
    )
    chief = (
        "Ana Ruiz will become chief executive in June, the board announced, ending a long search."
        " The former banker promised staff stability, patience, smaller teams and fewer meetings."
        " Union leaders greeted her appointment warily."
    )
    sales = (
        "Quarterly revenue rose by a third to 59 million crowns, lifted by royalties and holiday"
        " discounts. Operating profit doubled, debts shrank, and shareholders get a dividend."
        " Analysts had forecast flat earnings."
    )
    pieces = [
        news("chief", chief + background, "Veteran banker picked as next boss to steady Tessaly"),
        news("sales", sales + background, "Royalties and discounts lift Tessaly", source="b.test"),
    ]
    subjects = ("otters", "violins", "glaciers", "tulips", "comets", "saddles", "lakes", "figs")
    lone = [news(word, f"{word.title()}.", source=f"{word}.example") for word in subjects]
    assert groups(run([*pieces, *OTHERS, *lone]))[:2] == [["chief"], ["sales"]]


def set_odds(monkeypatch, odds):
    monkeypatch.setattr(Graph, "odds", lambda graph, _: np.full(len(graph.first), odds))


@pytest.mark.parametrize(
    ("headline", "odds", "together"),
    [("Cracks close Orrin bridge", 1.5, True), (None, 1.5, False), (None, 4.0, True)],
)
def test_reports_without_headlines_need_better_odds(monkeypatch, headline, odds, together):
    set_odds(monkeypatch, odds)
    filler = " And so it is." * 80
    texts = [f"{BRIDGE} {KETTLES}{filler}", f"{BRIDGE_AGAIN} {BARLEY}{filler.replace('is', 'was')}"]
    pair = [news(f"r{n}", text, headline, source=f"r{n}.example") for n, text in enumerate(texts)]
    assert (["r0", "r1"] in groups(run(pair))) == together


@pytest.mark.parametrize(("odds", "joins"), [(None, True), (-4.0, False)])
def test_a_looser_report_joins_a_story_told_twice_unless_doubted(monkeypatch, odds, joins):
    if odds:
        set_odds(monkeypatch, odds)
    later = (
        "Shopkeepers fear a lean winter now that the Orrin bridge is shut. Bakers, florists and "
        "grocers asked for tax relief and free parking. Takings have halved, one butcher said. "
        "Hotels report cancelled weddings, empty rooms and idle cooks. Taxi drivers, plumbers and "
        "couriers want compensation too. A petition has gathered signatures in pubs, churches, "
        "schools and libraries."
    )
    again = news("again", BRIDGE_AGAIN, "Cracks close Orrin bridge", hour=10)
    reaction = news("later", later, "Cracks close Orrin bridge to shoppers", hour=11)
    assert groups(run([*OTHERS, again, reaction]))[0] == ["again", "bridge", *["later"] * joins]


def test_a_ticker_is_no_news_that_two_reports_of_one_firm_share():
    boss = " That came from Ivo Sand, the president of Tessaly Aluminium."
    items = [
        news("shut", f"A smelter will close in June.{boss}", "TESSALY <TSQ> TO CLOSE SMELTER"),
        news("split", f"Its stock splits three for two.{boss}", "TESSALY <TSQ> SETS STOCK SPLIT"),
    ]
    assert ["shut"] in groups(run([*items, *OTHERS]))


def test_flashes_join_their_own_reports_and_do_not_bridge_them():
    flashes = [
        news("f1", "", "NUVELLO RECALLS 40,000 KETTLES, HANDLES CAN MELT"),
        news("f2", "", "ORRIN BRIDGE CLOSED, REPAIRS TO COST 12 MILLION CROWNS"),
        news("f3", "", "NUVELLO NAMES FINANCE CHIEF"),
    ]
    found = groups(run([*OTHERS, *flashes]))
    assert sorted(found) == [["barley"], ["bridge", "f2"], ["f1", "kettles"], ["f3"]]


def test_a_results_notice_joins_its_own_firms_report_and_no_other():
    figures = "Shr 88 cts vs 1.22 dlrs. Net 14,108,000 vs 40,389,000. Sales 66.4 mln vs 65.9 mln."
    report = (
        "Kitchen goods maker Nuvello said its first quarter net fell to 88 cts a share, as sales "
        "stalled and a strike at its main plant raised costs. It expects a better second half."
    )
    items = [
        news("report", report, "NUVELLO <NVL> BLAMES STRIKE AS 1ST QTR EARNINGS FALL"),
        news("own", figures, "NUVELLO <NVL> 1ST QTR NET"),
        news("other", figures.replace("8", "7"), "QUILLON <QLN> 1ST QTR NET"),
    ]
    day = run([*items, OTHERS[0], OTHERS[2]])
    assert {("own", "report"), ("other",)} <= set(map(tuple, groups(day)))


def test_a_signature_is_the_same_alone_and_in_any_batch():
    articles = [*OTHERS, news("flash", "", "QUILLON RESIGNS"), news("marks", "* * *")]
    batch = [article_cas(article) for article in articles]
    pipeline = build_pipeline()
    pipeline.process(batch, pipeline.until("entities"))
    found = signatures(batch)
    assert found == [signatures([cas])[0] for cas in batch] == signatures(batch[::-1])[::-1]
    assert [signature.weekday for signature in found] == [2, 0, 0, 0, 0]


def model_where_only(rare, folder):
    rarity = np.ones(1 << terms.TABLE_BITS, np.uint8)
    rarity[terms.table_places(terms.term_hashes([rare]))] = 100
    save_model(folder, terms.MODEL, load_model(terms.MODEL).arrays | {"rarity": rarity})
    return folder


def test_a_users_own_model_says_which_words_of_a_question_matter(tmp_path):
    asked = [OTHERS[0]], [Watch(question="Which ferries carry zeppelins and marzipan?")]
    assert match_watches(*asked) == [[0]]
    assert match_watches(*asked, model_where_only("ferri", tmp_path))[0][0] > 0


def test_a_users_own_model_chooses_and_weighs_a_signatures_terms(tmp_path):
    rare = " ".join(f"zor{a}{b}k" for a in "bcdfghjklm" for b in "aeioubcdfg")
    batch = [article_cas(news("long", f"The {rare} came to town."))]
    pipeline = build_pipeline()
    pipeline.process(batch, pipeline.until("entities"))
    folder, (town,) = model_where_only("town", tmp_path), terms.term_hashes(["town"])
    packaged, own = signatures(batch), signatures(batch, folder)
    before, after = (unpack(found.terms) >> terms.HASH_SHIFT for (found,) in (packaged, own))
    assert len(before) == len(after) == MAX_TERMS
    assert town not in before
    assert after[Vectors.of(own, folder).values[:, ALL].argmax()] == town
