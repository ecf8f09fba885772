"""Amounts as people write them: three, 1,000, 15+2D6, D6*10."""

import re

from scenarios.rules.dice import Dice

NUMBER = r"(?:\d{1,3}[,.]\d{3}|\d{1,6})(?![.,]?\d)"
_DIE = r"\d{0,3}D\d{1,3}(?!\d)"
_TIMES = r" ?[x×*] ?"
TERM = (
    rf"(?:\d{{1,4}}{_TIMES})?(?:\({_DIE}(?: ?[+-] ?\d{{1,4}})?\)|{_DIE})(?:{_TIMES}\d{{1,4}})?"
    rf"|{NUMBER}"
)
COUNTS = {"a": 1, "an": 1, "pair": 2, "brace": 2, "dozen": 12, "fifteen": 15, "hundred": 100}
COUNTS |= {
    word: step * n
    for step, words in (
        (1, "one two three four five six seven eight nine ten eleven twelve"),
        (10, "ten twenty thirty forty fifty sixty seventy eighty ninety"),
    )
    for n, word in enumerate(words.split(), 1)
}


def amounts(written: str) -> list[str]:
    """“15+2D6” is one roll. “D6+D3” is two, as the dice of one roll are all alike."""
    text = re.sub(r"[ ,.]", "", written).upper().replace("−", "-")
    text = re.sub(r"[×*]", "X", text).strip("X")
    sign, plus, rolls = -1 if text[0] == "-" else 1, 0, list[Dice]()
    pattern = r"([+-]?)(?:(?:(\d+)X)?(?:\((\d*D\d+)([+-]\d+)?\)|(\d*D\d+))(?:X(\d+))?|(\d+))"
    for minus, before, inner, added, die, after, number in re.findall(pattern, text.lstrip("+-")):
        times = int(before or 1) * int(after or 1) * sign
        plus += int(minus + number) * sign if number else int(added or 0) * times
        if inner or die:
            dice = Dice.parse(inner or die)
            rolls.append(dice if times == 1 else Dice(dice.count, dice.sides, times))
    first, *others = rolls or [Dice(0)]
    first = Dice(first.count, first.sides, first.times, plus) if plus else first
    return [str(dice) for dice in (first, *others)]
