"""A player's notes on a warband or a warrior. They are no part of the ledger."""

from campaign.core.rules.versions import version_of
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from scenarios.rules.refusal import Refusal, Stale
from warbands.models import Warband, Warrior


def warriors_notes(state: CampaignState, warband: int) -> dict[int, str]:
    noted = Warrior.objects.filter(ledger_id=state.campaign.ledger_id, warband=warband)
    return dict(noted.exclude(notes="").values_list("number", "notes"))


def subject_of(state: CampaignState, warband: int, warrior: int | None) -> Warband | Warrior | None:
    """The fallen can be written about too."""
    if warrior is None:
        return state.warbands[warband]
    return state.campaign.ledger.warriors.filter(warband=warband, number=warrior).first()


def write_notes(
    writer: CampaignWriter, warband: int, warrior: int | None, notes: str, version: int
) -> None:
    if (subject := subject_of(writer, warband, warrior)) is None:
        raise Refusal(f"There is no warrior {warrior} in this warband.")
    if version != version_of(subject.notes) and notes != subject.notes:
        raise Stale("These notes were changed elsewhere. That version is shown above yours.")
    subject.notes = notes
    subject.save(update_fields=["notes"])
