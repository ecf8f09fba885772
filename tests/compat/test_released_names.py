import ast
import os
import subprocess
import sys
from pathlib import Path

from musterroll_compat.loader import MOVED, PACKAGES, TABLE

ROOT = Path(__file__).parents[2]


def program(*arguments):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "campaign.site.settings"}
    ran = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=env, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.splitlines()


def test_every_released_name_imports_and_takes_its_arguments():
    assert program("-m", "tests.compat.names") == []


def test_an_old_program_may_name_arguments_and_set_things_on_a_module():
    old = """
from random import Random
from scenarios.rules.dice import D6
from scenarios.rules.procedure import likely_answers, replay
from scenarios.rules.questions import Roll, Step
from warbands.rules import perks
import warbands.rules.counters

def procedure():
    yield Step([Roll(key="die", prompt="Roll", dice=D6)])
    return "done"

print(replay(procedure(), {}, stand_in=likely_answers(Random(1))).outcome)
perks.VISIT = "changed"
print(warbands.rules.counters.VISIT)
"""
    assert program("-c", old) == ["done", "changed"]


def test_the_project_imports_no_old_name():
    old = {*MOVED, *PACKAGES}
    old |= {f"{module}.{name}" for module, names in TABLE["names"].items() for name in names}
    used = [
        f"{path.relative_to(ROOT)}: {node.module}.{alias.name}"
        for folder in ("campaign", "scenarios", "warbands", "tests")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if {node.module, f"{node.module}.{alias.name}"} & old
    ]
    assert used == []
