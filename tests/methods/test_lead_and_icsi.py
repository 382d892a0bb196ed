"""Expected results are worked out from each method's definition. The news is invented."""

import json
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nutgraf import Article, summarize
from nutgraf.annotators.registry import build_pipeline
from nutgraf.documents import Ask, article_cas, story_cas
from nutgraf.methods import ilp
from nutgraf.methods.coverage import Coverage
from nutgraf.methods.default.search import search
from nutgraf.methods.task import Budget, Candidate
from nutgraf.typesystem import Concepts, Rewrite, select

FIRE = "A warehouse fire closed the northern harbour and stopped all ferries."
CAUSE = "Investigators blamed faulty wiring inside an old freezer for starting everything."
QUEUES = "Lorry drivers queued along several coastal roads throughout a cold night."
MAYOR = "Councillors promised generous loans for small traders who lost their stock."
REPORTS = [f"{FIRE} {CAUSE}", f"{QUEUES} {CAUSE}", f"{MAYOR} {CAUSE}", f"{FIRE} {MAYOR}"]


def icsi_weights(texts, known=(), query=None):
    pipeline = build_pipeline(method="icsi")
    cases = [[article_cas(Article(text)) for text in group] for group in (texts, known)]
    pipeline.process(cases[0] + cases[1], pipeline.article_stages)
    story = story_cas(
        *cases,
        [Ask("update" if known else "summary", query)],
        pipeline.layers(pipeline.article_stages),
    )
    pipeline.process([story], ["scorer"])
    return json.loads(select(story, Concepts)[0].weights)


def test_lead_is_the_start_of_the_newest_article():
    old = Article(f"{QUEUES} {MAYOR}", date="2031-05-05")
    new = Article(f"{FIRE} {CAUSE} {MAYOR}", date="2031-05-06")
    assert summarize([new, old], 22, method="lead", verbatim=True).text == f"{FIRE}\n{CAUSE}"


def test_icsi_counts_articles_and_a_first_sentence_twice():
    weights = icsi_weights(REPORTS)
    pairs = ["warehous fire", "faulti wire", "gener loan", "lorri driver"]
    assert [weights[pair] for pair in pairs] == [2 + 2, 1 + 1 + 1, 2 + 1, 2]


def test_icsi_counts_a_first_sentence_thrice_in_an_update():
    assert icsi_weights(REPORTS, known=["Gales are forecast."])["warehous fire"] == 3 + 3


def test_icsi_drops_pairs_of_stopwords_and_those_under_its_minimum():
    weights = icsi_weights([*REPORTS, "Sailors slept in the open, for it was warm."])
    assert "lorri driver" not in weights
    assert "for it" not in icsi_weights(["Sailors slept in the open, for it was warm."])


def test_icsi_counts_only_sentences_that_share_a_word_with_the_query():
    weights = icsi_weights(REPORTS, query="harbour")
    assert "warehous fire" in weights
    assert "faulti wire" not in weights


def test_icsi_takes_the_heaviest_sentences_that_fit_with_a_first_sentence_first():
    # Each has eleven words and ten pairs, which weigh 4 in FIRE, 3 in CAUSE and 2 in the others.
    texts = [f"{QUEUES} {CAUSE}", f"{MAYOR} {CAUSE}", f"{FIRE} {CAUSE}", FIRE]
    summary = summarize(texts, 22, method="icsi", verbatim=True)
    assert (summary.text, summary.solver) == (f"{FIRE}\n{CAUSE}", "highs")


def problem_of(covers, weights, words, limit):
    size = len(words)
    candidates = [Candidate(row, Rewrite(0, 0), words[row]) for row in range(size)]
    return Coverage(
        candidates, list(map(str, range(len(weights)))), np.array(weights, float),
        np.array(covers, bool), np.eye(size, dtype=bool), np.array(words), np.zeros(size, bool),
        np.zeros(size), Budget(words=limit), np.zeros(size, bool), np.zeros((size, size), bool),
    )  # fmt: skip


# The densest sentence leaves no room for either of the two that together are worth more.
TRAP = problem_of(np.eye(3), [7, 5, 5], [6, 5, 5], 10)


def test_the_program_finds_what_greedy_choice_misses():
    assert ilp.solve_greedily(TRAP) == [0]
    assert ilp.solve(TRAP) == ([1, 2], "highs")


def test_the_greedy_fallback_is_recorded_at_the_node_limit():
    random = np.random.default_rng(0)
    covers, weights = random.random((40, 90)) < 0.15, random.integers(1, 9, 90)
    problem = problem_of(covers, weights, random.integers(8, 20, 40).tolist(), 70)
    assert ilp.solve(problem, node_limit=0) == (ilp.solve_greedily(problem), "greedy")


@given(st.integers(0, 10_000))
def test_the_program_and_a_wide_beam_reach_the_optimum(seed):
    random = np.random.default_rng(seed)
    words = random.integers(3, 12, 6).tolist()
    problem = problem_of(random.random((6, 9)) < 0.4, random.integers(1, 9, 9), words, 20)
    subsets = [list(rows) for size in range(1, 7) for rows in combinations(range(6), size)]
    best = max(problem.value(rows) for rows in subsets if problem.words[rows].sum() <= 20)
    assert problem.value(ilp.solve(problem)[0]) == best
    [found] = search([problem], 30, [0])
    assert problem.value(found.candidates(found.value.argmax())) == found.value.max() == best


@given(st.integers(0, 10_000))
def test_a_beam_finds_the_same_alone_as_among_problems_of_other_sizes(seed):
    random = np.random.default_rng(seed)
    problems = [
        problem_of(
            random.random((size, 12)) < 0.3,
            random.integers(1, 4, 12),
            random.integers(3, 12, size).tolist(),
            int(random.integers(12, 40)),
        )
        for size in (1, 9, 4, 14)
    ]

    def summaries(found):
        cells = np.flatnonzero(np.isfinite(found.value)).tolist()
        return found.solver, [(found.value.item(cell), found.candidates(cell)) for cell in cells]

    alone = [summaries(search([problem], 3, [0.2])[0]) for problem in problems]
    assert list(map(summaries, search(problems, 3, [0.2] * 4))) == alone
