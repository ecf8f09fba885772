from django.urls import path

from campaign.projector import views

pages = [path("wall/", views.wall, name="wall")]
