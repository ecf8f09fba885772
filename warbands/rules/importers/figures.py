"""The figures in a typed roster, by what is written beside them."""

import re

from scenarios.rules.roster import STATS
from warbands.rules.importers.words import key, vocabulary

_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {word: n for n, word in enumerate(_COUNTING, 1)} | {"brace": 2, "pair": 2, "dual": 2}
STAT_NAMES = {
    "M": "m, move, movement",
    "WS": "ws, weapon skill, weaponskill",
    "BS": "bs, ballistic skill",
    "S": "s, str, strength",
    "T": "t, toughness",
    "W": "w, wounds, wound",
    "I": "i, initiative",
    "A": "a, attacks, attack",
    "Ld": "ld, leadership",
}
# What a figure is of. Those of HIS may be one warrior's.
_TOTALS = {
    "gold": "gold, gold crowns, gold crown, gc, crowns, treasury, treasure chest, gold remaining, "
    "remaining gold, gold left, remaining, left, left over, leftover, unspent, not used, bank, "
    "banked, saved, spare, money, cash, funds, purse, coins, war chest, reserve, leaves, leaving, "
    "gold in hand, gold on hand, cash in hand, current gold, total gold, gold stash, savings, "
    "unspent gold, leftover gold, spare gold, available gold, warp tokens",
    "shards": "wyrdstone, wyrdstones, shards, shard, wyrdstone shards, wyrdstone shard, warpstone, "
    "stones",
    "rating": "rating, warband rating, total rating",
    "models": "models, members, total models, model count, warband size, count, qty, number, size, "
    "number in group, group size, number of models, quantity",
    "xp": "total experience, total xp, total exp",
    "cost": "total cost, cost, warband cost, total, grand total, spent, total spent, gold spent",
}
TOTALS = vocabulary(_TOTALS)
GROUP_SIZES = set(map(key, ("count", "qty", "quantity", "number", "number in group", "group size")))
HIS = GROUP_SIZES | set(map(key, ("rating", "models", "number of models", "size", "cost", "total")))


def _any_of(*ways: str) -> str:
    return "|".join(sorted(", ".join(ways).split(", "), key=len, reverse=True))


_STATS = vocabulary(STAT_NAMES)
_STAT = _any_of(*STAT_NAMES.values())
_LONG_STAT = "|".join(way for way in _STAT.split("|") if len(way) > 2)
_GOLD = r"(?:gcs?|g|gold(?: crowns?)?|crowns?|warp tokens?|pts?|points)\b"
_XP = r"(?:xp|exp|experience(?: points)?|ep)\b\.?"
_IS = r"(?: is| holds| has| of)?[ ~]{0,3}[:=|–-]?[ ~|]{0,4}"
_N = r"\d{1,6}(?:,\d{3}\b|\.0\b)?"
# The working after a figure, as in “17 -> 21”, “80 - 45 = 35” and “10+2”.
_WORKING = (
    rf"(?:(?: ?(?:->|→) ?{_N}){{1,20}}|(?: ?[-+x×] ?{_N}){{1,20}} ?= ?{_N}|(?:\+{_N}){{1,20}}\b)?"
)
STAT_FIGURE = r"(?:\d?D[36]|\d\d?)(?:/\d\d?)?(?:\"|''|”|\*|\(\d\d?\))?"

