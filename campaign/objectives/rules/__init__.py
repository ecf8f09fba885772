"""Border Town Burning's objectives: how CP are earned, what they bring, and who wins."""

from campaign.objectives.rules.book import objective_of

__all__ = ["objective_of"]
