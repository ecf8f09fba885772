"""Campaigns of every format, with things in every state and awkward text wherever text goes.

The owner plays warband 1 of each campaign, the rival warband 2 and the bystander warband 3.
"""

from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction

from campaign.core.request import HELD_SEATS
from campaign.models import Seat
from campaign.people.actions import organisers, seats
from campaign.season.actions.campaigns import create_campaign
from tests.cast import Person
from tests.everywhere.awkward import ARMY, PASSWORD, SECRET, awkward
from tests.everywhere.scenes import OURS, THEIRS, WAR, Scene
from tests.files.forms import store, upload
from tests.trees.war import E


@dataclass
class World:
    # What the route table calls each battle, warrior, act and token.
    names: dict = field(default_factory=dict)
    sessions: dict = field(default_factory=dict)


def _holding(found):
    person = Person()
    session = person.session
    session[HELD_SEATS] = {str(seat.pk): seat.nonce for seat in found}
    session.save()
    return person


def _seats(number, at_war):
    ours = Seat.objects.filter(campaign__slug__in=OURS)
    more = ours.filter(campaign__slug="war", warband__number__in=at_war)
    return ours.filter(warband__number=number) | more


@transaction.atomic
def build():
    world, clubs = World(), {}
    organiser = User.objects.create_superuser(awkward("Organiser"), password=PASSWORD)
    other = User.objects.create_user(f"Organiser{SECRET}", password=PASSWORD)
    for slug, (play, format) in THEIRS.items():
        clubs[slug] = Scene(world, other, slug, format, 0, SECRET, name=awkward(SECRET))
        play(clubs[slug])
    for slug, (play, format, warbands) in OURS.items():
        settings = {"name": awkward(slug), "objectives": format == "btb"}
        clubs[slug] = Scene(world, organiser, slug, format, warbands, **settings)
        play(clubs[slug])
    create_campaign(other, awkward("Orphan"), slug="orphan").organisers.clear()
    world.names["start-code"] = organisers.first_token()

    people = {
        "outsider": _holding(Seat.objects.filter(campaign__slug__in=THEIRS)),
        "other organiser": clubs["elsewhere"].organiser,
        "removed": _holding([clubs["road"].state.seats[6]]),
        "bystander": _holding(_seats(3, [])),
        "rival": _holding(_seats(2, [second for _, second in WAR])),
        "owner": _holding(_seats(1, [first for first, _ in WAR])),
        "organiser": clubs["road"].organiser,
    }
    clubs["road"].do(seats.remove_player, 6)
    # Only the browser that imported a list can undo that.
    owner, url = people["owner"], clubs["war"].url("import-army", world.names["imported"], E)
    assert store(owner, url, owner.send(url, upload(ARMY, "army.txt"))).status_code == 302
    world.sessions = {who: person.cookies["sessionid"].value for who, person in people.items()}
    return world
