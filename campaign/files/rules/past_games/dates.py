"""Dates as people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

Order = Literal["day", "month"]

EARLIEST_YEAR = 1990
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?(?:the )?"
_DAY = r"(?P<a>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d)| ?['’/-](?P<short>\d\d(?:\d\d)?))?"
_TIME = r"(?:(?:T|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[+-]\d\d:?\d\d)?)?"
_SPELLINGS = [
    re.compile(rf"{before}(?<![\w/]){_WEEKDAY}{spelling}{_TIME}(?![\w/]){after}", re.IGNORECASE)
    for before, spelling, after in (
        ("", r"(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d{1,2})[-/.](?P<a>\d{1,2})", ""),
        ("", r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<a>[0-3]\d)", ""),
        ("", r"(?P<a>\d{1,2})(?P<s>[-/.]) ?(?P<b>\d{1,2})(?P=s) ?(?P<year>\d{4}|\d\d)", "(?! ?cp)"),
        ("", rf"{_DAY}(?:\.? (?:of )?|[-/.])?{_MONTH}(?: (?P<bare>\d\d)(?=[,:;\t]|$))?{_YEAR}", ""),
        ("", rf"{_MONTH}[ /-](?:the )?{_DAY}{_YEAR}", "(?! ?cp| ?[-–] ?\\d)"),
        # Anywhere else in a line, 3/1 is a score.
        (r"(?:^[\s,:;(–-]*|\bon )", r"(?P<a>\d{1,2})[/.](?P<b>\d{1,2})\.?", "(?! ?cp)"),
    )
]
_SERIAL = re.compile(r"([345]\d{4})(?:[.,]\d+)?")
_DAY_ZERO = date(1899, 12, 30)


@dataclass(frozen=True, slots=True)
class TypedDate:
    text: str
    # The day and the month, unless they may be the other way round.
    first: int
    second: int
    year: int | None
    either_way: bool = False

    def read(self, order: Order, today: date) -> date | None:
        """Without a year, it is the last such day. None if the calendar has no such day."""
        day, month = self.first, self.second
        if self.either_way and order == "month":
            day, month = month, day
        for year in range(today.year, today.year - 5, -1) if self.year is None else [self.year]:
            try:
                found = date(year, month, day)
            except ValueError:
                continue
            if self.year is not None or found <= today:
                return found
        return None


def take_date(text: str) -> tuple[TypedDate | None, str]:
    """The first date, and the text with a comma in its place."""
    for spelling in _SPELLINGS:
        if found := spelling.search(text):
            return _typed(found), f"{text[: found.start()]},{text[found.end() :]}"
    return None, text


def date_in_cell(cell: str) -> TypedDate | None:
    """Under a heading that says it is a date, a spreadsheet's count of days is one too."""
    if serial := _SERIAL.fullmatch(cell):
        day = _DAY_ZERO + timedelta(int(serial[1]))
        return TypedDate(cell, day.day, day.month, day.year)
    typed, rest = take_date(cell)
    return None if re.search(r"\w", rest) else typed


def _typed(found: re.Match[str]) -> TypedDate:
    parts = {name: value for name, value in found.groupdict().items() if value}
    digits = parts.get("year") or parts.get("short") or parts.get("bare")
    year = int(digits) + 2000 * (len(digits) == 2) if digits else None
    month = _MONTHS.index(parts["name"][:3].lower()) + 1 if "name" in parts else 0
    second = month or int(parts.get("month") or parts["b"])
    text = found[0].strip(" ,:;(–-").removeprefix("on ")
    return TypedDate(text, int(parts["a"]), second, year, either_way="b" in parts)


def orders_that_fit(dates: Iterable[TypedDate]) -> set[Order]:
    """One list is written one way, so 25/3 settles 4/3. A list that has both ways settles none."""
    open_ones = [each for each in dates if each.either_way]
    shown: set[Order] = {"day" for each in open_ones if each.second <= 12 < each.first}
    shown |= {"month" for each in open_ones if each.first <= 12 < each.second}
    return shown or {"day", "month"}


def reads_two_ways(typed: TypedDate) -> bool:
    low, high = sorted((typed.first, typed.second))
    return typed.either_way and 0 < low < high <= 12
