"""How a browser comes to hold a seat: a personal link, the join code, or an approval."""

from secrets import compare_digest, randbelow

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.core.writer import CampaignWriter
from campaign.models import Campaign, Invitation, Seat
from campaign.models.doors import new_token
from campaign.models.seats import Knock
from scenarios.rules.refusal import Refusal, Stale

MOST_KNOCKS = 3


def secret_of(seat: Seat) -> str:
    return salted_hmac("personal link", seat.nonce, algorithm="sha256").hexdigest()[:32]


def personal_link(seat: Seat) -> str:
    """A path, which stays the same until the link is reissued."""
    return reverse("personal-link", args=[seat.campaign.slug, secret_of(seat)])


def opens(seat: Seat, secret: str) -> bool:
    return not seat.removed and compare_digest(secret.encode(), secret_of(seat).encode())


def join_link(campaign: Campaign) -> str:
    code, _ = campaign.invitations.get_or_create(to=Invitation.To.PLAY)
    return reverse("join", args=[code.token])


def replace_join_code(writer: CampaignWriter) -> None:
    writer.campaign.invitations.filter(to=Invitation.To.PLAY).update(token=new_token())
    writer.log("The join code is replaced")


def set_joining(writer: CampaignWriter, *, open: bool) -> None:
    if writer.campaign.joining_open != open:
        writer.campaign.joining_open = open
        writer.campaign.save()
        writer.log(f"Joining is {'opened' if open else 'closed'}")


def claim_seat(writer: CampaignWriter, warband: int) -> Seat:
    seat = writer.seats[warband]
    if seat.claimed:
        raise Stale(f"{seat.player}’s seat is taken. If it is yours, tap it again to ask for it.")
    if not writer.campaign.joining_open:
        raise Stale("Joining has closed. Tap your name again to ask the organiser.")
    mark_claimed(writer, warband)
    return seat


def mark_claimed(writer: CampaignWriter, warband: int) -> None:
    seat = writer.seats[warband]
    if not seat.claimed:
        seat.claimed = True
        seat.save()
        writer.log(f"{seat.player} takes their seat")


def ask_for_seat(writer: CampaignWriter, warband: int, asker: str) -> None:
    """`asker` names the browser's session. The code tells the organiser which phone this is."""
    seat = writer.seats[warband]
    if seat.removed:
        raise Refusal(f"{seat.player} is no longer in this campaign.")
    if seat.knock_of(asker) is None:
        taken = {knock["code"] for knock in seat.knocks}
        while (code := str(1000 + randbelow(9000))) in taken:
            continue
        knock = Knock(
            asker=asker,
            code=code,
            at=timezone.now().timestamp(),
            approved=False,
        )
        approved = [other for other in seat.knocks if other["approved"]]
        seat.asking = [*approved, *[*seat.unanswered, knock][-MOST_KNOCKS:]]
        seat.save()


def answer_knock(writer: CampaignWriter, warband: int, code: str, *, let_in: bool) -> None:
    seat = writer.seats[warband]
    knock = next((knock for knock in seat.unanswered if knock["code"] == code), None)
    if knock is None:
        raise Stale(f"That request for {seat.player}’s seat has been answered or has lapsed.")
    if let_in:
        knock["approved"] = seat.claimed = True
        writer.log(f"{seat.player} is let back into their seat")
    else:
        seat.asking.remove(knock)
    seat.save()
