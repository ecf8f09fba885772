"""What is said of any warrior has to suit a Sister, a Zombie and a club's own types alike."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

import warbands

HOME = Path(warbands.__file__).parent
MALE = re.compile(r"\b(he|his|him|himself)\b", re.I)
# Stored answers, which can't be reworded.
PIT_FIGHT = {"He won", "He lost"}
# The man who offers to join a group.
ABOUT_A_MAN = {"followers.py"}
SHARED = ["conditions", "special-rules", "tags", "weapon-rules", "skills/general"]


def texts(data):
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from texts(each)
    elif isinstance(data, str):
        yield data


@pytest.mark.parametrize(
    "name",
    [*(f"mordheim/{name}" for name in SHARED), "post-battle/injuries", "post-battle/in-words"],
)
def test_shared_rules_assume_no_gender(name):
    said = set(texts(tomllib.loads((HOME / "data" / f"{name}.toml").read_text(encoding="utf-8"))))
    assert [text for text in said - PIT_FIGHT if MALE.search(text)] == []


def test_questions_and_receipts_assume_no_gender():
    said = []
    for folder in ("post_battle", "dealing", "reference"):
        for path in (HOME / "rules" / folder).glob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            if path.name not in ABOUT_A_MAN:
                said += [
                    n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings
                ]
    assert len(said) > 100
    assert [text for text in said if isinstance(text, str) and MALE.search(text)] == []
