"""A club whose warbands stand in a known order, and a few ways to look at its round."""

from campaign.models import Attendance
from campaign.rounds.actions.sheet import open_drawing
from scenarios.rules.changes import Change, Kind


def ranked(new_club, warbands, **settings):
    """Warband 1 has the most CP, and the last has 1."""
    club = new_club(warbands=warbands, **settings)
    club.post(
        *(
            Change(warband=n, kind=Kind.CP, amount=warbands + 1 - n, rule="test")
            for n in range(1, warbands + 1)
        )
    )
    return club


def tables(club):
    """The latest round's standing battles, as {number: its warbands}."""
    battles = club.state.latest_round.battles.standing().with_sides()
    return {battle.number: sorted(battle.warbands) for battle in battles}


def waiting_for(club):
    return [question.key for question in open_drawing(club.state).questions()]


def rights(club, warband):
    return dict(club.roster(warband).held(Kind.RIGHT))


def owed(club):
    return [(row.round.number, row.warband) for row in Attendance.objects.owed(club.campaign)]


def paid(club, rule):
    entries = club.campaign.ledger.entries.standing().filter(rule=rule)
    return list(entries.values_list("warband", "amount"))
