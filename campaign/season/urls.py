from django.urls import path

from campaign.season import views

pages = [
    path("settings/", views.settings, name="settings"),
    path("ending/", views.ending, name="ending"),
    path("end/", views.end, name="end"),
    path("reopen/", views.reopen, name="reopen"),
    path("next-season/", views.next_season, name="next-season"),
    path("warbands/<int:number>/veterans/", views.veterans, name="veterans"),
]
