"""Rolls on tables and turns their effects into changes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, groupby

from scenarios.rules import targets
from scenarios.rules.changes import Change
from scenarios.rules.describe import TARGETS, describe, gain_words, sentence
from scenarios.rules.dice import Dice, Rolled
from scenarios.rules.effects import ROLLED, Effect
from scenarios.rules.entries import enter, note
from scenarios.rules.procedure import Line, Procedure, ask, roll, together
from scenarios.rules.questions import Number, Option, Pick
from scenarios.rules.situation import Situation, Spot, keyed
from scenarios.rules.tables import Row, Table, common
from scenarios.rules.theft import steal

Changes = Procedure[list[Change]]


def all_of(procedures: Iterable[Changes]) -> Changes:
    return list(chain.from_iterable((yield from together(procedures))))


def roll_on(situation: Situation, table: Table, spot: Spot) -> Changes:
    """Asks under `spot.key`. A row that changes nothing leaves one note."""
    if table.rule:
        spot = replace(spot, rule=table.rule, dice=(), text=table.name)
    rolled = None
    if table.kind in ("roll", "test"):
        dice = Dice.parse(table.dice)
        rolled = yield from roll(spot.key, table.name, dice, heading=spot.heading)
        row = table.row(rolled.total) if table.kind == "roll" else None
        row = row or (yield from _tested(situation, table, spot, rolled))
    elif not (row := (yield from _chosen(situation, table, spot))):
        return []
    return (yield from apply_row(situation, row, spot, rolled))


def apply_row(situation: Situation, row: Row, spot: Spot, rolled: Rolled | None = None) -> Changes:
    """For a row that the caller found with dice of its own."""
    faces = rolled.faces if rolled else ()
    told = " ".join(filter(None, (sentence(row.name), row.text)))
    yield Line(f"{spot.heading}: {told}" if spot.heading else told, faces)
    text = f"{spot.text}: {row.name}" if spot.text else row.name
    spot = replace(
        spot, text=text, dice=(*spot.dice, *faces), rolled=rolled or spot.rolled, in_row=True
    )
    changes = yield from apply_effects(situation, row.effects, spot)
    return changes or [note(situation, spot)]


def apply_effects(situation: Situation, effects: Sequence[Effect], spot: Spot) -> Changes:
    """In order, but plain loot shares a screen."""
    seen: Counter[str] = Counter()
    changes: list[Change] = []
    for loot, run in groupby(effects, _is_loot):
        procedures = []
        for effect in run:
            part = keyed(f"{effect.do} {effect.name}")
            seen[part] += 1
            part += f".{seen[part]}" if seen[part] > 1 else ""
            procedures.append(_apply(situation, effect, spot, part))
        for batch in [all_of(procedures)] if loot else procedures:
            changes += yield from batch
    return changes


def on_gaining(situation: Situation, item: str, spot: Spot) -> Changes:
    """Rolls for an item that has a table of its own, such as a map. Nothing for the rest."""
    if item not in common().on_item:
        return []
    table = common().tables[common().on_item[item]]
    return (yield from roll_on(situation, table, spot.under("read", heading=item)))


def _is_loot(effect: Effect) -> bool:
    return effect.do in ("gold", "shards", "item") and not effect.to and not effect.when


def _tested(situation: Situation, table: Table, spot: Spot, rolled: Rolled) -> Procedure[Row]:
    if tested := spot.warrior or (None if spot.someone else situation.roster.leader):
        value = tested.stat(table.stat)
    else:
        prompt = f"What {table.stat} does {spot.who or 'the leader'} have?"
        likely = 7 if table.stat == "Ld" else 3
        key = f"{spot.key}/{keyed(table.stat)}"
        value = yield from ask(
            Number(key=key, prompt=prompt, heading=spot.heading, most=10, default=likely)
        )
    outcome = "pass" if rolled.total <= value else "fail"
    return next(row for row in table.rows if row.roll == outcome)


def _chosen(situation: Situation, table: Table, spot: Spot) -> Procedure[Row | None]:
    rows = {}
    for row in table.rows:
        if (yield from situation.holds(row.when, spot)):
            if table.kind == "first":
                return row
            rows[row.name] = row
    if len(rows) < 2:
        return next(iter(rows.values()), None)
    options = [Option(name, name, _hint(situation, row)) for name, row in rows.items()]
    question = Pick(
        key=spot.key,
        prompt=table.name,
        help=table.text,
        heading=spot.heading,
        options=options,
        default=options[0].value,
    )
    return rows[(yield from ask(question))]


def _hint(situation: Situation, row: Row) -> str:
    return row.text or "; ".join(describe(effect, situation.tables) for effect in row.effects)


def _apply(situation: Situation, effect: Effect, spot: Spot, part: str) -> Changes:
    if effect.do == "cp" and not situation.earns_cp:
        return []
    to = targets.aim(effect, spot)
    picks = to not in ("", "warband", "warrior", "rival")
    # On a roster the conditions sift the candidates. Paper is asked once for a row's effects.
    if (not picks or situation.roster.paper) and not (
        yield from situation.holds(effect.when, spot)
    ):
        return []
    spot = spot.under(part)
    if not picks or to.startswith("shared"):
        if picks and not situation.roster.paper and not targets.candidates(situation, effect, spot):
            return []
        return (yield from _if_rolled(situation, effect, spot))
    if to.startswith(("each", "everyone")) or not effect.need:
        return (yield from _on_targets(situation, effect, spot))
    # Nobody is picked for something that may not happen.
    spot, passed = yield from _needed(effect, spot)
    if not passed:
        return [note(situation, spot)]
    return (yield from _on_targets(situation, effect.model_copy(update={"need": 0}), spot))


def _on_targets(situation: Situation, effect: Effect, spot: Spot) -> Changes:
    found = yield from targets.spots(situation, effect, spot)
    # A dozen lines of "+1 XP" would bury the rolls that matter.
    alike = len(found) > 1 and effect.do == "xp" and effect.amount.isdecimal() and not effect.need
    if alike:
        yield Line(sentence(f"{spot.text}: {describe(effect)}".removeprefix(": ")), echo=True)
    each = (_if_rolled(situation, effect, replace(one, quiet=alike)) for one in found)
    return (yield from all_of(each))


def _needed(effect: Effect, spot: Spot) -> Procedure[tuple[Spot, bool]]:
    what = effect.name if effect.do == "item" else gain_words(effect, effect.amount)
    prompt = f"{what.rstrip('.')} (needs {effect.need}{'+' if effect.need < 6 else ''})"
    rolled = yield from roll(f"{spot.key}/need", prompt, Dice(1), heading=spot.heading or spot.text)
    spot = replace(spot, dice=(*spot.dice, *rolled.faces))
    if rolled.total >= effect.need:
        return spot, True
    yield Line(f"{prompt}: no luck.", rolled.faces, echo=True)
    return replace(spot, text=f"{spot.text}: {prompt}, no luck".removeprefix(": ")), False


def _if_rolled(situation: Situation, effect: Effect, spot: Spot) -> Changes:
    if effect.need:
        spot, passed = yield from _needed(effect, spot)
        if not passed:
            return [note(situation, spot)]
    if effect.amount == ROLLED:
        return (
            yield from _happen(situation, effect, spot, spot.rolled.total if spot.rolled else 0)
        )
    what = "How many rolls" if effect.do == "table" else gain_words(effect, effect.amount)
    prompt = f"{spot.text.rpartition(': ')[2]}: {what}".removeprefix(": ")
    rolled = yield from roll(spot.key, prompt, Dice.parse(effect.amount), heading=spot.heading)
    spot = replace(spot, dice=(*spot.dice, *rolled.faces))
    return (yield from _happen(situation, effect, spot, rolled.total, rolled.faces))


def _happen(
    situation: Situation, effect: Effect, spot: Spot, amount: int, faces: tuple[int, ...] = ()
) -> Changes:
    if effect.do == "table":
        table = situation.tables[effect.name]
        rolls = (spot.under(f"roll-{n + 1}") for n in range(amount))
        return (yield from all_of(roll_on(situation, table, each) for each in rolls))
    if effect.do == "steal":
        return (yield from steal(situation, spot))
    if effect.do == "hook" and (hook := situation.hooks.get(effect.name.partition(":")[0])):
        known = len(situation.made)
        changes = yield from hook(situation, effect, spot, amount)
        recorded = {id(change) for change in situation.made[known:]}
        situation.made += [change for change in changes if id(change) not in recorded]
        return changes
    if effect.to.startswith("shared"):
        return (yield from _shared(situation, effect, spot, amount, faces))
    rival = None
    if effect.to == "rival" and not (rival := (yield from targets.rival(situation, effect, spot))):
        return []
    changes = yield from enter(situation, effect, spot, amount, faces, rival)
    for n in range(min(amount, 3) if effect.do == "item" else 0):
        changes += yield from on_gaining(situation, effect.name, spot.under(f"copy-{n + 1}"))
    return changes


def _shared(
    situation: Situation, effect: Effect, spot: Spot, amount: int, faces: tuple[int, ...]
) -> Changes:
    split = [(replace(spot, someone=TARGETS[effect.to]), amount)]
    if not situation.roster.paper:
        members = targets.candidates(situation, effect, spot)
        split = yield from targets.shares(members, amount, spot)
    return (yield from all_of(enter(situation, effect, on, share, faces) for on, share in split))
