"""The secret wagon. No log line or refusal here may depend on a wagon that is still sealed."""

from campaign.core.writer import CampaignWriter
from campaign.models import Engagement, Seal
from campaign.trees.actions.armies import unfought
from campaign.trees.rules.tree import Wagons
from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal, Stale


def wagon_count(engagement: Engagement) -> int | None:
    """None while it hangs on a list that is not in."""
    if engagement.wagons:
        return engagement.wagons
    wagons = _wagons(engagement)
    if isinstance(wagons.count, int):
        return wagons.count
    row = engagement.armies[wagons.side]
    return row.break_point if row.ready else None


def seal_wagon(writer: CampaignWriter, battle: int, wagon: int, keeper: str = "") -> None:
    engagement = _unsealed(writer, battle)
    count = wagon_count(engagement)
    if count is None:
        raise Refusal("Hand in your list, or give its number of units, to count your wagons.")
    engagement.wagons, engagement.wagon_on_paper, engagement.wagon_claimed = count, False, None
    _check_on_table(engagement, wagon)
    engagement.save()
    Seal.objects.create(engagement=engagement, wagon=wagon, keeper=keeper)
    writer.log(f"{engagement.battle}: {_prize(engagement)} is sealed in its wagon", battle=battle)


def note_on_paper(writer: CampaignWriter, battle: int) -> None:
    engagement = _unsealed(writer, battle)
    engagement.wagon_on_paper = True
    engagement.save()
    writer.log(f"{engagement.battle}: the secret wagon is noted on paper", battle=battle)


def claim_wagon(writer: CampaignWriter, battle: int, wagon: int) -> None:
    """The captor asks; only the owner opens, or an opponent could peek by claiming them all."""
    engagement = _still_secret(writer, battle, wagon)
    engagement.wagon_claimed = wagon
    engagement.save()
    writer.log(f"{engagement.battle}: wagon {wagon} is claimed as captured", battle=battle)


def deny_claim(writer: CampaignWriter, battle: int) -> None:
    engagement = unfought(writer, battle)
    wagon, engagement.wagon_claimed = engagement.wagon_claimed, None
    if wagon is None:
        raise Stale("No wagon is claimed just now.")
    engagement.save()
    writer.log(f"{engagement.battle}: wagon {wagon} was not captured after all", battle=battle)


def open_wagon(writer: CampaignWriter, battle: int, wagon: int) -> None:
    engagement = _still_secret(writer, battle, wagon)
    engagement.wagons_taken.append(wagon)
    engagement.wagon_claimed = None
    engagement.save()
    if wagon == engagement.seal.wagon:
        _reveal(writer, engagement, f"Wagon {wagon} is captured, and carries {_prize(engagement)}")
    else:
        _tell(writer, engagement, f"Wagon {wagon} is captured, and holds only plunder")


def reveal_seal(writer: CampaignWriter, engagement: Engagement) -> None:
    if engagement.sealed and not engagement.seal.revealed:
        _reveal(writer, engagement, f"Wagon {engagement.seal.wagon} carried {_prize(engagement)}")


def forget_wagons(engagement: Engagement) -> None:
    Seal.objects.filter(engagement=engagement).delete()
    engagement.wagons, engagement.wagons_taken = 0, []
    engagement.wagon_claimed, engagement.wagon_on_paper = None, False
    engagement.save()


def _wagons(engagement: Engagement) -> Wagons:
    if engagement.node.wagons is None:
        raise Refusal("This battle has no wagons.")
    return engagement.node.wagons


def _prize(engagement: Engagement) -> str:
    return engagement.tree.prize.name if engagement.tree.prize else ""


def _unsealed(writer: CampaignWriter, battle: int) -> Engagement:
    engagement = unfought(writer, battle)
    _wagons(engagement)
    if engagement.sealed:
        raise Stale("The wagon is already sealed, and can't be changed.")
    return engagement


def _still_secret(writer: CampaignWriter, battle: int, wagon: int) -> Engagement:
    engagement = unfought(writer, battle)
    if not engagement.sealed:
        raise Stale("No wagon is sealed for this battle, so there is nothing to open.")
    if engagement.prize_wagon:
        raise Stale(f"Wagon {engagement.prize_wagon} is known to carry {_prize(engagement)}.")
    _check_on_table(engagement, wagon)
    return engagement


def _check_on_table(engagement: Engagement, wagon: int) -> None:
    if not 1 <= wagon <= engagement.wagons:
        raise Refusal(f"Pick a wagon from 1 to {engagement.wagons}.")
    if wagon in engagement.wagons_taken:
        raise Stale(f"Wagon {wagon} has already been plundered.")


def _reveal(writer: CampaignWriter, engagement: Engagement, news: str) -> None:
    engagement.seal.revealed, engagement.seal.keeper = True, ""
    engagement.seal.save()
    _tell(writer, engagement, news)


def _tell(writer: CampaignWriter, engagement: Engagement, news: str) -> None:
    owner = engagement.players[_wagons(engagement).side]
    note = Change(warband=owner, kind=Kind.NOTE, rule="staff/wagon", text=news)
    battle = engagement.battle
    writer.post(f"{battle}. {news}", [note], battle=battle.number, undoable=False)
