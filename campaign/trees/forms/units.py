"""The questions on a Warmaster unit's page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scenarios.rules.questions import Answers, Option, Pick, PickMany, Question, Words, YesNo
from warbands.rules.warmaster.army import (
    KIT,
    LONGEST_HONOUR,
    LONGEST_NAME,
    MOST_HONOURS,
    Army,
    Unit,
)
from warbands.rules.warmaster.muster import Muster, bound_kit

NONE = Option("", "None")


def unit_questions(unit: Unit, army: Army, muster: Muster, *, closed: bool) -> list[Question]:
    """A closed list's units can still be named and honoured."""
    kit = [] if closed else list(_kit_questions(unit, army, muster))
    return [*_fame_questions(unit), *kit]


def as_answered(unit: Unit, answers: Answers) -> Unit:
    honours = dict.fromkeys([*answers.get("honours", ()), answers.get("new-honour", "")])
    kit = {slot: answers[slot] for slot in (*KIT, "reserve") if slot in answers}
    return replace(unit, name=answers["name"], honours=tuple(filter(None, honours)), **kit)


def _fame_questions(unit: Unit) -> Iterator[Question]:
    yield Words(key="name", prompt="Name, if it has one", longest=LONGEST_NAME)
    if unit.honours:
        yield PickMany(
            key="honours",
            prompt="Battle honours",
            help="Untick one to strike it.",
            options=[Option(honour, honour) for honour in unit.honours],
            default=unit.honours,
        )
    if len(unit.honours) < MOST_HONOURS:
        yield Words(
            key="new-honour",
            prompt="Add a battle honour",
            help="A note that stays with it from battle to battle. It changes no figures.",
            longest=LONGEST_HONOUR,
        )


def _kit_questions(unit: Unit, army: Army, muster: Muster) -> Iterator[Question]:
    troop, bound = muster.faction.troops[unit.troop], bound_kit(unit, muster)
    if muster.reserve or unit.reserve:
        yield YesNo(key="reserve", prompt="Starts in reserve?", default=unit.reserve)
    for slot, prompt, options in (
        ("mount", "Mount", _upgrades(troop.mounts, muster)),
        ("attached", "Added stand", _upgrades(troop.attachments, muster)),
        ("item", "Magic item", _items(unit, army, muster)),
    ):
        now, help = getattr(unit, slot), ""
        options = [NONE, *options]
        if slot in bound:
            options = [o for o in options if o.value in (bound[slot], muster.prize or bound[slot])]
            help = "A veteran keeps what it had in the last battle."
        if all(option.value != now for option in options):
            options.append(Option(now, now or NONE.label, "Not allowed here"))
        if options != [NONE]:
            yield Pick(key=slot, prompt=prompt, help=help, options=options, default=now)


def _upgrades(names: Sequence[str], muster: Muster) -> list[Option]:
    upgrades = (muster.faction.upgrades[name] for name in names)
    return [
        Option(upgrade.name, upgrade.name, f"{upgrade.points} points. Attack {upgrade.attack}")
        for upgrade in upgrades
        if not muster.bar(upgrade)
    ]


def _items(unit: Unit, army: Army, muster: Muster) -> list[Option]:
    troop = muster.faction.troops[unit.troop]
    bearers = {other.item: other.label for other in army if other.number != unit.number}
    granted = muster.prize if muster.bears != "no" else ""
    options = []
    for item in sorted(muster.faction.items.values(), key=lambda item: not item.prize):
        price = item.price(troop)
        if price is not None and (not item.prize or item.name == granted):
            taken = f". Already with {bearers[item.name]}" if item.name in bearers else ""
            options.append(Option(item.name, item.name, f"{price} points. {item.effect}{taken}"))
    return options
