from campaign.rounds.actions.by_hand import set_round_battle
from tests.chronicle.nights import night, text
from tests.trees.war import E, L, at_war, field


def test_a_hidden_list_prints_only_for_its_own_side(new_club):
    war = at_war(new_club, public=True)
    field(war, E)
    url = war.url("print-army", 1, E)
    assert "Spearmen" in text(war.player, url)
    assert [person.get(url).status_code for person in (war.rival, war.outsider)] == [404, 404]
    for page in (("print-pairings",), ("print-briefing", 1), ("wall",), ("chronicle",)):
        assert "Spearmen" not in text(war.rival, war.url(*page))
    field(war, L)
    assert "Spearmen" in text(war.rival, url)
    assert war.player.get(war.url("print-army", 1, "dwarfs")).status_code == 404
    assert war.player.get(war.url("print-roster", 1)).status_code == 404


def test_only_battles_without_a_result_get_a_slip(new_club):
    club = new_club(warbands=5)
    night(club, 1, present=[1, 2, 3, 4])
    waiting = club.do(set_round_battle, "wyrdstone-hunt", [3, 4])
    response = club.player.get(club.url("print-round", 1))
    assert [slip.battle.number for slip in response.context["slips"]] == [waiting]
    assert response.context["absent"] == [5]
    assert "Counters held" in response.text


def test_each_sheet_is_linked_from_the_page_that_it_belongs_to(club, new_club):
    battle, war = night(club, 1), at_war(new_club)
    field(war, E)
    for owner, page, sheet in [
        (club, ("warband", 1), ("print-roster", 1)),
        (club, ("round", 1), ("print-round", 1)),
        (club, ("briefing", battle), ("print-briefing", battle)),
        (club, ("players",), ("link-sheet",)),
        (war, ("army", 1, E), ("print-army", 1, E)),
        (war, ("battle", 1), ("print-briefing", 1)),
        (war, ("dashboard",), ("print-pairings",)),
    ]:
        assert f'href="{owner.url(*sheet)}"' in text(owner.organiser, owner.url(*page))
