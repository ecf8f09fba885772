"""The names under which objectives keep their counts in the ledger, and what those add up to."""

from collections.abc import Iterable

from campaign.objectives.rules.book import pursued_by, read_data
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.rules import marks
from warbands.rules.dealing.renaming import owned_as

_ITEMS: dict[str, str] = read_data("artefacts.toml")
SKULL, LIBER, BROADSWORD = _ITEMS["skull"], _ITEMS["book"], _ITEMS["sword"]
ARTEFACTS = (SKULL, _ITEMS["armour"], LIBER, BROADSWORD)
LESSER_ARTEFACT = _ITEMS["lesser"]
FULL_CARGO = 12

# A warband's marks. Those that end in a colon are followed by their subject.
VICTORY = "victory"
CLEANSED = "cleansed"
SUCCESSOR = "successor"  # its count is the number of the warband that took over the seat
CLOSED = "closed:"  # a scenario that nobody may bring again
PLAYED_FINALE = "played-finale"
HORDE_WON = "horde-won"
ROBBED = "robbed:"  # an objective
EARNED = "earned:"  # CP that are paid only once
DUE = "due:"  # CP that wait for their dice
USED = "used:"  # a power that works only once
BOUNTY = "bounty:"  # gold on one of its heroes, by number; 0 is a paper warband's leader
CONCLAVE = "conclave"  # its smaller sale is still to be made
INTRIGUE = "intrigue"
MOST_WAGONS = "most-wagons"
POST_OWNER = "trading-post"
POST_PRICE = "trading-post-price"
POST_WORK = "trading-post-games"
# What a paper warband last said that it has.
PAPER_CARGO = "paper-cargo"
PAPER_WAGONS = "paper-wagons"
PAPER_LEADER_XP = "paper-leader-xp"
# A tag, on the leader or on a paper warband.
DAEMON_PRINCE = "daemon-prince"


def marked(roster: Roster, name: str) -> int:
    # An undo can leave a count below 0 until its transaction closes.
    return max(roster.count(Kind.MARK, name), 0)


def marked_under(roster: Roster, prefix: str) -> dict[str, int]:
    held = roster.held(Kind.MARK).items()
    return {name.removeprefix(prefix): count for name, count in held if name.startswith(prefix)}


def mark(roster: Roster, name: str, rule: str, text: str = "", amount: int = 1) -> Change:
    return Change(
        warband=roster.number, kind=Kind.MARK, name=name, amount=amount, rule=rule, text=text
    )


def note(roster: Roster, rule: str, text: str, dice: tuple[int, ...] = ()) -> Change:
    return Change(warband=roster.number, kind=Kind.NOTE, rule=rule, text=text, dice=dice)


def points(roster: Roster, amount: int, rule: str, text: str, dice: tuple[int, ...] = ()) -> Change:
    return Change(
        warband=roster.number, kind=Kind.CP, amount=amount, rule=rule, text=text, dice=dice
    )


def artefacts_of(roster: Roster) -> list[str]:
    return [name for name in ARTEFACTS if roster.owned(Kind.ITEM, name) > 0]


def bearer(roster: Roster, item: str) -> int | None:
    """The warrior who carries it; None for the stash."""
    return next((m.number for m in roster.members if m.count(Kind.ITEM, item) > 0), None)


def holder_of(artefact: str, rosters: Iterable[Roster]) -> Roster | None:
    return next((roster for roster in rosters if roster.owned(Kind.ITEM, artefact) > 0), None)


def was_found(artefact: str, rosters: Iterable[Roster]) -> bool:
    return any(marked(r, marks.FOUND + artefact) or r.owned(Kind.ITEM, artefact) for r in rosters)


def post_owner(rosters: Iterable[Roster]) -> Roster | None:
    return next((roster for roster in rosters if marked(roster, POST_OWNER)), None)


def leader_xp(roster: Roster) -> int:
    if roster.paper:
        return marked(roster, PAPER_LEADER_XP)
    return roster.leader.xp if roster.leader else 0


def cargo(roster: Roster) -> int:
    """Silks or captives in the stash. What a hero wears is not stored."""
    if roster.paper:
        return marked(roster, PAPER_CARGO)
    objective = pursued_by(roster)
    return sum(roster.count(Kind.ITEM, i) for i in objective.cargo.items) if objective else 0


def cargo_worth(roster: Roster) -> int:
    lesser = owned_as(roster, LESSER_ARTEFACT)
    return cargo(roster) + 2 * lesser + 3 * len(artefacts_of(roster))


def wagons(roster: Roster) -> int:
    if roster.paper:
        return marked(roster, PAPER_WAGONS)
    objective = pursued_by(roster)
    return sum(roster.owned(Kind.ITEM, i) for i in objective.wagons.items) if objective else 0


def is_daemon_led(roster: Roster) -> bool:
    wearer = roster if roster.paper else roster.leader
    return wearer is not None and wearer.tagged(DAEMON_PRINCE)


def item(
    roster: Roster, name: str, amount: int, warrior: int | None, rule: str, text: str
) -> Change:
    return Change(
        warband=roster.number,
        warrior=warrior,
        kind=Kind.ITEM,
        name=name,
        amount=amount,
        rule=rule,
        text=text,
    )


def handed_over(name: str, giver: Roster, taker: Roster, rule: str) -> list[Change]:
    """It arrives in the stash; what follows from the act finds it a bearer."""
    return [
        item(giver, name, -1, bearer(giver, name), rule, f"{name} passes to {taker.name}"),
        item(taker, name, 1, None, rule, f"{name}, from {giver.name}"),
    ]
