from django.urls import path

from campaign.site import offline
from campaign.views import copies

urlpatterns = [
    path("script/<slug:version>.js", offline.script, name="script"),
    path("worker.js", offline.worker, name="worker"),
    path("offline", offline.no_signal, name="offline"),
]

pages = [path("copies/", copies.copies, name="copies")]
