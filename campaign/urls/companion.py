from django.urls import path

from campaign.views import companion

_COMPANION = "battles/<int:number>/companion/"

pages = [
    path(_COMPANION, companion.companion, name="companion"),
    path(f"{_COMPANION}moves/<slug:key>/", companion.move, name="companion-move"),
    path(f"{_COMPANION}events/<int:event>/undo/", companion.undo, name="companion-undo"),
]
