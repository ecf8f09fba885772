"""Setting a warband up, and changing it by hand."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.actions.desk import Desk
from campaign.actions.errands import ADVANCES, advances_wait
from campaign.actions.scribe import Scribe
from campaign.actions.todos import Todo, Urgency
from campaign.actions.trading import fought_since, shop_of, successor
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from warbands.rules import counters, limits
from warbands.rules.dealing import beginning, by_hand
from warbands.rules.dealing.shop import Override, Shop


def _paper(scribe: Scribe, warband: int, name: str, override: Override | None) -> Shop:
    _check_name(scribe, warband, name)
    fought = fought_since(scribe, warband)
    return Shop(scribe.rosters[warband], scribe.rules, override=override, fought=fought)


def _check_name(scribe: Scribe, warband: int, name: str) -> None:
    others = (scribe.warbands[n].name.casefold() for n in scribe.playing if n != warband)
    if name != scribe.warbands[warband].name and name.casefold() in others:
        raise Refusal(f"Another warband is called {name}.")


def keep_on_paper(
    scribe: Scribe,
    warband: int,
    name: str,
    type_name: str,
    rating: int,
    override: Override | None = None,
) -> None:
    shop = _paper(scribe, warband, name, override)
    deal = shop.logged(beginning.keep_on_paper(shop, name, type_name, rating))
    if deal.changes:
        scribe.post(deal.summary, deal.changes, owner=warband)


def begin_roster(
    scribe: Scribe,
    warband: int,
    name: str,
    type_name: str,
    *,
    copying: bool = False,
    override: Override | None = None,
) -> None:
    """Turns a paper warband into a full one: new, or copied from its sheet for nothing."""
    shop = _paper(scribe, warband, name, override)
    deal = shop.logged(beginning.begin_roster(shop, name, type_name, copying=copying))
    scribe.post(deal.summary, deal.changes, owner=warband)


def finish_copying(scribe: Scribe, warband: int) -> None:
    deal = beginning.finish_copying(shop_of(scribe, warband))
    scribe.post(deal.summary, deal.changes, owner=warband)


def adjust(scribe: Scribe, warband: int, wanted: by_hand.Adjustment) -> None:
    shop = shop_of(scribe, warband)
    if wanted.warrior is None and "name" in wanted.particulars:
        _check_name(scribe, warband, str(wanted.particulars["name"]))
    deal = by_hand.adjust(shop, wanted)
    own_tags = any(c.kind == Kind.TAG and c.warrior is None for c in deal.changes)
    if not scribe.organiser and (own_tags or any(c.kind == Kind.CP for c in deal.changes)):
        raise Refusal("Only the organiser can adjust CP, or a warband's own tags.")
    heir, why = successor(scribe, shop, deal.changes)
    owner = None if scribe.organiser else warband
    scribe.post(deal.summary, [*deal.changes, *heir], owner=owner, lines=why)


def set_heraldry(scribe: Scribe, warband: int, name: str, colour: int, emblem: str) -> None:
    row = scribe.warbands[warband]
    if name != row.name:
        adjust(scribe, warband, by_hand.Adjustment(particulars={"name": name}))
    row.colour, row.emblem = colour, emblem
    row.save(update_fields=["colour", "emblem"])


def todos(desk: Desk) -> Iterator[Todo]:
    """They block nothing, so a warband with only a name can be drawn."""
    for number in desk.playing:
        roster = desk.rosters[number]
        if advances_wait(desk, number):
            url = reverse("campaign:errand", args=[desk.campaign.slug, number, ADVANCES.slug])
            yield Todo(number, ADVANCES.name, url, Urgency.ASIDE)
        if roster.paper and not roster.typed_rating:
            label, page = "Set up your warband", "campaign:start"
        elif roster.count(Kind.MARK, counters.COPYING):
            label, page = "Finish entering your warband", "campaign:trade"
        elif roster.count(Kind.MARK, counters.STARTING) and (
            limits.size(roster, desk.rules) < limits.FEWEST_MODELS
        ):
            label, page = "Finish building your warband", "campaign:trade"
        else:
            continue
        yield Todo(number, label, reverse(page, args=[desk.campaign.slug, number]), Urgency.ASIDE)
