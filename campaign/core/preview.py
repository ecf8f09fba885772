"""What an action would do, found by doing it and rolling back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction

from campaign.core.net import net_gains
from campaign.core.receipts import Gain
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter, acting
from campaign.models import Battle, Run
from scenarios.rules.describe import counted
from warbands.models import Act


@dataclass(frozen=True, slots=True)
class Preview:
    undone: Sequence[str]
    posted: Sequence[str]
    # By warband: the net change, with what is undone and posted again cancelled out.
    net: dict[int, list[Gain]]
    debts: Sequence[str]
    waiting: Sequence[str]
    # The later battles of a campaign tree that go with it.
    voided: Sequence[str]


def preview(state: CampaignState, action: Callable[[CampaignWriter], object]) -> Preview:
    """Raises the `Refusal` that the action would."""
    with transaction.atomic():
        with acting(state.campaign, "Preview") as writer:
            open_runs = writer.campaign.runs.filter(state=Run.State.OPEN)
            before = set(open_runs.values_list("pk", "version"))
            action(writer)
        acts = writer.ledger_writer.acts
        net = net_gains(writer, writer.ledger_writer.entries)
        seen = Preview(
            undone=[act.undoes.summary for act in acts if act.undoes],
            posted=[act.summary for act in acts if not act.undoes],
            net=net,
            voided=_also_voided(writer, acts),
            debts=[debt for warband in net for debt in _debts(writer, warband)],
            waiting=[
                f"{writer.warbands[run.warband].name}: {run.label}"
                for run in open_runs.all()
                if run.warband and (run.pk, run.version) not in before
            ],
        )
        transaction.set_rollback(True)
    return seen


def _also_voided(state: CampaignState, acts: Sequence[Act]) -> list[str]:
    """The first act is about the battle that the organiser chose."""
    others = {act.battle for act in acts if act.battle and act.battle != acts[0].battle}
    void = state.campaign.battles.filter(number__in=others, state=Battle.State.VOID)
    return [str(battle) for battle in void.order_by("number")]


def _debts(state: CampaignState, number: int) -> list[str]:
    warband = state.warbands[number]
    owed = (
        (warband.gold, f"{-warband.gold} gc"),
        (warband.shards, counted(-warband.shards, "shard")),
    )
    return [f"{warband.name} will owe {debt}." for held, debt in owed if held < 0]
