"""What a warband can do between battles, and when each is offered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.objectives.rules import holdings, powers, trading_post
from campaign.objectives.rules.book import Power, power
from campaign.objectives.rules.earning import dues, roll_dues
from campaign.objectives.rules.holdings import USED, marked
from scenarios.rules.changes import Change
from scenarios.rules.procedure import Procedure
from scenarios.rules.roster import Roster

Others = Sequence[Roster]


@dataclass(frozen=True, slots=True)
class Errand:
    slug: str
    # For the log ("Bounty"), and for the button that leads to it ("Post a bounty").
    title: str
    name: str
    offered: Callable[[Roster, Others], object]
    procedure: Callable[[Roster, Others], Procedure[list[Change]]]
    # A pressing errand is a to-do; one that is on the home is shown there among the rights.
    pressing: bool = False
    on_home: bool = False


def _unused(roster: Roster, name: Power) -> bool:
    return power(roster, name) is not None and not marked(roster, USED + name)


def _can_pay(roster: Roster, gold: int) -> bool:
    return roster.paper or roster.gold >= gold


def _needs_driver(roster: Roster, others: Others) -> bool:
    drivers = ("coachman" in member.type.casefold() for member in roster.members)
    return _unused(roster, "driver") and not any(drivers) and bool(roster.paper or roster.heroes)


def _has_haven(roster: Roster, others: Others) -> bool:
    if not power(roster, "haven"):
        return False
    return roster.paper or (powers.has_cathayan(roster) and bool(powers.injuries(roster)))


ERRANDS = (
    Errand(
        "dues",
        "Campaign points",
        "Roll for your campaign points",
        lambda r, _: any(dues(r)),
        lambda r, _: roll_dues(r),
        pressing=True,
    ),
    Errand(
        "driver", "Land Train", "Name a Skilled Driver", _needs_driver, powers.driver, pressing=True
    ),
    Errand(
        "alter-ego",
        "Alter Ego",
        "Unmask your Alter Ego",
        lambda r, others: _unused(r, "alter-ego") and others,
        powers.alter_ego,
        pressing=True,
    ),
    Errand(
        "assassination",
        "Assassination",
        "Order the assassination",
        lambda r, others: _unused(r, "assassination") and any(o.paper or o.leader for o in others),
        powers.assassination,
        on_home=True,
    ),
    Errand(
        "haven",
        "Monastery Haven",
        "Send a hero to the monastery",
        _has_haven,
        powers.haven,
        on_home=True,
    ),
    Errand(
        "bounty",
        "Wanted!",
        "Post a bounty",
        lambda r, others: (
            power(r, "bounty")
            and _can_pay(r, powers.BOUNTY_PRICE)
            and any(o.paper or o.heroes for o in others)
        ),
        powers.post_bounty,
    ),
    Errand(
        "add-to-bounty",
        "Wanted!",
        "Add to a bounty",
        lambda r, others: _can_pay(r, 1) and powers.wanted(r, others, new=False),
        powers.add_to_bounty,
    ),
    Errand(
        "intrigue",
        "Intrigue",
        "Offer a truce or spread misinformation",
        lambda r, others: marked(r, holdings.INTRIGUE) and others,
        powers.intrigue,
        on_home=True,
    ),
    Errand(
        "trading-post",
        "Trading Post",
        "Restore the Trading Post",
        trading_post.may_restore,
        trading_post.restore,
        on_home=True,
    ),
    Errand(
        "hand-over",
        "An artefact changes hands",
        "Hand over an artefact",
        lambda r, others: holdings.artefacts_of(r) and others,
        powers.hand_over,
    ),
)
