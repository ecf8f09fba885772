"""The route table as addresses, and the routes that the site really has."""

from dataclasses import dataclass

from django.urls import get_resolver, reverse

from tests.everywhere.routes import EXCEPTIONS, ROUTES, Route


@dataclass(frozen=True)
class Place:
    name: str
    route: Route
    args: tuple
    query: str
    viewer: str

    @property
    def path(self):
        return reverse(self.name, args=self.args)

    @property
    def url(self):
        return self.path + self.query


def places_in(world):
    found = []
    for name, route in (*ROUTES.items(), *EXCEPTIONS.items()):
        for written in route.places.split(","):
            words = written.split()
            query = "".join(word for word in words if word[0] == "?")
            viewers = [word[1:].replace("-", " ") for word in words if word[0] == "@"]
            args = tuple(world.names.get(word, word) for word in words if word[0] not in "?@")
            viewer = (*viewers, *route.get, *route.post, "anonymous")[0]
            found.append(Place(name, route, args, query, viewer))
    return found


def served(patterns=None, namespace="", before=""):
    """Every route that the site answers: its name, and its pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = f"{before}{each.pattern}"
        if hasattr(each, "url_patterns"):
            inner = f"{each.namespace}:" if each.namespace else ""
            yield from served(each.url_patterns, namespace + inner, pattern)
        else:
            yield f"{namespace}{each.name}", pattern
