"""The people of a test campaign, and shortcuts through the actions that the pages call."""

from itertools import count
from random import Random
from secrets import token_hex

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaign.battles.actions.results import report_result, set_battle
from campaign.core.post_battle import PostBattle
from campaign.core.request import HELD_SEATS
from campaign.core.runs import answer_run, finish_post_battle
from campaign.core.state import CampaignState
from campaign.core.writer import acting
from campaign.models import Battle, Campaign, Seat
from scenarios.rules.changes import Change, Kind
from scenarios.rules.library import shipped
from scenarios.rules.questions import Roll
from warbands.ledger.audit import faults
from warbands.models import Ledger
from warbands.rules.founding import new_member, type_tags
from warbands.rules.ledger_math import setting

NAMES = ["The Ashen Hand", "Gutter Kings", "The Grey Convent", "Iron Oath", "Pale Riders"]


class Person(Client):
    def send(self, url, data=None, **extra):
        """Posts a form, with a fresh one-time key unless the data has one."""
        return self.post(url, {"once": token_hex(12), **(data or {})}, **extra)


class Club:
    """A private campaign. The player has warband 1 and the rival warband 2, both on paper."""

    def __init__(self, slug="silk-road", format="btb", warbands=2, user=None, **settings):
        self.user = user or User.objects.create_user(f"organiser-of-{slug}")
        self.campaign = Campaign.objects.create(
            slug=slug,
            format=format,
            ledger=Ledger.objects.create(),
            **{"name": "The Silk Road", "objectives": False, **settings},
        )
        self.campaign.organisers.add(self.user)
        self.seeds = count()
        for _ in range(warbands):
            self.seat()

    def acting(self, organiser=True):
        """`with club.acting() as writer:` is one action's transaction, with seeded dice."""
        return acting(self.campaign, "Organiser", organiser=organiser, rng=Random(next(self.seeds)))

    def do(self, action, *args, **kwargs):
        with self.acting() as writer:
            return action(writer, *args, **kwargs)

    def post(self, *changes, **options):
        with self.acting() as writer:
            return writer.post("Set up", changes, **options)

    def seat(self, name="", type_name="", paper=True):
        with self.acting() as writer:
            number = len(writer.warbands) + 1
            name = name or (NAMES[number - 1] if number <= len(NAMES) else f"Warband {number}")
            warband = writer.ledger_writer.found(name, type_name, paper=paper)
            Seat.objects.create(campaign=self.campaign, warband=warband, player=f"Player {number}")
        return number

    def muster(self, warband=1):
        """Adds a captain, a champion and a group of three, and returns all members' numbers."""
        band = "Reikland Mercenaries"
        members = [
            new_member(band, "Mercenary Captain", -1, "Captain"),
            new_member(band, "Champion", -2, "Champion"),
            new_member(band, "Warrior", -3, "The Lads", models=3),
        ]
        roster = self.roster(warband)
        self.post(
            setting(roster, warband, "paper", False, "test"),
            setting(roster, warband, "type", band, "test"),
            *type_tags(warband, band),
            *(change for member in members for change in member.enlist(warband, "test")),
        )
        return [member.number for member in self.roster(warband).members]

    def give(self, kind, amount, warband=1, owner=None, **particulars):
        change = Change(warband=warband, kind=Kind(kind), amount=amount, rule="test", **particulars)
        return self.post(change, owner=owner)

    @property
    def state(self):
        return CampaignState(Campaign.objects.select_related("ledger").get(pk=self.campaign.pk))

    def roster(self, warband=1):
        return self.state.rosters[warband]

    def url(self, name, *args):
        return reverse(f"campaign:{name}", args=[self.campaign.slug, *args])

    @property
    def organiser(self):
        person = Person()
        person.force_login(self.user)
        return person

    def player_of(self, warband):
        person, seat = Person(), self.state.seats[warband]
        session = person.session
        session[HELD_SEATS] = {str(seat.pk): seat.nonce}
        session.save()
        return person

    @property
    def player(self):
        return self.player_of(1)

    @property
    def rival(self):
        return self.player_of(2)

    @property
    def outsider(self):
        return Person()

    def battle(self, scenario="wyrdstone-hunt", warbands=(1, 2)):
        """Sets a battle that pays CP; the first warband has the scenario's first role."""
        rules = shipped()[scenario]
        first, rest, *_ = (*rules.roles, "", "")
        roles = {warband: rest if at else first for at, warband in enumerate(warbands)}
        return self.do(set_battle, rules, roles, kind=Battle.Kind.SET).number

    def result(self, battle, winner=1, **answers):
        """The answers that say `winner` won in the likeliest way, with any others given."""
        state = self.state
        step = state.format.result_step(state, state.battle(battle), winner)
        return {question.key: question.likely(Random(0)) for question in step.questions} | answers

    def settle(self, battle, winner=1, **answers):
        self.do(report_result, battle, None, self.result(battle, winner, **answers))

    def stage(self, battle, warband=1):
        """The slug of the stage that waits for this warband, if any."""
        state = self.state
        current = PostBattle(state, state.battle(battle), warband).current
        return current and current.stage

    def play(self, battle, warband, answers=None, until=None):
        """Answers stages with these answers, or likely choices and 3s, stopping at `until`."""
        while (stage := self.stage(battle, warband)) not in (None, until):
            state = self.state
            post_battle = PostBattle(state, state.battle(battle), warband)
            likely = {
                q.key: [3] * q.dice.count if isinstance(q, Roll) else q.likely(Random(0))
                for q in post_battle.progress(post_battle.current).questions
            }
            self.do(answer_run, battle, warband, stage, likely | (answers or {}))

    def finish(self, battle, auto_answerer=None):
        """Plays every side's stages, and then any follow-ups that they opened."""
        for warband in self.state.battle(battle).warbands * 2:
            self.do(finish_post_battle, battle, warband, auto_answerer)

    def audit(self):
        return faults(self.state.campaign.ledger)
