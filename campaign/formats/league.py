from campaign.core.format import Feature
from campaign.formats.mordheim import Mordheim
from campaign.models import Campaign


class League(Mordheim):
    slug = "mordheim"
    name = "Mordheim league"
    blurb = "The rulebook's nine scenarios. Players challenge each other, or you pair a round."
    features = Mordheim.features | {Feature.CHALLENGES}
    home_panel = "rounds/league_home.html"

    def links(self, campaign: Campaign, organiser: bool) -> list[tuple[str, str]]:
        return [("Challenges", "challenges"), ("Rounds", "rounds"), ("Add a battle", "add-battle")]
