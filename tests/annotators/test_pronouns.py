"""The news in these tests is invented."""

import io
import tarfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from nutgraf import Article
from nutgraf.anaphora.boosting import DEPTH, boosted_arrays, margins
from nutgraf.anaphora.reading import PRONOUNS
from nutgraf.annotators.entities import EntityTagger
from nutgraf.annotators.pronouns import PronounResolver
from nutgraf.annotators.splitter import SentenceSplitter
from nutgraf.documents import article_cas
from nutgraf.errors import InputError
from nutgraf.evaluation.ontogum import ARCHIVE, read_ontogum
from nutgraf.training.pronouns import train
from nutgraf.typesystem import NamedEntity, Pronoun, select, text_of

LEAD = "The city opened a flood barrier on Monday. "


def resolved(*texts):
    batch = [article_cas(Article(text)) for text in texts]
    for annotator in (SentenceSplitter(), EntityTagger(), PronounResolver()):
        annotator.process(batch)
    return batch


def marked(text):
    """The pronoun after the caret."""
    (cas,) = resolved(LEAD + text.replace("^", ""))
    (pronoun,) = [p for p in select(cas, Pronoun) if p.begin == len(LEAD) + text.index("^")]
    return pronoun


@pytest.mark.parametrize(
    "text",
    [
        "^It cost 40 million dollars.",
        "^They will pay for the repairs.",
        "Police arrested ^him on Tuesday.",
        '"The wall will hold," ^she said.',
        '"^He is a liar," John Smith said.',
        "After ^his arrest, the judge set bail.",
        "^It is expected to open in May.",
        "^It estimated the wave had cost millions.",
        "Since ^its launch, Microsoft has sold a million units.",
        "^It was the tallest wall that the city had built.",
    ],
)
def test_a_pronoun_that_needs_an_earlier_sentence_is_unresolved(text):
    assert marked(text).unresolved


@pytest.mark.parametrize(
    "text",
    [
        "Jane Okoro said ^she would resign.",
        "The company raised ^its prices.",
        "Residents said ^they had lost everything.",
        "^It is unclear whether the wall will hold.",
        "^It was not immediately clear who would pay.",
        "^It is hard to build on sand.",
        "^It seems that the wall will hold.",
        "^It rained all day.",
        "When ^it comes to floods, walls work.",
        "^It is not the first time the river has flooded.",
        "^It comes as no surprise that the river flooded.",
        "^It has taken 30 years for the city to act.",
        "^It has been ten years since the river flooded.",
        "^It was John Smith who designed the wall.",
        "^It is thought the wall will hold.",
        "On ^his website, John Smith has praised the wall.",
        "Although ^she gave no figures, Jane Okoro praised the wall.",
        "Despite ^their losses, residents stayed.",
        "The 26-year-old will spend ^his sixth season in Italy.",
        "The Spaniard won ^her first title.",
    ],
)
def test_a_pronoun_that_its_sentence_explains_or_that_stands_for_nothing_is_not(text):
    assert not marked(text).unresolved


def test_a_pronoun_before_a_name_may_be_the_person_of_the_sentence_before():
    assert marked("Peter Jones fell ill. After ^he died, John Smith ran the firm.").unresolved


@pytest.mark.parametrize(
    ("lead", "unresolved"),
    [
        ("He was out for most of the year, but John Smith will return in May.", False),
        ("It was a bad day for fliers as storms closed the airport.", False),
        ("He is the best golfer of the year.", True),
        ("It is the biggest stage in college football.", True),
    ],
)
def test_a_lead_explains_its_pronoun_unless_it_teases(lead, unresolved):
    assert [p.unresolved for p in select(*resolved(lead), Pronoun)] == [unresolved]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('Mayor Jane Okoro praised the work. "The wall will hold," ^she said.', "Jane Okoro"),
        ("John Smith, an engineer, designed the wall. ^He retired in May.", "John Smith"),
        ("Jane Okoro met John Smith at the wall. ^She praised the work.", "Jane Okoro"),
        ("John Smith built the wall. He retired in May. ^His firm closed.", "John Smith"),
        ('"It will hold," said John Smith. "We tested the gates." ^He said more.', "John Smith"),
        ('John Smith built the wall. "It is high. It will hold," ^he said.', "John Smith"),
        ("John Smith built the wall. Smith retired in May. ^He is 70.", "John Smith"),
        ("The wall was the idea of John Smith. ^He retired in May.", "John Smith"),
        ("John Smith died on Sunday. The cause is unknown. ^He was 62.", "John Smith"),
        ('John Smith thanked Peter Jones. "The wall will hold," ^he said.', "John Smith"),
    ],
)
def test_the_only_person_who_can_be_meant_is_named(text, name):
    assert marked(text).antecedent == name


