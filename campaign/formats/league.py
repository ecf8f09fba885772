from campaign.formats.base import Format


class League(Format):
    slug = "mordheim"
    name = "Mordheim league"
    blurb = "The rulebook's nine scenarios. Players challenge each other, or you pair a round."
