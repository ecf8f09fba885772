from django.urls import path

from campaign.chronicle.views import chronicle, pictures

pages = [
    path("pictures/", pictures.pictures, name="pictures"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("rounds/<int:number>/chronicle/", chronicle.round_chapter, name="round-chronicle"),
]
