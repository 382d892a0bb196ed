import datetime as dt
import gzip
import json
import random
from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pytest
from pydantic import ValidationError

from nutgraf.api import highlights
from nutgraf.errors import InputError, SettingsError
from nutgraf.evaluation.events import b_cubed
from nutgraf.evaluation.suites.stories import evaluate
from nutgraf.models import load_model
from nutgraf.readers import find_sources, read
from nutgraf.stories import terms
from nutgraf.stories.graph import NEIGHBOURS, Graph
from nutgraf.stories.ranking import headline_over
from nutgraf.stories.settings import Mute, Watch
from nutgraf.stories.watches import match_watches
from nutgraf.training.stories import train
from tests.stories.newsroom import BARLEY, BRIDGE, BRIDGE_AGAIN, KETTLES, groups, news, run

FIRST = news("bridge", BRIDGE, "Orrin bridge closes over cracks")
SECOND = news("bridge2", BRIDGE_AGAIN, "Cracks shut Orrin bridge", hour=12, source="post.example")
RECALL = news("kettles", KETTLES, "Nuvello recalls kettles")
CROP = news("barley", BARLEY, "Velmar barley crop shrinks", source="www-farm.example")


def retellings(count):
    """Reports of one event, each with its own choice and order of the same words."""
    chance = random.Random(0)
    words = f"{BRIDGE} {BRIDGE_AGAIN}".replace(".", "").split()
    return [
        news(
            f"r{n}",
            f"The Orrin bridge {' '.join(chance.sample(words, 40))}.",
            "Orrin bridge closes",
            source=f"o{n}.example",
        )
        for n in range(count)
    ]


def test_the_story_with_most_independent_reports_leads_and_says_why():
    copies = [
        news(f"c{n}", KETTLES, "Kettles recalled", hour=10, source=f"{n}.example") for n in range(2)
    ]
    day = run([RECALL, CROP, FIRST, SECOND, *copies])
    assert groups(day) == [["bridge", "bridge2"], ["kettles"], ["barley"]]
    assert [story.why for story in day.stories[:2]] == [
        "2 independent reports from 2 outlets",
        "1 independent report from bell.example, carried by 3 outlets",
    ]


def test_the_order_of_the_articles_changes_nothing():
    assert run([RECALL, CROP, FIRST, SECOND]).stories == run([SECOND, FIRST, CROP, RECALL]).stories


def test_a_huge_story_is_whole_and_is_summarized_from_a_few_reports_with_the_latest():
    day = run([*retellings(300), SECOND, RECALL, CROP])
    assert [len(story.members) for story in day.stories] == [301, 1, 1]
    assert len(day.stories[0].reports) == 8
    assert SECOND.key in day.stories[0].reports


def test_the_pairs_that_are_compared_grow_with_the_articles():
    day = run(retellings(200))
    graph = Graph.of(list(day.signatures.values()), [day.entries[key] for key in day.signatures])
    assert 200 <= len(graph.first) <= 200 * NEIGHBOURS


def test_one_wire_keeps_like_reports_of_different_companies_apart():
    text = "{} Corp said it is issuing a {} mln franc bond due 2040, lead managed by Harnby Bank."
    items = [
        news(name, text.format(name, size), f"{name.upper()} ISSUES FRANC BOND")
        for name, size in (("Aldrix", 75), ("Bemwick", 120))
    ]
    assert len(run([*items, RECALL, CROP]).stories) == 4


def test_a_story_keeps_its_id_over_a_silent_day_and_knows_its_past():
    sunday = run([news("old", BRIDGE, FIRST.headline, day=4), CROP], day=4)
    monday = run([RECALL], [sunday], day=5)
    (story,) = run([SECOND], [sunday, monday]).stories
    (before,) = [old for old in sunday.stories if old.headline == FIRST.headline]
    assert (story.id, story.status, story.known) == (before.id, "updated", before.members)
    assert story.coverage == {"2031-05-04": 1, "2031-05-06": 1}
    assert monday.stories[0].status == "new"


def test_many_earlier_stories_are_compared_in_parts(monkeypatch):
    monkeypatch.setattr("nutgraf.stories.linking.REPORTS_AT_ONCE", 2)
    monday = run([news("old", BRIDGE, FIRST.headline, day=5), CROP, RECALL], day=5)
    (before,) = [old for old in monday.stories if old.headline == FIRST.headline]
    assert [story.id for story in run([SECOND], [monday]).stories] == [before.id]


@pytest.mark.parametrize(("before", "status"), [([FIRST], "new"), ([FIRST, SECOND], "updated")])
def test_a_link_between_two_lone_reports_needs_the_most(monkeypatch, before, status):
    monkeypatch.setattr("nutgraf.stories.linking.closeness", lambda graph: graph.first * 0 + 3.0)
    sequel = news("c", "Repairs to the cracked piers of the Orrin bridge began in Dunmere.", day=7)
    assert run([sequel], [run(before)], day=7).stories[0].status == status


