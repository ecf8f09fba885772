from io import StringIO

from campaign.core.rules.versions import version_of
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.writing import write_archive


def write(club, notes, *where, over="", person=None):
    sent = {"notes": notes, "version": version_of(over)}
    return (person or club.player).send(club.url("notes", *where), sent)


def test_notes_are_shown_and_archived_but_are_no_part_of_the_books(club):
    captain, *_ = club.muster()
    acts = club.campaign.ledger.acts.count()
    assert write(club, "Sworn to the Bell", 1).status_code == 302
    assert write(club, "Red <cloak>", 1, captain).status_code == 302
    assert club.campaign.ledger.acts.count() == acts
    club.give("xp", 1, warrior=captain)
    for name in ("warband", "print-roster"):
        page = club.rival.get(club.url(name, 1)).text
        assert "Sworn to the Bell" in page
        assert "Red &lt;cloak&gt;" in page
    assert not club.audit()

    text = StringIO()
    write_archive(club.state.campaign, text.write)
    ledger = restore_archive(parse_archive(text.getvalue().encode())).ledger
    assert ledger.warbands.get(number=1).notes == "Sworn to the Bell"
    assert ledger.warriors.get(number=captain).notes == "Red <cloak>"


def test_a_player_writes_only_about_his_own(club):
    captain, *_ = club.muster()
    for where in ((1,), (1, captain), (2, captain)):
        assert write(club, "Coward", *where, person=club.rival).status_code == 404


def test_notes_are_bounded_and_a_line_break_is_one_letter(club):
    refused = write(club, "x" * 1001, 1)
    assert refused.status_code == 422
    assert "at most 1000" in refused.text
    assert "x" * 1001 in refused.text
    assert write(club, "x\r\n" * 499 + "xx", 1).status_code == 302


def test_two_writers_do_not_overwrite_each_other_unawares(club):
    write(club, "The organiser wrote this", 1, person=club.organiser)
    late = write(club, "The player wrote this", 1)
    assert late.status_code == 409
    assert "The organiser wrote this" in late.text
    assert "The player wrote this" in late.text
    assert write(club, "Both", 1, over="The organiser wrote this").status_code == 302
    assert club.state.warbands[1].notes == "Both"
