"""Requests that leave no trace, and the forms that they find."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from secrets import token_hex
from urllib.parse import urlencode, urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import Resolver404, resolve

from tests.everywhere import rows
from tests.everywhere.forms import forms_in
from tests.everywhere.routes import ROUTES

WRITE = re.compile(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "?(\w+)')


@dataclass(frozen=True)
class Request:
    who: str
    method: str
    url: str
    data: dict | None = None

    @property
    def path(self):
        return urlsplit(self.url).path

    @property
    def name(self):
        return resolve(self.path).view_name

    def __str__(self):
        return f"{self.who}: {self.method} {self.url[:200]}"


@dataclass
class Answer:
    status: int
    headers: dict
    text: str
    error: object
    # Whether the database differs afterwards, and all that was written to it.
    changed: bool = False
    written: Sequence = ()
    # The page that it redirects to, if that was asked for.
    then: "Answer | None" = None
    url: str = ""

    @property
    def last(self):
        return self.then.last if self.then else self

    @property
    def html(self):
        return self.headers.get("Content-Type", "").startswith("text/html") and bool(self.text)

    @property
    def complains(self):
        if self.headers.get("Content-Type", "").startswith("application/json"):
            return '"detail"' in self.text
        return bool(re.search(r'class="[^"]*\b(error|problem|errorlist)\b', self.last.text))


class Visitor:
    def __init__(self, world, **options):
        self.world = world
        self.client = Client(raise_request_exception=False, **options)

    def ask(self, request, follow=False):
        """Sends the request, notes what it changed, and rolls that back.

        `follow` is True to follow any redirect, or "a change" for one that comes after a write.
        """
        self.client.cookies.clear()
        if session := self.world.sessions.get(request.who):
            self.client.cookies["sessionid"] = session
        with transaction.atomic():
            with _noting_writes() as writes:
                answer = self._send(request)
            after = rows.read(table for table, _ in writes)
            if follow is True or (follow and after):
                self._follow(request, answer)
            transaction.set_rollback(True)
        answer.changed = after != rows.read(after)
        answer.written = writes
        return answer

    def _follow(self, request, answer):
        for _ in range(5):
            if answer.status != 302:
                return
            url = urljoin(answer.url, answer.headers["Location"])
            answer.then = answer = self._send(Request(request.who, "GET", url))

    def _send(self, request):
        data = {"once": [token_hex(12)], **(request.data or {})}
        if request.method != "POST":
            response = self.client.generic(request.method, request.url)
        elif files := {k: v[0] for k, v in data.items() if v and isinstance(v[0], bytes)}:
            files = {name: SimpleUploadedFile("file", body) for name, body in files.items()}
            response = self.client.post(request.url, data | files)
        else:
            kind = "application/x-www-form-urlencoded"
            response = self.client.post(request.url, urlencode(data, doseq=True), kind)
        text = response.getvalue().decode("utf-8-sig", "replace")
        error = response.exc_info and response.exc_info[1]
        return Answer(response.status_code, response.headers, text, error, url=request.url)


@contextmanager
def _noting_writes():
    writes = []

    def note(execute, sql, params, many, context):
        if found := WRITE.match(sql):
            writes.append((found[1], [getattr(each, "obj", each) for each in params or ()]))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        yield writes


def general(text):
    return re.sub(r"[0-9a-f]*\d[0-9a-f]*", "", text)


def _distinct(buttons):
    """Among many buttons of one name, only an order's verb makes a difference."""
    times, found = Counter(button.get("name") for button in buttons), {}
    for button in buttons or [{}]:
        name, value = button.get("name", ""), button.get("value") or ""
        verb = value.partition("|")[0] if "|" in value or times[name] < 4 else ""
        found.setdefault((general(name), general(verb), button.get("formaction")), button)
    return [(kind[:2], button) for kind, button in found.items()]


def _submissions(who, answer, archive):
    """Each way to send each of the page's forms, with a kind that its look-alikes share."""
    for form in forms_in(answer.text, answer.url):
        for (name, verb), button in _distinct(form.buttons):
            url = urljoin(form.url, button.get("formaction") or "")
            request = Request(who, button.get("formmethod", form.method).upper(), url)
            try:
                typed = ROUTES[request.name].typed
            except (KeyError, Resolver404):
                continue
            typed = {"file": archive} if request.name == "import-archive" else typed
            pressed = {button["name"]: [button.get("value") or ""]} if name else {}
            for everything in (True, False):
                data = form.filled(typed, everything) | pressed
                data.pop("csrfmiddlewaretoken", None)
                kind = (request.name, name, verb, frozenset(map(general, data)))
                if request.method == "GET":
                    query = urlencode(data, doseq=True)
                    yield kind, replace(request, url=f"{request.path}?{query}")
                else:
                    yield kind, replace(request, data=data)


@dataclass
class Tour:
    # Each a request and its answer.
    pages: list
    forms: list


def tour(visitor, places):
    """Opens every place, then sends each kind of form, and those on the pages that it leads to."""
    looks = [Request(place.viewer, "GET", place.url) for place in places if place.route.get]
    pages = [(look, visitor.ask(look, follow=True)) for look in looks]
    archive = next(got.text for look, got in pages if look.name == "campaign:archive").encode()
    listed, forms, tries = {place.path for place in places}, {}, {}
    waiting = [(look.who, answer.last) for look, answer in pages if answer.last.html]
    for who, shown in waiting:
        for kind, request in _submissions(who, shown, archive):
            tried = tries.setdefault(kind, [])
            settled = kind in forms and (forms[kind][1].changed or len(tried) > 3)
            if request.path not in listed or settled or request in tried:
                continue
            tried.append(request)
            answer = visitor.ask(request, follow=True)
            pages.append((request, answer))
            if kind not in forms or answer.changed or answer.status < forms[kind][1].status:
                forms[kind] = request, answer
            if not answer.changed and answer.last.status == 200 and answer.last.html:
                waiting.append((who, answer.last))
    return Tour(pages, list(forms.values()))
