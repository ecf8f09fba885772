"""A campaign's pages, as this visitor is offered them."""

from dataclasses import dataclass

from campaign.views.visit import Visit


@dataclass(frozen=True, slots=True)
class Menu:
    # Each a label and a URL. Three tabs and "More" fit across the narrowest phone.
    tabs: list[tuple[str, str]]
    more: list[tuple[str, str]]


def menu_of(visit: Visit) -> Menu:
    pages = [("Dashboard" if visit.organiser else "Standings", "dashboard"), ("Battles", "history")]
    pages += visit.format.links(visit.campaign, visit.organiser)
    pages += [("Log", "log")]
    if visit.organiser:
        pages += [("Settings", "settings")]
    links = [(label, visit.url(name)) for label, name in pages]
    if own := next(iter(visit.own), None):
        links.insert(0, ("Home", visit.url("player", own)))
    return Menu(links[:3], links[3:])
