from django import template

from scenarios.rules.page import Page
from scenarios.rules.scenario import Scenario

register = template.Library()


@register.filter
def in_words(scenario: Scenario) -> Page:
    return Page(scenario)
