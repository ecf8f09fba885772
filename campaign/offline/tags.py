from django import template

from campaign.offline.scripts import script_url

register = template.Library()
register.simple_tag(script_url)
