"""When two groups of articles are one story: the model's odds, within a newsroom's rules."""

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats
from nutgraf.models import Model
from nutgraf.stories.graph import BRIEF, DEALS, HAS_SUBJECT, NO_OUTLET, ROUTINE, Graph
from nutgraf.stories.vectors import ALL

# Below the first cosine of their means two groups share only a field, above the second an event.
MIN_COSINE = 0.2
SURE_COSINE = 0.7
MIN_SUBJECT_SHARE = 0.1
# Two pieces of news about one firm share their background, and not their leads. The cosine that two
# lone reports' leads need rises as the day's prior falls.
MIN_LEAD_COSINE, LEAD_COSINE_PER_ODDS = 0.18, 0.1

# Contrast tells neighbouring events apart best. The network knows a lone report from one of a pair:
# it adds to the contrast, and overrules it where it is against a pair or sure of it.
EVEN_CONTRAST, ODDS_PER_CONTRAST = -0.1, 8
NETWORK_WEIGHT, NETWORK_BIAS = 0.3, 0.5
SURE_ODDS = 2.0

# On a usual day this share of the articles have a second report.
USUAL_COVERED = 0.37
ODDS_PER_COVERED = 6.6
# A day of this many articles says as much about its own share as the usual days do.
TELLING_DAY = 20

# An outlet's articles are alike by its house style, and a firm is in the news every day. So within
# one outlet, and from day to day, the subject and what is said of it must both be shared.
CLOSE_COSINE = 0.4
# The means of large groups are alike even where their articles are not.
CLOSE_LINKAGE = 0.26
CLOSE_SUBJECT_SHARE = 0.55
CLOSE_NEWS_SHARE = 0.3
# Groups with the very same subjects and this cosine are one story whatever their headlines say.
ONE_CAST_COSINE = 0.5
SEVERAL_COHESION = 0.8
# A story that is told twice takes in a looser report, if each headline answers to the other.
FOLLOW_COSINE, FOLLOW_LEAD_COSINE, FOLLOW_SUBJECT_SHARE = 0.34, 0.3, 0.65
# Notices differ in nothing but their subject.
NOTICE_SUBJECT_SHARE = 0.8
# A flash has too few words for a high cosine, so it belongs where this much of it is repeated.
FLASH_SHARE = 0.7
ODDS_PER_COSINE = 20


def day_prior(graph: Graph, model: Model) -> float:
    """The odds to add on a day of many retold events, or to take off on one of lone reports."""
    covered = (graph.best(same_event(graph, model), -np.inf) > 0).sum()
    share = (covered + USUAL_COVERED * TELLING_DAY) / (len(graph.size) + TELLING_DAY)
    return float(ODDS_PER_COVERED * (share - USUAL_COVERED))


def same_event(graph: Graph, model: Model, prior: float = 0.0) -> Floats:
    """For each pair of a day's groups, a score on the scale of log odds that it is one event."""
    network, cosine = graph.odds(model), graph.centroid_cosine
    outlet = graph.outlet[graph.first]
    same_outlet = (outlet == graph.outlet[graph.second]) & (outlet != NO_OUTLET)
    routine = (graph.sides(ROUTINE) >= 0.5).any(axis=0)
    odds = ODDS_PER_CONTRAST * (graph.contrast - EVEN_CONTRAST)
    odds += NETWORK_WEIGHT * (network - NETWORK_BIAS)
    odds = np.maximum(odds, NETWORK_WEIGHT * (network - SURE_ODDS))
    doubt = np.minimum(network, ODDS_PER_COSINE * (cosine - MIN_COSINE)) + prior
    odds = np.where(doubt > 0, odds, np.minimum(odds, doubt))
    odds = np.maximum(odds, ODDS_PER_COSINE * (cosine - SURE_COSINE))
    odds = np.where(same_outlet | routine, closeness(graph), odds)
    lone = graph.size[graph.first] + graph.size[graph.second] == 2
    follows = same_outlet & ~routine & ~lone & _follows_up(graph)
    odds = np.where(follows, np.maximum(odds, cosine - FOLLOW_COSINE), odds)
    leads = graph.lead_cosine - MIN_LEAD_COSINE + LEAD_COSINE_PER_ODDS * prior
    other_leads = lone & (leads < 0) & (cosine < SURE_COSINE)
    odds = np.where(other_leads, np.minimum(odds, ODDS_PER_COSINE * leads), odds)

    named = graph.sides(HAS_SUBJECT) >= 0.5
    needed = np.select([routine, named.all(axis=0)], [NOTICE_SUBJECT_SHARE, MIN_SUBJECT_SHARE])
    odds[graph.subject_shares.max(axis=0) < needed] = -np.inf
    odds[np.not_equal(*(graph.sides(DEALS) >= 0.5))] = -np.inf
    return odds


def _follows_up(graph: Graph) -> NDArray[np.bool_]:
    subjects = graph.subject_shares
    follows: NDArray[np.bool_] = (
        (graph.centroid_cosine > FOLLOW_COSINE)
        & (graph.lead_cosine > FOLLOW_LEAD_COSINE)
        & (graph.news_shares.min(axis=0) > CLOSE_NEWS_SHARE)
        & (subjects.max(axis=0) > FOLLOW_SUBJECT_SHARE)
        & (subjects.min(axis=0) > MIN_SUBJECT_SHARE)
    )
    return follows


def closeness(graph: Graph, same_day: bool = True) -> Floats:
    """Above 0 for a pair that says much the same of the same subject."""
    subjects, news, cosine = graph.subject_shares, graph.news_shares, graph.centroid_cosine
    named = graph.sides(HAS_SUBJECT) >= 0.5
    shared = (subjects * named).sum(axis=0) / np.maximum(named.sum(axis=0), 1)
    one_cast = named.all(axis=0) & (shared >= NOTICE_SUBJECT_SHARE)
    if not same_day:
        # A story that several reports tell on each day moves on, and its headlines with it.
        one_cast &= (graph.cohesion[[graph.first, graph.second]] < SEVERAL_COHESION).all(axis=0)
    margin = np.minimum(cosine - CLOSE_COSINE, graph.products[:, ALL] - CLOSE_LINKAGE)
    repeated = np.where(named, (subjects + news) / 2, news) * (graph.sides(BRIEF) >= 0.5)
    margin = np.maximum(margin, (repeated.max(axis=0) / FLASH_SHARE - 1) * CLOSE_COSINE / 2)
    other_subject = named.any(axis=0) & (shared < CLOSE_SUBJECT_SHARE)
    other_news = (news.max(axis=0) < CLOSE_NEWS_SHARE) & ~(one_cast & (cosine > ONE_CAST_COSINE))
    return np.where(other_subject | other_news, -np.inf, ODDS_PER_COSINE * margin)
