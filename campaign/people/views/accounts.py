"""Organisers sign up, in and out."""

from secrets import compare_digest

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.core import rate_limits
from campaign.core.addresses import client_address
from campaign.people.actions import organisers
from campaign.people.forms.accounts import PasswordForm, SignInForm, SignUpForm
from campaign.people.views.access import bound, dead_link, form_page, organiser_of, show_form
from scenarios.rules.refusal import Refusal

WRONG_PASSWORD = "That name and password don’t match."


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    form = bound(SignInForm, request)
    if form.is_valid():
        if organiser := _check_password(request, **form.cleaned_data):
            login(request, organiser)
            wanted = request.GET.get("next", "")
            local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
            return redirect(wanted if local and wanted.isprintable() else "front")
        form.add_error(None, WRONG_PASSWORD)
    return show_form(request, "people/sign_in", form, open_sign_up=settings.OPEN_SIGN_UP)


def _check_password(request: HttpRequest, username: str, password: str) -> User | None:
    whose = username.casefold(), client_address(request)
    rate_limits.PASSWORD_FROM_ONE_PLACE.count(*whose)
    rate_limits.PASSWORD_FROM_ANYWHERE.count(username.casefold())
    known = organisers.named(username)
    # Checked even for an unknown name, so that the delay doesn't tell which names exist.
    if not authenticate(request, username=known.username if known else username, password=password):
        return None
    rate_limits.PASSWORD_FROM_ONE_PLACE.forget(*whose)
    rate_limits.PASSWORD_FROM_ANYWHERE.refund(username.casefold())
    return known


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "This browser is signed out.")
    return redirect("front")


@form_page
@login_required
def account(request: HttpRequest) -> HttpResponse:
    organiser, form = organiser_of(request), bound(PasswordForm, request)
    if form.is_valid():
        if _check_password(request, organiser.username, form.cleaned_data["old_password"]):
            organisers.change_password(organiser, form.cleaned_data["new_password"])
            update_session_auth_hash(request, organiser)
            messages.success(request, "Your password is changed, and other devices are signed out.")
            return redirect("front")
        form.add_error("old_password", "That isn’t your present password.")
    return show_form(request, "people/account", form)


@form_page
def first_organiser(request: HttpRequest, token: str) -> HttpResponse:
    if not compare_digest(token, organisers.first_token()):
        return dead_link(request, "Copy the whole link from the window where Muster Roll runs.")
    if not organisers.first_is_awaited():
        messages.info(request, "That link has been used already.")
        return redirect("front" if request.user.is_authenticated else "sign-in")
    form = bound(SignUpForm, request)
    if _sign_up(request, form, first=True):
        return redirect("front")
    return show_form(request, "people/sign_up", form, first=True)


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise Http404
    form = bound(SignUpForm, request)
    if _sign_up(request, form):
        return redirect("front")
    return show_form(request, "people/sign_up", form)


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = organisers.open_invitations().select_related("campaign").filter(token=token).first()
    if found is None:
        return dead_link(request, "An invitation works once, within a week. Ask for another.")
    form = Form() if request.user.is_authenticated else bound(SignUpForm, request)
    if request.method == "POST" and (request.user.is_authenticated or _sign_up(request, form)):
        try:
            organisers.accept_invitation(found, organiser_of(request))
        except Refusal as refusal:
            return dead_link(request, str(refusal))
        return redirect(found.campaign)
    return show_form(request, "people/sign_up", form, invited_to=found.campaign)


def _sign_up(request: HttpRequest, form: Form, *, first: bool = False) -> bool:
    if not form.is_valid():
        return False
    rate_limits.SIGNING_UP.count(client_address(request))
    try:
        login(request, organisers.sign_up(**form.cleaned_data, first=first))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return form.is_valid()
