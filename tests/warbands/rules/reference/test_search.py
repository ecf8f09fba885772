from functools import cache
from random import Random

import pytest

from scenarios.rules.library import shipped
from warbands.rules.entries import Item
from warbands.rules.entries.club import Club
from warbands.rules.reference.charts import charts
from warbands.rules.reference.search import search, topics
from warbands.rules.ruleset import Ruleset


@cache
def everything():
    return list(topics(Ruleset(), shipped().values()))


def names(typed, among=None):
    return [topic.explanation.name for topic in search(typed, among or everything())]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("flai", "Flail"),
        ("RESILIENT", "Resilient"),
        ("resiliant", "Resilient"),
        ("longbow", "Long Bow"),
        ("ere we go", "'Ere We Go!"),
        ("u’zhul", "Fires of U'Zhul"),
        ("fear", "Fear"),
        ("parry", "Parry"),
        ("old battle", "Old Battle Wound"),
        ("windy", "The Windy City"),
        ("income", "Income"),
        ("444", "Fletcher"),
        ("gromril axe", "Gromril Axe"),
    ],
)
def test_the_likeliest_comes_first(typed, first):
    assert names(typed)[0] == first


def test_forged_weapons_do_not_crowd_out_the_plain_one():
    assert "Gromril Axe" not in names("axe")


@pytest.mark.parametrize("typed", ["", " ", "((*", "\x00", "qqqqzzzz"])
def test_junk_finds_nothing(typed):
    assert names(typed) == []


def test_anything_is_found_first_by_its_own_name():
    for topic in Random(0).sample(everything(), 25):
        found = search(topic.explanation.name, everything())
        assert topic in found[:12], topic.explanation.name


def test_a_campaigns_own_entries_and_words_are_searched():
    club = Club(
        items=(Item(name="Gaff", category="melee", summary="Hooks eels."),),
        summaries={"rules": {"Fear": "Knees knock."}, "skills": {"Dodge": "Knees bend."}},
    )
    among = list(topics(Ruleset(club=club)))
    assert names("eels", among)[0] == "Gaff"
    assert sorted(names("knees", among)) == ["Dodge", "Fear"]


def results(setting, chart, part):
    found = next(p for p in charts(Ruleset(setting=setting))[chart].parts if p.name == part)
    return {each.roll or each.dice: each for each in found.results}


def test_the_charts_are_the_settings_own():
    assert results("mordheim", "serious-injuries", "Heroes")["65"].name == "Sold to the Pits"
    assert results("btb", "serious-injuries", "Heroes")["65"].name == "Get in the Ring"
    assert results("btb", "serious-injuries", "Heroes")["22"].gives == ("-1 M.",)
    assert results("mordheim", "exploration", "Locations")[6, 6].gives == ("+D6 gc.",)
    assert results("btb", "exploration", "Locations")[1, 1].name == "Watering Hole"


def test_the_figures_are_the_rulebooks():
    every = charts(Ruleset())
    assert every["income"].parts[0].grid[4] == ("4", 90, 80, 70, 65, 60, 55)
    shards = dict(every["exploration"].parts[0].grid)
    assert (shards["18–24"], shards["36+"]) == ("4 shards", "7 shards")
    assert dict(every["advances"].parts[-1].grid)["101–150"] == "+3 XP"


def said(parts):
    for result in (result for part in parts for result in part.results):
        yield from (result.text, *result.gives, *said(result.parts))


@pytest.mark.parametrize("setting", ["mordheim", "btb"])
def test_no_chart_shows_a_hook_or_a_fact_by_its_inner_name(setting):
    for chart in charts(Ruleset(setting=setting)).values():
        assert [text for text in said(chart.parts) if "” is so" in text or "{" in text] == []
