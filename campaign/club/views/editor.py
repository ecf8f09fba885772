"""The form of an entry. Nothing is stored until it is sound, so the page carries what was typed."""

from collections.abc import Mapping
from dataclasses import replace

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.club import actions
from campaign.club.rules.boxes import Form
from campaign.club.rules.editing import Clash, Subject
from campaign.club.rules.kinds import Data
from campaign.club.views.entries import gone, page_of, subject_of
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit
from campaign.core.writer import CampaignWriter
from scenarios.rules.editor.boxes import Draft, Group, Known
from scenarios.rules.editor.drafts import blank
from scenarios.rules.editor.edits import read_boxes
from scenarios.rules.editor.layout import Layout
from scenarios.rules.reading import Unreadable
from scenarios.rules.refusal import Refusal
from warbands.rules.entries.special_rules import shared_rules


def _signer() -> signing.Signer:
    """With no timestamp, so that a device finds its draft again while the entry is unchanged."""
    return signing.Signer(salt="campaign.club.began")


class Editor:
    def __init__(self, request: CampaignRequest, subject: Subject, began: Data) -> None:
        self.request, self.subject, self.began = request, subject, began
        self.form: Form = subject.form(request.rules)
        self.draft: Draft = self.form.draft_of(began)
        self.faults: Mapping[str, str] = {}

    def press(self, button: str) -> str:
        """Adds or removes a row, and returns where to look next."""
        verb, _, name = button.partition(":")
        key, _, number = name.partition(".")
        for group in (m for m in self.form.members if isinstance(m, Group) and m.key == key):
            rows = self.draft[key]
            if verb == "add" and len(rows) < group.most:
                rows.append(blank(group))
                return f"{key}.{len(rows) - 1}"
            self.draft[key] = [row for at, row in enumerate(rows) if str(at) != number]
        return key

    def save(self, writer: CampaignWriter) -> str:
        self.draft = self.form.tidied(self.draft, self.form.draft_of(self.began))
        try:
            return actions.define(writer, self.subject, self.began, self.draft)
        except Clash as clash:
            self.began, self.draft, self.faults = clash.data, clash.draft, clash.boxes
            raise
        except Unreadable as unreadable:
            raise Refusal(self._place(unreadable)) from None

    def _place(self, unreadable: Unreadable) -> str:
        """Puts each fault under its box, and returns what is left to say."""
        told: dict[str, list[str]] = {}
        for place, text in unreadable.faults:
            place = self.subject.within(place, self.request.rules, self.draft["name"])
            box, sentence = self.form.told(place, text, self.draft)
            told.setdefault(box, []).append(sentence)
        elsewhere = told.pop("", [])
        self.faults = {box: " ".join(sentences) for box, sentences in told.items()}
        marked = ["Put right what is marked below."] if told else []
        return " ".join(["It is not saved yet.", *elsewhere, *marked])

    def show(self, focus: str = "") -> HttpResponse:
        layout, sections = Layout(Known(self.draft), self.faults, focus), []
        for section in self.form.sections:
            part = layout.part(self.form.whole, self.draft, members=section.members)
            faulty = any(fault for _, fault in part.messages())
            used = sum(bool(each.value) and each.used for each in part.usual)
            sections.append((section.title, part, used, faulty))
        return self.request.show(
            "club/editor.html",
            subject=self.subject,
            stored=self.subject.part(self.request.rules),
            sections=sections,
            began=_signer().sign_object(self.began, compress=True),
            shared_rules=sorted(shared_rules()),
            back=page_of(self.request, self.subject),
        )


@page(Access.ORGANISER, "GET", "POST")
def edit(request: CampaignRequest, kind: str) -> HttpResponse:
    subject, sent = subject_of(request, kind), posted(request)
    if sent is None:
        began = subject.beginning(request.rules, request.http.GET.get("copy", ""))
        return gone(request) if began is None else Editor(request, subject, began).show()
    try:
        editor = Editor(request, subject, _signer().unsign_object(sent.get("began", "")))
    except signing.BadSignature:
        raise BadRequest from None
    editor.draft = read_boxes(editor.form.members, dict(sent.lists()), "", Known({}))
    if (button := sent.get("press", "save")) != "save":
        return editor.show(editor.press(button))
    if done := submit(request, editor.save):
        shipped = subject.kind.replaced(str(done.result))
        place = " in place of the shipped one" if shipped else ""
        messages.success(request.http, f"{done.result} is saved{place}, for every player.")
        return redirect(page_of(request, replace(subject, name=str(done.result))))
    return editor.show(next(iter(editor.faults), ""))
