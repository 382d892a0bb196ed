"""When two groups of articles are one story: the model's odds, within a newsroom's rules."""

import numpy as np

from nutgraf.arrays import Flags, Floats
from nutgraf.models import Model
from nutgraf.stories.graph import BRIEF, DEALS, FAR, FULLNESS, NO_OUTLET, ROUTINE, UNTITLED, Graph
from nutgraf.stories.vectors import ALL, NAMES

# The rules below add up cosines and shares. This puts such a sum on the scale of log odds.
ODDS_PER_SHARE = 20

# Below the first cosine of their means two groups share only a field, above the second an event.
MIN_COSINE, SURE_COSINE = 0.2, 0.7
# Groups that both have subjects must share this much of them, or of their other names.
MIN_SUBJECT_SHARE, MIN_NAMES_COSINE = 0.1, 0.1

# Contrast tells neighbouring events apart best. The network knows a lone report from one of a pair:
# it adds to the contrast, and overrules it where it is sure of a pair or against it.
EVEN_CONTRAST, ODDS_PER_CONTRAST = -0.1, 8
NETWORK_WEIGHT, NETWORK_BIAS = 0.3, 0.5
SURE_ODDS = 1.0
# A lead that stands in for a headline names the subject more surely than the news. So two lone
# reports without headlines need this much more of the network.
UNTITLED_ODDS = 2.0

# On a usual day this share of the articles have a second report.
USUAL_COVERED = 0.37
ODDS_PER_COVERED = 10
# A day of this many articles says as much about its own share as the usual days do.
TELLING_DAY = 20

# What each side must have of the other's opening, between outlets, and what counts towards it.
LONE_ANSWER, GROUP_ANSWER = 0.66, 0.46
ANSWER_PER_SUBJECT, ANSWER_PER_ODDS, ANSWER_PER_PRIOR = 0.3, 0.03, 0.12
# Two lone reports need like openings too, and the more so if neither has the other's news.
LONE_OPENING_COSINE, OPENING_COSINE_PER_PRIOR, SOME_NEWS_SHARE = 0.18, 0.07, 0.08
# Reports whose far neighbours are this near are of a big story, which is told from many angles.
CROWD_COSINE = 0.3

# The closeness that a pair needs within one outlet, and what counts towards it.
CLOSE = 1.4
CLOSE_PER_SUBJECT, CLOSE_PER_NEWS, FULL_NEWS, CLOSE_FOR_GROUP = 0.3, 0.15, 0.5, 0.14
CLOSE_SUBJECT_SHARE = 0.55
# Of two lone reports one must have this much of the other's news, unless their texts are alike.
LONE_NEWS_SHARE, SAME_TEXT_COSINE = 0.25, 0.8
# Notices differ in nothing but their subject.
NOTICE_SUBJECT_SHARE = 0.8

# What a report must repeat of a flash or a notice that belongs to it, and what counts towards it.
FLASH_REPEATED, NOTICE_FLASH_REPEATED, NOTICE_REPEATED = 0.95, 0.85, 0.42
FLASH_PER_COSINE, FLASH_PER_SUBJECT = 0.7, 0.2
FLASH_NEWS_SHARE, FLASH_SUBJECT_SHARE, REPORTED_SUBJECT_SHARE = 0.2, 0.4, 0.7
# What stands for the share of a side's subjects where it has none.
NO_SUBJECT = 0.6


def day_prior(graph: Graph, model: Model) -> float:
    """The odds to add on a day of many retold events, or to take off on one of lone reports."""
    covered = (graph.best(same_event(graph, model), -np.inf) > 0).sum()
    share = (covered + USUAL_COVERED * TELLING_DAY) / (len(graph.size) + TELLING_DAY)
    return float(ODDS_PER_COVERED * (share - USUAL_COVERED))


def same_event(graph: Graph, model: Model, prior: float = 0.0) -> Floats:
    """For each pair of a day's groups, a score on the scale of log odds that it is one event."""
    outlet = graph.outlet[graph.first]
    same_outlet = (outlet == graph.outlet[graph.second]) & (outlet != NO_OUTLET)
    routine = graph.mostly(ROUTINE).any(axis=0)
    network = graph.odds(model)
    # A story takes in looser reports than a lone one, but not those that the network doubts.
    close = closeness(graph) + np.minimum(network, 0) * ~graph.lone
    odds = np.where(same_outlet | routine, close, _retelling(graph, network, prior))
    other_notice = routine & (graph.subject_shares.mean(axis=0) < NOTICE_SUBJECT_SHARE)
    other_cast = (
        graph.named.all(axis=0)
        & (graph.subject_shares.max(axis=0) < MIN_SUBJECT_SHARE)
        & (graph.products[:, NAMES] < MIN_NAMES_COSINE)
    )
    return np.where(other_notice | other_cast | _one_is_deal(graph), -np.inf, odds)