@pytest.mark.parametrize(
    "text",
    [
        "John Smith met Peter Jones at the wall. ^He praised the work.",
        "John Smith met a witness at the wall. ^He praised the work.",
        "John Smith was arrested, Peter Jones said. ^He faces a fine.",
        "John Smith built the wall. One marcher said ^he was against the cost.",
        "Peter Jones drew the plans. The wall was the idea of John Smith. ^He retired in May.",
        "John Smith built the wall. ^She praised the work.",
        "John Smith's lawyer spoke on Monday. ^He denied the charge.",
        "John Smith built the wall. ^He thanked Smith.",
        'John Smith built the wall. "^He is a liar," the report says.',
        '"We caught the man and he confessed," John Smith said. ^He was jailed on Friday.',
        "Jane Okoro built the wall. Alex Morgan painted the gates. ^She retired in May.",
        "John Smith built the wall. Zorvath told reporters that walls fail. ^He resigned.",
    ],
)
def test_no_name_is_given_where_another_person_could_be_meant(text):
    pronoun = marked(text)
    assert pronoun.antecedent in (None, "Alex Morgan", "Zorvath")


def test_no_result_depends_on_the_batch():
    texts = [
        "He left. " * n + "Jane Okoro said it would hold, and she thanked them" + "." * (n % 2)
        for n in range(40)
    ] + ["", "No pronoun is here.", "it"]
    together = [[p.values() for p in select(cas, Pronoun)] for cas in resolved(*texts)]
    assert together == [[p.values() for p in select(*resolved(text), Pronoun)] for text in texts]


WORDS = [*PRONOUNS, "He", "Jane Okoro", "Smith", "said", "is", "a lawyer", ",", ".", '"', "\n\n"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=60))
def test_an_antecedent_is_an_earlier_person_and_offsets_are_right(words):
    (cas,) = resolved(" ".join(words))
    for pronoun in select(cas, Pronoun):
        assert pronoun.covered.lower() in PRONOUNS
        assert 0 <= pronoun.probability <= 1
        earlier = [e.identifier for e in select(cas, NamedEntity) if e.end <= pronoun.begin]
        assert pronoun.antecedent is None or (pronoun.unresolved and pronoun.antecedent in earlier)


def test_a_text_without_full_stops_is_finished():
    (cas,) = resolved(LEAD + "John Smith left. " + "and he told a lawyer of Smith " * 7000)
    assert len(select(cas, Pronoun)) == 7000


def test_the_arrays_vote_as_scikit_learn_does():
    random = np.random.default_rng(0)
    features = random.integers(0, 9, (400, 6)).astype(np.uint8)
    labels = (features[:, 0] > 6) | (features[:, 1] + features[:, 2] > random.integers(6, 12, 400))
    boost = AdaBoostClassifier(DecisionTreeClassifier(max_depth=DEPTH), n_estimators=30)
    arrays = boosted_arrays(boost.fit(features, labels))
    ours = 2 * margins(arrays, features.T) / boost.estimator_weights_.sum()
    assert ours == pytest.approx(boost.decision_function(features))


def test_gold_chains_give_the_labels(tmp_path):
    sentences = [
        [
            ("Jane", "NNP", "(1"),
            ("Okoro", "NNP", "1)"),
            ("lost", "VBD", ""),
            ("her", "PRP$", "(1)"),
        ],
        [("She", "PRP", "(1)"), ("said", "VBD", ""), ("it", "PRP", ""), ("rained", "VBD", "")],
    ]
    conllu = "\n".join(
        "".join(
            f"{n}\t{word}\t_\t_\t{tag}\t_\t_\t_\t_\tEntity={entity}\n"
            for n, (word, tag, entity) in enumerate(sentence, 1)
        )
        for sentence in sentences
    )
    (tmp_path / ARCHIVE).parent.mkdir(parents=True)
    with tarfile.open(tmp_path / ARCHIVE, "w:gz") as archive:
        for name, text in {"a.conllu": conllu, "splits.md": "# Splits\n## test\n * a\n"}.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    (document,) = read_ontogum(tmp_path, ["test"])
    assert text_of(document.cas).split() == [word for words in sentences for word, *_ in words]
    assert [(p.word, p.unresolved) for p in document.pronouns] == [
        ("her", False),
        ("she", True),
        ("it", False),
    ]


def test_training_names_what_is_missing(tmp_path):
    with pytest.raises(InputError, match="ontogum"):
        train(tmp_path, tmp_path / "models")
