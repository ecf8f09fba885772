"""The secret wagon. No log line or refusal here may depend on a wagon that is still sealed."""

from campaign.core.writer import CampaignWriter
from campaign.models import Engagement, Seal
from campaign.trees.actions.armies import unfought
from campaign.trees.actions.seals import forget_wagons as forget_wagons
from campaign.trees.rules.tree import Wagons
from campaign.trees.rules.wagon_states import UNCOUNTED, WagonAction, refusal
from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal, Stale


def wagon_count(engagement: Engagement) -> int | None:
    """None while it hangs on a list that is not in."""
    _wagons(engagement)
    return engagement.wagon_count


def seal_wagon(writer: CampaignWriter, battle: int, wagon: int, keeper: str = "") -> None:
    engagement = _allowing(writer, battle, WagonAction.SEAL)
    # An engagement goes into the archive, where a hidden list's size must not.
    engagement.wagons = 0 if engagement.wagon_count_hidden else engagement.wagon_count or 0
    engagement.wagon_on_paper, engagement.wagon_claimed = False, None
    _check_on_table(engagement, wagon)
    engagement.save()
    Seal.objects.create(engagement=engagement, wagon=wagon, keeper=keeper)
    writer.log(f"{engagement.battle}: {_prize(engagement)} is sealed in its wagon", battle=battle)


def note_on_paper(writer: CampaignWriter, battle: int) -> None:
    engagement = _allowing(writer, battle, WagonAction.NOTE)
    engagement.wagon_on_paper = True
    engagement.save()
    writer.log(f"{engagement.battle}: the secret wagon is noted on paper", battle=battle)


def take_back_note(writer: CampaignWriter, battle: int) -> None:
    engagement = _allowing(writer, battle, WagonAction.TAKE_BACK)
    engagement.wagon_on_paper = False
    engagement.save()
    writer.log(f"{engagement.battle}: the wagon is not noted on paper after all", battle=battle)


def claim_wagon(writer: CampaignWriter, battle: int, wagon: int) -> None:
    """The captor asks; only the owner opens, or an opponent could peek by claiming them all."""
    engagement = _allowing(writer, battle, WagonAction.CLAIM)
    _check_on_table(engagement, wagon)
    engagement.wagon_claimed = wagon
    engagement.save()
    writer.log(f"{engagement.battle}: wagon {wagon} is claimed as captured", battle=battle)


def deny_claim(writer: CampaignWriter, battle: int) -> None:
    engagement = _allowing(writer, battle, WagonAction.DENY)
    wagon, engagement.wagon_claimed = engagement.wagon_claimed, None
    engagement.save()
    writer.log(f"{engagement.battle}: wagon {wagon} was not captured after all", battle=battle)


def open_wagon(writer: CampaignWriter, battle: int, wagon: int) -> None:
    engagement = _allowing(writer, battle, WagonAction.OPEN)
    _check_on_table(engagement, wagon)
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


def _wagons(engagement: Engagement) -> Wagons:
    if engagement.node.wagons is None:
        raise Refusal("This battle has no wagons.")
    return engagement.node.wagons


def _prize(engagement: Engagement) -> str:
    return engagement.tree.prize.name if engagement.tree.prize else ""


def _allowing(writer: CampaignWriter, battle: int, action: WagonAction) -> Engagement:
    engagement = unfought(writer, battle)
    _wagons(engagement)
    if why := refusal(engagement.wagon_state, action):
        raise Stale(why)
    return engagement


def _check_on_table(engagement: Engagement, wagon: int) -> None:
    if (count := engagement.wagon_count) is None:
        raise Refusal(UNCOUNTED)
    if not 1 <= wagon <= count:
        raise Refusal(f"Pick a wagon from 1 to {count}.")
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
