"""The four Chaos Artefacts: there is one of each, a hero carries it, and objectives covet it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from campaign.objectives.rules.book import Trigger, people_of, pursued_by
from campaign.objectives.rules.earning import earn_once
from campaign.objectives.rules.holdings import (
    ARTEFACTS,
    LESSER_ARTEFACT,
    bearer,
    holder_of,
    item,
    mark,
    marked,
    was_found,
)
from campaign.objectives.rules.pending_changes import PendingChanges
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.rules import marks
from warbands.rules.importers.replacing import RULE as IMPORTED

RULE = "btb/artefact"
GIVE_TO_LEADER = ("norse", "marauders", "possessed", "carnival", "beastmen")
MAY_STORE = ("merchants",)


def follow_artefacts(pending: PendingChanges, changes: Sequence[Change]) -> None:
    for name in (*ARTEFACTS, LESSER_ARTEFACT):
        moved = [c for c in changes if c.kind == Kind.ITEM and c.name == name]
        net: Counter[int] = Counter()
        for change in moved:
            net[change.warband] += change.amount
        loser = next((pending[warband] for warband in -net), None)
        for change in moved:
            if change.amount <= 0 or net[change.warband] <= 0:
                continue
            if name != LESSER_ARTEFACT:
                _arrives(
                    pending, change.warband, name, change.warrior, loser, change.rule != IMPORTED
                )
            elif not loser:
                _resurfaces(pending, change)


def gain_artefact(pending: PendingChanges, warband: int, name: str, text: str) -> None:
    pending.add([item(pending[warband], name, 1, None, RULE, text)])
    _arrives(pending, warband, name, None, None)


def copies(playing: Sequence[Roster], restored: Collection[int]) -> Iterator[Change]:
    """An undo can hand back an artefact that has since moved on. The later holder keeps it."""
    for name in ARTEFACTS:
        places = [
            (roster, holder)
            for roster in sorted(playing, key=lambda roster: roster.number in restored)
            for holder in (roster, *roster.members)
            for _ in range(holder.count(Kind.ITEM, name))
        ]
        for roster, holder in places[1:]:
            text = f"There is only one {name}, and {places[0][0].name} has it now"
            yield item(roster, name, -1, None if holder is roster else holder.number, RULE, text)


def ownerless(pending: PendingChanges) -> list[str]:
    return [
        name
        for name in ARTEFACTS
        if was_found(name, pending.everyone) and not holder_of(name, pending.playing)
    ]


def _resurfaces(pending: PendingChanges, lesser: Change) -> None:
    for name in ownerless(pending)[: lesser.amount]:
        text = f"The find is no lesser artefact, but the lost {name}"
        pending.add([item(pending[lesser.warband], lesser.name, -1, lesser.warrior, RULE, text)])
        gain_artefact(pending, lesser.warband, name, text)


def _arrives(
    pending: PendingChanges,
    warband: int,
    name: str,
    warrior: int | None,
    loser: Roster | None,
    pays: bool = True,
) -> None:
    if not _kept_unique(pending, warband, name, warrior):
        return
    if not marked(pending[warband], marks.FOUND + name):
        pending.add([mark(pending[warband], marks.FOUND + name, RULE)])
    pending.add(_given_a_bearer(pending[warband], name))
    if not pays:
        return
    pending.add(_earned(pending[warband], "artefact-gained", name))
    if loser:
        pending.add(_earned(pending[warband], "artefact-taken", name, loser))
    for rival in pending.playing:
        if rival.number != warband:
            pending.add(_earned(rival, "artefact-missed", name))


def _kept_unique(pending: PendingChanges, warband: int, name: str, warrior: int | None) -> bool:
    """Takes back any copy. False when the warband gained nothing but a copy."""
    roster = pending[warband]
    rival = holder_of(name, (other for other in pending.playing if other.number != warband))
    owned = roster.owned(Kind.ITEM, name)
    if spare := owned if rival else owned - 1:
        text = f"There is only one {name}, and {(rival or roster).name} has it"
        place = roster.member(warrior or 0) or roster
        pending.add(
            [item(roster, name, -min(spare, place.count(Kind.ITEM, name)), warrior, RULE, text)]
        )
        if rival or marked(roster, marks.FOUND + name):
            return False
    for leaver in pending.everyone:
        if leaver.number != warband and leaver.owned(Kind.ITEM, name):
            text = f"{name} was left behind, and {roster.name} found it"
            pending.add([item(leaver, name, -1, bearer(leaver, name), RULE, text)])
    return pending[warband].owned(Kind.ITEM, name) > 0


def _given_a_bearer(roster: Roster, name: str) -> list[Change]:
    hero = roster.leader or next(iter(roster.heroes), None)
    holder, people = bearer(roster, name), people_of(roster)
    if not hero or holder == hero.number:
        return []
    if holder is None and people in MAY_STORE:
        return []
    if any(holder == other.number for other in roster.heroes) and people not in GIVE_TO_LEADER:
        return []
    text = f"{hero.name} carries {name}"
    return [
        item(roster, name, -1, holder, RULE, text),
        item(roster, name, 1, hero.number, RULE, text),
    ]


def _earned(roster: Roster, when: Trigger, name: str, foe: Roster | None = None) -> list[Change]:
    objective = pursued_by(roster)
    earn = objective.earn(when) if objective else None
    return earn_once(roster, earn, name) if earn and (not foe or earn.against(foe)) else []
