"""Each module here has `urlpatterns` for the site's root, `pages` for a campaign's, or both."""

from importlib import import_module
from pkgutil import iter_modules

from django.urls import include, path

_modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
_pages = [route for module in _modules for route in getattr(module, "pages", ())]

urlpatterns = [
    path("c/<slug:slug>/", include((_pages, "campaign"))),
    *(route for module in _modules for route in getattr(module, "urlpatterns", ())),
]
