"""Markup, quotes and formulas stay text in every page, header, JSON answer and spreadsheet."""

import csv
import json
import re
from html import escape
from io import StringIO

from tests.everywhere.awkward import MARKUP, awkward

RAW = re.compile(r"<xss|=1\"(?!>| )|&quot;'", re.IGNORECASE)
ESCAPED_TWICE = re.compile(r"&amp;(lt;xss|quot;|#x27;)", re.IGNORECASE)


def answers(tour, kind=""):
    for request, answer in tour.pages:
        while answer:
            if answer.headers.get("Content-Type", "").startswith(kind):
                yield request, answer
            answer = answer.then


def test_every_page_opens_and_every_form_is_answered(tour):
    failed = [f"{r}: {a.status} {a.error!r}" for r, a in answers(tour) if a.status >= 500]
    assert not failed, "\n".join(failed)


def test_pages_escape_it_exactly_once(tour):
    pages = [*answers(tour, "text/html"), *answers(tour, "image/svg")]
    wrong = [
        f"{request}: {answer.text[max(found.start() - 80, 0) : found.end() + 20]}"
        for request, answer in pages
        if (found := RAW.search(answer.text) or ESCAPED_TWICE.search(answer.text))
    ]
    assert not wrong, "\n".join(wrong)
    assert any(escape(awkward("Band1")) in answer.text for _, answer in pages)


def test_no_header_carries_it_and_no_browser_may_guess_a_type(tour):
    for request, answer in answers(tour):
        assert not RAW.search(" ".join(answer.headers.values())), request
        assert answer.headers["X-Content-Type-Options"] == "nosniff", request


def test_json_gives_it_back_as_typed(tour):
    found = {r.name: json.loads(a.text) for r, a in answers(tour, "application/json")}
    assert found["api:roster"]["name"] == awkward("Band1")
    assert json.dumps(awkward("Band1")) in json.dumps(found["campaign:archive"])


def test_no_cell_of_a_spreadsheet_is_a_formula(tour):
    sheets = [answer.text for _, answer in answers(tour, "text/csv")]
    cells = [cell for sheet in sheets for row in csv.reader(StringIO(sheet)) for cell in row]
    assert [cell for cell in cells if re.match(r"\s*([=@]|[+-](?!\d+$))", cell)] == []
    assert any(cell.startswith(f"'{MARKUP}") for cell in cells)
