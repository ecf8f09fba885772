from django.urls import path

from campaign.printing import views

pages = [
    path("rounds/<int:number>/print/", views.round_pairings, name="print-round"),
    path("battles/print/", views.pairings, name="print-pairings"),
    path("battles/<int:number>/briefing/print/", views.briefing, name="print-briefing"),
    path("battles/<int:battle>/armies/<slug:side>/print/", views.army, name="print-army"),
    path("warbands/<int:number>/print/", views.roster, name="print-roster"),
    path("warbands/<int:number>/print/cards/", views.cards, name="print-cards"),
]
