from datetime import date
from random import Random

import pytest

from campaign.files.rules.past_games.reading import Story
from campaign.files.rules.past_games.tokens import KnownNames
from scenarios.rules.refusal import Refusal
from warbands.rules.importers.findings import Doubt

TODAY = date(2026, 6, 1)
MARCH = date(2026, 3, 4)
PLAYERS = {"Anna": ["The Ashen Hand", "Undead"], "Ben": ["Gutter Kings"], "Björn": [], "Drew": []}
SCENARIOS = ["Blockade", "Wyrdstone Hunt", "Defend the Find", "The Wizard's Tower"]


def story(text, players=PLAYERS):
    return Story(text, KnownNames(players, SCENARIOS, ["Skaven", "Undead"]))


def read(text, **options):
    return story(text).games(TODAY, **options)


def told(game):
    return game.round, sorted(game.players), sorted(game.winners), game.scenario


@pytest.mark.parametrize(
    "text",
    [
        "Round 2: Anna beat Ben at Blockade",
        "- R2 anna def. ben (blockade)",
        "3. Week 2 – Ben lost to Anna in the Blockade.",
        "Round two: Ben was beaten by Anna, Blockade",
        "Round 2\nAnna vs Ben - Blockade - Anna won",
        "## Round 2\n* Blockade: Ben v Anna, winner: Anna",
        "Round 2, Anna, Ben, Blockade, Anna",
        "Round 2\tBen\tlost to\tAnna\tBlockade",
        "Round 2\tBen\tAnna\tBlockade\tAnna",
        "Round 2: Anna (W) vs Ben (L), Blockade",
        "Round 2: Anna (Undead) beat Ben (Skaven) at Blockade",
        "2nd round: Ashen Hand defeated the Gutter Kings playing Blockade",
        "Round 2: Anna won Blockade against Ben",
        "Round 2: Anna won against Ben at Blockade",
        "Round 2: Anna vs Ben, Blockade, Ben conceded",
        "Round 2: Ben routed vs Anna at Blockade",
        "Round 2, game 1: Ben and Anna played Blockade, won by Anna",
        "Round,Player 1,Player 2,Scenario,Winner\n2,Ben,Anna,Blockade,Anna",
        "Winner;Loser;Mission;Rd\nAnna;Ben;blockade;R2",
        "| Round | Players | Scenario | Result |\n|--|--|--|--|\n|2|Anna vs Ben|Blockade|Anna won|",
        "Round\tAttacker\tDefender\tScenario\tWinner\n2.0\tBen\tAnna\tBlockade\tDefender",
        "Round,Player,Opponent,Scenario,Result\n2,Ben,Anna,Blockade,Loss",
        "Opponent,Result,Player,Round,Scenario\nBen,Won,Anna,2,Blockade",
        'Round,Players,Scenario,Winner\n2,"Ben, Anna",Blockade,The Ashen Hand',
    ],
)
def test_one_game_however_it_is_typed(text):
    [game], findings = read(text)
    assert told(game) == (2, ["Anna", "Ben"], ["Anna"], "Blockade")
    assert findings == []


@pytest.mark.parametrize(
    ("text", "players", "winners", "scenario"),
    [
        ("Anna drew with Drew", "Anna Drew", "", ""),
        ("Drew beat Bjorn at Wizards Tower", "Björn Drew", "Drew", "The Wizard's Tower"),
        ("Anna vs Ben, Defend the Find, draw", "Anna Ben", "", "Defend the Find"),
        ("Anna and Ben beat Drew & Bjorn", "Anna Ben Björn Drew", "Anna Ben", ""),
        ("Anna beat Ben, Drew and Carl", "Anna Ben Carl Drew", "Anna", ""),
        ("Anna v Ben v Drew - Ben wins", "Anna Ben Drew", "Ben", ""),
        ("Anna beat Ben at Raid on the Docks", "Anna Ben", "Anna", "Raid on the Docks"),
        ("Carl beat Dee in Bar Brawl", "Carl Dee", "Carl", "Bar Brawl"),
        ("Carl, Anna, The Night of the Dead, Carl", "Anna Carl", "Carl", "The Night of the Dead"),
        ("Anna narrowly beat Ben", "Anna Ben", "Anna", ""),
        ("Drew: Anna beat Ben", "Anna Ben", "Anna", ""),
        ("Anna vs Ben - Ben routed", "Anna Ben", "Anna", ""),
        ("Anna beat Ben at Cat and Mouse", "Anna Ben", "Anna", "Cat and Mouse"),
        ("Anna beat Ben at Bridge over the Stir", "Anna Ben", "Anna", "Bridge over the Stir"),
        ("Anna, Ben, The Lost Prince, Ben", "Anna Ben", "Ben", "The Lost Prince"),
        ("Anna 1-3 Ben", "Anna Ben", "Ben", ""),
        ("Anna beat Ben at Blokade", "Anna Ben", "Anna", "Blockade"),
    ],
)
def test_draws_crowds_strangers_and_other_scenarios(text, players, winners, scenario):
    [game], _ = read(f"Round 1: {text}")
    assert told(game) == (1, players.split(), winners.split(), scenario)


