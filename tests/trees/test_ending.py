from campaign.trees.actions.pairs import make_pair
from tests.trees.war import E, L, at_war, fight, typed, won_by


def test_the_leading_sides_players_are_offered_as_the_winners(new_club):
    club = at_war(new_club, warbands=4)
    club.do(make_pair, {E: 3, L: 4})

    def offered():
        return club.organiser.get(club.url("end")).context["form"].initial["winners"]

    assert offered() == []
    fight(club, E, E, L)
    assert offered() == [1, 3]
    assert "End the campaign</a></p>" not in club.organiser.get(club.url("dashboard")).text
    fight(club, L, L, L, number=2)
    assert offered() == [2, 4]
    assert "End the campaign</a></p>" in club.organiser.get(club.url("dashboard")).text
    club.organiser.send(club.url("end"), {"winners": offered()})
    assert "The Lizardmen have won the war." in club.player.get(club.url("ending")).text


def test_a_preview_opens_with_the_battles_that_a_changed_branch_voids(war):
    fight(war, E, E)

    def previewed(winner):
        form = typed(war.result(1, **won_by(winner))) | {"version": 1}
        return war.organiser.send(war.url("correct", 1), form).text

    assert "This voids 2 later battles." in previewed(L)
    assert "This voids" not in previewed(E)
    assert "This voids 2 later battles." in war.organiser.get(war.url("void", 1)).text
