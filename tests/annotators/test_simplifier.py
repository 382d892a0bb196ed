"""What the simplifier makes of invented news."""

import pytest

from nutgraf import Article, annotate, highlights
from nutgraf.annotators.simplifier import Simplifier
from nutgraf.typesystem import Rewrite, select

TUESDAY = "2031-05-06"
LEAD = "A crane fell across the main berth of the port. The port closed at once.\n\n"


def rewrites(sentence, scope="article", date=TUESDAY, lead=LEAD, verbatim=False):
    article = Article(lead + sentence, date=date)
    cas = annotate(article, "simplifier", annotators=[Simplifier(verbatim=verbatim)])
    return [r for r in select(cas, Rewrite) if r.begin >= len(lead) and r.scope in ("any", scope)]


@pytest.mark.parametrize(
    ("sentence", "shortest"),
    [
        ("Maria Keller, 45, was arrested at the gate of the port.",
         "Maria Keller was arrested at the gate of the port."),
        ("Maria Keller, a doctor at the hospital, said the injuries were serious.",
         "Maria Keller said the injuries were serious."),
        ("The bridge, which opened in 1998, will stay closed until the summer.",
         "The bridge will stay closed until the summer."),
        ("The storm hit the northern coast at dawn, killing two people.",
         "The storm hit the northern coast at dawn."),
        ("The storm hit the coast at dawn, killing two people, police said.",
         "The storm hit the coast at dawn, police said."),
        ("The storm hit the northern coast at dawn, and the river flooded the town.",
         "The storm hit the northern coast at dawn."),
        ("Workers left the main berth of the port after a crane fell on a truck.",
         "Workers left the main berth of the port."),
        ("The Harbor Safety Board (HSB) opened an inquiry into the collapse.",
         "The Harbor Safety Board opened an inquiry into the collapse."),
        ("The crane—the tallest in the port—was built by a local firm.",
         "The crane was built by a local firm."),
        ("Although the wind was strong, the crew unloaded the ship by noon.",
         "The crew unloaded the ship by noon."),
        ("The council said in a statement that the repairs would take a year.",
         "The council said the repairs would take a year."),
        ("Maria Keller told reporters on Monday that the port was safe.",
         "Maria Keller said the port was safe."),
        ("The port lost two cranes in the storm, Maria Keller told CNN.",
         "The port lost two cranes in the storm, Maria Keller said."),
        ("The firm hid the cracks in the crane, according to the lawsuit.",
         "The firm hid the cracks in the crane, the lawsuit said."),
        ("Finance Minister Maria Keller promised new money for the port.",
         "Maria Keller promised new money for the port."),
        ("The tunnel reopened at noon on the east side, police said.",
         "The tunnel reopened at noon on the east side."),
        ("The port is glad to have Maria Keller, a pilot, as the new director.",
         "The port is glad to have Maria Keller as the new director."),
        ("The council insisted that repairs would take a whole year.",
         "The council insisted repairs would take a whole year."),
        ("The head of the port, Maria Keller, who sailed for years, praised the plan.",
         "The head of the port, Maria Keller, praised the plan."),
        ("The port hired a new pilot, Maria Keller, who had sailed for years.",
         "The port hired a new pilot, Maria Keller."),
        ("Maria Keller, who worked for Peter Holt, praised the new plan, calling him wise.",
         "Maria Keller praised the new plan."),
        ("The firm bought the old yard from Norvik Inc., which had owned it for years.",
         "The firm bought the old yard from Norvik Inc."),
        ("The mayor attacked the new plan for the port, calling it “a disgrace.”",
         "The mayor attacked the new plan for the port."),
    ],
)  # fmt: skip
def test_a_sentence_comes_whole_and_shortened(sentence, shortest):
    found = rewrites(sentence)
    assert (found[0].text, found[-1].text) == (sentence, shortest)
    assert not any(rewrite.flaw for rewrite in found)


