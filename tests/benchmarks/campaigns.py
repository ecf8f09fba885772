"""The benchmark's campaigns: the demo's game nights, with every warband kept at 15 models."""

from itertools import cycle
from random import Random

from django.contrib.auth.models import User

from campaign.actions.campaigns import create_campaign
from campaign.actions.ending import reopen_campaign
from campaign.actions.errands import choose_objective
from campaign.actions.people.seats import add_player
from campaign.actions.scribe import acting
from campaign.archive.writing import write_archive
from campaign.demo import names
from campaign.demo.nights import Club
from campaign.demo.warbands import muster_at_random
from campaign.models import Campaign
from campaign.rules.objectives.book import open_to
from campaign.site import backups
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
    with acting(campaign, organiser.username, rng=rng) as scribe:
        _gather(scribe, warbands)
    club = Club(campaign, organiser.username, rng, None)
    with backups.paused():
        for played in range(max(archives) + 1):
            if played:
                club.play_round()
            with club.organising() as scribe:
                ready(scribe)
            if played in archives:
                with archives[played].open("w", encoding="utf-8") as file:
                    write_archive(Campaign.objects.get(pk=campaign.pk), file.write)


def ready(scribe):
    """For another night, whoever has won or died."""
    if scribe.campaign.ended:
        reopen_campaign(scribe)
    for number in scribe.playing:
        if changes := _to_strength(scribe.rosters[number]):
            scribe.post(f"Brought to {MODELS} models", changes, undoable=False)


def _gather(scribe, count):
    rng = scribe.rng
    kinds = cycle(names.shuffled([band.name for band in catalogue.warband_types()], rng))
    types = [next(kinds) for _ in range(count)]
    for player, name, kind in zip(
        names.players(rng), names.warbands(types, rng), types, strict=False
    ):
        number = add_player(scribe, player, name).warband.number
        muster_at_random(scribe, number, kind)
        choose_objective(scribe, number, rng.choice(list(open_to(scribe.rosters[number]))).slug)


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
