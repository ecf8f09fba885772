"""A page's forms, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from tests.everywhere.awkward import awkward

TYPED = {"text", "textarea", "search", "password"}


@dataclass
class Form:
    method: str
    url: str
    # The attributes of each input, in order.
    inputs: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def filled(self, typed, everything):
        """What is needed is filled in, or with `everything`, each box that takes text."""
        data = {}
        for each in self.inputs:
            name, kind, value = each["name"], each["type"], each.get("value") or ""
            values, needed = data.setdefault(name, []), "required" in each and not value
            longest = min(int(each.get("maxlength") or 60), 60)
            if name in typed:
                data[name] = [typed[name]]
            elif kind == "radio":
                data[name] = [value] if "checked" in each or not values else values
            elif kind == "checkbox":
                values += [each.get("value", "on")] * ("checked" in each)
            elif kind in TYPED and ((everything and longest > 20) or needed):
                values.append(awkward(f"Typed{len(data)}", longest)[:longest])
            elif kind == "number" and needed:
                values.append(each.get("min") or "1")
            elif kind != "file":
                values.append(value)
        return data


class Reader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.open = url, {}, None, None
        self.controls = []

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = given.get("id", len(self.forms))
            action = urljoin(self.url, given.get("action") or "").partition("#")[0]
            self.forms[self.form] = Form(given.get("method", "get").upper(), action)
        elif tag in ("input", "textarea", "select", "button") and "disabled" not in given:
            usual = {"input": "text", "button": "submit"}.get(tag, tag)
            self.controls.append({"type": usual, "form": self.form} | given)
            self.open = self.controls[-1] if tag in ("textarea", "select") else None
        elif tag == "option" and self.open and ("selected" in given or not self.open.get("value")):
            self.open["value"] = given.get("value", "")

    def handle_data(self, data):
        if self.open and self.open["type"] == "textarea":
            self.open["value"] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag in ("textarea", "select"):
            self.open = None


def forms_in(html, url):
    reader = Reader(url)
    reader.feed(html)
    for control in reader.controls:
        form = reader.forms.get(control["form"])
        if form and control["type"] == "submit":
            form.buttons.append(control)
        elif form and "name" in control:
            form.inputs.append(control)
    return list(reader.forms.values())
