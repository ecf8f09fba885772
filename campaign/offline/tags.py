from django import template

from campaign.offline.scripts import module_urls, script_url

register = template.Library()
register.simple_tag(script_url)
register.simple_tag(module_urls)
