from django.urls import path

from campaign.reference import views

pages = [
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:name>/", views.chart, name="chart"),
]
