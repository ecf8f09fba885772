"""Two rounds for five warbands: the organiser on a desktop, each player on a phone."""

from random import Random

from django.urls import reverse
from playwright.sync_api import expect

from campaign.core.state import CampaignState
from campaign.models import Campaign
from campaign.people.actions.organisers import first_token
from warbands.ledger.audit import differences
from warbands.models import Entry

PLAYERS = [
    "Ada - The Ashen Hand",
    "Bo - Gutter Kings",
    "Cy - The Grey Convent",
    "Di - Iron Oath",
    "Ed - Pale Riders",
]


def tap(page, target):
    """Taps a button or a link, by name or as a locator, and waits for the page that it leads to."""
    if isinstance(target, str):
        target = page.get_by_role("button", name=target).or_(page.get_by_role("link", name=target))
    page.evaluate("document.querySelector('footer').dataset.old = ''")
    target.locator("visible=true").first.click()
    page.wait_for_selector("footer:not([data-old])", state="attached")
    page.wait_for_selector(".htmx-settling, .htmx-added", state="detached")


def state():
    return CampaignState(Campaign.objects.select_related("ledger").get())


def set_up(desktop):
    desktop.goto(reverse("first-organiser", args=[first_token()]))
    desktop.get_by_label("Your name").fill("Olive")
    desktop.get_by_label("Choose a password").fill("wyrdstone at dusk")
    tap(desktop, "Make my account")
    tap(desktop, "New campaign")
    desktop.get_by_label("Campaign name").fill("The Silk Road")
    desktop.get_by_role("textbox", name="Players").fill("\n".join(PLAYERS))
    tap(desktop, "Start the campaign")
    tap(desktop, "Start the campaign")  # Once more, having seen how the lines were read.
    desktop.goto(reverse("campaign:join-code", args=[state().campaign.slug]))
    return desktop.locator(".address a").get_attribute("href")


def go_home(phone):
    phone.goto(state().campaign.get_absolute_url())


def finish_post_battle(phone):
    """Presses the big button until the summary is reached."""
    for _ in range(30):
        button = phone.locator(".thumb .primary")
        if button.inner_text().strip() == "Done":
            return tap(phone, button)
        for choice in phone.locator(".question.radio:not(:has(:checked)):visible").all():
            choice.get_by_role("radio").first.check()
        tap(phone, button)
    raise AssertionError("The post-battle steps never ended.")


def fight(battle, phones):
    winner, opponent, *others = (phones[number] for number in battle.warbands)
    go_home(opponent)
    go_home(winner)
    tap(winner, "Report the result")
    tap(winner, "Send the result")
    tap(opponent, "Confirm the result")  # It arrives without a reload.
    finish_post_battle(opponent)
    for phone in (winner, *others):
        go_home(phone)
        tap(phone, phone.locator(".thumb .primary"))
        finish_post_battle(phone)


def play_the_draw(phones):
    """Whoever is asked answers on their own phone."""
    while turns := [run for run in state().open_runs if run.battle is None]:
        phone = phones[turns[0].warband]
        go_home(phone)
        tap(phone, phone.locator(".thumb .primary"))
        for choice in phone.locator(".question.radio:not(:has(:checked))").all():
            choice.get_by_role("radio").first.check()
        tap(phone, phone.locator(".thumb .primary"))


def cp_on_the_dashboard(desktop):
    desktop.goto(state().campaign.get_absolute_url())
    rows = desktop.locator(".standings tbody tr").all()
    names = {warband.name: number for number, warband in state().warbands.items()}
    return {
        next(n for name, n in names.items() if name in row.inner_text()): int(
            row.locator(".points").inner_text()
        )
        for row in rows
    }


def with_scenario_awards(earned):
    """Blockade and Traces to Emprise pay CP of their own."""
    own = Entry.objects.filter(kind="cp").standing().exclude(rule__startswith="btb/")
    return {n: cp + sum(e.amount for e in own if e.warband == n) for n, cp in earned.items()}


def test_two_rounds_from_the_first_link_to_a_corrected_result(desktop, new_phone, monkeypatch):
    dice = Random(3)
    monkeypatch.setattr("campaign.core.writer.SystemRandom", lambda: dice)
    join_link = set_up(desktop)
    phones = {number: new_phone() for number in range(1, 6)}
    for phone, player in zip(phones.values(), PLAYERS, strict=True):
        phone.goto(join_link)
        tap(phone, player.split(" - ")[0])
        go_home(phone)
        expect(phone.get_by_role("heading", level=1)).to_have_text(player.split(" - ")[1])

    earned = dict.fromkeys(phones, 0)
    for number, draw in enumerate(["Players pick", "Draw it for us"], start=1):
        desktop.goto(state().campaign.get_absolute_url())
        tap(desktop, f"Start round {number}")
        tap(desktop, draw)
        play_the_draw(phones)
        battles = list(state().latest_round.battles.standing())
        assert sorted(n for battle in battles for n in battle.warbands) == [1, 2, 3, 4, 5]
        for battle in battles:
            fight(battle, phones)
            for warband in battle.warbands:
                earned[warband] += 2 if warband == battle.warbands[0] else 1
        assert cp_on_the_dashboard(desktop) == with_scenario_awards(earned)

    first = state().battle(1)
    wrongly, rightly, *_ = first.warbands
    desktop.goto(reverse("campaign:battle", args=[state().campaign.slug, 1]))
    tap(desktop, "Correct the result")
    who_won = desktop.get_by_role("group", name="Who won?")
    if who_won.get_by_role("checkbox").count():
        who_won.get_by_label(state().warbands[wrongly].name).uncheck()
    who_won.get_by_label(state().warbands[rightly].name).check()
    tap(desktop, "Preview the correction")
    expect(desktop.locator(".card.now")).to_contain_text("−1 CP")
    tap(desktop, "Correct everything")
    earned[wrongly] -= 1
    earned[rightly] += 1
    assert cp_on_the_dashboard(desktop) == with_scenario_awards(earned)
    assert list(differences(state().campaign.ledger)) == []
