from playwright.sync_api import expect


def test_a_type_and_a_hired_sword_are_found_by_typing(club, phone, use_session):
    use_session(phone, club.player).goto(club.url("start", 1))
    types = phone.locator("[data-find]:visible")
    phone.get_by_label("Search the types").fill("pit f")
    expect(types).to_have_count(1)
    above_the_keyboard = phone.viewport_size["height"] / 3
    assert types.bounding_box()["y"] < above_the_keyboard
    phone.keyboard.press("Enter")
    phone.get_by_label("Search the types").fill("")
    expect(phone.get_by_role("radio", name="Pit Fighters")).to_be_checked()
    phone.get_by_role("button", name="Build it").click()
    phone.get_by_role("link", name="All hired swords").click()
    phone.get_by_label("Find by name").fill("zzz")
    expect(phone.get_by_text("None found.")).to_be_visible()
    phone.get_by_label("Find by name").fill("kislev")
    phone.locator("summary", has_text="Kislev Ranger").click()
    expect(phone.locator(".particulars .profile")).to_be_in_viewport()
    phone.get_by_role("button", name="Hire Kislev Ranger").click()
    expect(phone.locator("#opened")).to_contain_text("Kislev Ranger")
