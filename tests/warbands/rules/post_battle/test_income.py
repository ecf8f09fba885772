import pytest

from tests.warbands.rules.post_battle.table import REIKLAND, after, band, custom, pirates, play
from warbands.rules.post_battle.income import sale_price, selling, size_column

CHART = {
    (1, 3): [45, 60, 75, 90, 110, 120, 145, 155],
    (4, 6): [40, 55, 70, 80, 100, 110, 130, 140],
    (7, 9): [35, 50, 65, 70, 90, 100, 120, 130],
    (10, 12): [30, 45, 60, 65, 80, 90, 110, 120],
    (13, 15): [30, 40, 55, 60, 70, 80, 100, 110],
    (16, 40): [25, 35, 50, 55, 65, 70, 90, 100],
}


def crew(warriors, **held):
    return after(pirates(custom(1), custom(2, "henchman", models=warriors - 1), **held))


@pytest.mark.parametrize(("sizes", "prices"), CHART.items())
def test_every_cell_of_the_chart(sizes, prices):
    for size in sizes:
        assert [sale_price(n, size_column(size)) for n in range(1, 10)] == [*prices, prices[-1]]


@pytest.mark.parametrize(("warriors", "gold"), [(13, 70), (8, 90)])
def test_five_shards(warriors, gold):
    assert play(selling, crew(warriors, shards=6), "", "5").gains == {"shards": -5, "gold": gold}


def test_each_choice_shows_its_price_and_none_gives_shards_away():
    labels = [o.label for o in play(selling, crew(8, shards=11)).question("shards").options]
    assert labels[:3] == ["None", "1 for 35 gc", "2 for 50 gc"]
    assert labels[-1] == "8 for 130 gc"


def test_with_no_shards_nothing_is_asked():
    assert play(selling, crew(8)).progress.asked == {}


def test_hired_swords_do_not_count_and_ogres_count_twice():
    hired = band(REIKLAND, ("Warrior", {"models": 3}), "Pit Fighter", shards=1)
    assert play(selling, after(hired)).gains["gold"] == 45
    ogres = band("Maneaters", "Captain", ("Bull", {"models": 2}), "Sabretusk", shards=1)
    assert play(selling, after(ogres)).gains["gold"] == 35


def test_victuals_and_finds_shrink_the_warband_and_are_spent():
    stocked = crew(13, shards=5, item={"Victuals": 9}, mark={"smaller-sale": 1})
    played = play(selling, stocked, "", "2", "5")
    assert played.gains == {"shards": -5, "gold": 100, "Victuals": -2, "smaller-sale": -1}
    assert played.question("victuals").options[-1].value == "3"


def test_nothing_is_spent_on_no_sale():
    stocked = crew(13, shards=5, item={"Victuals": 1}, mark={"smaller-sale": 1})
    assert play(selling, stocked, "", "1", "0").gains == {}


def test_a_paper_warband_gives_its_size_or_sells_nothing():
    paper = after(band(paper=True, shards=5))
    assert play(selling, paper, "", "4", "5").gains == {"shards": -5, "gold": 70}
    assert play(selling, paper, "", "keep").gains == {}
