from playwright.sync_api import expect

# Each tap, and the gold that is left after it.
TAPS = [
    ("Sword", 430),
    ("Duelling Pistol", 405),
    ("Champion", 370),
    ("Axe", 365),
    ("Champion", 330),
    ("Mace", 327),
    ("Youngblood", 312),
    ("Spear", 302),
    ("Youngblood", 287),
    ("Club", 284),
    ("Marksman", 259),
    ("Crossbow", 234),
    ("Add one", 184),
    ("Warrior", 159),
    ("Sword", 149),
    ("Add one", 114),
    ("Add one", 79),
    ("Add one", 44),
]


def test_a_legal_warband_of_eleven_takes_21_taps_on_a_phone(club, phone, use_session):
    use_session(phone, club.player).goto(club.url("start", 1))
    phone.get_by_label("Reikland Mercenaries").tap()
    phone.get_by_role("button", name="Build it").tap()
    expect(phone.get_by_text("needs at least 3 warriors")).to_be_visible()

    for name, gold in TAPS:
        phone.locator(f"button.ware:has(> span:text-is('{name}'))").tap()
        expect(phone.locator("#gold")).to_have_text(str(gold))
        expect(phone.locator("#opened")).to_be_in_viewport()
    expect(phone.locator("#rating")).to_have_text(str(11 * 5 + 20 + 8 + 8))

    phone.get_by_role("button", name="Heavy Armour").tap()
    refusal = phone.locator("#opened").get_by_role("alert")
    expect(refusal).to_have_text("That costs 200 gc, and the warband has 44 gc.")
    expect(refusal).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    phone.get_by_role("link", name="Done").tap()
    expect(phone.get_by_role("heading", name="Henchmen")).to_be_visible()
    expect(phone.locator(".problem, .notice.warning")).to_have_count(0)
