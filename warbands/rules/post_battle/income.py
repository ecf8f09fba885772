"""Selling wyrdstone, which Border Town Burning calls treasures."""

from bisect import bisect_left
from functools import partial

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, Kind, Outcome
from scenarios.rules.describe import counted
from scenarios.rules.procedure import Line, Procedure, ask
from scenarios.rules.questions import Option, Pick
from scenarios.rules.roster import Roster
from warbands.rules import limits, marks
from warbands.rules.post_battle.charts import income_chart
from warbands.rules.reminders import reminding
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import items_of, traits

RULE = "mordheim/selling"
KEEP = "keep"


def mouths(roster: Roster) -> int:
    """Hired swords feed themselves, and an Ogre eats for two."""
    own = (member for member in roster.members if member.kind != "hired")
    return sum(
        limits.heads(member) * (2 if member.tagged("counts-as-two") else 1) for member in own
    )


def size_column(warriors: int) -> int:
    return bisect_left(income_chart().sizes, warriors)


def column_words(column: int) -> str:
    sizes = (0, *income_chart().sizes)
    smallest = sizes[column] + 1
    return f"{smallest}–{sizes[column + 1]}" if column + 1 < len(sizes) else f"{smallest}+"


def sale_price(shards: int, column: int) -> int:
    prices = income_chart().prices
    return prices[min(shards, len(prices)) - 1][column] if shards else 0


@reminding("selling")
def selling(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    roster = after.roster
    if roster.shards < 1 or (column := (yield from _column(roster))) is None:
        return Outcome()
    shift = roster.count(Kind.MARK, marks.SMALLER_SALE)
    smaller = shift + traits(roster).smaller_sale
    column = min(max(column - smaller, 0), len(income_chart().sizes))
    victuals = yield from _victuals(roster, column)
    column -= victuals
    sold = yield from _how_many(roster.shards, column, max(smaller, 0) + victuals)
    if not sold:
        yield Line(f"The warband keeps its {counted(roster.shards, 'shard')}.")
        return Outcome()
    gold = sale_price(sold, column)
    yield Line(f"A warband of {column_words(column)} gets {gold} gc for {counted(sold, 'shard')}.")
    change = partial(Change, warband=roster.number, rule=RULE)
    changes = [
        change(kind=Kind.SHARDS, amount=-sold, text="Sold"),
        change(kind=Kind.GOLD, amount=gold, text=f"For {counted(sold, 'shard')}"),
    ]
    if shift:
        changes.append(change(kind=Kind.MARK, name=marks.SMALLER_SALE, amount=-shift))
    for warrior, name, held in _larders(roster):
        if eaten := min(held, victuals):
            eat = partial(change, kind=Kind.ITEM, name=name, text="Eaten")
            changes.append(eat(warrior=warrior, amount=-eaten))
            victuals -= eaten
    return Outcome(changes)


def _column(roster: Roster) -> Procedure[int | None]:
    """None when a paper warband sells nothing here."""
    if not roster.paper:
        return size_column(mouths(roster))
    columns = range(len(income_chart().sizes) + 1)
    picked = yield from ask(
        Pick(
            key="selling/size",
            prompt="How many warriors are in the warband?",
            help="Leave out hired swords, and count twice whoever eats for two.",
            options=[*(Option(str(c), column_words(c)) for c in columns), Option(KEEP, "No sale")],
            default=str(size_column(10)),
        )
    )
    return None if picked == KEEP else int(picked)


def _larders(roster: Roster) -> list[tuple[int | None, str, int]]:
    """The food in the stash, and then what heroes carry: whose, what and how much."""
    return [
        (None if holder is roster else holder.number, name, holder.count(Kind.ITEM, name))
        for holder in (roster, *roster.heroes)
        for name, item in items_of(holder, roster).items()
        if item.traits.spent_on_sale
    ]


def _victuals(roster: Roster, column: int) -> Procedure[int]:
    useful = min(sum(held for *_, held in _larders(roster)), column)
    if not useful:
        return 0
    most = min(roster.shards, len(income_chart().prices))
    options = [
        Option(
            str(n),
            str(n or "None"),
            f"{sale_price(most, column - n)} gc for {counted(most, 'shard')}",
        )
        for n in range(useful + 1)
    ]
    question = Pick(
        key="selling/victuals",
        prompt=f"Spend {_larders(roster)[0][1]} on this sale?",
        help="Each makes the warband count as one size smaller. None is spent if you sell nothing.",
        options=options,
        default=str(useful),
    )
    return int((yield from ask(question)))


def _how_many(held: int, column: int, shifted: int) -> Procedure[int]:
    # Any more than the chart's last row would be given away.
    most = min(held, len(income_chart().prices))
    sales = (Option(str(n), f"{n} for {sale_price(n, column)} gc") for n in range(1, most + 1))
    smaller = f" (counted {counted(shifted, 'size')} smaller)" if shifted else ""
    question = Pick(
        key="selling/shards",
        prompt=f"You have {counted(held, 'shard')}. How many do you sell?",
        help=f"Prices for a warband of {column_words(column)}{smaller}. You get one sale a battle.",
        options=[Option("0", "None"), *sales],
        default=str(most),
    )
    return int((yield from ask(question)))
