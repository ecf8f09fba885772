import json
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.rosters.actions.house_rules import ban_types
from scenarios.rules.changes import Change, Kind
from tests.files.forms import bring_in, fields, store, upload
from tests.trees.war import E, at_war, current, draft
from tests.warbands.rules.importers.files import CLUB_SHEET, ROS, ROWS, delimited, packed
from tests.warbands.rules.importers.test_army import SELECTOR, TYPED


def acts(club):
    return club.state.campaign.ledger.last_act


def undo_last(club, person):
    assert person.send(club.url("undo", acts(club))).status_code == 302


def test_a_roster_is_previewed_then_stored_as_one_act_that_its_player_can_undo(club):
    player, url, before, was = club.player, club.url("import-roster", 1), acts(club), club.roster()
    preview = player.send(url, upload(CLUB_SHEET.encode("cp1252")))
    assert "<dd>168</dd>" in preview.text
    assert acts(club) == before

    first, again = store(player, url, preview), store(player, url, preview)
    assert first.url == again.url == club.url("warband", 1)
    assert acts(club) == before + 1
    roster = club.roster()
    assert (roster.name, roster.paper, club.state.rating(1)) == ("The River Rats", False, 168)
    assert roster.tagged("human")

    undo_last(club, player)
    assert club.roster() == was


def test_what_is_wrong_is_mended_in_the_preview(club):
    player, url = club.player, club.url("import-roster", 1)
    preview = player.send(url, {"text": CLUB_SHEET.replace(";;26;", ";;lots;")})
    refused = store(player, url, preview, gold="12")
    assert refused.status_code == 422
    assert "The experience “lots” is not a whole number" in refused.text
    assert fields(refused)["gold"] == "12"

    assert (
        store(player, url, refused, **{"form-0-xp": "30", "form-9-omit": "on"}).status_code == 302
    )
    assert (club.state.rating(1), club.roster().gold) == (168 + 4 - 7, 12)


def test_a_guess_that_comes_of_mending_is_shown_before_it_is_stored(club):
    player, url = club.player, club.url("import-roster", 1)
    preview = player.send(url, upload(packed({"a.ros": ROS}), "a.rosz"))
    again = store(player, url, preview, **{"form-0-equipment": "Swrod"})
    assert "“Swrod” is read as Sword" in again.text
    assert club.roster().paper
    assert store(player, url, again).status_code == 302
    assert club.roster().leader.held(Kind.ITEM) == {"Sword": 1}


def test_a_preview_of_a_roster_that_has_since_changed_is_stale_and_keeps_its_input(club):
    player, url = club.player, club.url("import-roster", 1)
    preview = player.send(url, {"text": CLUB_SHEET})
    club.post(Change(warband=1, kind=Kind.GOLD, amount=60, rule="test"))
    stale = store(player, url, preview, name="Rats")
    assert (stale.status_code, fields(stale)["name"], club.roster().gold) == (409, "Rats", 60)


def test_a_second_import_keeps_careers_and_the_treasury(club):
    bring_in(club, CLUB_SHEET + "Gold;40;;;")
    numbers = [member.number for member in club.roster().members]
    earned = partial(Change, warband=1, warrior=numbers[0], amount=1, rule="test")
    club.post(earned(kind=Kind.STAT, name="WS"), earned(kind=Kind.SKILL, name="Dodge"))
    bring_in(club, delimited([ROWS[0], [*ROWS[1][:4], 30, "Axe"], *ROWS[2:-1]]))
    roster = club.roster()
    assert [member.number for member in roster.members] == numbers[:-1]
    assert (roster.leader.xp, roster.leader.held(Kind.ITEM), roster.gold) == (30, {"Axe": 1}, 40)
    assert (roster.leader.stat("WS"), roster.leader.held(Kind.SKILL)) == (5, {"Dodge": 1})


def test_what_breaks_a_limit_is_pointed_out_and_logged(club):
    sheet = CLUB_SHEET.replace("warriors;3;", "warriors;6;")
    bring_in(club, sheet)
    said = [line["text"] for line in club.state.campaign.ledger.acts.latest("number").lines]
    assert said[:2] == [
        "It has 17 models, and the limit is 15.",
        "The Dockers is a group of more than 5.",
    ]


