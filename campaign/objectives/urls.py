from django.urls import path

from campaign.objectives import views

pages = [
    path("objectives/", views.overview, name="objectives"),
    path("objectives/territories/", views.territories, name="territories"),
    path("warbands/<int:number>/objective/", views.track, name="track"),
    path("warbands/<int:number>/objective/<slug:name>/", views.errand, name="errand"),
    path("warbands/<int:number>/restart/", views.restart, name="restart"),
]
