from collections.abc import Iterable, Mapping

from campaign.core.rules.versions import version_of
from campaign.core.writer import CampaignWriter
from campaign.models import Campaign
from scenarios.rules.refusal import Stale


def settings_version(campaign: Campaign, names: Iterable[str]) -> int:
    """Stands for these settings' values, so that two organisers can't overwrite each other."""
    return version_of([getattr(campaign, name) for name in sorted(names)])


def change_settings(writer: CampaignWriter, wanted: Mapping[str, object], version: int) -> None:
    campaign = writer.campaign
    if version != settings_version(campaign, wanted):
        raise Stale("Another organiser has changed the settings. Save again to overrule them.")
    changed = {name: value for name, value in wanted.items() if getattr(campaign, name) != value}
    if not changed:
        return
    for name, value in changed.items():
        setattr(campaign, name, value)
    campaign.save()
    told = (f"{name.replace('_', ' ')}: {_spoken(value)}" for name, value in changed.items())
    writer.log(f"Settings changed ({'; '.join(told)})")


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)
