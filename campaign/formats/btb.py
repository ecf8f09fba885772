from campaign.formats.base import Format


class BorderTownBurning(Format):
    slug = "btb"
    name = "Border Town Burning"
    blurb = "Mordheim on the Silk Road, with the campaign's own draw for opponents and scenarios."
    setting = "btb"
    settings = (*Format.settings, "extra_games_pay", "rotating_bye", "objectives")
