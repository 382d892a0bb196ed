"""The news in these tests is invented."""

import gzip
import json

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from nutgraf import Article
from nutgraf.annotators.entities import EntityTagger
from nutgraf.annotators.splitter import SentenceSplitter
from nutgraf.documents import article_cas
from nutgraf.errors import InputError, SettingsError
from nutgraf.tagging.labels import CLASSES, KINDS
from nutgraf.text.outline import outline_of
from nutgraf.text.tags import tags_of
from nutgraf.text.tokens import tokens_of
from nutgraf.training.entities import train
from nutgraf.typesystem import NamedEntity, WordClasses, select

REPORT = (
    "The World Health Organization praised the flood barrier on Monday, Mayor Jane Okoro said. "
    "WHO officials met Okoro in Geneva after the council approved it."
)


def tagged(*articles, **settings):
    batch = [article_cas(a if isinstance(a, Article) else Article(a)) for a in articles]
    SentenceSplitter().process(batch)
    EntityTagger(**settings).process(batch)
    return batch


def names(article, **settings):
    (cas,) = tagged(article, **settings)
    return [(e.covered, e.value, e.identifier) for e in select(cas, NamedEntity)]


def identifiers(text, short):
    return [identifier for covered, _, identifier in names(text) if covered == short]


def layers(cas):
    return [span.values() for kind in (WordClasses, NamedEntity) for span in select(cas, kind)]


def test_a_pictures_credit_is_not_the_full_form_of_a_name():
    text = "Courtesy Orvanik\n\nOrvanik has raised $52 million. It pays for Orvanik's robots."
    assert set(identifiers(text, "Orvanik")) == {"Orvanik"}


def test_people_bodies_and_places_get_their_kinds_and_fullest_forms():
    assert names(REPORT) == [
        ("World Health Organization", "ORG", "World Health Organization"),
        ("Jane Okoro", "PER", "Jane Okoro"),
        ("WHO", "ORG", "World Health Organization"),
        ("Okoro", "PER", "Jane Okoro"),
        ("Geneva", "LOC", "Geneva"),
    ]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The storm killed three people.", "killed", "D"),
        ("Three people were killed in the storm.", "killed", "d"),
        ("The three people killed in the storm were buried on Friday.", "killed", "d"),
        ("The council, which met on Monday, approved the plan.", "approved", "D"),
        ("The council has already approved the plan.", "approved", "d"),
        ("The council plans to build a wall.", "plans", "Z"),
        ("The plans were dropped.", "plans", "n"),
        ("The crew blorfed the hatch.", "blorfed", "D"),
    ],
)
def test_a_word_gets_its_class_from_its_sentence(text, word, expected):
    (cas,) = tagged(text)
    assert tags_of(cas)[tokens_of(cas).words.index(word)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Tom Varga and his sister Anna Varga run the farm. Varga said the year was hard.",
        "John Varga was arrested on Monday. Mrs Varga said the charge was false.",
        "John and Mary Varga run the farm. Varga said the year was hard.",
        "President Varga spoke on Monday. Later, Anna Varga opened a school.",
    ],
)
def test_a_surname_that_two_people_share_is_linked_to_neither(text):
    assert identifiers(text, "Varga") == ["Varga"]


def test_a_title_tells_two_bearers_of_a_surname_apart():
    text = "John Smith was arrested on Monday. Mrs Smith wept. Mr Smith denied the charge."
    assert identifiers(text, "Smith") == ["Smith", "John Smith"]


def test_a_name_across_a_hard_wrap_has_a_clean_identifier():
    assert identifiers("The mayor, Jane\nOkoro, spoke. Okoro left.", "Okoro") == ["Jane Okoro"]


def test_a_place_is_not_linked_to_a_firm_that_bears_its_name():
    assert identifiers("China Airlines cut its flights to China.", "China") == ["China"]


def test_a_firm_is_linked_to_its_name_with_the_suffix():
    text = "Microsoft Corp. cut prices on Monday. Analysts praised Microsoft."
    assert identifiers(text, "Microsoft") == ["Microsoft Corp."]


@pytest.mark.parametrize("style", [str.upper, str.title])
def test_a_headline_in_capitals_has_only_its_real_names(style):
    headline = style("Council approves flood barrier as Okoro visits France")
    found = names(Article(REPORT, headline=headline))[len(names(REPORT)) :]
    assert [(kind, full.title()) for _, kind, full in found] == [
        ("PER", "Jane Okoro"),
        ("LOC", "France"),
    ]