def test_other_news_of_the_same_company_is_a_new_story():
    text = "Kitchen goods maker Nuvello named Ida Prell its finance chief. She joins from a bank."
    monday = run([RECALL], day=5)
    assert (
        run([news("a", text, "Nuvello names finance chief")], [monday]).stories[0].status == "new"
    )


def test_ids_survive_a_rerun_and_a_late_file_with_an_earlier_report():
    first = run([SECOND, RECALL])
    assert run([SECOND, RECALL], before=first.stories).stories == first.stories
    again = run([FIRST, SECOND, RECALL, CROP], before=first.stories)
    old, new = ({key: s.id for s in day.stories for key in s.members} for day in (first, again))
    assert old.items() <= new.items()
    assert len(set(new.values())) == 3


@pytest.mark.parametrize(
    ("mute", "muted"),
    [
        (Mute(subjects=["Nuvello"]), [["kettles"]]),
        (Mute(subjects=["barley", "Nuv"]), [["barley"]]),
        (Mute(outlets=["https://www.Bell.example/"]), [["kettles"]]),
        (Mute(outlets=["farm.example"]), []),
    ],
)
def test_the_mute_list_hides_subjects_and_outlets(mute, muted):
    day = run([FIRST, SECOND, RECALL, CROP], mute=mute)
    hidden = [ids for ids, s in zip(groups(day), day.stories, strict=True) if s.section == "muted"]
    assert hidden == muted


def test_a_muted_outlet_is_not_quoted_in_a_story_that_others_tell():
    story = run([FIRST, SECOND], mute=Mute(outlets=["bell.example"])).stories[0]
    assert (story.reports, story.outlets) == ([SECOND.key], ["post.example"])
    assert story.headline == SECOND.headline


def test_a_headline_that_the_text_does_not_tell_gives_way_to_that_of_its_report():
    day = run([FIRST, SECOND])
    (story,) = day.stories
    (other,) = [report for report in (FIRST, SECOND) if report.headline != story.headline]
    assert headline_over(story, f"{story.headline}.", other.key, day) == story.headline
    assert headline_over(story, "Buses took a detour.", other.key, day) == other.headline


def test_a_figure_is_the_same_however_a_headline_abbreviates_it():
    first = news("a", BRIDGE, "Orrin bridge shut for 2.4 million repair", source="bell.example")
    later = replace(SECOND, headline="Orrin bridge closed for 2.4m repair")
    day = run([first, later])
    assert headline_over(day.stories[0], "", first.key, day) == first.headline


def test_a_story_without_an_english_headline_goes_by_its_first_words():
    (story,) = run([news("a", KETTLES, "Nuvello召回四万个电水壶")]).stories
    assert story.headline.startswith("Kitchen goods maker Nuvello recalled")


@pytest.mark.parametrize(
    ("headline", "section"),
    [
        ("Zorbo X2 drops to $350, its lowest price", "deals"),
        ("The 10 best kettles of the year", "deals"),
        ("Nuvello reports second-quarter results", "routine"),
        ("Nuvello to save $200 million by closing plants", "news"),
        ("All lantern locations in Mothlight", "deals"),
        ("Calm parents do 6 things at bedtime", "deals"),
        ("Nuvello to close all shop locations in Dunmere", "news"),
        ("Privacy Policy", "routine"),
        ("Nuvello changes its privacy policy", "news"),
        ("Best Buy recalls kettles", "news"),
        ("Top envoys sign trade deals", "news"),
        ("Kettle prices hit by Nuvello strike", "news"),
        ("Shares are 20% off their peak as Nuvello recalls kettles", "news"),
        ("Union bargains with Nuvello over pay", "news"),
        ("State-sponsored hackers hit Nuvello", "news"),
        ("Oil drops to $58 after recall", "news"),
    ],
)
def test_deals_and_notices_sink_but_news_in_like_words_does_not(headline, section):
    assert run([news("a", KETTLES, headline)]).stories[0].section == section


@pytest.mark.parametrize(
    ("watch", "text", "matches"),
    [
        (Watch(name="Meta"), "Meta's shares rose.", True),
        (Watch(name="Meta"), "META RAISES PAYOUT", True),
        (Watch(name="Meta"), "Metal prices and a meta study.", False),
        (Watch(name="Meta", aliases=["Face Book"]), "It sued Face\nBook.", True),
        (Watch(name="A+ (UK)"), "A+ (UK) grew.", True),
        (Watch(name="Meta", aliases=["facebook"]), "A meta study.", False),
        (Watch(name="AT&T"), "CAT&T grew.", False),
        (Watch(name="nuvello"), KETTLES, True),
        (Watch(question="Why did Nuvello recall its kettles?"), KETTLES, True),
        (Watch(question="Why did Quillo recall its kettles?"), KETTLES, False),
        (Watch(question="Who is suing Nuvello over patents?"), KETTLES, False),
        (Watch(question="What is the latest on Nuvello?"), KETTLES, True),
        (Watch(question="Will the barley harvest raise beer prices?"), BARLEY, True),
        (Watch(question="Will the barley harvest raise beer prices?"), BRIDGE, False),
    ],
)
def test_a_watch_matches_names_as_names_and_questions_by_their_words(watch, text, matches):
    ((relevance,),) = match_watches([news("a", text)], [watch])
    assert (relevance > 0) == matches


