"""What happens at the table in a tree's battle: the secret wagon and the rolls."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_hex

from django.http import Http404, HttpResponse

from campaign.actions.scribe import Scribe
from campaign.actions.trees import tree_rolls, wagons
from campaign.models import Engagement
from campaign.rules.trees.briefing import briefing
from campaign.rules.trees.rolls import ReserveTurn, game_length
from campaign.views.submit import press
from campaign.views.trees.tree_access import (
    KEEPER,
    engagement_or_404,
    led_or_404,
    own_secret_wagon,
    own_sides,
    sides_led,
)
from campaign.views.visit import Access, Visit, page


@dataclass(frozen=True, slots=True)
class Reserve:
    side: str
    name: str
    turns: list[ReserveTurn]
    # The latest turn that has a die.
    rolled: int


class Battlefield:
    """A tree's battle as one visitor may see it."""

    def __init__(self, visit: Visit, engagement: Engagement) -> None:
        tree, node, die = engagement.tree, engagement.node, engagement.length_die
        self.engagement = engagement
        self.led = sides_led(visit, engagement)
        self.playing = bool(self.led) and engagement.pending
        self.pair_stands = engagement.pair.engagements.filter(on_path=True).exists()
        self.briefing = briefing(tree, engagement.course)
        self.turns = node.turns or (game_length(die) if die else None)
        self.length_dice = [die] if die else []
        self.reserves = [
            Reserve(side, tree.side_name(side), turns, len(engagement.reserve_dice.get(side, ())))
            for side in tree.sides
            if (turns := tree_rolls.turns_of(engagement, side))
        ]
        if node.wagons:
            self.owner = tree.side_name(node.wagons.side)
            self.owns_wagons = node.wagons.side in self.led
            self.own_wagon = own_secret_wagon(visit, engagement)
            # Until it is sealed, the count would give away the size of a hidden list.
            count = wagons.wagon_count(engagement) if self.owns_wagons else engagement.wagons
            self.wagons = range(1, (count or 0) + 1)


@page(Access.MEMBER, "POST")
def seal(visit: Visit, battle: int) -> HttpResponse:
    engagement, owner = _wagon_owner(visit, battle)
    wagon, keeper = _sent(visit, "wagon") or 0, ""
    if owner in own_sides(visit, engagement):
        keeper = visit.request.session.setdefault(KEEPER, token_hex(16))
    return _press(visit, battle, lambda scribe: wagons.seal_wagon(scribe, battle, wagon, keeper))


@page(Access.MEMBER, "POST")
def on_paper(visit: Visit, battle: int) -> HttpResponse:
    _wagon_owner(visit, battle)
    return _press(visit, battle, lambda scribe: wagons.note_on_paper(scribe, battle))


@page(Access.MEMBER, "POST")
def open_wagon(visit: Visit, battle: int) -> HttpResponse:
    _wagon_owner(visit, battle)
    if "deny" in visit.request.POST:
        return _press(visit, battle, lambda scribe: wagons.deny_claim(scribe, battle))
    wagon = _sent(visit, "wagon") or 0
    return _press(visit, battle, lambda scribe: wagons.open_wagon(scribe, battle, wagon))


@page(Access.MEMBER, "POST")
def claim_wagon(visit: Visit, battle: int) -> HttpResponse:
    _either_side(visit, battle)
    wagon = _sent(visit, "wagon") or 0
    return _press(visit, battle, lambda scribe: wagons.claim_wagon(scribe, battle, wagon))


@page(Access.MEMBER, "POST")
def length(visit: Visit, battle: int) -> HttpResponse:
    _either_side(visit, battle)
    face = _sent(visit, "face")
    if "take-back" in visit.request.POST:
        return _press(visit, battle, lambda scribe: tree_rolls.take_back_length(scribe, battle))
    return _press(visit, battle, lambda scribe: tree_rolls.roll_length(scribe, battle, face))


@page(Access.MEMBER, "POST")
def reserve(visit: Visit, battle: int, side: str, turn: int) -> HttpResponse:
    led_or_404(visit, battle, side)
    face = _sent(visit, "face")
    if "take-back" in visit.request.POST:
        return _press(visit, battle, lambda s: tree_rolls.take_back_reserve(s, battle, side, turn))
    return _press(visit, battle, lambda s: tree_rolls.roll_reserve(s, battle, side, turn, face))


def _wagon_owner(visit: Visit, battle: int) -> tuple[Engagement, str]:
    engagement = engagement_or_404(visit, battle)
    train = engagement.node.wagons
    if not train or train.side not in sides_led(visit, engagement):
        raise Http404
    return engagement, train.side


def _either_side(visit: Visit, battle: int) -> None:
    if not sides_led(visit, engagement_or_404(visit, battle)):
        raise Http404


def _sent(visit: Visit, name: str) -> int | None:
    """None when it was not sent. Junk is 0, which no die shows and no wagon is."""
    text = visit.request.POST.get(name)
    if text is None:
        return None
    return int(text) if text.isdecimal() and len(text) < 6 else 0


def _press(visit: Visit, battle: int, action: Callable[[Scribe], None]) -> HttpResponse:
    return press(visit, action, visit.url("battle", battle))
