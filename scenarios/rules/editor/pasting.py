"""Makes a table, and the award that leads to it, from lines pasted out of a blog."""

import re
from collections.abc import Iterator, Sequence

from scenarios.rules.dice import Dice
from scenarios.rules.editor.awarding import AWARDS, EFFECTS, ROWS, TABLES
from scenarios.rules.editor.boxes import Draft
from scenarios.rules.editor.drafts import tidy
from scenarios.rules.editor.edits import append, give_slugs
from scenarios.rules.editor.outline import ASKS
from scenarios.rules.refusal import Refusal

ROLLERS = {
    "counters": "Each side, for each counter",
    "winner": "The winner, once",
    "all": "Each side, once",
    "nobody": "Nobody: it is not a reward",
}
_ROW = re.compile(r"(\d{1,3}(?: ?[-–—] ?\d{1,3}|\+)?)(?![\w+])[\s.:)|–—-]*(.*)")
_HEADING = re.compile(r"(\d?D\d{1,3})\b", re.IGNORECASE)
_AMOUNT = r"(?<![\w+])([+-]?(?:\d{0,3}D\d{1,3}(?: ?[x×] ?\d{1,4})?(?:\+\d{1,4})?|\d{1,5})|an?|one)"
_GAINS = {
    "gold": r"gc|gold|crowns",
    "shards": r"(?:pieces? of )?wyrdstones?|shards?|treasures?",
    "xp": r"xp|exp|experience",
    "cp": r"cp|campaign points?",
}
_LOSS = re.compile(r"\b(?:los[et]s?|pays?)\s+$", re.IGNORECASE)
_USUAL_DICE = ("D6", "D3", "2D6", "D66", "3D6", "D8", "D10", "D12", "D20", "D100")


def add_table(
    draft: Draft, name: str, pasted: str, roller: str, counters: str, items: Sequence[str]
) -> str:
    """Returns the table's slug. With nothing pasted, it has an empty row for each face of a D6."""
    dice, rows = read_rows(pasted, items)
    rows = rows or [{"roll": str(face), "effects": [{}]} for face in range(1, 7)]
    table = append(draft, TABLES, tidy({"name": name, "dice": dice, "rows": rows}, TABLES))
    ask = _counted(draft, counters) if roller == "counters" else None
    give_slugs(draft)
    if roller != "nobody":
        award = {
            "name": name,
            "per": ask["slug"] if ask else "",
            "when": [{"test": "won"}] if roller == "winner" else [],
            "effects": [{"do": "table", "table": table["slug"]}],
        }
        append(draft, AWARDS, tidy(award, AWARDS))
        give_slugs(draft)
    return str(table["slug"])


def _counted(draft: Draft, name: str) -> Draft:
    same = (ask for ask in draft["asks"] if ask["name"].casefold() == name.casefold())
    return next(same, None) or append(draft, ASKS, tidy({"name": name}, ASKS))


def read_rows(pasted: str, items: Sequence[str]) -> tuple[str, list[Draft]]:
    """A line that starts with a roll starts a row; any other continues the one before."""
    dice, found = "", list[list[str]]()
    for line in filter(None, (" ".join(line.split()).strip("| ") for line in pasted.splitlines())):
        if row := _ROW.fullmatch(line):
            found.append([re.sub(r" ?[–—-] ?", "-", row[1]), row[2]])
        elif found:
            found[-1][1] += f"\n{line}"
        elif heading := _HEADING.search(line):
            dice = heading[1].upper()
    if pasted.strip() and not found:
        raise Refusal("Start each row of the table with its roll, like “1-2 Nothing”.")
    if len(found) > ROWS.most:
        raise Refusal(f"That is {len(found)} rows, and a table has room for {ROWS.most}.")
    rows = [_row(roll, words.strip(), items) for roll, words in found]
    return dice or _dice_for([roll for roll, _ in found]), rows


def _dice_for(rolls: Sequence[str]) -> str:
    numbers = [int(number) for roll in rolls for number in re.findall(r"\d+", roll)]
    ends = min(numbers, default=1), max(numbers, default=6)
    for dice in _USUAL_DICE:
        totals = Dice.parse(dice).totals()
        if ends == (totals[0], totals[-1]):
            return dice
    return "D6" if ends[1] <= 6 else "2D6"


def _row(roll: str, words: str, items: Sequence[str]) -> Draft:
    name, *rest = re.split(r"[:.!|]\s|\s[-–—|]\s|\n", words, maxsplit=1)
    text = " ".join("".join(rest).split())
    if len(name) > 80:
        name, text = name[:79].rpartition(" ")[0] + "…", " ".join(words.split())
    effects = list(effects_in(text, items)) or list(effects_in(name, items)) or [{}]
    return {"roll": roll, "name": name.strip(" .:"), "text": text, "effects": effects}


def effects_in(words: str, items: Sequence[str]) -> Iterator[Draft]:
    gains = [({"do": do}, rf"{_AMOUNT} ?(?:{nouns})\b") for do, nouns in _GAINS.items()]
    # Longest first, so that a Dwarf Axe is not also an Axe.
    for item in sorted(items, key=len, reverse=True):
        if item.casefold() in words.casefold():
            pattern = rf"(?:{_AMOUNT} )?\b{re.escape(item)}s?\b"
            gains.insert(len(gains) - len(_GAINS), ({"do": "item", "item": item}, pattern))
    found = []
    for effect, pattern in gains:
        if match := re.search(pattern, words, re.IGNORECASE):
            amount = (match[1] or "a").replace(" ", "").upper().replace("X", "x").lstrip("+")
            amount = "1" if amount.isalpha() else amount
            lost = _LOSS.search(words[: match.start()]) and not amount.startswith("-")
            found.append((match.start(), effect | {"amount": f"-{amount}" if lost else amount}))
            words = words.replace(match[0], "#" * len(match[0]), 1)
    yield from [effect for _, effect in sorted(found, key=lambda pair: pair[0])][: EFFECTS.most]
