"""Undoing a void, a call-off or a correction, and what its preview says."""

from campaign.battles.actions.corrections import void_battle
from campaign.core.undo import undo_act
from tests.battles.mending import chests, fought, last_correction


def test_the_api_never_changes_an_entry_that_it_has_given(club):
    def ledger():
        page = club.organiser.get(f"/api/v1/campaigns/{club.campaign.slug}/ledger").json()
        return page["items"]

    battle, seen = fought(club, **chests(1, 0)), []
    for _ in range(2):
        club.do(void_battle, battle)
        seen = ledger()
        club.do(undo_act, last_correction(club))
        assert ledger()[: len(seen)] == seen
    assert all(entry["undoes"] for entry in ledger() if entry["rule"] == "undo")
