from campaign.core.format import Format
from campaign.models import Campaign


class League(Format):
    slug = "mordheim"
    name = "Mordheim league"
    blurb = "The rulebook's nine scenarios. Players challenge each other, or you pair a round."
    home_panel = "rounds/league_home.html"

    def links(self, campaign: Campaign, organiser: bool) -> list[tuple[str, str]]:
        return [("Challenges", "challenges"), ("Rounds", "rounds"), ("Add a battle", "add-battle")]
