"""Sending a preview back as a browser would."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile


class Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.area, self.select = {}, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "textarea":
            self.area = given["name"]
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        elif tag == "input" and ("checked" in given or given["type"] not in ("radio", "checkbox")):
            self.values[given["name"]] = given.get("value", "")

    def handle_data(self, data):
        if self.area:
            self.values[self.area] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.area = None


def fields(page):
    parser = Fields()
    parser.feed(page.text)
    return parser.values


def upload(data, name="roster.csv"):
    return {"file": SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)}


def store(person, url, preview, **mended):
    return person.post(url, fields(preview) | {"store": "1"} | mended)


def bring_in(club, data, warband=1):
    person, url = club.player_of(warband), club.url("import-roster", warband)
    done = store(person, url, person.send(url, upload(data)))
    assert done.status_code == 302, done.text
    return done


def downloaded(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)
