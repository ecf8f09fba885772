"""When a secret wagon has to be chosen afresh."""

from campaign.core.writer import CampaignWriter
from campaign.models import Engagement, Seal


def forget_wagons(engagement: Engagement) -> None:
    Seal.objects.filter(engagement=engagement).delete()
    engagement.wagons, engagement.wagons_taken = 0, []
    engagement.wagon_claimed, engagement.wagon_on_paper = None, False
    engagement.save()


def choose_afresh(writer: CampaignWriter, engagement: Engagement, why: str) -> None:
    if engagement.sealed or engagement.wagon_on_paper or engagement.wagons_taken:
        fate = "seal is destroyed unread" if engagement.sealed else "wagon is to be chosen afresh"
        forget_wagons(engagement)
        writer.log(f"{engagement.battle}: the {fate}, as {why}", battle=engagement.battle.number)
