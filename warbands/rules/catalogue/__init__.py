"""The Mordheim catalogue: what we ship, read once, and a campaign's own entries.

Look-ups ignore case, follow aliases, and give None for custom things. Their last argument,
`within`, is the roster or the ruleset at hand; without it they see only what we ship.
"""

from warbands.rules.catalogue.bands import counted_as as counted_as
from warbands.rules.catalogue.bands import maxima as maxima
from warbands.rules.catalogue.bands import names as names
from warbands.rules.catalogue.bands import rules_of as rules_of
from warbands.rules.catalogue.bands import skills_of as skills_of
from warbands.rules.catalogue.bands import tribe as tribe
from warbands.rules.catalogue.bands import type_name as type_name
from warbands.rules.catalogue.bands import type_of as type_of
from warbands.rules.catalogue.bands import type_tagged as type_tagged
from warbands.rules.catalogue.bands import types_of as types_of
from warbands.rules.catalogue.bands import upgrades_of as upgrades_of
from warbands.rules.catalogue.bands import warband_of as warband_of
from warbands.rules.catalogue.bands import warband_type as warband_type
from warbands.rules.catalogue.bands import warband_types as warband_types
from warbands.rules.catalogue.bands import warrior_type as warrior_type
from warbands.rules.catalogue.equipment import carried as carried
from warbands.rules.catalogue.equipment import item as item
from warbands.rules.catalogue.equipment import items as items
from warbands.rules.catalogue.equipment import printed_item as printed_item
from warbands.rules.catalogue.equipment import shipped_items as shipped_items
from warbands.rules.catalogue.equipment import weapon_rules as weapon_rules
from warbands.rules.catalogue.learning import STANDARD_SKILL_LISTS as STANDARD_SKILL_LISTS
from warbands.rules.catalogue.learning import borne as borne
from warbands.rules.catalogue.learning import condition as condition
from warbands.rules.catalogue.learning import difficulty as difficulty
from warbands.rules.catalogue.learning import entry as entry
from warbands.rules.catalogue.learning import heroes_skill_lists as heroes_skill_lists
from warbands.rules.catalogue.learning import known_names as known_names
from warbands.rules.catalogue.learning import lore as lore
from warbands.rules.catalogue.learning import magic as magic
from warbands.rules.catalogue.learning import may_learn as may_learn
from warbands.rules.catalogue.learning import skill as skill
from warbands.rules.catalogue.learning import skill_lists as skill_lists
from warbands.rules.catalogue.learning import spell as spell
from warbands.rules.catalogue.learning import spell_list as spell_list
from warbands.rules.catalogue.learning import spelt as spelt
from warbands.rules.catalogue.renames import todays_name as todays_name
from warbands.rules.catalogue.renames import todays_type as todays_type
from warbands.rules.catalogue.swords import dramatis_personae as dramatis_personae
from warbands.rules.catalogue.swords import hired_sword as hired_sword
from warbands.rules.catalogue.swords import hired_swords as hired_swords
from warbands.rules.catalogue.swords import hirelings as hirelings
from warbands.rules.catalogue.tagging import tags_of as tags_of
from warbands.rules.catalogue.within import Within as Within
from warbands.rules.catalogue.within import club_of as club_of
from warbands.rules.entries.basics import DATA as DATA
