"""What a type, an item or a skill means is in its data, so the rules never know one by name."""

import ast
from functools import cache
from inspect import isfunction, signature
from pathlib import Path

from scenarios.rules.changes import Kind
from warbands.rules import catalogue, founding, traits
from warbands.rules.importers import glossary
from warbands.rules.post_battle import wounds

ROOT = Path(__file__).parents[3]
# The same word in another sense.
NAMESAKES = {"Curse"}


@cache
def sources():
    paths = [*ROOT.glob("warbands/rules/**/*.py"), *ROOT.glob("campaign/**/*.py")]
    return {
        path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for path in paths
        if "migrations" not in path.parts
    }


def catalogue_names():
    bands = catalogue.warband_types()
    rows = (*bands, *catalogue.hired_swords(), *(row for band in bands for row in band.warriors))
    kinds = (Kind.ITEM, Kind.SKILL, Kind.SPELL)
    lore = catalogue.lore()
    held = (name for kind in kinds for name in catalogue.known_names(kind))
    return {*(row.name for row in rows), *held, *lore.marks, *lore.mutations, *lore.spells}


def names_in(tree, names):
    texts = (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant))
    return {text for text in texts if isinstance(text, str) and text.rpartition(":")[2] in names}


def test_no_rule_names_anything_in_the_catalogue():
    names = catalogue_names() - NAMESAKES
    assert names_in(ast.parse('hero.count(ITEM, "Wardog"), "recruit:Zombie"'), names) == {
        "Wardog",
        "recruit:Zombie",
    }
    found = {
        path: names_in(tree, names)
        for path, tree in sources().items()
        if "rules" in Path(path).with_suffix("").parts
    }
    assert {path: named for path, named in found.items() if named} == {}


def look_ups():
    """By name, the place of the argument that brings a campaign's own entries."""
    found = {"item": 1}
    for module in (catalogue, founding, traits, glossary, wounds):
        for name, function in vars(module).items():
            if isfunction(function) and "within" in (takes := list(signature(function).parameters)):
                found.setdefault(name, takes.index("within"))
    return found


def blind_calls(tree, places):
    imports = (n for n in ast.walk(tree) if isinstance(n, ast.ImportFrom))
    imported = {a.name for n in imports if n.module.startswith("warbands") for a in n.names}
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        owner, _, name = ast.unparse(call.func).rpartition(".")
        if name in places and (owner in ("catalogue", "glossary") or name in imported):
            starred = any(isinstance(argument, ast.Starred) for argument in call.args)
            named = any(keyword.arg in ("within", "rules") for keyword in call.keywords)
            if len(call.args) <= places[name] and not (starred or named):
                yield ast.unparse(call)


def test_every_look_up_can_see_a_campaigns_own_entries():
    places = look_ups()
    assert list(blind_calls(ast.parse("catalogue.item(name)"), places)) == ["catalogue.item(name)"]
    found = {path: list(blind_calls(tree, places)) for path, tree in sources().items()}
    assert {path: calls for path, calls in found.items() if calls} == {}
