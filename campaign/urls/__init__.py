"""A module's `pages` are under a campaign's address, and its `urlpatterns` at the site's root."""

from django.urls import include, path

from campaign.urls import (
    battles,
    campaigns,
    companion,
    files,
    house_scenarios,
    objectives,
    offline,
    people,
    rosters,
    rounds,
    showing,
    staff,
)

pages = [
    *battles.pages,
    *campaigns.pages,
    *companion.pages,
    *files.pages,
    *house_scenarios.pages,
    *objectives.pages,
    *offline.pages,
    *people.pages,
    *rosters.pages,
    *rounds.pages,
    *showing.pages,
    *staff.pages,
]

urlpatterns = [
    path("c/<slug:slug>/", include((pages, "campaign"))),
    *campaigns.urlpatterns,
    *files.urlpatterns,
    *offline.urlpatterns,
    *people.urlpatterns,
]
