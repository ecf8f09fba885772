from django.urls import path

from campaign.offline import offline_pages, scripts

urlpatterns = [
    path("script/<slug:version>.js", scripts.script, name="script"),
    path("worker.js", scripts.worker, name="worker"),
    path("offline", scripts.no_signal, name="offline"),
]

pages = [path("copies/", offline_pages.copies, name="copies")]
