import pytest

from campaign.core.receipts import Gain
from scenarios.rules.changes import Change, Kind


@pytest.mark.parametrize(
    ("kind", "name", "amount", "words"),
    [
        (Kind.GOLD, "", 11, "+11 gc"),
        (Kind.SHARDS, "", -1, "−1 shard"),
        (Kind.STAT, "WS", 1, "+1 WS"),
        (Kind.SKILL, "Dodge", -1, "Loses: Dodge"),
        (Kind.TAG, "objective:silent-threat", 1, "Silent threat"),
        (Kind.ACHIEVEMENT, "silent-threat/5", 1, "An achievement"),
    ],
)
def test_a_gain_is_put_in_the_players_words(kind, name, amount, words):
    change = Change(warband=1, kind=kind, name=name, amount=amount, rule="test")
    assert Gain(change, "").what == words