@pytest.mark.parametrize(
    "sentence",
    [
        "The driver stole the money from the office safe, police said.",
        "Though both trained in Krav Maga, the sport used by the army and taught in Essel, "
        "neither could win.",
        "The ferry will pass Port Essel, one of the oldest ports and, by law, one of the safest.",
        "The yard said it signed an agreement with (Norvik Yards Inc) to build two ferries.",
        "At least 40 people were arrested at the port, police said.",
        "The port will reopen before the end of June, officials said.",
        "The pilot faced charges in the case and has pleaded not guilty.",
        "The loss of trade, combined with the cost of fuel, closed the yard.",
        "The crew spent the last few days, along with the pilots, digging in the mud.",
        "The strike raised fears of a return of the losses suffered after the war began.",
        "The fight broke out after two men argued, their mother, Maria Keller, told police.",
        "Like the gale of May, which sank two boats, wrecked a pier and shut a road, June was bad.",
        "The firm opened the first yard in the north, where women can train as welders.",
        "The firm cut the price of the lamp to 40 dollars after you apply the code.",
        "The port pledged to cut its fumes by a quarter (from 2005 levels) within years.",
        "The mayor thanked the crew for its work over the past eight, trying months.",
        "Maria Keller told reporters to leave the main berth of the port.",
        "Maria Keller told reporters the whole story of the collapse.",
        "Maria Keller told the pilot that the port was closed to ships.",
        "The pilot must file a report by noon, according to the rules.",
        "Maria Keller said Friday would be a holiday in the port.",
        "The firm said it remained unclear when the port would open again.",
        "The divers of the port did ask the pilot when the cable snapped.",
        "The bird in the net was a relatively rare, largely unstudied one called a shag.",
        "The firm cited its better outlook and continued strong sales as reasons for the rise.",
        "The board closed the port for ten days — and then lifted the order — over a drone.",
        "The rebels hold the northern port of Essel, which could not be confirmed.",
        "Although no firm figures exist, dealers put the loss at 40 million.",
        "Unlike a common volcano, there is no lava in the crater.",
        "The count gave Maria Keller 51 percent, with half of the votes counted.",
        "The police tried to block the workers, mostly women, from entering the yard.",
        "Four people were injured and a shed and a small office damaged in the blast.",
        "The port could stop paying its debts, ruling Harbor Party Deputy Peter Holt told a paper.",
        "Maria Keller, in a call two decades ago, attacked the owners of the port.",
        "The firm plans to accept for payment after the close all the shares that were tendered.",
        "The council will pay for the repairs, if the court agrees.",
        "If the court agrees, the council will pay for the repairs.",
        "The workers did not leave the port because the pay was low.",
        "The bill passed the lower house in March, but it died in the senate.",
        "The union accused the firm of hiding the cracks, a charge the firm denies.",
        "The firm earned 40 million dollars in the quarter after taxes.",
        "The ship carried timber, steel, grain and coal to the islands.",
        "In Norway, 12 people died in floods during the spring.",
        "Prosecutors described the owner of the firm as the leader of the gang.",
        "The victims were refugees, internally displaced women, and children from the camp.",
        "The welders of the yard are the most sought-after in the world.",
        "The firm said it bought, inspected or tested every crane in the port.",
        "As of October, the firm owned a fleet of old ferries.",
        "The driver walked into the office of the port and opened fire.",
        "Keller said she would keep her two sons, ages nine and ten, covered in oil.",
        "The divers have thus far found nothing in the basin.",
        "The firm blamed the loss on bad weather, a drop in trade and high fuel prices.",
        "Maria Keller, a doctor and Peter Holt, a nurse, wrote the report together.",
        "The judge erred in law when he cleared the pilot, then withdrew the verdict.",
        "The raids took place in the north of the city, in the harbor and in the old town.",
        "The pilot was taken to the hospital in the city and died there of his burns.",
        "The crew members were trying to tie the damaged ship when the cable snapped.",
        "The port is quiet in the winter, and analysts say it’s because of the ice.",
        "The price of steel was pushed higher in large part due to the strike.",
        "The mayor blamed — in part — the owners of the crane for the collapse.",
        "The plan of the council, in part, is a reply to the strike.",
        "The pilot — and the whole crew — were taken off the ship.",
        "The rate on the new bond will be three times (the base rate less one point).",
        "Essel (Bell Business) Maria Keller promised new money for the port.",
        "The report named the old ferry, along with the tug as a danger to shipping.",
        "The firm paid a dividend of 15 cents a share, adjusting for the split.",
        "The port has 400 workers, and the yard has 90 welders, per union data.",
        "About 400 workers live near the port, although it is hard to get exact numbers.",
        "Although the first design had a red hull, the final design did not.",
        "Unlike the old ferries of the port, the new boat is faster.",
        "While the yard bears the cost of the strike, the town stands to suffer, too.",
        "After the end of June, the firm says fares may rise on the ferry.",
        "The Essel Board of Trade Chairman Maria Keller promised new money for the port.",
        "The kit of the crew holds (1) a lamp and (2) a long rope.",
        "The pilot was walking back to the ship with a friend, when the crane fell.",
        "The firm touts the ferry, with its new engines, as the best in the north.",
        "The workers who ignored the alarm were hurt in the collapse.",
        "“The crane, which was old, fell (slowly) on the berth,” Maria Keller said.",
    ],
)
def test_nothing_goes_that_the_meaning_needs(sentence):
    assert [rewrite.text for rewrite in rewrites(sentence)] == [sentence]


