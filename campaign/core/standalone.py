from typing import Any

from django.http import HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaign.core.request import CampaignRequest


def show_standalone(request: CampaignRequest, template: str, **context: Any) -> HttpResponse:
    """A page with a stylesheet of its own. A boosted link would swap in only its body."""
    if "HX-Boosted" in request.http.headers:
        return HttpResponseClientRedirect(request.http.get_full_path())
    return request.show(template, **context)
