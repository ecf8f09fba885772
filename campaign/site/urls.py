from django.urls import include, path

from campaign.core import errors
from campaign.site.health import healthz

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("scenarios/", include("scenarios.urls")),
    path("", include("campaign.site.routes")),
]
