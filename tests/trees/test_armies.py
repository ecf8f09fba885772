from dataclasses import replace

import pytest

from campaign.models import Seat
from campaign.trees.actions.armies import replace_army
from tests.trees.war import E, L, at_war, draft, field, fight
from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, army

SECRET = (replace(EAGLE_SHIP[0], name="Ethelimar"), *EAGLE_SHIP[1:])


def tap(war, battle=1, **button):
    return war.player.send(war.url("edit-army", battle, E), button, follow=True)


def test_an_unfinished_list_is_saved_but_not_taken(war):
    page = tap(war, more="Spearmen").text
    assert "60 / 1,000" in page
    assert "the minimum of Spearmen is 2; this army has 1." in page
    refused = war.player.send(war.url("hand-in-army", 1, E), {"version": 1, "excuse": "Please"})
    assert (refused.status_code, draft(war, E).row.ready) == (422, False)
    assert [unit.troop for unit in draft(war, E).army] == ["Spearmen"]


def test_the_organiser_can_allow_a_list_with_a_reason(war):
    tap(war, more="Spearmen")
    war.organiser.send(war.url("hand-in-army", 1, E), {"version": 1, "excuse": "A teaching game"})
    assert draft(war, E).row.ready
    assert "A teaching game" in war.rival.get(war.url("log")).text


def test_a_double_tap_adds_one_unit(war):
    tap(war, more="Archers", once="same")
    tap(war, more="Archers", once="same")
    assert len(draft(war, E).army) == 1


@pytest.mark.parametrize(
    ("button", "reason"),
    [
        ({"more": "Chariots"}, "no chariots or artillery"),
        ({"more": "Orcs\0"}, "no such troop"),
        ({"fewer": "Archers"}, "none of those left"),
        ({"remove": "9" * 5000}, "no longer in the list"),
        ({"reserve": "²"}, "no longer in the list"),
        ({}, "beside a troop"),
    ],
)
def test_a_bad_tap_is_refused_with_the_reason(war, button, reason):
    assert reason in tap(war, **button).text
    assert draft(war, E).army == ()


def test_a_list_is_hidden_until_both_are_in(new_club):
    war = at_war(new_club, public=True)
    field(war, E, SECRET)
    for person in (war.rival, war.outsider):
        assert person.get(war.url("army", 1, E)).status_code == 404
        assert person.get(war.url("army-unit", 1, E, 1)).status_code == 404
        for url in (war.url("battle", 1), war.url("log"), war.url("ledger", 1)):
            assert not any(told in person.get(url).text for told in ("Ethelimar", "8 units"))
    war.rival.send(war.url("army-elsewhere", 1, L), {"units": 11})
    assert "Ethelimar" in war.rival.get(war.url("army", 1, E)).text
    assert "11 units, break point 6" in war.player.get(war.url("battle", 1)).text


def test_the_result_form_names_no_unit_of_a_hidden_list(war):
    fight(war, E, L)
    field(war, E, SECRET + army(("Spearmen", 2), "Archers", first=20))
    assert "Ethelimar" not in war.rival.get(war.url("report", 3)).text
    war.rival.send(war.url("army-elsewhere", 3, L), {"units": 20})
    assert "Ethelimar" in war.rival.get(war.url("report", 3)).text


def test_an_organiser_cannot_read_his_own_opponents_list(war):
    field(war, E, SECRET)
    assert "Ethelimar" in war.organiser.get(war.url("army", 1, E)).text
    Seat.objects.filter(warband__number=2).update(user=war.user)
    assert war.organiser.get(war.url("army", 1, E)).status_code == 404


def test_a_list_can_be_taken_back_until_it_has_been_shown(war):
    field(war, E)
    assert "already in" in tap(war, more="Archers").text
    war.player.send(war.url("take-back-army", 1, E))
    assert not draft(war, E).row.ready
    field(war, E)
    field(war, L)
    assert war.rival.send(war.url("take-back-army", 1, E)).status_code == 404
    war.player.send(war.url("take-back-army", 1, E))
    assert draft(war, E).row.ready
    war.organiser.send(war.url("take-back-army", 1, E))
    assert war.rival.get(war.url("army", 1, E)).status_code == 404


def test_a_unit_keeps_its_name_and_honours_and_each_battle_its_list(war):
    field(war, E)
    fight(war, L)
    answers = {"name": "<Larithlanna>", "new-honour": "Held the road", "mount": "Giant Eagle"}
    war.player.send(
        war.url("army-unit", 2, E, 2), {"version": 0, "item": "Ring of Magic", **answers}
    )
    field(war, E, draft(war, E).army)
    fight(war, L)
    siege = war.player.get(war.url("army", 3, E)).text
    assert all(told in siege for told in ("&lt;Larithlanna&gt;", "Held the road", "995 / 1,500"))
    assert "Larithlanna" not in war.rival.get(war.url("army", 1, E)).text
    assert "Giant Eagle" in war.rival.get(war.url("army", 2, E)).text


def test_a_veteran_keeps_his_item_unless_the_staff_displaces_it(war):
    field(war, E)
    fight(war, E, E)
    wizard = war.url("army-unit", 3, E, 2)
    assert war.player.send(wizard, {"version": 0, "item": "Wand of Power"}).status_code == 422
    war.player.send(wizard, {"version": 0, "item": "Staff of Jade"})
    assert "990 / 2,000" in war.player.get(war.url("army", 3, E)).text


def test_a_stale_unit_form_keeps_what_was_typed(war):
    war.do(replace_army, 1, E, EAGLE_SHIP)
    page = war.player.send(war.url("army-unit", 1, E, 1), {"version": 0, "name": "Ethelimar"})
    assert (page.status_code, 'value="Ethelimar"' in page.text) == (409, True)


def test_a_list_never_handed_in_starts_the_next_but_binds_nothing(war):
    war.do(replace_army, 1, E, EAGLE_SHIP)
    fight(war, E)
    assert (draft(war, E).army, draft(war, E).muster.veterans) == (EAGLE_SHIP, ())
    assert war.rival.get(war.url("army", 1, E)).status_code == 404


def test_a_change_of_edition_reprices_only_battles_still_to_muster(war):
    field(war, E, (*EAGLE_SHIP[:-1], *army("Reavers", first=20)))
    fight(war, E)
    type(war.campaign).objects.update(edition="revolution")
    assert "<dd>985</dd>" in war.player.get(war.url("army", 1, E)).text
    assert "975 / 1,500" in war.player.get(war.url("army", 2, E)).text
