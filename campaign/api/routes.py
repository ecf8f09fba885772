"""The read-only JSON API. Whoever may not see a campaign gets 404, as on its pages."""

import re
from typing import Annotated

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from ninja import NinjaAPI, Query, Schema, Swagger
from pydantic import Field

from campaign.api import answers, schemas
from campaign.api.catalogue import Catalogue, shipped
from campaign.core.request import LARGEST_NUMBER, Access, CampaignRequest

MOST_ITEMS = 1000

api = NinjaAPI(
    title="Muster Roll",
    version="1",
    description="Read-only. A private campaign answers only to its players and organisers.",
    urls_namespace="api",
    docs_decorator=require_safe,
    # Without this the page asks swagger.io to check the schema.
    docs=Swagger(settings={"validatorUrl": None}),
)
NOT_FOUND = {404: schemas.Problem}


class Page(Schema):
    limit: Annotated[int, Field(ge=1, le=MOST_ITEMS)] = 100
    offset: Annotated[int, Field(ge=0, le=LARGEST_NUMBER)] = 0

    @property
    def part(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


def _readable(request: HttpRequest, slug: str) -> CampaignRequest:
    if not re.fullmatch(r"[-\w]+", slug, re.ASCII):
        raise Http404
    found = CampaignRequest(request, slug)
    if not found.may(Access.READER):
        raise Http404
    return found


@api.get("/catalogue", response=Catalogue)
def catalogue(request: HttpRequest) -> HttpResponse:
    """Every warband, hireling, item, skill, spell and army that is shipped. It answers anyone."""
    return HttpResponse(shipped(), content_type="application/json")


@api.get("/campaigns/{slug}", response={200: schemas.Campaign, **NOT_FOUND})
def campaign(request: HttpRequest, slug: str) -> schemas.Campaign:
    """Standings, every round with its draw, and every battle that stands."""
    return answers.overview(_readable(request, slug))


@api.get("/campaigns/{slug}/ledger", response={200: schemas.Ledger, **NOT_FOUND})
def ledger(request: HttpRequest, slug: str, page: Query[Page]) -> schemas.Ledger:
    """Every change to every warband, oldest first."""
    stored = _readable(request, slug).campaign.ledger
    # Entries are numbered without gaps, so a late page costs no more than the first.
    found = stored.entries.filter(number__gt=page.offset, number__lte=stored.last_entry)
    items = answers.entries(found.order_by("number")[: page.limit])
    return schemas.Ledger(count=stored.last_entry, items=items)


@api.get("/campaigns/{slug}/rosters", response={200: schemas.Rosters, **NOT_FOUND})
def rosters(request: HttpRequest, slug: str, page: Query[Page]) -> schemas.Rosters:
    """Every warband there has been, with its living warriors."""
    state = _readable(request, slug)
    items = [answers.roster(state, number) for number in list(state.warbands)[page.part]]
    return schemas.Rosters(count=len(state.warbands), items=items)


@api.get("/campaigns/{slug}/rosters/{warband}", response={200: schemas.Roster, **NOT_FOUND})
def roster(request: HttpRequest, slug: str, warband: int) -> schemas.Roster:
    state = _readable(request, slug)
    return answers.roster(state, state.warband(warband).number)


@api.get("/campaigns/{slug}/battles", response={200: schemas.Battles, **NOT_FOUND})
def battles(request: HttpRequest, slug: str, page: Query[Page]) -> schemas.Battles:
    """The battles that stand, played or not, oldest first."""
    standing = _readable(request, slug).campaign.battles.standing()
    items = [answers.battle(found) for found in standing.with_sides()[page.part]]
    return schemas.Battles(count=standing.count(), items=items)


@api.get("/campaigns/{slug}/battles/{battle}", response={200: schemas.FullBattle, **NOT_FOUND})
def battle(request: HttpRequest, slug: str, battle: int) -> schemas.FullBattle:
    standing = _readable(request, slug).campaign.battles.standing().with_sides()
    found = standing.filter(number=battle).first()
    if found is None:
        raise Http404
    return answers.battle(found)
