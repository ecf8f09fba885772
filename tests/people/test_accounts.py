from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from campaign.models import Attempts, Invitation
from campaign.people.actions import organisers
from scenarios.rules.refusal import Stale
from tests.cast import Person

GRETA = {"username": "Greta", "password": "wyrdstone!"}
HANS = {"username": "Hans Müller", "password": "sigmarite!"}


def signed_in(person):
    return person.get("/account").status_code == 200


def first_link():
    return reverse("first-organiser", args=[organisers.first_token()])


def invitation(club):
    club.organiser.send(club.url("invite-organiser"))
    return reverse("invitation", args=[organisers.open_invitations().last().token])


def test_the_first_organisers_link_works_once(visitor):
    assert "first organiser’s link" in visitor.get("/").text
    assert visitor.send(first_link(), GRETA).url == "/"
    assert signed_in(visitor)
    assert Person().send(first_link(), HANS).url == "/sign-in"
    with pytest.raises(Stale):
        organisers.sign_up(**HANS, first=True)
    assert [user.username for user in User.objects.all()] == ["Greta"]


def test_a_guessed_first_link_makes_nobody(visitor):
    assert visitor.send("/key/start/" + "0" * 32, GRETA).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
        ({"username": "x" * 61}, "at most 60"),
        ({"username": "a\x00b"}, "Null characters"),
        ({"username": "   "}, "required"),
        ({"username": "gRETA"}, "already an organiser called"),
    ],
)
def test_a_bad_account_is_refused_with_its_cause(greta, visitor, fault, cause):
    response = visitor.send(first_link(), HANS | fault)
    assert (response.status_code, User.objects.count()) == (422, 1)
    assert cause in response.text


def test_signing_in_ignores_the_names_case_and_foreign_next_pages(greta, visitor):
    assert visitor.send("/sign-in?next=//example.org/", GRETA | {"username": " greta "}).url == "/"
    assert visitor.send("/sign-in?next=/new", GRETA).url == "/new"
    visitor.send("/sign-out")
    assert not signed_in(visitor)


def test_guessing_is_stopped_for_five_minutes_without_stopping_the_club(greta, visitor):
    User.objects.create_user(**HANS)
    guesses = [visitor.send("/sign-in", GRETA | {"password": "guess"}) for _ in range(11)]
    assert [guess.status_code for guess in guesses] == [422] * 10 + [429]
    assert "Try again in 5 minutes" in guesses[-1].text
    assert Person().send("/sign-in", GRETA).status_code == 429
    assert Person().send("/sign-in", HANS).status_code == 302
    assert Person().send("/sign-in", GRETA, REMOTE_ADDR="192.0.2.9").status_code == 302
    Attempts.objects.update(until=timezone.now())
    assert visitor.send("/sign-in", GRETA).status_code == 302


def test_a_new_password_signs_other_devices_out(greta, visitor):
    visitor.send("/sign-in", GRETA)
    change = {"old_password": "wrong", "new_password": "twin-tailed comet"}
    assert "isn’t your present password" in greta.send("/account", change).text
    assert signed_in(visitor)
    greta.send("/account", change | {"old_password": GRETA["password"]})
    assert (signed_in(greta), signed_in(visitor)) == (True, False)
    assert User.objects.get().check_password("twin-tailed comet")


def test_strangers_sign_up_only_where_the_host_allows_it(visitor, settings):
    assert visitor.send("/sign-up", HANS).status_code == 404
    settings.OPEN_SIGN_UP = True
    visitor.send("/sign-up", HANS)
    assert signed_in(visitor)
    assert organisers.first_is_awaited()


def test_an_invitation_makes_one_organiser_of_one_campaign(club, new_club, visitor):
    other, link = new_club(), invitation(club)
    club.organiser.send(link)  # Trying one's own link doesn't use it up.
    visitor.send(link, HANS)
    assert visitor.get(club.url("players")).status_code == 200
    assert visitor.get(other.url("players")).status_code == 404
    assert Person().send(link, GRETA).status_code == 404
    assert club.campaign.organisers.count() == 2


def test_an_organiser_accepts_an_invitation_with_the_account_they_have(club, greta):
    link = invitation(club)
    assert "Accept as Greta" in greta.get(link).text
    assert greta.get(club.url("players")).status_code == 404
    greta.send(link)
    assert greta.get(club.url("players")).status_code == 200


def test_an_invitation_lapses_or_is_withdrawn(club, greta):
    old = invitation(club)
    Invitation.objects.update(made=timezone.now() - timedelta(days=7))
    assert greta.send(old).status_code == 404
    new = invitation(club)
    club.organiser.send(club.url("withdraw-invitations"))
    assert greta.send(new).status_code == 404


def test_an_organiser_can_be_dismissed_but_not_the_last(club, greta):
    greta.send(invitation(club))
    spare = invitation(club)
    for name in ("Greta", club.user.username):
        club.organiser.send(club.url("dismiss-organiser"), {"name": name})
    assert greta.send(spare).status_code == 404
    assert list(club.campaign.organisers.all()) == [club.user]


def test_only_the_first_organiser_adopts_a_campaign_that_has_none(club, greta, visitor):
    adopt = reverse("adopt", args=[club.campaign.slug])
    visitor.send(first_link(), HANS)
    assert visitor.send(adopt).status_code == 404
    club.campaign.organisers.clear()
    assert greta.send(adopt).status_code == 404
    assert "has no organiser" in visitor.get("/").text
    visitor.send(adopt)
    assert club.campaign.organisers.get().username == "Hans Müller"
