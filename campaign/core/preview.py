"""What an action would do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from campaign.core.net import net_gains
from campaign.core.receipts import Gain
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter, acting
from campaign.models import Battle, Run
from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import counted
from scenarios.rules.roster import Roster
from warbands.models import Act, Entry
from warbands.rules.ledger_math import MADE_GOOD, UNDO, shortfalls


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
    notes: Sequence[str] = ()
    # Like `net`, for what is certain but is posted only once a side has answered.
    later: dict[int, list[Gain]] = field(default_factory=dict)


def foreseen(
    state: CampaignState,
    rosters: Mapping[int, Roster],
    changes: Sequence[Change],
    *,
    undone: Sequence[str] = (),
    posted: Sequence[str] = (),
    waiting: Sequence[str] = (),
    voided: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> Preview:
    """From changes that were only worked out. `rosters` are the rosters that they would leave."""
    touched = [rosters[number] for number in sorted({change.warband for change in changes})]
    restored = [change for roster in touched for change in shortfalls(roster)]
    net = net_of(state, [*changes, *restored])
    debts = [debt for roster in touched if roster.number in net for debt in _debts(roster)]
    return Preview(undone, posted, net, debts, waiting, voided, notes)


def net_of(state: CampaignState, changes: Sequence[Change]) -> dict[int, list[Gain]]:
    return net_gains(state, (Entry.of(change, Act(), 0, None) for change in changes))


def preview(state: CampaignState, action: Callable[[CampaignWriter], object]) -> Preview:
    """Does it and rolls back, so only for what is quick. Raises the `Refusal` that it would."""
    with transaction.atomic():
        with acting(state.campaign, "Preview") as writer:
            open_runs = writer.campaign.runs.filter(state=Run.State.OPEN)
            before = set(open_runs.values_list("pk", "version"))
            action(writer)
        acts = writer.ledger_writer.acts
        net = net_gains(writer, writer.ledger_writer.entries)
        seen = Preview(
            undone=[act.undoes.summary for act in acts if act.undoes],
            posted=_worth_naming(acts, writer.ledger_writer.entries),
            net=net,
            voided=_also_voided(writer, acts),
            debts=[debt for warband in net for debt in _debts(writer.rosters[warband])],
            waiting=[
                f"{writer.warbands[run.warband].name}: {run.label}"
                for run in open_runs.all()
                if run.warband and (run.pk, run.version) not in before
            ],
        )
        transaction.set_rollback(True)
    return seen


def _worth_naming(acts: Sequence[Act], entries: Sequence[Entry]) -> list[str]:
    """Leaves out the acts that only keep the rosters straight after an undo."""
    unsaid = {entry.act for entry in entries} - {e.act for e in entries if not _is_tidying(e)}
    return [act.summary for act in acts if not act.undoes and act not in unsaid]


def _is_tidying(entry: Entry) -> bool:
    taken_back = entry.rule == UNDO or (entry.rule == MADE_GOOD and entry.amount < 0)
    return taken_back or (entry.kind == Kind.MARK and (entry.rule == MADE_GOOD or not entry.text))


def _also_voided(state: CampaignState, acts: Sequence[Act]) -> list[str]:
    """The first act is about the battle that the organiser chose."""
    others = {act.battle for act in acts if act.battle and act.battle != acts[0].battle}
    void = state.campaign.battles.filter(number__in=others, state=Battle.State.VOID)
    return [str(battle) for battle in void.order_by("number")]


def _debts(warband: Roster) -> list[str]:
    owed = (
        (warband.gold, f"{-warband.gold} gc"),
        (warband.shards, counted(-warband.shards, "shard")),
    )
    return [f"{warband.name} will owe {debt}." for held, debt in owed if held < 0]
