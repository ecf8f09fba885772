"""What happens at the table in a tree's battle: the secret wagon and the rolls."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_hex

from django.http import Http404, HttpResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import number_in, press
from campaign.core.writer import CampaignWriter
from campaign.models import Engagement
from campaign.trees.actions import rolls, wagons
from campaign.trees.rules.briefing import briefing
from campaign.trees.rules.rolls import ReserveTurn, game_length
from campaign.trees.rules.wagon_states import WagonAction
from campaign.trees.views.access import (
    KEEPER,
    engagement_or_404,
    led_or_404,
    own_secret_wagon,
    own_sides,
    sides_led,
)


@dataclass(frozen=True, slots=True)
class Reserve:
    side: str
    name: str
    turns: list[ReserveTurn]
    # The latest turn that has a die.
    rolled: int


class Battlefield:
    """A tree's battle as one visitor may see it."""

    def __init__(self, request: CampaignRequest, engagement: Engagement) -> None:
        tree, node, die = engagement.tree, engagement.node, engagement.length_die
        self.engagement = engagement
        self.led = sides_led(request, engagement)
        self.playing = bool(self.led) and engagement.pending
        self.pair_stands = engagement.pair.engagements.filter(on_path=True).exists()
        self.briefing = briefing(tree, engagement.course)
        self.turns = node.turns or (game_length(die) if die else None)
        self.length_dice = [die] if die else []
        self.reserves = [
            Reserve(side, tree.side_name(side), turns, len(engagement.reserve_dice.get(side, ())))
            for side in tree.sides
            if (turns := rolls.turns_of(engagement, side))
        ]
        if node.wagons:
            self.owner = tree.side_name(node.wagons.side)
            self.owns_wagons = node.wagons.side in self.led
            self.own_wagon = own_secret_wagon(request, engagement)
            hidden = engagement.wagon_count_hidden and not self.owns_wagons
            self.wagons = range(1, 1 if hidden else (engagement.wagon_count or 0) + 1)
            allows, claim = engagement.wagon_allows, {WagonAction.CLAIM}
            self.offers = allows - claim if self.owns_wagons else allows & claim if self.led else ()


@page(Access.MEMBER, "POST")
def seal(request: CampaignRequest, battle: int) -> HttpResponse:
    engagement, owner = _wagon_owner(request, battle)
    wagon, keeper = _sent(request, "wagon") or 0, ""
    if owner in own_sides(request, engagement):
        keeper = request.http.session.setdefault(KEEPER, token_hex(16))
    return _press(request, battle, lambda writer: wagons.seal_wagon(writer, battle, wagon, keeper))


@page(Access.MEMBER, "POST")
def on_paper(request: CampaignRequest, battle: int) -> HttpResponse:
    _wagon_owner(request, battle)
    if "take-back" in request.http.POST:
        return _press(request, battle, lambda writer: wagons.take_back_note(writer, battle))
    return _press(request, battle, lambda writer: wagons.note_on_paper(writer, battle))


@page(Access.MEMBER, "POST")
def open_wagon(request: CampaignRequest, battle: int) -> HttpResponse:
    _wagon_owner(request, battle)
    if "deny" in request.http.POST:
        return _press(request, battle, lambda writer: wagons.deny_claim(writer, battle))
    wagon = _sent(request, "wagon") or 0
    return _press(request, battle, lambda writer: wagons.open_wagon(writer, battle, wagon))


@page(Access.MEMBER, "POST")
def claim_wagon(request: CampaignRequest, battle: int) -> HttpResponse:
    _either_side(request, battle)
    wagon = _sent(request, "wagon") or 0
    return _press(request, battle, lambda writer: wagons.claim_wagon(writer, battle, wagon))


@page(Access.MEMBER, "POST")
def length(request: CampaignRequest, battle: int) -> HttpResponse:
    _either_side(request, battle)
    face = _sent(request, "face")
    if "take-back" in request.http.POST:
        return _press(request, battle, lambda writer: rolls.take_back_length(writer, battle))
    return _press(request, battle, lambda writer: rolls.roll_length(writer, battle, face))


@page(Access.MEMBER, "POST")
def reserve(request: CampaignRequest, battle: int, side: str, turn: int) -> HttpResponse:
    led_or_404(request, battle, side)
    face = _sent(request, "face")
    if "take-back" in request.http.POST:
        return _press(request, battle, lambda s: rolls.take_back_reserve(s, battle, side, turn))
    return _press(request, battle, lambda s: rolls.roll_reserve(s, battle, side, turn, face))


def _wagon_owner(request: CampaignRequest, battle: int) -> tuple[Engagement, str]:
    engagement = engagement_or_404(request, battle)
    train = engagement.node.wagons
    if not train or train.side not in sides_led(request, engagement):
        raise Http404
    return engagement, train.side


def _either_side(request: CampaignRequest, battle: int) -> None:
    if not sides_led(request, engagement_or_404(request, battle)):
        raise Http404


def _sent(request: CampaignRequest, name: str) -> int | None:
    """None when it was not sent. Junk is 0, which no die shows and no wagon is."""
    return number_in(request.http.POST, name) if name in request.http.POST else None


def _press(
    request: CampaignRequest, battle: int, action: Callable[[CampaignWriter], None]
) -> HttpResponse:
    return press(request, action, request.url("battle", battle))
