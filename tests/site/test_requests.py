import gzip
import logging
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.templatetags.static import static
from django.test import RequestFactory

from campaign.core import addresses
from campaign.people.actions.links import personal_link
from campaign.site.logs import WithoutLinks
from tests.cast import Person

MB = 2**20


def failing(error):
    def fail(*args):
        raise error

    return connection.execute_wrapper(fail)


def test_healthz_answers_200_only_when_the_database_does(client, db):
    assert client.get("/healthz").status_code == 200
    with failing(OperationalError("gone")):
        assert client.get("/healthz").status_code == 503


def test_a_form_sent_while_the_database_is_away_can_be_sent_again(club):
    organiser, form = club.organiser, {"players": 'Zoe "the <b>"', "once": "k1"}
    with failing(OperationalError("gone")):
        page = organiser.send(club.url("players"), form)
        boosted = organiser.send(club.url("players"), form, HTTP_HX_REQUEST="true")
    assert (page.status_code, boosted.status_code) == (503, 503)
    assert 'name="players" value="Zoe &quot;the &lt;b&gt;&quot;"' in page.text
    assert 'name="once" value="k1"' in page.text
    assert boosted["HX-Retarget"] == "#messages"


def test_a_password_is_never_written_back(db):
    with failing(OperationalError("gone")):
        page = Person().send("/sign-in", {"username": "Greta", "password": "wyrdstone!"})
    assert page.status_code == 503
    assert "wyrdstone!" not in page.text


def test_neither_a_failures_page_nor_its_log_holds_the_link(club, caplog):
    link = personal_link(club.state.seats[1])
    secret = link.rpartition("/")[2]
    caplog.handler.setFormatter(WithoutLinks())
    with failing(RuntimeError(f"while opening {link}")):
        broken = Person(raise_request_exception=False).get(link)
    mangled = Person().get(link + ").")
    expired = Person(enforce_csrf_checks=True).send(link)
    assert [page.status_code for page in (broken, mangled, expired)] == [500, 404, 403]
    assert "That form has expired" in expired.text
    assert "RuntimeError: while opening /key/[hidden]" in caplog.text
    assert secret not in broken.text + mangled.text + expired.text + caplog.text


def test_the_servers_log_hides_links():
    assert any(isinstance(each.formatter, WithoutLinks) for each in logging.root.handlers)


@pytest.mark.parametrize(
    ("who", "megabytes", "status"),
    [("outsider", 5, 422), ("outsider", 7, 413), ("organiser", 7, 422), ("organiser", 9, 413)],
)
def test_only_an_organiser_may_send_more_than_a_roster(club, settings, who, megabytes, status):
    settings.ARCHIVE_REQUEST_SIZE = 8 * MB
    page = getattr(club, who).send("/sign-in", {"file": BytesIO(b"x" * megabytes * MB)})
    assert page.status_code == status
    assert ("5 MB" in page.text) == (status == 413)


def test_an_organisers_larger_allowance_is_only_for_files(club):
    assert club.organiser.send(club.url("players"), {"players": "x" * 7 * MB}).status_code == 413


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8000", 200),
        ("[fd00::1]:8000", 200),
        ("gretas-laptop.local:8000", 200),
        ("localhost:8000", 200),
        ("rebound.example.org:8000", 400),
        ("127.0.0.1.example.org", 400),
    ],
)
def test_a_laptop_answers_to_any_address_but_no_public_name(client, db, host, status):
    assert client.get("/healthz", HTTP_HOST=host).status_code == status


def test_the_wifi_address_comes_before_a_containers(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1",))])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.lan_addresses() == ["10.0.0.7", "172.17.0.1"]


def test_only_our_own_proxy_names_the_client(settings):
    request = RequestFactory().get("/", HTTP_X_FORWARDED_FOR="192.0.2.1, 198.51.100.2")
    assert addresses.client_address(request) == "127.0.0.1"
    settings.PUBLIC_URL = "https://club.example.org"
    assert addresses.client_address(request) == "198.51.100.2"


def test_static_files_are_compressed_and_kept_for_ever(client, db):
    response = client.get(static("css/journal.css"), HTTP_ACCEPT_ENCODING="gzip")
    assert "immutable" in response["Cache-Control"]
    assert b"--accent" in gzip.decompress(response.getvalue())


def test_pages_allow_no_inline_script_and_no_eval(client, db):
    rules = client.get("/")["Content-Security-Policy"].split("; ")
    assert "default-src 'self'" in rules
    assert not any(rule.startswith("script-src") for rule in rules)
