from django.urls import path

from campaign.views import amends, home, live, log, settings

pages = [
    path("", home.home, name="home"),
    path("dashboard/", home.dashboard, name="dashboard"),
    path("warbands/<int:number>/home/", home.player, name="player"),
    path("warbands/<int:number>/ledger/", log.ledger, name="ledger"),
    path("log/", log.log, name="log"),
    path("log/<int:number>/undo/", amends.undo, name="undo"),
    path("settings/", settings.settings, name="settings"),
    path("ending/", settings.ending, name="ending"),
    path("end/", settings.end, name="end"),
    path("reopen/", settings.reopen, name="reopen"),
]

urlpatterns = [path("poll/<token>/<int:revision>", live.poll, name="poll")]
