"""The lists of hired swords and Dramatis Personae who would work for a warband."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from django.http import HttpResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.rosters.actions.trading import shop_of
from campaign.rosters.forms.rosters import OrderForm
from campaign.rosters.views.grades import by_grade
from campaign.rosters.views.sheets import roster_of
from campaign.rosters.views.shop import Button, ShopView
from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.dealing import seeking
from warbands.rules.dealing.shop import several
from warbands.rules.employment import Employer
from warbands.rules.entries import HiredSword, SpecialRule
from warbands.rules.reference.explanations import Explanation, explain
from warbands.rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Hireling:
    sword: HiredSword
    buttons: list[Button]
    rules: Ruleset

    @property
    def stats(self) -> list[tuple[str, int | str, int]]:
        return [(stat, value, 0) for stat, value in self.sword.profile.items()]

    @property
    def found_by(self) -> str:
        sword = self.sword
        rules = (rule.name for rule in sword.rules)
        return " ".join((*sword.gear, *sword.starting_skills, *sword.knows, *rules))

    def named(self) -> list[tuple[str, list[Explanation]]]:
        """What he brings, to be tapped."""
        sword = self.sword
        rows = {
            "Gear": [
                replace(explain(Kind.ITEM, name, self.rules), written=several(count, name))
                for name, count in sword.gear.items()
            ],
            "Skills": [explain(Kind.SKILL, name, self.rules) for name in sword.starting_skills],
            "Magic": [explain(Kind.SPELL, name, self.rules) for name in sword.knows],
        }
        return [(heading, row) for heading, row in rows.items() if row]

    @property
    def special_rules(self) -> list[SpecialRule]:
        return [self.rules.club.reworded(rule, self.sword.name) for rule in self.sword.rules]

    @property
    def particulars(self) -> list[tuple[str, str]]:
        sword = self.sword
        rows: dict[str, Iterable[str]] = {
            "Learns": sword.skills,
            "Magic": [f"{sword.spells} of {sword.magic}"] if sword.magic else (),
        }
        return [(heading, ", ".join(names)) for heading, names in rows.items() if names]


@page(Access.MEMBER)
def hired_swords(request: CampaignRequest, number: int) -> HttpResponse:
    return _list(request, number, "Hired swords", catalogue.hired_swords(request.rules))


@page(Access.MEMBER)
def dramatis_personae(request: CampaignRequest, number: int) -> HttpResponse:
    personae = catalogue.dramatis_personae(request.rules)
    return _list(request, number, "Dramatis Personae", personae, sought=True)


def _list(
    request: CampaignRequest,
    number: int,
    title: str,
    swords: Collection[HiredSword],
    *,
    sought: bool = False,
) -> HttpResponse:
    if roster_of(request, number, own=True).paper:
        return request.go("start", number)
    shop = shop_of(request, number, priced=False)
    employer, view = Employer(shop.roster), ShopView(shop)
    willing: list[HiredSword] = []
    others: list[HiredSword] = []
    about = request.http.GET.get("about")
    asked_for = [sword for sword in swords if sword.name == about]
    for sword in asked_for or swords:
        welcome = employer.has_room_for(sword) and not shop.rules.bans(sword)
        (willing if welcome else others).append(sword)
    seekers = seeking.seekers(shop.roster)
    return request.show(
        "rosters/hiring.html",
        warband=request.warband(number),
        title=title,
        about=about if asked_for else None,
        shop=shop,
        form=OrderForm(),
        groups=[
            (heading, [Hireling(sword, view.labelled(sword), shop.rules) for sword in group])
            for heading, group in by_grade(willing)
        ],
        others=sorted(sword.name for sword in others),
        sought=sought and not shop.copying,
        seekers=seekers,
        chance=f"{seeking.chance(shop.roster, seekers):.0%}",
    )
