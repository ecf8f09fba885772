from django import template

from campaign.site.offline import script_url

register = template.Library()
register.simple_tag(script_url)
