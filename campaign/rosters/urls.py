from django.urls import path

from campaign.rosters.views import (
    adjusting,
    careers,
    hiring,
    house_rules,
    notes,
    rosters,
    searching,
    trading,
)

_WARBAND = "warbands/<int:number>/"
_WARRIOR = f"{_WARBAND}warriors/<int:warrior>/"

pages = [
    path(_WARBAND, rosters.roster, name="warband"),
    path(f"{_WARBAND}start/", rosters.start, name="start"),
    path(f"{_WARBAND}heraldry/", rosters.heraldry, name="heraldry"),
    path(f"{_WARBAND}notes/", notes.notes, name="notes"),
    path(f"{_WARRIOR}notes/", notes.notes, name="notes"),
    path(f"{_WARBAND}adjust/", adjusting.adjust, name="adjust"),
    path(f"{_WARRIOR}adjust/", adjusting.adjust, name="adjust"),
    path(f"{_WARBAND}trade/", trading.trade, name="trade"),
    path(f"{_WARBAND}trade/suggest/", trading.suggest, name="suggest"),
    path(f"{_WARBAND}trade/finish/", trading.finish, name="finish-trading"),
    path(f"{_WARBAND}trade/roll/", searching.roll, name="trade-roll"),
    path(f"{_WARBAND}trade/hired-swords/", hiring.hired_swords, name="hired-swords"),
    path(f"{_WARBAND}trade/dramatis-personae/", hiring.dramatis_personae, name="dramatis-personae"),
    path(f"{_WARRIOR}search/", searching.search, name="search"),
    path(f"{_WARRIOR}haggle/", searching.haggle, name="haggle"),
    path(f"{_WARBAND}trade/warrior/", adjusting.custom_warrior, name="custom-warrior"),
    path(f"{_WARBAND}trade/item/", adjusting.custom_item, name="custom-item"),
    path(f"{_WARRIOR}item/", adjusting.custom_item, name="custom-item"),
    path("warriors/<int:warrior>/", careers.career, name="warrior"),
    path("memorial/", careers.memorial, name="memorial"),
    path("house-rules/", house_rules.house_rules, name="house-rules"),
    path("house-rules/lift/", house_rules.lift, name="lift-house-rule"),
]
