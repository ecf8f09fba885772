from django.urls import path

from campaign.views import objectives

pages = [
    path("objectives/", objectives.overview, name="objectives"),
    path("objectives/territories/", objectives.territories, name="territories"),
    path("warbands/<int:number>/objective/", objectives.track, name="track"),
    path("warbands/<int:number>/objective/<slug:name>/", objectives.errand, name="errand"),
    path("warbands/<int:number>/restart/", objectives.restart, name="restart"),
]
