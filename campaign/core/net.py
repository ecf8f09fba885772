"""What several entries come to, with each thing named."""

from collections.abc import Iterable
from dataclasses import replace

from campaign.core.receipts import Gain, gains
from campaign.core.state import CampaignState
from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import counted
from warbands.ledger import gear_notes
from warbands.models import Entry, Warrior
from warbands.rules import counters, marks

# The marks that a player would miss. The rest are the rules' bookkeeping.
_COUNTED = {
    marks.ADVANCES: ("advance", " taken"),
    GAMES_TO_MISS: ("game", " to miss"),
    counters.MAX_SIZE: ("place", " in the warband"),
    counters.SEARCH: ("rarity roll", ""),
    counters.SPELLS_TO_LEARN: ("spell", " to learn"),
    marks.EXTRA_DICE: ("extra roll", " at the next exploration"),
    marks.REROLLS_ONCE: ("re-roll", " at the next exploration"),
    marks.REROLLS: ("re-roll", " at every exploration"),
    marks.SHIFTS: ("die shift", " at every exploration"),
}
_FIGURES = {
    counters.UPKEEP_DUE: "gc of upkeep due",
    counters.RARE_BONUS: "on rarity rolls",
    counters.RARE_BONUS_ONCE: "on the next rarity rolls",
    marks.RARITY_BONUS: "on rarity rolls",
}
_PARTICULARS = {"name": "Name", "type": "Type", "kind": "Kind"}


def net_gains(state: CampaignState, entries: Iterable[Entry]) -> dict[int, list[Gain]]:
    """By warband. What is undone and posted again cancels out."""
    totals: dict[tuple[int, int | None, str, str], Change] = {}
    for change in (entry.change for entry in entries):
        # Gold from a sale bears the item's name, but is the same gold.
        name = "" if change.kind == Kind.GOLD else change.name
        key = change.warband, change.warrior, change.kind, name
        totals[key] = _added(totals[key], change) if key in totals else change
    shown = sorted(filter(_matters, totals.values()), key=lambda c: (c.warband, c.warrior or 0))
    net: dict[int, list[Gain]] = {}
    lone = _lone_warriors(state, shown)
    for gain in gains(state, shown):
        words = _words(gain.change) or gain.words
        if gain.change.kind == Kind.MODELS and gain.change.warrior in lone:
            words = "Is back" if gain.change.amount > 0 else "Leaves the roster"
        gain = replace(gain, words=words)
        net.setdefault(gain.change.warband, []).append(gain)
    return net


def _lone_warriors(state: CampaignState, changes: Iterable[Change]) -> set[int]:
    """Of those who gain or lose a model, the ones who are no group."""
    counted_in = [change.warrior for change in changes if change.kind == Kind.MODELS]
    found = Warrior.objects.filter(ledger_id=state.campaign.ledger_id, number__in=counted_in)
    return set(found.exclude(kind="henchman").values_list("number", flat=True))


def _added(earlier: Change, later: Change) -> Change:
    if later.kind == Kind.SET:
        return replace(later, data={"from": earlier.data["from"], "to": later.data["to"]})
    return replace(later, amount=earlier.amount + later.amount)


def _matters(change: Change) -> bool:
    if change.kind == Kind.SET:
        return bool(change.data["from"] != change.data["to"])
    if change.kind == Kind.NOTE:
        return change.rule == gear_notes.RULE
    return bool(change.amount and (change.kind != Kind.MARK or _words(change)))


def _words(change: Change) -> str:
    """Where a receipt would leave it to the reason beside it, which a total has not got."""
    gained = change.amount > 0
    match change.kind:
        case Kind.WARRIOR:
            return "Joins" if gained else "Leaves the roster"
        case Kind.NOTE:
            return change.text
        case Kind.SET if change.name in _PARTICULARS:
            return f"{_PARTICULARS[change.name]}: {change.data['to'] or 'none'}"
        case Kind.MARK:
            return _mark_words(change.name, change.amount)
    return ""


def _mark_words(mark: str, amount: int) -> str:
    sign = "+" if amount > 0 else "−"
    if mark in _COUNTED:
        noun, rest = _COUNTED[mark]
        return f"{sign}{counted(abs(amount), noun)}{rest}"
    if mark in _FIGURES:
        return f"{sign}{abs(amount)} {_FIGURES[mark]}"
    if mark == marks.CAPTIVE:
        return "A captive" if amount > 0 else "No longer a captive"
    if mark.startswith(marks.SKILL_LIST):
        return f"{'' if amount > 0 else 'Loses: '}{mark.removeprefix(marks.SKILL_LIST)} skills"
    if mark.startswith(counters.OFFER):
        item = mark.removeprefix(counters.OFFER).partition(":")[2]
        return f"{'Has' if amount > 0 else 'Loses'} the offer of {item}"
    return ""
