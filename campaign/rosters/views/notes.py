from django.http import Http404, HttpResponse

from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.rules.versions import version_of
from campaign.core.submit import next_page, onward, posted, submit, version
from campaign.core.writer import CampaignWriter
from campaign.rosters.actions.notes import subject_of, write_notes
from campaign.rosters.forms.notes import NotesForm


@page(Access.MEMBER, "GET", "POST")
def notes(request: CampaignRequest, number: int, warrior: int | None = None) -> HttpResponse:
    warband = request.own_warband(number)
    request.needs(Feature.ROSTERS)
    if (subject := subject_of(request, number, warrior)) is None:
        raise Http404
    form = NotesForm(posted(request), initial={"notes": subject.notes})
    back = request.url("warrior", warrior) if warrior else request.url("warband", number)

    def write(writer: CampaignWriter) -> None:
        write_notes(writer, number, warrior, form.cleaned_data["notes"], version(request))

    if form.is_valid() and submit(request, write):
        return onward(request, back)
    # Only one who has been shown the other version may write over it.
    seen = version(request) if form.errors else version_of(subject.notes)
    return request.show(
        "rosters/notes.html",
        warband=warband,
        subject=subject,
        form=form,
        version=seen,
        back=next_page(request, back),
    )
