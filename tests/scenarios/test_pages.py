from django.template.loader import render_to_string
from django.utils.html import escape

from scenarios.rules.library import read_scenario, shipped
from scenarios.rules.page import Page


def test_the_library_leads_to_a_page_for_every_scenario(client):
    library = client.get("/scenarios/").text
    for slug, scenario in shipped().items():
        assert f'href="/scenarios/{slug}/"' in library
        page = client.get(f"/scenarios/{slug}/").text
        for heading in (escape(scenario.name), "Set-up", "Victory", "Experience"):
            assert heading in page


def test_a_page_puts_the_data_into_words(client):
    page = client.get("/scenarios/blockade/").text
    assert "On a D6 of 4+: D3 × Light Armour." in page
    assert "Nobody explores" in client.get("/scenarios/wizards-tower/").text


def test_an_award_with_no_text_of_its_own_is_spelt_out():
    blockade = shipped()["blockade"]
    awards = tuple(award.model_copy(update={"text": ""}) for award in blockade.awards)
    supplied, _, disgraced, _ = Page(blockade.model_copy(update={"awards": awards})).rewards()
    assert supplied.text.endswith("“Did the supply caravan reach the tower?” is yes.")
    assert disgraced.text.endswith("the warband lost and its objective is Celestial Protectorate.")


def test_a_download_reads_back(client):
    response = client.get("/scenarios/siege.toml")
    assert response["Content-Disposition"] == 'attachment; filename="siege.toml"'
    assert read_scenario(response.text) == shipped()["siege"]


def test_an_unknown_scenario_is_not_found(client):
    assert client.get("/scenarios/picnic/").status_code == 404
    assert client.get("/scenarios/picnic.toml").status_code == 404


def test_a_clubs_words_stay_text():
    scenario = read_scenario('slug = "x"\nname = "X"\nsetup = "<b>{0}"\nsummary = "<b>"')
    assert "<b>" not in render_to_string("scenarios/_scenario.html", {"scenario": scenario})
