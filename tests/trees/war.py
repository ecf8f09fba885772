"""A War of the Staff in which the player leads the High Elves and the rival the Lizardmen."""

from campaign.trees.actions.armies import draft_of, hand_in, replace_army
from campaign.trees.actions.pairs import make_pair, pair_numbered
from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, TEMPLE_HOST

E, L = "high-elves", "lizardmen"
FIRST_LISTS = {E: EAGLE_SHIP, L: TEMPLE_HOST}


def at_war(new_club, **options):
    club = new_club(format="staff", **options)
    club.do(make_pair, {E: 1, L: 2})
    return club


def pair(club, number=1):
    return pair_numbered(club.state, number)


def current(club, number=1):
    return pair(club, number).latest.battle.number


def won_by(winner):
    """The answers that give a side any battle, or with None draw the pitched one."""
    if winner is None:
        return {"end": "time"}
    return {"end": f"{L if winner == E else E}-conceded"}


def fight(club, *winners, number=1):
    for winner in winners:
        club.settle(current(club, number), **won_by(winner))


def draft(club, side):
    return draft_of(club.state, pair(club).latest, side)


def field(club, side, army=None):
    battle = current(club)
    club.do(replace_army, battle, side, army or FIRST_LISTS[side])
    club.do(hand_in, battle, side)


def typed(answers):
    """A result's answers as a browser sends them."""
    words = {True: "yes", False: "no"}
    return {key: words[a] if isinstance(a, bool) else a for key, a in answers.items()}
