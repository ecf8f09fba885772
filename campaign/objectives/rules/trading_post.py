"""The abandoned Trading Post: restoring it, owning it, and burning it down."""

from collections.abc import Collection, Iterator, Sequence

from campaign.objectives.rules import holdings
from campaign.objectives.rules.book import people_of, pursued_by
from campaign.objectives.rules.earning import earn_once
from campaign.objectives.rules.holdings import POST_OWNER, POST_PRICE, POST_WORK, mark, marked, note
from campaign.objectives.rules.specials import specials
from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import counted
from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Procedure, roll
from scenarios.rules.questions import Number, Option, PickMany, Question, Step, YesNo
from scenarios.rules.rights import Right
from scenarios.rules.roster import Roster
from warbands.rules import counters, marks

RULE = "btb/trading-post"
RESTORERS = (
    "merchants",
    "chaos-dwarfs",
    "norse",
    "shadow-warriors",
    "dwarfs",
    "pirates",
    "mercenaries",
)
PRICE = Dice.parse("150+D6x25")
GAMES = 4
BENEFITS = {POST_OWNER: 1, counters.RARE_BONUS: 3, counters.VETERAN_DICE: 1}


def may_restore(roster: Roster, others: Sequence[Roster]) -> bool:
    return (
        marked(roster, marks.FOUND_TRADING_POST) > 0
        and people_of(roster) in (*RESTORERS, None)
        and not marked(roster, POST_WORK)
        and not holdings.post_owner((roster, *others))
    )


def restore(roster: Roster, others: Sequence[Roster]) -> Procedure[list[Change]]:
    """The price is rolled once and kept, so a warband can save up for it."""
    price, quoted = marked(roster, POST_PRICE), []
    if not price:
        rolled = yield from roll("price", "The price of the repairs", PRICE)
        price = rolled.total
        text = f"Restoring the Trading Post will cost {price} gc"
        quoted = [
            mark(roster, POST_PRICE, RULE, amount=price),
            note(roster, RULE, text, rolled.faces),
        ]
    free = [hero for hero in roster.heroes if not hero.count(Kind.MARK, GAMES_TO_MISS)]
    henchmen = sum(member.models for member in roster.members if member.kind == "henchman")
    if not roster.paper and (roster.gold < price or not free or henchmen < 2):
        needs = "Come back when you have the gold, a free hero and two henchmen"
        return [
            *(quoted or [note(roster, RULE, f"The work costs {price} gc")]),
            note(roster, RULE, needs),
        ]
    crew = "Four games’ work. Each further hero or pair of henchmen saves one, down to one."
    heroes: Question = Number(
        key="heroes", prompt="Heroes who stay", least=1, most=GAMES, default=1
    )
    if free:
        options = [Option(str(hero.number), hero.name, hero.type) for hero in free]
        counts = range(1, min(len(free), GAMES) + 1)
        heroes = PickMany(
            key="heroes",
            prompt="Heroes who stay",
            options=options,
            counts=counts,
            default=[options[-1].value],
        )
    most = GAMES if roster.paper else min(henchmen // 2, GAMES)
    answers = yield Step(
        [
            YesNo(key="begin", prompt=f"Pay {price} gc and begin?", help=crew, default=True),
            heroes,
            Number(key="pairs", prompt="Pairs of henchmen who stay", least=1, most=most, default=1),
        ]
    )
    if not answers["begin"]:
        return quoted
    staying = [int(number) for number in answers["heroes"]] if free else []
    return [
        *quoted,
        *_begin(roster, price, staying, len(staying) or answers["heroes"], answers["pairs"]),
    ]


def _begin(
    roster: Roster, price: int, staying: list[int], heroes: int, pairs: int
) -> Iterator[Change]:
    games = max(1, GAMES - (heroes - 1) - (pairs - 1))
    text = "Restoring the Trading Post"
    yield Change(warband=roster.number, kind=Kind.GOLD, amount=-price, rule=RULE, text=text)
    yield mark(roster, POST_PRICE, RULE, amount=-price)
    yield mark(roster, POST_WORK, RULE, text, games)
    for hero in staying:
        yield Change(
            warband=roster.number,
            warrior=hero,
            kind=Kind.MARK,
            name=GAMES_TO_MISS,
            amount=games,
            rule=RULE,
            text=text,
        )
    yield note(
        roster,
        RULE,
        f"{text}: the heroes and {2 * pairs} henchmen miss {counted(games, 'game')}",
    )


def work_on(roster: Roster, playing: Sequence[Roster]) -> Iterator[Change]:
    """One game has passed."""
    left = marked(roster, POST_WORK)
    if not left:
        return
    if owner := holdings.post_owner(playing):
        text = f"{owner.name} restored the Trading Post first, so the work stops"
        yield mark(roster, POST_WORK, RULE, amount=-left)
        yield note(roster, RULE, text)
        return
    yield mark(roster, POST_WORK, RULE, amount=-1)
    if left > 1:
        return
    yield note(
        roster, RULE, "The Trading Post is restored: +3 to find rare items, and 3D6 for veterans"
    )
    yield from (mark(roster, name, RULE, amount=count) for name, count in BENEFITS.items())
    if (objective := pursued_by(roster)) and (earn := objective.earn("post-restored")):
        yield from earn_once(roster, earn, "open for business")


def raze(owner: Roster) -> Iterator[Change]:
    yield note(owner, RULE, "The Trading Post is destroyed, and lies abandoned again")
    yield from _benefits_lost(owner)


def second_claims(playing: Sequence[Roster], reinstated: Collection[int]) -> Iterator[Change]:
    """An undo can hand back a post that has since been restored again. The later work stands."""
    if sum(marked(roster, POST_OWNER) for roster in playing) < 2:
        return
    for roster in playing:
        if roster.number in reinstated and marked(roster, POST_OWNER):
            yield note(roster, RULE, "There is one Trading Post, and it has been restored since")
            yield from _benefits_lost(roster)


def _benefits_lost(owner: Roster) -> Iterator[Change]:
    for name, count in BENEFITS.items():
        yield mark(owner, name, RULE, amount=-min(count, marked(owner, name)))


def embargo_rights(changes: Sequence[Change], playing: Sequence[Roster]) -> Iterator[Change]:
    """Whoever comes upon the post in a rival's hands may attack it."""
    finders = [
        change.warband
        for change in changes
        if (change.kind, change.name) == (Kind.MARK, marks.FOUND_TRADING_POST) and change.amount > 0
    ]
    if not finders or not (owner := holdings.post_owner(playing)):
        return
    embargo = next(slug for slug, each in specials().scenarios.items() if each.razes_post)
    name = Right("play", embargo, owner.number).name
    text = f"{owner.name} holds the Trading Post, and you may attack it"
    for finder in finders:
        if finder != owner.number:
            yield Change(warband=finder, kind=Kind.RIGHT, name=name, amount=1, rule=RULE, text=text)
