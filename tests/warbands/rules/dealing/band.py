"""A warband in the shop, with no database."""

from dataclasses import replace
from random import Random

from scenarios.rules.battle import Aftermath, Contender, Facts, Verdict
from scenarios.rules.changes import Change, Kind
from scenarios.rules.library import shipped
from scenarios.rules.procedure import likely_answers, replay
from scenarios.rules.roster import Roster
from warbands.rules import ledger_math
from warbands.rules.dealing import market
from warbands.rules.dealing.beginning import begin_roster
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.shop import Order, Shop
from warbands.rules.faults import faults
from warbands.rules.rating import rating
from warbands.rules.ruleset import Ruleset

LEADER = 1


class Band:
    """Newly founded: its leader, who is warrior 1, and the rest of its gold."""

    def __init__(self, type_name="Reikland Mercenaries", **rules):
        self.shop = Shop(Roster(number=1, name="Test", paper=True), Ruleset(**rules))
        self.last = 0
        self.post(begin_roster(self.shop, "Test", type_name).changes)

    @property
    def roster(self):
        return self.shop.roster

    @property
    def rating(self):
        return rating(self.roster, self.shop.rules)

    @property
    def faults(self):
        return [fault.sentence for fault in faults(self.roster, self.shop.rules)]

    def post(self, changes):
        changes, self.last = ledger_math.numbered(changes, self.last)
        self.shop = self.shop.after(changes)

    def give(self, kind, amount=1, name="", warrior=None):
        change = Change(
            warband=1, kind=kind, rule="test", amount=amount, name=name, warrior=warrior
        )
        self.shop = replace(self.shop, roster=ledger_math.applied(self.roster, [change]))

    def order(self, verb, warrior=None, name="", count=1, **dice):
        """Returns what it cost."""
        order = Order(verb, warrior, name, count)
        progress = replay(dealing(self.shop, order), {k: list(v) for k, v in dice.items()})
        assert progress.finished, progress.questions
        self.post(progress.outcome.changes)
        return progress.outcome.cost

    def hire(self, type_name, count=1):
        """Returns his number."""
        self.order("recruit", name=type_name, count=count)
        return self.last

    def gear(self, warrior=None):
        return dict((self.roster.member(warrior) if warrior else self.roster).held(Kind.ITEM))

    def stage(self, procedure, **facts):
        after = Aftermath(
            scenario=shipped()["skirmish"],
            side=Contender(roster=self.roster),
            enemies=(),
            verdict=Verdict((1,), ""),
            facts=Facts(**facts),
        )
        progress = replay(procedure(after, self.shop.rules), {}, likely_answers(Random(0)))
        self.post(progress.outcome.changes)

    def after_a_battle(self, gold=0, **facts):
        self.give(Kind.GOLD, gold)
        self.stage(market.open_market, **facts)
        return self
