"""The five warbands of the worked examples, and a short way to answer a draw."""

from dataclasses import replace
from random import Random

from campaign.rounds.rules.btb import draw_round
from campaign.rounds.rules.tables import tables
from campaign.rounds.rules.values import Draw, Entrant, Pairing
from scenarios.rules import library
from scenarios.rules.procedure import likely_answers, replay
from scenarios.rules.rights import Right

A = Entrant(number=1, name="A", cp=7, rating=150)
B = Entrant(number=2, name="B", cp=7, rating=170)
C = Entrant(number=3, name="C", cp=4, rating=200)
D = Entrant(number=4, name="D", cp=2, rating=120)
E = Entrant(number=5, name="E", cp=2, rating=120)
FIVE = [A, B, C, D, E]


def holding(entrant, *rights, **more):
    return replace(entrant, rights=[Right.named(name) for name in rights], **more)


def btb(entrants, **settings):
    setting = tables().btb
    defaults = {
        "scenarios": library.shipped(),
        "offered": setting.standard + setting.added,
        "table": setting.table,
    }
    return Draw(entrants=entrants, **defaults | settings)


def answers(**given):
    """`B_table_1=[3, 4]` answers `warband-2/table-1`."""
    return {
        f"warband-{'ABCDE'.index(key[0]) + 1}/{key[2:].replace('_', '-')}": answer
        for key, answer in given.items()
    }


def drawn(draw, procedure=draw_round, **given):
    return replay(procedure(draw), answers(**given))


def finished(draw, procedure=draw_round, **given):
    return replay(procedure(draw), answers(**given), likely_answers(Random(1)))


def battles(progress):
    return [line.settled for line in progress.lines if isinstance(line.settled, Pairing)]


def asked(progress):
    return [question.key for question in progress.questions]


def offered(progress):
    return [option.value for option in progress.questions[0].options]


def said(progress):
    return [line.text for line in progress.lines]
