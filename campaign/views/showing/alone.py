from typing import Any

from django.http import HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaign.views.visit import Visit


def show_alone(visit: Visit, template: str, **context: Any) -> HttpResponse:
    """A page with a stylesheet of its own. A boosted link would swap in only its body."""
    if "HX-Boosted" in visit.request.headers:
        return HttpResponseClientRedirect(visit.request.get_full_path())
    return visit.show(template, **context)
