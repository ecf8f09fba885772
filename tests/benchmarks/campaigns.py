"""The benchmark's campaigns: the demo's game nights, with every warband kept at 15 models."""

from itertools import cycle
from random import Random

from django.contrib.auth.models import User

from campaign.core import backups
from campaign.core.writer import acting
from campaign.demo import names
from campaign.demo.nights import Club
from campaign.demo.warbands import muster_at_random
from campaign.files.archive.writing import write_archive
from campaign.models import Campaign
from campaign.objectives.rules.book import open_to
from campaign.people.actions.seats import add_player
from campaign.rosters.actions.between_battles import choose_objective
from campaign.season.actions.campaigns import create_campaign
from campaign.season.actions.ending import reopen_campaign
from scenarios.rules.changes import Change, Kind
from warbands.rules import catalogue
from warbands.rules.founding import new_member

MODELS = 15
RULE = "benchmark"


def play(warbands, archives):
    """Plays one campaign, and writes its archive after each of the rounds in `archives`."""
    rng = Random(8)
    organiser, _ = User.objects.get_or_create(username="organiser")
    campaign = create_campaign(organiser, f"Club of {warbands}", "btb")
    with acting(campaign, organiser.username, rng=rng) as writer:
        _gather(writer, warbands)
    club = Club(campaign, organiser.username, rng, None)
    with backups.paused():
        for played in range(max(archives) + 1):
            if played:
                club.play_round()
            with club.organising() as writer:
                ready(writer)
            if played in archives:
                with archives[played].open("w", encoding="utf-8") as file:
                    write_archive(Campaign.objects.get(pk=campaign.pk), file.write)


def ready(writer):
    """For another night, whoever has won or died."""
    if writer.campaign.ended:
        reopen_campaign(writer)
    for number in writer.playing:
        if changes := _to_strength(writer.rosters[number]):
            writer.post(f"Brought to {MODELS} models", changes, undoable=False)


def _gather(writer, count):
    rng = writer.rng
    kinds = cycle(names.shuffled([band.name for band in catalogue.warband_types()], rng))
    types = [next(kinds) for _ in range(count)]
    for player, name, kind in zip(
        names.players(rng), names.warbands(types, rng), types, strict=False
    ):
        number = add_player(writer, player, name).warband.number
        muster_at_random(writer, number, kind)
        choose_objective(writer, number, rng.choice(list(open_to(writer.rosters[number]))).slug)


def _to_strength(roster):
    short = MODELS - sum(member.models for member in roster.members)
    changes = []
    for group in (member for member in roster.members[::-1] if member.kind == "henchman"):
        if amount := max(min(short, 5 - group.models), -group.models):
            about = {"warband": roster.number, "warrior": group.number, "rule": RULE}
            changes.append(Change(kind=Kind.MODELS, amount=amount, **about))
            short -= amount
    warriors = catalogue.warband_type(roster.type).warriors
    plain = min((w for w in warriors if w.kind == "henchman"), key=lambda w: bool(w.most))
    while short > 0:
        group = new_member(roster.type, plain.name, -short, models=min(short, 5))
        changes += group.enlist(roster.number, RULE)
        short -= group.models
    return changes