@pytest.mark.parametrize(
    ("sentence", "repaired"),
    [
        ("However, the ferry kept running.", "The ferry kept running."),
        ("But in fact, iPhone sales fell.", "iPhone sales fell."),
        ("The ferry, however, kept running.", "The ferry kept running."),
        ("Keller did, however, stress the cost.", "Keller did stress the cost."),
        ("The ferry is, however, a danger.", "The ferry is a danger."),
        (
            "The ferry won prizes, though, to its builder's regret, not the first.",
            "The ferry won prizes, though, to its builder's regret, not the first.",
        ),
        ("The council also closed the tunnel.", "The council closed the tunnel."),
        ("Later, police said, the ferry sank.", "Police said the ferry sank."),
        ("Keller added that the port was safe.", "Keller said that the port was safe."),
        ("Rain fell in Essel , a port, in May .", "Rain fell in Essel, a port, in May."),
        ("The ferry , however , kept running .", "The ferry kept running."),
        ("The port added two cranes.", "The port added two cranes."),
        ("<Norvik> bought <Essel Yard Ltd> and <ABC>.", "Norvik bought Essel Yard Ltd and ABC."),
        ("Two days later, the ferry sank.", "The ferry sank."),
        ("``The crane was old,'' Maria Keller said.", '"The crane was old," Maria Keller said.'),
        (
            "Norvik Marine <NVK.O> won the **first** contract.",
            "Norvik Marine won the first contract.",
        ),
        (
            "[Port Essel](https://bell.example/a_(b)) shut on Tuesday.",
            "Port Essel shut on Tuesday.",
        ),
        ("The ferry\nkept   running.", "The ferry kept running."),
    ],
)
def test_the_first_rewrite_has_the_necessary_repairs(sentence, repaired):
    first = rewrites(sentence)[0]
    assert (first.text, first.flaw) == (repaired, None)


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("A disaster for the town.", "fragment"),
        ("Because the wind was strong.", "fragment"),
        ("Harbor Pilot (-29%) - A$49.30 The remake is real.", "fragment"),
        ("Wheat 39.9, maize 48.7, oats 13.2, total 101.8.", "fragment"),
        ("8-1/4 pct bonds due March 1 at a price of 99.50 pct to yield 8.32 pct.", "fragment"),
        ("Includes a warranty of 90 days.", "fragment"),
        ("Will the port reopen?", "question"),
        ("“The crane was old.”", "quotation"),
        ("“The crane was old. Nobody checked the bolts,” Maria Keller said.", "quotation"),
        ("'The crane was old. Nobody checked the bolts,' Maria Keller said.", "quotation"),
        ("He refused to answer questions.", "pronoun"),
        ("“I saw the crane fall,” she said.", "pronoun"),
        ("This angered the dock workers.", "reference"),
        ("Other ports stayed open.", "reference"),
        ("Otherwise the port will close for good.", "connective"),
        ("In addition, says the harbor board, the cranes are old.", "connective"),
        ("Keller said the wind was also to blame for the fall.", "connective"),
        ("Earlier, investigators believed the cable had snapped.", "connective"),
        ("We need a new crane.", "speaker"),
    ],
)
def test_a_sentence_that_cannot_stand_alone_is_flawed(sentence, flaw):
    assert {rewrite.flaw for rewrite in rewrites(sentence)} == {flaw}


@pytest.mark.parametrize(
    "sentence",
    ["The dam held.", "This year the port lost money.", "The workers' union backs the '90s plan."],
)
def test_a_sound_sentence_is_not_flawed(sentence):
    assert rewrites(sentence)[0].flaw is None


def test_a_lead_in_lower_case_is_no_fragment():
    text = "about 400 dock workers left the port, a union leader said.\n\n" + LEAD
    first = rewrites(text, lead="")[0]
    assert (first.text[:14], first.flaw) == ("About 400 dock", None)


