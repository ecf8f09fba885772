"""A campaign's pages, as this visitor is offered them."""

from dataclasses import dataclass

from campaign.views.visit import Visit


@dataclass(frozen=True, slots=True)
class Menu:
    # Each a label and a URL. Three tabs and "More" fit across the narrowest phone.
    tabs: list[tuple[str, str]]
    more: list[tuple[str, str]]
    current: str


def menu_of(visit: Visit) -> Menu:
    own, organiser = next(iter(visit.own), None), visit.organiser
    pages = [
        ("Dashboard" if organiser else "Standings", "dashboard", True),
        ("Battles", "history", True),
        ("Players", "players", organiser),
        *((*link, True) for link in visit.format.links(visit.campaign, organiser)),
        ("Chronicle", "chronicle", True),
        ("Pictures", "pictures", True),
        ("Memorial", "memorial", visit.format.has_warbands),
        ("House scenarios", "house-scenarios", visit.format.has_warbands),
        ("House rules", "house-rules", visit.format.has_warbands),
        ("Projector", "wall", True),
        ("Log", "log", True),
        ("Downloads", "exports", True),
        ("Settings", "settings", organiser),
    ]
    links = [(label, visit.url(name)) for label, name, offered in pages if offered]
    if own:
        links = [("Home", visit.url("player", own)), *links, ("My seat", visit.url("seat", own))]
    path = visit.request.path
    if path == visit.campaign.get_absolute_url():
        path = visit.url("player", own) if own and not organiser else visit.url("dashboard")
    return Menu(links[:3], links[3:], path)
