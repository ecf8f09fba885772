from campaign.core.writer import CampaignWriter
from campaign.rounds.actions.allowed import check
from campaign.rounds.rules.states import RoundAction


def check_running(writer: CampaignWriter) -> None:
    check(writer, RoundAction.START_NEXT)