def test_a_body_in_capitals_gets_the_classes_of_the_ordinary_one():
    text = "The storm destroyed twelve homes in France on Monday. Crews are clearing the roads."
    ordinary, shouted = tagged(text, text.upper())
    assert tags_of(shouted) == tags_of(ordinary)


def test_no_result_depends_on_the_batch():
    texts = [f"{REPORT} Crews from Chicago repaired {n} homes. " * n for n in range(1, 25)]
    assert list(map(layers, tagged(*texts, " "))) == [layers(*tagged(t)) for t in [*texts, " "]]


@given(st.lists(st.sampled_from([*REPORT.split(), "\n\n", "“", "'s", "("]) | st.text(max_size=4)))
def test_every_token_has_a_class_and_every_name_lies_in_a_sentence(words):
    (cas,) = tagged(" ".join(words))
    outline, entities = outline_of(cas), select(cas, NamedEntity)
    assert [len(c.tags) for c in select(cas, WordClasses)] == list(outline.stop - outline.first)
    assert set(tags_of(cas)) <= set(CLASSES)
    for entity, sentence in zip(entities, outline.locate(entities), strict=True):
        assert entity.end <= outline.sentences[sentence].end
        assert entity.covered == entity.covered.strip()
        assert entity.value in KINDS
        assert entity.identifier


def test_a_long_list_of_namesakes_is_finished():
    letters = "bcdfghklmnprstvz"
    people = [f"{a.upper()}a{b}i{c}o Smith" for a in letters for b in letters for c in letters]
    assert identifiers(", ".join(people) + " and others came. Smith left.", "Smith")[-1] == "Smith"


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    """A spaCy pipeline of rules, with a tokenizer that is not ours."""
    nlp = spacy.blank("en")
    nlp.tokenizer.infix_finditer = None
    nlp.meta.update(name="rules", version="1.2.3")
    tags = nlp.add_pipe("attribute_ruler")
    tags.add([[{}]], {"TAG": "NN"})
    tags.add([[{"LOWER": "rose"}]], {"TAG": "VBD"})
    tags.add([[{"LOWER": "the"}, {"LOWER": "rose"}]], {"TAG": "JJ"}, index=1)
    patterns = [{"label": "GPE", "pattern": "the old-town"}, {"label": "GPE", "pattern": "Zed"}]
    nlp.add_pipe("entity_ruler").add_patterns([*patterns, {"label": "DATE", "pattern": "today"}])
    folder = tmp_path_factory.mktemp("pipeline")
    nlp.to_disk(folder)
    return str(folder)


def test_a_spacy_pipeline_stands_in_on_our_tokens(pipeline):
    (cas,) = tagged("Water rose in the old-town today", spacy_model=pipeline)
    assert tags_of(cas) == "NDNNNNNN"
    assert [(e.covered, e.value) for e in select(cas, NamedEntity)] == [("old-town", "LOC")]
    assert EntityTagger(spacy_model=pipeline).recipe()["spacy_model"] == "en_rules 1.2.3"


def test_a_missing_spacy_pipeline_is_named():
    with pytest.raises(SettingsError, match="en_no_such_model"):
        tagged(REPORT, spacy_model="en_no_such_model")


def test_a_tagger_fitted_on_ones_own_articles_follows_its_teacher(pipeline, tmp_path, monkeypatch):
    monkeypatch.setenv("NUTGRAF_SPACY_MODEL", pipeline)
    random = np.random.default_rng(0)
    lines = ["Water rose in Zed.", "They cut the rose today.", "Crews left Zed at noon."]
    rows = [
        {"id": n, "text": " ".join(random.choice(lines, 80)) + f" Code q{'x' * n} held."}
        for n in range(24)
    ]
    (tmp_path / "train").mkdir()
    with gzip.open(tmp_path / "train" / "own.jsonl.gz", "wt") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    train(tmp_path, tmp_path / "models")
    (cas,) = tagged("Water rose in Zed. They cut the rose today.", models=tmp_path / "models")
    assert tags_of(cas) == "NDNNNNNNJNN"
    assert [(e.covered, e.value) for e in select(cas, NamedEntity)] == [("Zed", "LOC")]
    # The sentences come from a splitter that was fitted before.
    (tmp_path / "models" / "splitter.npz").write_text("broken")
    with pytest.raises(SettingsError, match=r"splitter\.npz is not a model"):
        train(tmp_path, tmp_path / "models")


def test_training_names_what_is_missing(tmp_path):
    with pytest.raises(InputError, match="train"):
        train(tmp_path, tmp_path / "models")