def test_reviews_need_no_capitals_or_full_stops():
    found = rewrites("the battery lasts all day", lead="the screen is bright\n\n")
    assert [(rewrite.text, rewrite.flaw) for rewrite in found] == [
        ("the battery lasts all day", None)
    ]


@pytest.mark.parametrize(
    "sentence",
    ["The news made her laugh.", "Speaking about her budget for the port, she asked for cranes."],
)
def test_a_possessive_that_could_mislead_gets_no_name(sentence):
    lead = "Maria Keller runs the port. Keller closed it at noon.\n\n"
    assert not any("Keller's" in rewrite.text for rewrite in rewrites(sentence, lead=lead))


def test_a_sure_pronoun_gives_way_to_a_name():
    lead = "Maria Keller runs the port. Keller closed it at noon.\n\n"
    first = rewrites("She said her staff were safe.", lead=lead)[0]
    assert (first.text, first.flaw) == ("Keller said her staff were safe.", None)


@pytest.mark.parametrize(
    ("sentence", "in_story"),
    [
        ("The ferry sank on Monday.", "The ferry sank."),
        ("On Monday, the ferry sank.", "The ferry sank."),
        ("The council said yesterday it had no money.", "The council said it had no money."),
        ("The council will vote Friday.", "The council will vote on May 9."),
        ("The ferry has not sailed since Monday.", "The ferry has not sailed since May 5."),
        ("The ferry did not sail on Monday.", "The ferry did not sail on May 5."),
        ("Today's vote split the council.", "The May 6 vote split the council."),
        ("This year 89 ships will call.", "In 2031, 89 ships will call."),
        ("Shares fell 3 percent on Monday.", "Shares fell 3 percent on May 5."),
        ("A hearing has been scheduled Friday.", "A hearing has been scheduled for May 9."),
        ("Monday's vote split the council.", "The May 5 vote split the council."),
        ("Keller won with terms agreed on Monday.", "Keller won with terms agreed on May 5."),
        ("The port lost money last year.", "The port lost money in 2030."),
        ("Last month's strike closed the yard.", "The April strike closed the yard."),
        ("The yard closed in March last year.", "The yard closed in March 2030."),
    ],
)
def test_a_story_drops_or_gives_a_relative_date_and_highlights_keep_it(sentence, in_story):
    assert rewrites(sentence, "story")[0].text == in_story
    assert rewrites(sentence, "article")[0].text == sentence


def test_a_speaker_who_means_nowadays_names_no_day():
    sentence = "“Ships can dock exactly as they do today,” Maria Keller said."
    assert [(r.text, r.flaw) for r in rewrites(sentence, "story")] == [(sentence, None)]


def test_the_comma_that_closes_a_date_closes_its_aside_too():
    sentence = "Keller told the court that the fee, which took effect on May 1, 2030, is illegal."
    assert [r.text for r in rewrites(sentence)][1:] == [
        "Keller told the court that the fee is illegal."
    ]


def test_a_surname_is_no_contraction():
    assert rewrites("The bridge was drawn by Mira Ive.")[0].flaw is None


def test_a_weekday_in_a_quotation_is_a_flaw_only_in_a_story():
    sentence = "“The port will reopen on Friday,” Maria Keller said."
    assert [(r.text, r.flaw) for r in rewrites(sentence, "story")] == [(sentence, "date")]
    assert rewrites(sentence, "article")[0].flaw is None


@pytest.mark.parametrize(
    "sentence",
    [
        "On a recent Sunday morning, the port was calm.",
        "Today, any firm can bid.",
        "Today's ships need deeper ports.",
        "The design that still survives today came from the yard.",
        "The ferry would be the best if it were built today.",
        "Keller believes pilots today need more rest.",
        "Small Business Saturday has helped the shops.",
        "The port expects growth this year and next.",
        "Freight rates fell to their lowest levels this year.",
        "The fair has a theme each week, with this week's guests being two poets.",
        "Eighty years ago this week, the port opened.",
        "The yard once had two cranes; today the port has nine.",
        "The port said that on both Sunday and Monday, two cranes had faults.",
        "Keller said Friday would be a holiday.",
        "A ferry like the old one today would be too costly.",
        "Every Tuesday and Thursday, the ferry sailed north.",
        "Exports will be 3 million tons in the current fiscal year, against 2 million last year.",
        "Prices rose 4 percent in the year to April, against 3 percent last month.",
    ],
)
def test_a_day_that_may_be_no_date_is_never_made_one(sentence):
    assert rewrites(sentence, "story")[0].text == sentence


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The harbor board was very generous when it came to the pay of its directors.", "came to"),
        ("When it comes to the pay of directors, the harbor board is very generous.", "comes to"),
        ("The union blamed the port for the fall, while the port did not accept the blame.", "not"),
        (
            "Ana Keller is not the only pilot in Port Essel, who struggles to find work.",
            "struggles",
        ),
        ("Unemployment, based on the number who draw benefit, fell to 4 percent in May.", "based"),
        (
            "The ferry was announced for launch in March, though was pushed back by a strike.",
            "pushed",
        ),
        (
            "The club won two races, despite spending 40 million crowns, according to a report.",
            "40",
        ),
    ],
)
def test_what_limits_or_answers_a_statement_stays(sentence, kept):
    assert all(kept in rewrite.text for rewrite in rewrites(sentence))


