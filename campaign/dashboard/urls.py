from django.urls import path

from campaign.core import live
from campaign.dashboard.views import front, home, log, unseen

pages = [
    path("", home.home, name="home"),
    path("dashboard/", home.dashboard, name="dashboard"),
    path("warbands/<int:number>/home/", home.player, name="player"),
    path("warbands/<int:number>/ledger/", log.ledger, name="ledger"),
    path("warbands/<int:number>/seen/<int:act>/", unseen.seen, name="seen"),
    path("log/", log.log, name="log"),
    path("log/<int:number>/undo/", log.undo, name="undo"),
]

urlpatterns = [
    path("", front.front, name="front"),
    path("new", front.new_campaign, name="new-campaign"),
    path("demo", front.demo, name="demo"),
    path("adopt/<slug:slug>", front.adopt, name="adopt"),
    path("poll/<token>/<int:revision>", live.poll, name="poll"),
]
