"""Slips in CP, and items that need another name."""

import pytest

from campaign.core.undo import undo_act
from campaign.objectives.rules.holdings import LIBER, cargo_worth
from campaign.rosters.actions import rosters, trading
from campaign.rosters.forms.adjusting import AdjustForm
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.objectives.table import DAMNED, LURE, PROTECTORATE, SCION, SCOURGE, SILENT, Table
from warbands.rules.dealing.by_hand import Adjustment
from warbands.rules.dealing.shop import Order


@pytest.fixture
def table_of(new_club):
    return lambda *objectives: Table(new_club(warbands=0, objectives=True), *objectives)


def type_cp(club, cp, **how):
    club.do(rosters.adjust, 1, Adjustment(particulars={"cp": cp}, reason="Typed"), **how)
    return club.state.campaign.ledger.acts.filter(undoable=True).latest("number").number


def reached(club):
    return sorted(int(key.partition("/")[2]) for key in club.roster().held(Kind.ACHIEVEMENT))


def send(club, person, warrior=None, **typed):
    url = club.url("adjust", 1, *([warrior] if warrior else []))
    form = person.get(url).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return person.send(url, shown | typed)


def test_the_form_asks_whether_fewer_cp_mend_a_slip(table_of):
    club = table_of(SILENT).club
    club.give("cp", 1)
    type_cp(club, 30)
    assert len(reached(club)) == 5
    asked = send(club, club.organiser, cp=3, reason="A slip")
    assert (asked.status_code, club.roster().cp) == (422, 30)
    assert "Say which. 3 CP are too few for" in asked.text
    send(club, club.organiser, cp=3, reason="A slip", cp_lost="slip")
    assert (club.roster().cp, reached(club)) == (3, [])


def test_a_loss_in_play_keeps_the_achievements(table_of):
    club = table_of(SILENT).club
    type_cp(club, 30)
    send(club, club.organiser, cp=3, reason="Misinformation", cp_lost="play")
    assert (club.roster().cp, len(reached(club))) == (3, 5)


@pytest.mark.parametrize("objective", [SCION, SCOURGE, PROTECTORATE, LURE, SILENT, DAMNED])
def test_a_mended_slip_leaves_every_warband_as_it_was(table_of, objective):
    club = table_of(objective, SCION).club
    type_cp(club, 3)
    before = club.state.rosters
    type_cp(club, 40)
    assert club.roster().owned(Kind.ITEM, LIBER) == (objective == PROTECTORATE)
    type_cp(club, 3, slip=True)
    assert club.state.rosters == before


def test_a_mended_slip_lifts_the_curse_of_stone(table_of):
    club = table_of(LURE).club
    club.do(rosters.adjust, 1, Adjustment(particulars={"type": "Black Dwarfs"}, reason="Test"))
    club.give("tag", 1, warrior=1, name="wizard")
    type_cp(club, 25)
    assert club.roster().member(1).stat("M") == 3
    type_cp(club, 2, slip=True)
    assert club.roster().member(1).stat("M") == 4


def test_a_slip_leaves_what_was_really_reached_before_a_loss(table_of):
    club = table_of(SILENT).club
    club.give("cp", 12)
    club.give("cp", -4)
    earned = reached(club)
    for _ in range(2):
        type_cp(club, 80)
        type_cp(club, 8, slip=True)
        assert reached(club) == earned == [5, 10]


def test_a_slip_takes_what_a_later_battle_reached_only_because_of_it(table_of):
    club = table_of(SILENT).club
    type_cp(club, 9)
    club.give("cp", 2)
    type_cp(club, 5, slip=True)
    assert reached(club) == [5]


@pytest.mark.parametrize("slip", [True, False])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_undoing_both_gives_1_cp_and_no_achievement(table_of, order, slip):
    club = table_of(SCION).club
    club.give("cp", 1)
    before = club.roster()
    acts = type_cp(club, 30), type_cp(club, 3, slip=slip)
    for at in order:
        club.do(undo_act, acts[at])
    assert club.roster() == before


def test_an_undos_preview_names_each_thing_that_it_takes(table_of):
    club = table_of(SILENT).club
    page = club.organiser.get(club.url("undo", type_cp(club, 30)))
    assert "an achievement" not in page.text
    assert "Loses: Alter Ego" in page.text
    club.do(rosters.adjust, 1, Adjustment(particulars={"name": "The Typo"}))
    page = club.organiser.get(club.url("undo", club.state.campaign.ledger.last_act))
    assert "Name: The Ashen Hand" in page.text
    away = club.give("mark", 2, warrior=1, name="games-to-miss")
    assert "−2 games to miss" in club.organiser.get(club.url("undo", away.number)).text


def rename_field(club, holder):
    [field] = AdjustForm(holder, None, organiser=False, within=club.roster()).new_names
    return field.name


def test_a_misspelt_item_is_renamed_everywhere_and_keeps_its_price(club):
    captain, *_ = club.muster()
    club.give("gold", 40)
    for warrior in (captain, None):
        club.do(trading.buy_by_hand, 1, Order("buy", warrior, "Luckky Hat"), 20)
    field = rename_field(club, club.roster().member(captain))
    assert send(club, club.player, captain, **{field: "Lucky Hat"}).status_code == 302
    roster = club.roster()
    assert [roster.owned(Kind.ITEM, name) for name in ("Luckky Hat", "Lucky Hat")] == [0, 2]
    club.do(trading.give_order, 1, Order("sell", captain, "Lucky Hat"))
    assert club.roster().gold == 10


def test_an_item_renamed_in_the_builder_is_still_refunded_in_full(club):
    club.do(rosters.begin_roster, 1, "The Ashen Hand", "Reikland Mercenaries")
    club.do(trading.give_order, 1, Order("recruit", name="Champion"))
    gold, champion = club.roster().gold, club.roster().members[-1].number
    club.do(trading.buy_by_hand, 1, Order("buy", champion, "Luckky Hat"), 20)
    club.do(rosters.rename_item, 1, champion, "Luckky Hat", "Lucky Hat")
    assert club.roster().gold == gold - 20
    club.do(trading.give_order, 1, Order("sell", champion, "Lucky Hat"))
    assert club.roster().gold == gold


def test_lesser_artefacts_are_named_one_at_a_time_and_still_count_as_cargo(table_of):
    club = table_of(LURE).club
    club.give("item", 2, name="Lesser Artefact")
    send(club, club.player, **{rename_field(club, club.roster()): "Jade Rnig"})
    club.do(rosters.rename_item, 1, None, "Jade Rnig", "Jade Ring")
    assert club.roster().held(Kind.ITEM) == {"Lesser Artefact": 1, "Jade Ring": 1}
    assert cargo_worth(club.roster()) == 4


def test_an_item_of_the_catalogue_keeps_its_name(club):
    club.give("item", 1, name="Sword")
    with pytest.raises(Refusal, match="keeps its name"):
        club.do(rosters.rename_item, 1, None, "Sword", "Gromril Sword")
