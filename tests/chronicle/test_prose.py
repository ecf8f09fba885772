import pytest

from campaign.chronicle.rules.prose import Chapter, Fight, SideSummary, in_the_past

HAND = SideSummary(name="The Hand", won=True, rating=100, shards=3, items={"Sword": 2, "Axe": 0})
KINGS = SideSummary(name="Gutter Kings", rating=151, dead=["Karl"], dead_henchmen={"The Lads": 2})
FIGHT = Fight(
    number=12,
    name="Blockade",
    sides=[HAND, KINGS],
    territory="Steppes",
    outcome="The Hand wins by rout.",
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
    ("verdict", "told"),
    [
        ("A draw.", "It was a draw."),
        ("A draw: level on chests.", "It was a draw: level on chests."),
        ("Iron Oath wins on chests, 2 to 1.", "Iron Oath won on chests, 2 to 1."),
        ("A and B share the win by rout.", "A and B shared the win by rout."),
        ("The Lizardmen win: 450 to 400.", "The Lizardmen won: 450 to 400."),
        ("Who dares wins wins by rout.", "Who dares wins won by rout."),
    ],
)
def test_a_verdict_is_retold_in_the_past(verdict, told):
    assert in_the_past(verdict) == told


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