def test_a_player_cannot_import_a_banned_type(club):
    club.do(ban_types, ["Reikland Mercenaries"])
    player, url = club.player, club.url("import-roster", 1)
    refused = store(player, url, player.send(url, {"text": CLUB_SHEET}))
    assert (refused.status_code, club.roster().paper) == (422, True)


def test_a_file_that_cannot_be_read_is_refused_and_pasted_text_is_kept(club):
    player, url = club.player, club.url("import-roster", 1)
    refused = player.send(url, {"text": "see you <b>Tuesday"})
    assert (refused.status_code, fields(refused)["text"]) == (422, "see you <b>Tuesday")
    assert "nothing names a type" in refused.text
    assert "limit of 5 MB" in player.send(url, upload(b"a" * (5 * 2**20 + 1))).text
    assert "Choose a file" in player.send(url).text
    for junk in ({}, {"form-TOTAL_FORMS": "9999999", "form-INITIAL_FORMS": "0"}):
        assert player.send(url, {"memo": "x", "store": "1", **junk}).status_code == 422


def test_only_its_player_and_the_organiser_import_a_warbands_roster(club):
    url = club.url("import-roster", 1)
    people = (club.player, club.organiser, club.rival, club.outsider)
    assert [person.get(url).status_code for person in people] == [200, 200, 404, 404]
    assert club.player.get(club.url("import-players")).status_code == 404


TABLE = "Player,Warband,Type,CP,Rating\nplayer 1,,,7,150\nDora,Rats,skaven,4,lots\nEd,,,0,90"


def test_a_league_table_takes_over_a_campaign_and_can_be_undone(club):
    organiser, url = club.organiser, club.url("import-players")
    preview = organiser.send(url, {"text": TABLE})
    assert "Enter a whole number" in preview.text
    assert store(organiser, url, preview).status_code == 422
    mended = {"form-1-rating": "200", "form-2-DELETE": "on"}
    assert store(organiser, url, preview, **mended).status_code == 302

    def table():
        return [(s.roster.name, s.roster.cp, s.rating) for s in club.state.standings()]

    assert table() == [("The Ashen Hand", 7, 150), ("Rats", 4, 200), ("Gutter Kings", 0, 0)]
    assert club.roster(3).tagged("skaven")
    undo_last(club, organiser)
    assert table() == [("The Ashen Hand", 0, 0), ("Gutter Kings", 0, 0)]


def test_a_player_listed_twice_is_refused(club):
    organiser, url = club.organiser, club.url("import-players")
    refused = store(organiser, url, organiser.send(url, {"text": "Dora\ndora"}))
    assert (refused.status_code, "dora is listed twice" in refused.text) == (422, True)


def test_an_army_list_is_previewed_stored_in_secret_and_undone(new_club):
    club = at_war(new_club)
    player, url = club.player, club.url("import-army", current(club), E)
    before = acts(club)
    assert (
        "a list of Lizardmen, but this army is High Elves" in player.send(url, {"text": TYPED}).text
    )
    preview = player.send(url, upload(SELECTOR, "list.txt"))
    assert "<dd>995</dd>" in preview.text
    assert draft(club, E).army == ()

    assert store(player, url, preview).url == url
    assert (len(draft(club, E).army), acts(club)) == (10, before)
    assert club.rival.get(url).status_code == 404
    player.post(club.url("undo-army-import", current(club), E), fields(player.get(url)))
    assert draft(club, E).army == ()


def test_the_roster_command_prints_a_file_and_opens_no_database(tmp_path):
    path, out = tmp_path / "rats.csv", StringIO()
    path.write_bytes(CLUB_SHEET.replace("Wim;youngblood", "Wim;Squire").encode("cp1252"))
    call_command("roster", path, stdout=out)
    printed = json.loads(out.getvalue())
    assert (printed["name"], printed["models"], printed["rating"]) == ("The River Rats", 14, 168)
    assert printed["warriors"][4] == {
        "name": "Wim",
        "type": "Squire",
        "kind": "hero",
        "count": 1,
        "xp": 5,
    }
    assert printed["warnings"] == ["Wim: The type “Squire” is kept as a custom warrior."]

    path.write_text(CLUB_SHEET.replace(";3;6;", ";n/a;6;"), encoding="utf-8")
    with pytest.raises(CommandError, match="The Dockers: The count “n/a”"):
        call_command("roster", path)
    with pytest.raises(CommandError, match="can't be read"):
        call_command("roster", tmp_path / "missing.csv")
