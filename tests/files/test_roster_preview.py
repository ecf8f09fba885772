from campaign.rosters.forms.adjusting import AdjustForm
from scenarios.rules.changes import Kind
from tests.files.forms import bring_in, fields, store
from warbands.rules import counters
from warbands.rules.dealing import prices

HEAD = "Name,Type,Kind,Count,XP\nVlad,Vampire,hero,1,20\n"


def test_a_total_that_differs_is_said_first_and_every_unused_line_is_shown(club):
    text = "Vampire, 22 xp, swrod\nPainted by Anna, who is good at it\nRating: 30"
    page = club.player.send(club.url("import-roster", 1), {"text": text}).text
    said = ["rating as 30; we count 27", "<dt>Rating", "Painted by Anna", "is read as Sword"]
    assert sorted(said, key=page.index) == said
    assert "Everything was understood" not in page


def test_a_column_is_reassigned_and_a_reload_keeps_it(club):
    player, url = club.player, club.url("import-roster", 1)
    preview = player.send(url, {"text": "Name,Type,Earned\nVlad,Vampire,31"})
    assert "The column “Earned” is not read" in preview.text
    store(player, url, preview, gold="7", **{"column-0-1-2": "xp"})
    assert club.roster().paper

    reloaded = player.get(url)
    assert '<option value="xp" selected>' in reloaded.text
    assert store(player, url, reloaded).status_code == 302
    assert (club.state.rating(1), club.roster().gold) == (36, 7)
    assert "memo" not in fields(player.get(url))


def test_starting_again_forgets_the_preview(club):
    player, url = club.player, club.url("import-roster", 1)
    player.send(url, {"text": HEAD})
    player.get(f"{url}?afresh=1")
    assert "memo" not in fields(player.get(url))


def test_a_file_that_gives_only_gold_keeps_the_wyrdstone_and_the_stash(club):
    bring_in(club, f"{HEAD}Gold,5\nWyrdstone,3\nStash,Sword")
    bring_in(club, f"{HEAD}Gold,40")
    roster = club.roster()
    assert (roster.gold, roster.shards, roster.held(Kind.ITEM)) == (40, 3, {"Sword": 1})


def test_an_unknown_hired_swords_upkeep_is_asked_and_can_be_adjusted(club):
    player, url = club.player, club.url("import-roster", 1)
    sheet = f"{HEAD}Grim,Sky Pirate,hired,1,0\n"
    preview = player.send(url, {"text": sheet})
    assert "What is the upkeep?" in preview.text
    assert store(player, url, preview, **{"form-1-upkeep": "15"}).status_code == 302
    bring_in(club, f"{sheet}Gold,9")
    grim = club.roster().members[1]
    assert prices.upkeep(club.roster(), grim) == 15

    shown = AdjustForm(grim, None, organiser=False).initial
    form = AdjustForm(grim, shown | {"upkeep": 20}, organiser=False)
    assert form.is_valid()
    assert form.adjustment(grim).counts == {(Kind.MARK, counters.UPKEEP): 20}
