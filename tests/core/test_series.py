"""Articles that lie end to end in a series must not see each other."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from nutgraf import Article
from nutgraf.annotators.registry import build_pipeline
from nutgraf.documents import article_cas
from nutgraf.text import lexicon, series
from nutgraf.text.tokens import tokens_of
from nutgraf.typesystem import NamedEntity, Opener, Pronoun, add, remove, select, to_json

PIPELINE = build_pipeline()
STAGES = ["splitter", "entities", "first_sentence", "pronouns", "dates"]
PIECES = [
    "Mrs", "Jane Prell", "Prell", "PRELL WINS THE RACE", "said", "she won.", "He", "it", "rained",
    "is unclear", "whether", "the council", "(", '"', "on", "last", "Monday", "May", "4", "\n\n",
]  # fmt: skip
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join), max_size=4)


def cases_of(texts):
    return [article_cas(Article(text, date="2031-05-06")) for text in texts]


def annotated(cases):
    PIPELINE.process(cases, STAGES)
    return [to_json(cas) for cas in cases]


@given(TEXTS)
@settings(max_examples=150)
@example(["They met the council", "(Agency) It said it won."])
@example(["It was Mrs", "Prell said so. She won."])
@example(["It closed last", "Monday was wet."])
def test_an_article_gets_the_same_annotations_whatever_its_neighbours(texts):
    assert annotated(cases_of(texts)) == [annotated([cas])[0] for cas in cases_of(texts)]


def test_a_batch_may_span_several_series_and_lexicons(monkeypatch):
    texts = ["Jane Prell won on Monday. She wept.", "", "It rained.", "Prell left.", "He won."]
    expected, cases = annotated(cases_of(texts)), cases_of(texts)
    monkeypatch.setattr(series, "SERIES_TOKENS", 8)
    monkeypatch.setattr(lexicon, "MAX_CHUNKS", 0)
    assert tokens_of(cases[3]).lexicon is not tokens_of(cases[4]).lexicon
    assert annotated(cases) == expected


def test_a_name_may_begin_inside_the_last_token():
    (cas,) = cases_of(["She thanked JanePrell"])
    PIPELINE.process([cas], ["splitter", "entities"])
    remove(cas, [NamedEntity])
    add(cas, [NamedEntity(16, 21, "PER", "Prell")])
    PIPELINE.process([cas], ["first_sentence", "pronouns"])
    assert [pronoun.covered for pronoun in select(cas, Pronoun)] == ["She"]
    assert len(select(cas, Opener)) == 1