# Where several fit, the first holds.
FIGURES = {
    "letters": r"\b" + r"[ |/,]{1,3}".join(STATS) + r"\b(?:[ |]{1,3}(?:sv|save)\b)?",
    "profile": rf"(?<![\w+])(?:{STAT_FIGURE}[ |,]{{1,3}}){{8}}{STAT_FIGURE}(?![ |,]{{0,3}}\d)"
    r"|\b\d\d?(?:[/-]\d\d?){8}\b",
    "change": rf"(?<!\d)[+-]\d ?(?:{_STAT})\b(?!/)|\b(?:{_STAT}) ?[+-]\d\b",
    "stat": rf"\b(?:(?-i:{'|'.join(STATS)}|LD|ws|bs|ld)[:=]? ?|(?:{_LONG_STAT}): ?)"
    rf"{STAT_FIGURE}(?![\w-]| {_GOLD})",
    "save": r"\b(?:sv|save):? ?(?:\d\+|-)",
    "xp": rf"(?:(?<!\w)\+|(?<![\w+])){_N}{_WORKING}x? ?{_XP}(?![:=]? ?\d{{1,3}}(?! ?[\dxa-z]))"
    rf"|\b{_XP}{_IS}\(?[x+]?{_N}{_WORKING}\b\)?",
    "upkeep": rf"\bupkeep{_IS}{_N}(?: ?{_GOLD})?|\b{_N}(?: ?{_GOLD})? upkeep(?: cost)?",
    "total": rf"\b(?:{_any_of(*_TOTALS.values())}){_IS}-?{_N}{_WORKING}(?!\d)"
    rf"(?! ?(?:x\b|{_XP}|shard|wyrd|model)(?![a-z ]{{0,14}}: ?\d))"
    rf"(?: ?{_GOLD})?|\b(?:{_any_of(_TOTALS['shards'])}){_IS}{_N} shards?\b"
    rf"|(?<![\w+]){_N} ?(?:{_GOLD} )?(?:in (?:the )?)?"
    rf"(?:{_any_of(_TOTALS['shards'], _TOTALS['rating'], 'models, members, treasury, spent')}"
    r"|left over|left|remaining|unspent|bank|banked|saved|reserve|spare(?! ?\w)"
    r"|(?:(?<=in )|(?<=in the ))stash)\b(?: of wyrdstone)?"
    rf"|^=>? ?{_N}(?: ?{_GOLD}|$)",
    "price": rf"\((?=[^()]{{0,60}}[+=])(?:[\d +x×*=>,]|gc){{2,60}}\)|@ ?{_N}(?: ?{_GOLD})?"
    # No group is so large, so the 28 in “28 x 4” is a price.
    rf"|\b{_N} ?{_GOLD}|(?<==) ?{_N}\b|\b(?:1[5-9]|[2-9]\d|\d{{3}})(?= ?[x×] ?\d)"
    rf"|\bsub-?total{_IS}{_N}(?: ?{_GOLD})?",
    "ordinal": r"#\d\d?\b",
    "times": r"\b\d{1,3} ?[x×](?![a-z])|\b\d{1,3}x(?=[a-z]{3})|(?<![a-z])[x×] ?\d{1,3}\b",
    "number": rf"\b{_N}\b",
}


def amount(written: str) -> int:
    """What it comes to, if it shows its working."""
    result = re.split(r"=(?= ?\d)|->|→", written)[-1]
    found = re.search(rf"(?:(?<=[ :|])-)?{_N}(?:\+{_N})*", result)
    return sum(int(float(n.replace(",", ""))) for n in found[0].split("+")) if found else 0


def label_of(total: str) -> str:
    """The key in TOTALS of “Gold: 35”, “35 gc left” or “=> 500”."""
    before, after = re.split(rf"{_N}", total, maxsplit=1)
    after = re.sub(rf"^ ?{_GOLD}|\bin (the )?| of wyrdstone", "", after, flags=re.I)
    before = re.sub(r"(?i) (?:is|holds|has|of)\W*$", "", before)
    after = after.lower().replace("stash", "gold")
    return key(before) or key(after) or key("cost")


def stat_of(written: str) -> tuple[str, str]:
    """The characteristic and the figure in “WS4” or “+1 Strength”."""
    figure = re.search(r"[+-]\d|(?<![a-z])\d?D[36]|\d.*", written, re.I)
    assert figure
    return _STATS[key(written.replace(figure[0], ""))], figure[0]
