from django.urls import path

from campaign.views import amends, battles, parts

_BATTLE = "battles/<int:number>/"
_PART = f"{_BATTLE}warbands/<int:warband>/"

pages = [
    path("battles/", battles.history, name="history"),
    path(_BATTLE, battles.battle, name="battle"),
    path(f"{_BATTLE}briefing/", battles.briefing, name="briefing"),
    path(f"{_BATTLE}report/", battles.report, name="report"),
    path(f"{_BATTLE}confirm/", battles.confirm, name="confirm"),
    path(f"{_BATTLE}accept/", battles.accept, name="accept"),
    path(f"{_BATTLE}dispute/", battles.dispute, name="dispute"),
    path(f"{_BATTLE}story/", battles.story, name="story"),
    path(f"{_BATTLE}cancel/", amends.cancel, name="cancel"),
    path(f"{_BATTLE}void/", amends.void, name="void"),
    path(f"{_BATTLE}correct/", amends.correct, name="correct"),
    path(f"{_BATTLE}both-sides/", parts.both_sides, name="both-sides"),
    path(_PART, parts.part, name="part"),
    path(f"{_PART}finish/", parts.finish, name="finish-part"),
    path(f"{_PART}again/", parts.again, name="start-again"),
    path(f"{_PART}open/<slug:stage>/", parts.optional, name="open-stage"),
    path(f"{_PART}aside/<path:name>/", parts.aside, name="aside"),
]
