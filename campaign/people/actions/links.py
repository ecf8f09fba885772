"""How a browser comes to hold a seat: a personal link, the join code, or an approval."""

from collections.abc import Iterable
from secrets import compare_digest, randbelow

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Campaign, Invitation, Seat
from campaign.models.doors import new_token
from campaign.models.knocks import Application, Knock
from campaign.models.seats import new_nonce
from campaign.people.actions.seats import Newcomer, add_players, check_newcomer
from scenarios.rules.refusal import Refusal, Stale

MOST_KNOCKS = 3
MOST_APPLICATIONS = 20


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


def reissue_links(writer: CampaignWriter) -> None:
    """Ends every personal link and the join code. Organisers who play keep their seats."""
    for seat in writer.seats.values():
        seat.nonce, seat.asking, seat.tapped = new_nonce(), [], False
        seat.save()
    writer.log("Every player is given a new personal link")
    replace_join_code(writer)


def needs_approval(state: CampaignState) -> bool:
    """A removed player knows the join code, and could come back under any name."""
    return any(seat.removed for seat in state.seats.values())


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
    if needs_approval(writer):
        raise Stale("The organiser now lets each phone in. Tap your name again to ask.")
    mark_claimed(writer, warband, tapped=True)
    return seat


def mark_claimed(writer: CampaignWriter, warband: int, *, tapped: bool = False) -> None:
    seat = writer.seats[warband]
    if not seat.claimed:
        writer.log(f"{seat.player} takes their seat")
        # Whatever was done before they came is how they find the warband, not a change to it.
        seat.unseen = []
    seat.claimed, seat.tapped = True, tapped
    seat.save()


def give_back_seat(writer: CampaignWriter, warband: int, asker: str = "") -> None:
    """The seat is free for a tap again, unless another phone holds it too."""
    seat = writer.seats[warband]
    seat.asking = [knock for knock in seat.knocks if knock["asker"] != asker]
    if seat.tapped:
        seat.claimed = seat.tapped = False
    seat.save()
    writer.log(f"A phone gives back {seat.player}’s seat")


def ask_for_seat(writer: CampaignWriter, warband: int, asker: str) -> None:
    """`asker` names the browser's session. The code tells the organiser which phone this is."""
    seat = writer.seats[warband]
    if seat.removed:
        raise Refusal(f"{seat.player} is no longer in this campaign.")
    if seat.knock_of(asker) is None:
        knock = _new_knock(asker, seat.knocks)
        approved = [other for other in seat.knocks if other["approved"]]
        seat.asking = [*approved, *[*seat.unanswered, knock][-MOST_KNOCKS:]]
        seat.save()


def answer_knock(writer: CampaignWriter, warband: int, code: str, *, let_in: bool) -> None:
    seat = writer.seats[warband]
    knock = next((knock for knock in seat.unanswered if knock["code"] == code), None)
    if knock is None:
        raise Stale(f"That request for {seat.player}’s seat has been answered or has lapsed.")
    if let_in:
        knock["approved"], seat.claimed, seat.tapped = True, True, False
        writer.log(f"{seat.player} is let back into their seat")
    else:
        seat.asking.remove(knock)
    seat.save()


def join_as(writer: CampaignWriter, newcomer: Newcomer, d3: int | None = None) -> Seat:
    _check_joining_open(writer)
    if needs_approval(writer):
        raise Stale("New names now need the organiser’s approval. Send this again to ask for it.")
    [seat] = add_players(writer, [newcomer], d3)
    mark_claimed(writer, seat.warband.number)
    return seat


def ask_to_join(
    writer: CampaignWriter, newcomer: Newcomer, asker: str, d3: int | None = None
) -> None:
    """Nothing of the newcomer is in the campaign until an organiser says yes."""
    _check_joining_open(writer)
    check_newcomer(writer, newcomer)
    others = [each for each in writer.campaign.applications if each["asker"] != asker]
    if len(others) >= MOST_APPLICATIONS:
        raise Refusal(f"{len(others)} people are waiting already. Ask the organiser to add you.")
    application = Application(
        **_new_knock(asker, others), player=newcomer.player, warband=newcomer.warband, d3=d3
    )
    writer.campaign.asking = [*others, application]
    writer.campaign.save(update_fields=["asking"])


def answer_application(writer: CampaignWriter, code: str, *, let_in: bool) -> None:
    waiting = writer.campaign.applications
    asked = next((each for each in waiting if each["code"] == code), None)
    if asked is None:
        raise Stale("That request to join has been answered or has lapsed.")
    writer.campaign.asking = [each for each in waiting if each is not asked]
    writer.campaign.save(update_fields=["asking"])
    if let_in:
        [seat] = add_players(writer, [Newcomer(asked["player"], asked["warband"])], asked["d3"])
        seat.asking = [_new_knock(asked["asker"], ()) | {"approved": True}]
        mark_claimed(writer, seat.warband.number)


def _check_joining_open(writer: CampaignWriter) -> None:
    if not writer.campaign.joining_open:
        raise Refusal("Joining has closed. Ask the organiser to add you.")


def _new_knock(asker: str, others: Iterable[Knock]) -> Knock:
    taken = {knock["code"] for knock in others}
    while (code := str(1000 + randbelow(9000))) in taken:
        continue
    return Knock(asker=asker, code=code, at=timezone.now().timestamp(), approved=False)
