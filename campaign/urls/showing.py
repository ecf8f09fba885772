from django.urls import path

from campaign.views.showing import chronicle, pictures, printing, wall

pages = [
    path("wall/", wall.wall, name="wall"),
    path("pictures/", pictures.pictures, name="pictures"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("rounds/<int:number>/chronicle/", chronicle.round_chapter, name="round-chronicle"),
    path("rounds/<int:number>/print/", printing.round_pairings, name="print-round"),
    path("battles/print/", printing.pairings, name="print-pairings"),
    path("battles/<int:number>/briefing/print/", printing.briefing, name="print-briefing"),
    path("battles/<int:battle>/armies/<slug:side>/print/", printing.army, name="print-army"),
    path("warbands/<int:number>/print/", printing.roster, name="print-roster"),
]
