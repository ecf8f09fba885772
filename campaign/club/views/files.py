"""The club's own entries as TOML."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaign.club import actions
from campaign.club.forms import ClubFileForm
from campaign.club.rules.files import MOST_ENTRIES, read_file, with_what_it_names, written
from campaign.club.rules.kinds import own_entries
from campaign.club.views.entries import gone, subject_of
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit
from campaign.core.writer import CampaignWriter
from campaign.house_scenarios.views.files import told_faults
from scenarios.rules.editor.boxes import slug_of
from scenarios.rules.reading import MOST_BYTES, Unreadable
from scenarios.rules.refusal import Refusal
from warbands.rules.entries import Club

UNREAD = "Nothing was added. The file’s text is below, for you to put right."


@page(Access.READER)
def download(request: CampaignRequest) -> HttpResponse:
    """One entry, with those of the club's that it names; or else everything."""
    request.needs(Feature.ROSTERS)
    club, name = own_entries(request.rules), f"{request.campaign.slug}-club"
    if kind := request.http.GET.get("kind"):
        if (entry := subject_of(request, kind).entry(request.rules)) is None:
            return gone(request)
        club, name = with_what_it_names(entry, club), slug_of(entry.name) or name
    return HttpResponse(
        written(club),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.toml") or ""},
    )


class Upload:
    def __init__(self, request: CampaignRequest, form: ClubFileForm) -> None:
        self.request, self.form = request, form
        self.unreadable: Unreadable | None = None
        self.would_replace = False

    def taken(self) -> bool:
        try:
            club = read_file(self.form.toml)
        except Unreadable as unreadable:
            self.unreadable, self.request.status = unreadable, 422
            messages.error(self.request.http, UNREAD)
            return False
        said = "The file is in, for every player."
        return bool(submit(self.request, lambda writer: self._take(writer, club), said))

    def _take(self, writer: CampaignWriter, club: Club) -> None:
        try:
            actions.take_file(writer, club, replacing=self.form.cleaned_data["replacing"])
        except actions.WouldReplace:
            self.would_replace = True
            raise
        except Unreadable as unreadable:
            self.unreadable = unreadable
            raise Refusal(UNREAD) from None


@page(Access.ORGANISER, "GET", "POST")
def upload(request: CampaignRequest) -> HttpResponse:
    request.needs(Feature.ROSTERS)
    form = ClubFileForm(posted(request), request.http.FILES or None)
    sent, faults = Upload(request, form), []
    if form.is_valid():
        if sent.taken():
            return request.go("club")
        faults = told_faults(sent.unreadable, form.toml) if sent.unreadable else []
        # A browser forgets a chosen file, so its text takes its place.
        form = ClubFileForm(initial=form.cleaned_data | {"text": form.toml, "file": None})
    return request.show(
        "club/upload.html",
        form=form,
        faults=faults,
        asking=sent.would_replace or form["replacing"].value(),
        kilobytes=MOST_BYTES // 1000,
        most=MOST_ENTRIES,
    )
