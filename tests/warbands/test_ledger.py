import pytest
from django.core.management import CommandError, call_command

from campaign.core.undo import undo_act
from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from warbands.models import Entry, Warband, Warrior


def entries(kind):
    return list(Entry.objects.filter(kind=kind).order_by("number").values_list("amount", "rule"))


def test_an_undo_posts_the_opposite_and_points_at_what_it_undoes(club):
    act = club.give("gold", 11, dice=(4, 2, 3, 6))
    club.do(undo_act, act.number)
    paid, undo = Entry.objects.filter(kind="gold").order_by("number")
    assert (undo.amount, undo.rule, undo.dice, undo.undoes) == (-11, "undo", [], paid)
    assert club.roster().gold == 0


def test_an_act_is_undone_only_once(club):
    act = club.give("gold", 11)
    club.do(undo_act, act.number)
    with pytest.raises(Refusal, match="already been undone"):
        club.do(undo_act, act.number)
    assert club.roster().gold == 0


def test_cp_stop_at_0_and_the_entry_records_what_was_really_lost(club):
    club.give("cp", 1)
    club.give("cp", -3)
    assert entries("cp") == [(1, "test"), (-1, "test")]


def test_cp_that_an_undo_would_take_below_0_are_restored_by_an_entry_of_their_own(club):
    won = club.give("cp", 2)
    club.give("cp", -1)
    club.do(undo_act, won.number)
    assert entries("cp")[2:] == [(-2, "undo"), (1, "made-good")]
    assert club.roster().cp == 0


def test_nobody_gives_up_what_they_do_not_have(club):
    with pytest.raises(Refusal, match="Sword"):
        club.give("item", -1, name="Sword")


def test_undoing_an_item_first_undoes_its_sale_but_not_the_sale_of_another(club):
    first, second = (club.give("item", 1, name="Sword") for _ in range(2))
    sale = club.post(
        Change(warband=1, kind=Kind.ITEM, name="Sword", amount=-1, rule="sale"),
        Change(warband=1, kind=Kind.GOLD, amount=5, rule="sale"),
    )
    assert club.do(undo_act, first.number) == [first]
    assert club.do(undo_act, second.number) == [sale, second]
    assert (club.roster().gold, club.roster().holdings) == (0, {})


def test_undoing_a_recruit_first_undoes_what_was_bought_for_him(club):
    captain, *_ = club.muster()
    recruited = club.state.campaign.ledger.last_act
    sword = club.give("item", 1, warrior=captain, name="Sword")
    assert [act.number for act in club.do(undo_act, recruited)] == [sword.number, recruited]
    assert club.roster().members == ()


def test_the_dead_come_back_with_their_gear(club):
    captain, *_ = club.muster()
    club.give("item", 1, warrior=captain, name="Sword")
    before = club.roster()
    death = club.give("models", -1, warrior=captain)
    assert club.roster().member(captain) is None
    club.do(undo_act, death.number)
    assert club.roster() == before


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [(Warband, "gold", 99), (Warband, "holdings", {}), (Warrior, "xp", 99), (Warrior, "name", "X")],
)
def test_audit_fails_on_any_difference(club, capsys, monkeypatch, model, field, value):
    monkeypatch.setattr("campaign.management.base.migrate", lambda starting: None)
    club.muster()
    call_command("audit")
    row = model.objects.first()
    model.objects.filter(pk=row.pk).update(**{field: value})
    with pytest.raises(CommandError, match="differ"):
        call_command("audit")
    assert f"{field} is {value!r}" in capsys.readouterr().out
    row.save()
