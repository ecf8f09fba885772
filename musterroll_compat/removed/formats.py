from django.conf import settings

from campaign.formats.mordheim import Mordheim

Format = Mordheim
FORMATS = settings.CAMPAIGN_FORMATS
