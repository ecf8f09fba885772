import pytest

from campaign.chronicle.rules.nouns import plural, with_article
from campaign.chronicle.rules.prose import Chapter, Fight, SideSummary, verdict

HAND = SideSummary(name="The Hand", won=True, rating=100, shards=3, items={"Sword": 2, "Axe": 0})
KINGS = SideSummary(name="Gutter Kings", rating=151, dead=["Karl"], dead_henchmen={"The Lads": 2})
FIGHT = Fight(
    number=12,
    name="Blockade",
    sides=[HAND, KINGS],
    territory="Steppes",
    outcome=verdict(["The Hand"], " by rout"),
)


def test_a_battle_is_told_with_its_finds_and_its_dead():
    assert FIGHT.paragraphs == [
        "The Hand met Gutter Kings in the Steppes. The Hand won by rout. "
        "It was an upset, at a rating of 100 against 151.",
        "The Hand came away with 3 shards and 2 × Sword. "
        "Gutter Kings mourned Karl and two of The Lads.",
    ]


def test_an_upset_needs_the_gap_that_makes_an_underdog():
    sides = [HAND, SideSummary(name="Gutter Kings", rating=150)]
    assert "upset" not in Fight(number=1, name="", sides=sides, outcome="Won.").paragraphs[0]


@pytest.mark.parametrize(
    ("winners", "how", "told"),
    [
        ([], "", "It was a draw."),
        ([], ": level on chests", "It was a draw: level on chests."),
        (["Iron Oath"], " on chests, 2 to 1", "Iron Oath won on chests, 2 to 1."),
        (["A", "B"], " by rout", "A and B shared the win by rout."),
        (["Who dares wins: II"], " by rout", "Who dares wins: II won by rout."),
    ],
)
def test_a_verdict_is_told_in_the_past(winners, how, told):
    assert verdict(winners, how) == told


def test_names_take_their_articles_and_plurals():
    items = ["an Axe", "a Net", "Light Armour", "Victuals", "a Tome of Magic", "a Blunderbuss"]
    assert [with_article(item.removeprefix("an ").removeprefix("a ")) for item in items] == items
    assert [*map(plural, ("Warhound of Chaos", "Marksman", "Dire Wolf", "Zombie", "Shaman"))] == [
        "Warhounds of Chaos",
        "Marksmen",
        "Dire Wolves",
        "Zombies",
        "Shamans",
    ]


def test_a_chapter_never_opens_with_a_figure_for_its_drop_cap():
    assert Chapter(title="", fights=[FIGHT] * 10).opening.startswith("In all, 10 battles were")


def test_no_stop_follows_a_name_that_has_its_own():
    sides = [SideSummary(name="A", achieved=["Wanted!"]), SideSummary(name="Waaagh!")]
    fights = [Fight(number=1, name="Last Orders!", sides=sides, outcome=o) for o in ("", "A won.")]
    told = Chapter(title="", fights=fights).summary("") + " ".join(fights[1].paragraphs)
    assert "• Last Orders! A v Waaagh! A won." in told
    assert not any(slip in told for slip in ("!.", "!:", "!”."))


@pytest.mark.parametrize(
    ("before", "after", "closing"),
    [
        ([("A", 2), ("B", 1)], [("A", 4), ("B", 3)], "A kept the lead with 4 CP, 1 ahead of B."),
        ([("A", 2), ("B", 2)], [("B", 5), ("A", 3)], "B took the lead with 5 CP, 2 ahead of A."),
        ([], [("A", 3), ("B", 3), ("C", 1)], "A and B shared the lead on 3 CP."),
        ([], [("A", 0), ("B", 0)], ""),
    ],
)
def test_a_chapter_closes_with_who_leads(before, after, closing):
    assert Chapter(title="", fights=[], before=before, after=after).closing == closing


def test_a_summary_is_plain_text_for_a_chat():
    waiting = Fight(
        number=13, name="Skirmish", sides=[SideSummary(name="C"), SideSummary(name="D")]
    )
    table = [("The Hand", 2), ("Gutter Kings", 1), ("C", 1)]
    chapter = Chapter(title="Round 2", fights=[FIGHT, waiting], absent=["E"], after=table)
    assert chapter.summary("The Silk Road").splitlines() == [
        "The Silk Road: Round 2",
        "One battle was fought, and three warriors died. One other awaits a result. E stayed away.",
        "",
        "Results",
        "• Blockade: The Hand v Gutter Kings. The Hand won by rout.",
        "• Skirmish: C v D. No result yet.",
        "",
        "The fallen",
        "• Gutter Kings: Karl and two of The Lads",
        "",
        "Standings",
        "1. The Hand, 2 CP",
        "2. Gutter Kings, 1 CP",
        "2. C, 1 CP",
    ]