def test_a_day_that_something_will_wait_for_is_ahead():
    assert "until May 9" in rewrites("The port will not reopen until Friday.", "story")[0].text


def test_a_lone_unknown_word_is_never_put_for_he():
    lead = "Zorbex said that the new game had failed. "
    assert [r.flaw for r in rewrites("He said that sales had been poor.", lead=lead)] == ["pronoun"]


def test_a_spokesman_keeps_the_name_of_those_he_speaks_for():
    sentence = "Maria Keller, a spokeswoman for the union, said the firm had lied."
    assert [rewrite.text for rewrite in rewrites(sentence)] == [sentence]


def test_a_weekday_stays_if_the_article_has_no_date():
    (only,) = rewrites("The ferry sank on Monday.", "story", date=None)
    assert (only.text, only.scope, only.flaw) == ("The ferry sank on Monday.", "any", None)


def test_verbatim_edits_nothing_and_judges_the_source():
    sentence = "However, the ferry, which was old, sank on Monday."
    found = rewrites(sentence, "story", verbatim=True)
    assert [(r.text, r.edits, r.flaw) for r in found] == [(sentence, "", "connective")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Heat is rising in cities and harming our health, a report finds.",
        "It has taken 30 years, but Maria Keller can now call the port safe.",
        "Another storm is set to hit the northern coast.",
    ],
)
def test_only_a_lead_has_nothing_earlier_to_refer_to(sentence):
    assert rewrites(sentence, lead="")[0].flaw is None
    assert rewrites(sentence)[0].flaw


@pytest.mark.parametrize(
    "sentence",
    ["We closed the port at noon.", "It was just a dare.", "At that point, she left Essel."],
)
def test_a_lead_still_needs_its_speaker_and_its_subject(sentence):
    assert rewrites(sentence, lead="")[0].flaw


@pytest.mark.parametrize(
    "sentence",
    ["Dockers joined the Save Our Harbor campaign.", "After World War I, the port grew fast."],
)
def test_a_name_with_a_pronoun_in_it_has_no_speaker(sentence):
    assert rewrites(sentence)[0].flaw is None


@pytest.mark.parametrize(
    "sentence",
    [
        "The port of Essel,, the council said, will stay closed until May.",
        "The Harbor Safety Board, (HSB), opened an inquiry into the collapse.",
    ],
)
def test_no_rewrite_has_a_doubled_comma(sentence):
    assert not [rewrite.text for rewrite in rewrites(sentence) if ",," in rewrite.text]


def test_a_connective_inside_a_phrase_takes_both_commas():
    (first, *_) = rewrites("The council stopped short, however, of closing the port.")
    assert first.text == "The council stopped short of closing the port."


def test_a_participle_keeps_its_date():
    sentence = "Engineers blamed rust in a paper published Monday that faults the port."
    assert "published on May 5 that" in rewrites(sentence, "story")[0].text


def test_a_day_that_is_spent_takes_no_preposition():
    (first, *_) = rewrites("The crew spent Monday trying to lift the crane.", "story")
    assert first.text == "The crew spent May 5 trying to lift the crane."


def test_a_flawed_sentence_is_printed_if_there_is_no_other():
    assert highlights("Will the port reopen?").text == "Will the port reopen?"


def test_a_text_without_full_stops_is_finished():
    words = "But on Monday the crane, which he said was old, fell (twice) and **we** left " * 1500
    assert all(rewrite.text for rewrite in rewrites(words, "story"))