def _retelling(graph: Graph, network: Floats, prior: float) -> Floats:
    """The odds for reports of different outlets."""
    cosine = graph.centroid_cosine
    odds = ODDS_PER_CONTRAST * (graph.contrast - EVEN_CONTRAST)
    odds += NETWORK_WEIGHT * (network - NETWORK_BIAS)
    odds = np.maximum(odds, NETWORK_WEIGHT * (network - SURE_ODDS))
    # Two pieces of news about one firm share their background, and not their openings. A short
    # text has little room to repeat another's opening, so less is asked of it.
    answer = (
        graph.opening_shares.min(axis=0)
        + ANSWER_PER_SUBJECT * np.where(graph.named, graph.subject_shares, 1).min(axis=0)
        + ANSWER_PER_ODDS * network
        + ANSWER_PER_PRIOR * prior
        - np.where(graph.lone, LONE_ANSWER, GROUP_ANSWER) * graph.sides(FULLNESS).min(axis=0)
    )
    alike = graph.opening_cosine - LONE_OPENING_COSINE + OPENING_COSINE_PER_PRIOR * prior
    alike += np.minimum(graph.news_shares.max(axis=0), SOME_NEWS_SHARE) - SOME_NEWS_SHARE
    answer = np.where(graph.lone, np.minimum(answer, alike), answer)
    untitled = graph.lone * (graph.sides(UNTITLED) * graph.sides(FULLNESS)).mean(axis=0)
    doubt = np.minimum(network - UNTITLED_ODDS * untitled, ODDS_PER_SHARE * (cosine - MIN_COSINE))
    doubt += prior
    in_crowd = graph.sides(FAR).min(axis=0) > CROWD_COSINE
    doubt = np.where(in_crowd, doubt, np.minimum(doubt, ODDS_PER_SHARE * answer))
    odds = np.where(doubt > 0, odds, np.minimum(odds, doubt))
    sure = ODDS_PER_SHARE * (cosine - SURE_COSINE)
    return np.where(sure > 0, np.maximum(odds, sure), odds)


def closeness(graph: Graph) -> Floats:
    """Above 0 for a pair that says much the same of the same subject.

    An outlet's articles are alike by its house style, and a firm is in the news every day, so this
    is asked within one outlet and from day to day. A story that is told more than once takes in
    looser reports than a lone one does.
    """
    news, cosine = graph.news_shares, graph.centroid_cosine
    subjects, named = graph.subject_shares * graph.named, graph.named.sum(axis=0)
    close = (
        cosine
        + graph.opening_shares.mean(axis=0)
        + CLOSE_PER_SUBJECT * np.where(named, subjects.max(axis=0), NO_SUBJECT)
        + CLOSE_PER_NEWS * np.minimum(news.min(axis=0), FULL_NEWS)
        + CLOSE_FOR_GROUP * ~graph.lone
    )
    other_subject = subjects.sum(axis=0) < CLOSE_SUBJECT_SHARE * named
    other_news = graph.lone & (news.max(axis=0) < LONE_NEWS_SHARE) & (cosine < SAME_TEXT_COSINE)
    other_news |= (graph.mostly(BRIEF) & (news < FLASH_NEWS_SHARE)).any(axis=0)
    return np.where(other_subject | other_news, -np.inf, ODDS_PER_SHARE * (close - CLOSE))


def belonging(graph: Graph) -> Floats:
    """For each side of each pair, above 0 if it is a flash, teaser or notice of the other's report.

    These have too few words for a high cosine, so what counts is how much of them is repeated.
    """
    brief, routine, subjects = graph.mostly(BRIEF), graph.mostly(ROUTINE), graph.subject_shares
    of_notice = routine.any(axis=0)
    flash = (
        graph.opening_shares
        + FLASH_PER_COSINE * graph.products[:, ALL]
        + FLASH_PER_SUBJECT * np.where(graph.named, subjects, NO_SUBJECT)
        - np.where(of_notice & graph.named, NOTICE_FLASH_REPEATED, FLASH_REPEATED)
    )
    needed = np.where(of_notice, REPORTED_SUBJECT_SHARE, FLASH_SUBJECT_SHARE) * graph.named
    is_flash = brief & ~brief[::-1] & (graph.news_shares >= FLASH_NEWS_SHARE) & (subjects >= needed)
    notice = graph.opening_shares.mean(axis=0) - NOTICE_REPEATED
    is_notice = routine & ~(brief | routine)[::-1]
    is_notice &= subjects.mean(axis=0) >= REPORTED_SUBJECT_SHARE
    return np.select([_one_is_deal(graph), is_flash, is_notice], [-np.inf, flash, notice], -np.inf)


def _one_is_deal(graph: Graph) -> Flags:
    differ: Flags = np.not_equal(*graph.mostly(DEALS))
    return differ
