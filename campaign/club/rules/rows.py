"""The parts of a form that are rows: special rules and equipment lists."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

from campaign.club.rules.boxes import names_in
from campaign.club.rules.kinds import Data
from scenarios.rules.editor.boxes import Box, Draft, Group
from warbands.rules import catalogue
from warbands.rules.entries import Club
from warbands.rules.entries.special_rules import shared_rules
from warbands.rules.importers.words import Names
from warbands.rules.ruleset import Ruleset

STEPS = {
    "": "Never",
    "hiring": "When hiring",
    "before-battle": "Before a battle",
    "injuries": "At injuries",
    "after-battle": "After a battle",
    "advances": "At advances",
    "exploration": "At exploration",
    "selling": "When selling finds",
    "trading": "When trading",
    "captive": "With a captive",
}


@cache
def usual_equipment() -> tuple[str, ...]:
    """What a fifth or more of the shipped warbands have on a list, in the price chart's order."""
    bands = catalogue.warband_types(Ruleset())
    listed = Counter(name for band in bands for name in band.all_equipment)
    return tuple(
        row.name for row in catalogue.shipped_items() if listed[row.name] * 5 >= len(bands)
    )


def _rule_rows(rules: Any) -> Draft:
    given = ({"name": rule} if isinstance(rule, str) else rule for rule in rules or ())
    return {"rows": [{"name": "", "step": "", "summary": ""} | rule for rule in given]}


def _rules(typed: Draft) -> list[Data | str]:
    """A rule with only a name is one of those that warbands share."""
    shared = Names(shared_rules())
    rules: list[Data | str] = []
    for row in typed["rows"]:
        rule = {key: value.strip() for key, value in row.items() if value.strip()}
        known = None if "summary" in rule else shared.exact(rule.get("name", ""))
        if known and "step" in rule:
            rule |= {"name": known.name, "summary": shared_rules()[known.name].summary}
        rules.append(known.name if known and "step" not in rule else rule)
    return rules


RULES = Group(
    "rules",
    "special rule",
    [
        Box("name", "Name", "item"),
        Box("step", "Remind the player", "select", STEPS),
        Box("summary", "What it does", "prose"),
    ],
    30,
    needs=("name", "summary"),
    label="Special rules",
    help="A common rule, such as Leader or Fear, needs only its name.",
    add="Add a special rule",
    unpack=_rule_rows,
    pack=_rules,
)


def equipment_lists(club: Club, spelt: Callable[[str], str]) -> Group:
    arms = (row.name for row in club.items if row.category != "misc")
    usual = {name: name for name in (*usual_equipment(), *arms)}

    def rows(lists: Any) -> Draft:
        return {
            "rows": [
                {
                    "was": name,
                    "name": name,
                    "usual": [item for item in usual if item in items],
                    "others": ", ".join(item for item in items if item not in usual),
                }
                for name, items in (lists or {}).items()
            ]
        }

    def lists(typed: Draft) -> Data:
        found: Data = {}
        for row in typed["rows"]:
            items = [*row["usual"], *names_in(row["others"], spelt)]
            found.setdefault(row["name"].strip(), []).extend(items)
        return found

    boxes = [
        Box("was", kind="hidden"),
        Box("name", "Name of the list", width="full", example="Heroes"),
        Box("usual", "On it", "ticks", usual),
        Box("others", "And also", width="full", example="Lance, Warhorse"),
    ]
    return Group(
        "lists",
        "equipment list",
        boxes,
        12,
        needs=("name", "usual", "others"),
        label="Equipment lists",
        help="Each warrior’s page says which of them he uses.",
        add="Add an equipment list",
        unpack=rows,
        pack=lists,
    )