@pytest.mark.parametrize(
    "text",
    [
        "R1 Anna (3 CP) beat Ben (1 CP)",
        "R1 Ben lost to Anna, 3-1 CP",
        "R1 Anna beat Ben, CP 3/1",
        "R1 Anna beat Ben. Ben +1, Anna +3",
        "R1 Anna beat Ben; CP: Anna 3, Ben 1",
        "1,Ben,Anna,Blockade,Anna,1,3",
        "Round,Winner,Loser,Loser CP,Winner CP\n1,Anna,Ben,1,3",
        "Round,Player A,CP,Player B,CP,Winner\n1,Ben,1,Anna,3,B",
        "Round,P2,P1,Winner,CP1,CP2\n1,Ben,Anna,1,3,1",
        'Round,Winner,Loser,CP,Notes\n1,Anna,Ben,3/1,"Close.\nBen beat Anna to the chest"',
        "Round,P1,P2,Winner,CP2,CP1\n1,Ben,Anna,Anna,3,1",
    ],
)
def test_stated_cp(text):
    [game], _ = read(text)
    assert (game.round, game.winners, game.cp) == (1, ("Anna",), {"Anna": 3, "Ben": 1})


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-04", "2026-03-04 00:00:00", "4 March 2026", "Wed 4th Mar", "March 4, 2026"),
        *("4-Mar-26", "Wednesday, the 4th of March", "Mar 4th", "20260304", "4. March 2026"),
    ],
)
def test_dates_that_read_one_way(typed):
    for text in (f"{typed}: Anna beat Ben", f"Date\tWinner\tLoser\n{typed}\tAnna\tBen"):
        found = story(text)
        [game], findings = found.games(TODAY, "month")
        assert (game.played_on, game.round, found.two_ways) == (MARCH, None, None)
        assert all(finding.doubt == Doubt.GUESSED for finding in findings)


@pytest.mark.parametrize("typed", ["04/03/2026", "4.3.26", "4-3-2026", "4/3"])
def test_a_date_that_reads_two_ways_is_asked_about_unless_another_settles_it(typed):
    found = story(f"{typed} Anna beat Ben")
    assert found.two_ways.text == typed
    assert found.games(TODAY, "day")[0][0].played_on == MARCH
    assert found.games(TODAY, "month")[0][0].played_on == date(2026, 4, 3)
    settled = story(f"{typed} Anna beat Ben\n25/03/2026 Ben beat Anna")
    assert settled.two_ways is None
    assert settled.games(TODAY, "month")[0][0].played_on == MARCH


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Anna vs Ben at Blockade", "who won"),
        ("Anna, Ben, Win", "who won"),
        ("Anna vs Ben - Ben choked", "who won"),
        ("Anna nearly beat Ben", "nearly"),
        ("Anna beat Ben, Ben won", "two different results"),
        ("Anna beat Anna", "two different players"),
        ("31 February 2026 Anna beat Ben", "no such day"),
        ("4 July 2026 Anna beat Ben", "still to come"),
        ("Player 1,Player 2,Winner\nAnna,Ben,Drew", "not one of its players"),
        ("Player 1,Player 2,Winner\nAnna,Ben,", "who won"),
        ("Date,Winner,Loser\nlast week,Anna,Ben", "no date"),
        ("Winner,Loser,CP\nAnna,Ben,1.5", "no whole number"),
        ("Anna beat Ben, Drew beat Bjorn", "two different results"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_line(text, why):
    games, [finding] = read(text)
    assert (games, finding.doubt) == ([], Doubt.WRONG)
    assert why in finding.text


def test_every_word_that_was_not_used_is_reported():
    text = "Our league\nR1 Anna beat Ben at Blockade, great fun\nR1,Winner,Loser,Table\n,Ben,Drew,4"
    _, findings = read(text)
    assert [f.where for f in findings if f.doubt == Doubt.LEFT_OUT] == [
        f"Line {n}" for n in (1, 3, 2)
    ]


@pytest.mark.parametrize("text", ["Anna beat Ben\n" * 501, "Anna beat Ben " * 100])
def test_too_much_is_refused(text):
    with pytest.raises(Refusal, match="than"):
        story(text)


@pytest.mark.parametrize("seated", [PLAYERS, {}])
@pytest.mark.parametrize(
    "layout",
    [
        "Round {r} ({d:%d %b %Y}): {w} beat {l} at {s}",
        "{d:%B %d, %Y} - R{r} - {s}: {l} lost to {w}",
        "{r};{d};{l};{w};{s};{w}",
        "Date,Round,Scenario,Loser,Winner\n{d},{r},{s},{l},{w}",
    ],
)
def test_random_seasons_are_read_back(layout, seated):
    rng, heading, line = Random(7), *layout.rpartition("\n")[::2]
    season = [
        (r, date(2026, 1, 3 * r), *rng.sample(list(PLAYERS), 2), rng.choice([*SCENARIOS, "Pit"]))
        for r in sorted([*range(1, 8)] * 2)
    ]
    typed = [line.format(**dict(zip("rdwls", game, strict=True))) for game in season]
    games, _ = story("\n".join([heading, *typed]), seated).games(TODAY)
    assert [(*told(game), game.played_on) for game in games] == [
        (r, sorted([won, lost]), [won], s, d) for r, d, won, lost, s in season
    ]


def test_any_jumble_gives_sound_games_or_findings():
    rng = Random(3)
    words = "Anna Ben Carl beat lost to vs won winner: draw at Blockade , , ( ) & 3-1 2 CP + > R2"
    pieces = [*words.split(), "4/3", "30 Feb", '"', "\t", "\t", "A", "routed", "!", "—"]
    for heading in ("", "Round\tP1\tWinner\tP2\tCP\tResult\tLoser\tDate") * 150:
        line = " ".join(rng.choices(pieces, k=rng.randint(1, 14)))
        for game in read(f"{heading}\n{line}")[0]:
            assert set(game.winners) < set(game.players), line
            assert game.cp.keys() <= set(game.players), line
