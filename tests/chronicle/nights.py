"""Played nights, for the pages that tell of them."""

from datetime import timedelta

from django.utils import timezone

from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.nights import start_round


def text(person, url):
    response = person.get(url)
    assert response.status_code == 200
    return response.text


def night(club, *winners, present=None):
    """A round in which 1 fights 2, 3 fights 4 and so on, and these win."""
    club.do(start_round, present or club.state.playing)
    for winner in winners:
        first = winner - (winner + 1) % 2
        battle = club.do(set_round_battle, "wyrdstone-hunt", [first, first + 1])
        club.settle(battle, winner)
    return battle


def challenge(club, winner, days_ago):
    battle = club.battle()
    club.settle(battle, winner)
    day = timezone.localdate() - timedelta(days_ago)
    club.campaign.battles.filter(number=battle).update(played_on=day)