@pytest.mark.parametrize("typed", ["NFC", "NFD"])
@pytest.mark.parametrize("printed", ["NFC", "NFD"])
def test_accents_match_whether_composed_or_not(typed, printed):
    text = f"{BRIDGE} Émile Müller sold the café to José Brané."
    article = news("a", normalize(printed, text))
    names = ["Müller", "émile müller", "Brané", "Brane", "ller"]
    watches = [Watch(name=normalize(typed, name)) for name in names]
    watches.append(Watch(question=normalize(typed, "Which café did Müller get sold?")))
    (relevances,) = match_watches([article], watches)
    assert [found > 0 for found in relevances] == [True, True, True, False, False, True]
    for query in ("Müller", '"Müller"', "café"):
        assert "sold the" in highlights(article, query=normalize(typed, query)).text


def test_fitting_annotates_with_the_models_fitted_before(tmp_path):
    (tmp_path / "train").mkdir()
    topic = json.dumps({"id": "a", "documents": [{"id": "a", "text": BRIDGE}]})
    for name in ("cnn", "basil"):
        (tmp_path / f"train/{name}.jsonl.gz").write_bytes(gzip.compress(topic.encode()))
    (tmp_path / "splitter.npz").write_text("broken")
    with pytest.raises(SettingsError, match=r"splitter\.npz is not a model"):
        train(tmp_path, tmp_path)


def test_an_article_about_a_name_outranks_a_passing_mention():
    passing = news("a", f"{BRIDGE * 3} Nuvello has a shop nearby.", "Bridge closes")
    (low,), (high,) = match_watches([passing, RECALL], [Watch(name="Nuvello")])
    assert 0 < low < high


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"name": "Arc", "question": "Why?"},
        {"name": " "},
        {"question": "Why?", "aliases": ["Arc"]},
    ],
)
def test_a_watch_is_one_name_or_one_question(fields):
    with pytest.raises(ValidationError):
        Watch(**fields)


def test_b_cubed_of_a_worked_example():
    gold = ["a", "a", "b", "b"]
    assert b_cubed(gold, [0, 0, 1, 1]) == 100
    assert b_cubed(gold, [0, 0, 0, 0]) == pytest.approx(200 / 3)
    assert b_cubed(gold, [0, 0, 0, 1], np.array([True, True, False, False])) == pytest.approx(80)


def test_an_empty_day_has_no_stories():
    day = run([news("a", "")], [run([FIRST], day=5)])
    assert (day.date, day.stories) == (dt.date(2031, 5, 6), [])


def own_model_only(name, folder):
    assert folder
    assert (folder / f"{name}.npz").exists()
    return load_model(name, folder)


def test_the_model_is_fitted_and_measured_on_a_folder_of_ones_own(tmp_path, monkeypatch):
    chance = random.Random(1)
    words = sorted(set(f"{BRIDGE} {KETTLES} {BARLEY}".lower().replace(".", "").split()))

    def topic(id_, reports):
        own = chance.sample(words, 14)
        texts = [" ".join(chance.sample(own, 10) + chance.sample(words, 4)) for _ in range(reports)]
        return {
            "id": id_,
            "documents": [{"id": f"{id_}-{n}", "text": f"{t}."} for n, t in enumerate(texts)],
        }

    with pytest.raises(InputError, match="train/cnn"):
        train(tmp_path, tmp_path / "models")
    (tmp_path / "train").mkdir()
    for name, reports in (("cnn", 1), ("bbc", 1), ("basil", 3), ("neus2021", 3)):
        lines = "\n".join(json.dumps(topic(f"{name}{n}", reports)) for n in range(12))
        (tmp_path / f"train/{name}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    with monkeypatch.context() as patch:
        # Fitting must weigh terms by the tables that it has just built.
        patch.setattr(terms, "load_model", own_model_only)
        train(tmp_path, tmp_path / "models")
    fitted, packaged = load_model("stories", tmp_path / "models"), load_model("stories")
    assert fitted.digest != packaged.digest
    assert {k: v.shape for k, v in fitted.arrays.items()} == {
        k: v.shape for k, v in packaged.arrays.items()
    }
    (table,) = evaluate(tmp_path)
    assert [row[0] for row in table.rows] == ["basil", "basil + bbc", "neus2021", "neus2021 + bbc"]
    assert all(row[3] > 60 for row in table.rows)


def test_the_invented_days_give_their_running_stories(examples):
    days = []
    for number, source in enumerate(find_sources([str(examples)]), 5):
        days.append(run(list(read(source)), days[:], day=number))
    monday, tuesday = (
        [
            ({id_.split("-")[1] for id_ in ids}, story.id)
            for ids, story in zip(groups(day), day.stories, strict=True)
        ]
        for day in days
    )
    assert [len(subjects) for subjects, _ in monday + tuesday] == [1] * 20
    running = [subjects.pop() for subjects, id_ in tuesday if (subjects, id_) in monday]
    assert sorted(running) == ["charge", "flood", "merger", "strike", "wreck"]
