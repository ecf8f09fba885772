"""A campaign with objectives, and shortcuts through the real actions that play it."""

from random import Random

from campaign.core.runs import answer_run, finish_post_battle, request_run
from campaign.objectives.rules.holdings import artefacts_of
from campaign.rosters.actions.between_battles import choose_objective, run_errand
from scenarios.rules.changes import Change, Kind
from scenarios.rules.questions import Roll
from warbands.rules.founding import founding, new_member

SCION, SCOURGE, PROTECTORATE = "scion-of-chaos", "scourge-of-the-realm", "celestial-protectorate"
LURE, SILENT, DAMNED = "lure-of-fortune", "silent-threat", "damned-shall-burn"

# A type for each objective: its leader, another hero, and its henchmen.
WARBANDS = {
    SCION: ("Marauders of Chaos", "Marauder Chieftain", "Seer", "Chaos Marauder"),
    SCOURGE: ("Orc Mob", "Orc Boss", "Orc Big 'Un", "Orc Boyz"),
    PROTECTORATE: ("Battle Monks of Cathay", "Emissary", "Officer", "Soldier"),
    LURE: ("Merchant Caravans", "Merchant", "Apprentice", "Sell-sword"),
    SILENT: ("Skaven", "Assassin Adept", "Black Skaven", "Verminkin"),
    DAMNED: ("Witch Hunters", "Witch Hunter Captain", "Witch Hunter", "Zealot"),
}


def scripted(answers):
    """Answers by the end of a question's key; other dice show 3, 4, 5..., which finds nothing."""

    def auto_answerer(step, given):
        return {q.key: answer(q) for q in step.questions if q.key not in given}

    def answer(question):
        for key, value in answers.items():
            if question.key.endswith(key) and not question.fault(value):
                return value
        if isinstance(question, Roll):
            if question.dice.tens_and_units:
                return [4, 4]
            return [(2 + at) % question.dice.sides + 1 for at in range(question.dice.count)]
        return question.likely(Random(0))

    return auto_answerer


class Table:
    def __init__(self, club, *objectives, paper=()):
        self.club = club
        for objective in objectives:
            self.join(objective, paper=len(club.state.seats) + 1 in paper)

    def join(self, objective, paper=False):
        type_name, leader, hero, henchman = WARBANDS[objective]
        number = self.club.seat(type_name=type_name, paper=paper)
        with self.club.acting() as writer:
            members = [
                new_member(type_name, leader, -1),
                new_member(type_name, hero, -2),
                new_member(type_name, henchman, -3, models=4),
            ]
            enlisted = [c for member in members for c in member.enlist(number, "test")]
            founded = founding(number, type_name, writer.rules)
            writer.post("Founded", founded + ([] if paper else enlisted))
            if writer.rules.objectives:
                choose_objective(writer, number, objective)

    def __getitem__(self, warband):
        return self.club.roster(warband)

    @property
    def campaign(self):
        return self.club.state.campaign

    def give(self, warband, kind, name="", amount=1, warrior=None):
        change = Change(
            warband=warband, warrior=warrior, kind=kind, name=name, amount=amount, rule="test"
        )
        return self.club.post(change)

    def raise_to(self, warband, cp):
        self.give(warband, Kind.CP, amount=cp - self[warband].cp)

    def errand(self, warband, slug, **answers):
        return self.club.do(run_errand, warband, slug, {}, auto_answerer=scripted(answers))

    def fight(self, scenario="wyrdstone-hunt", warbands=(1, 2), winner=1, report=None, **answers):
        """A whole battle. `w1`, `w2`... are each warband's answers after it."""
        battle = self.club.battle(scenario, warbands)
        self.play(battle, winner, report, **answers)
        return battle

    def play(self, battle, winner=1, report=None, **answers):
        self.club.settle(battle, winner, **(report or {}))
        self.finish(battle, **answers)

    def finish(self, battle, **answers):
        waiting = self.club.campaign.runs.filter(battle__number=battle, state="open")
        while run := waiting.order_by("warband", "pk").first():
            auto_answerer = scripted(answers.get(f"w{run.warband}", {}))
            self.club.do(finish_post_battle, battle, run.warband, auto_answerer)

    def happen(self, battle, warband, **answers):
        subject = self.club.do(request_run, battle, warband, "happenings")
        self.club.do(
            answer_run,
            battle,
            warband,
            "happenings",
            {},
            subject=subject,
            auto_answerer=scripted(answers),
        )

    def entries(self, warband, kind):
        return list(
            self.campaign.ledger.entries.standing()
            .filter(warband=warband, kind=kind)
            .order_by("number")
        )

    def cp(self, warband, battle):
        """The CP that a battle paid, by rule."""
        return [
            (e.rule, e.amount) for e in self.entries(warband, Kind.CP) if e.act.battle == battle
        ]

    def rights(self, warband):
        return dict(self[warband].held(Kind.RIGHT))

    def artefacts(self, warband):
        return artefacts_of(self[warband])
