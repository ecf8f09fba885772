"""An organiser at the club's forms, sending what a browser would."""

from html.parser import HTMLParser
from urllib.parse import urlencode

from campaign.club import actions
from campaign.club.rules.files import read_file
from tests.warbands.rules.test_format import EXAMPLE

GAFF = """
[melee]
Gaff = { price = 8, strength = "+1", rules = ["Two-Handed"], summary = "A hook on a pole." }

[skills]
"River Legs" = { lists = ["Combat"], summary = "Never falls overboard." }

[[hired_swords]]
name = "Ferryman"
cost = 30
rating = 12
profile = "4 3 3 3 3 1 3 1 7"
gear = { Gaff = 1 }
traits = { upkeep = 15 }
"""
WARDENS = EXAMPLE.replace('"Crossbow", "Light', '"Crossbow", "Gaff", "Light') + GAFF


def take(club, text=WARDENS, **options):
    club.do(actions.take_file, read_file(text), **options)


class Form(HTMLParser):
    """The values of a page's form, as it stands."""

    def __init__(self, person, url, page=None):
        super().__init__()
        self.person, self.url, self.values, self.open = person, url, {}, None
        self.feed((page or person.get(url)).text.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, ticked = attrs.get("name"), "checked" in attrs
        if tag == "input" and name and (ticked or attrs["type"] not in ("checkbox", "radio")):
            self.values.setdefault(name, []).append(attrs.get("value") or "")
        elif tag in ("select", "textarea"):
            self.open = (tag, name)
        elif (
            tag == "option"
            and self.open
            and ("selected" in attrs or self.open[1] not in self.values)
        ):
            self.values[self.open[1]] = [attrs["value"]]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def send(self, typed=None, **more):
        return self.person.post(self.url, self.values | (typed or {}) | more)

    def after(self, response):
        return Form(self.person, self.url, response)


def form(club, kind, route="edit-club-entry", **query):
    return Form(club.organiser, f"{club.url(route, kind)}?{urlencode(query)}")


def saved(club, kind, typed, **query):
    response = form(club, kind, **query).send(typed)
    assert response.status_code == 302, response.text.partition("<main")[2][:3000]
