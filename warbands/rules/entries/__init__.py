"""The shape of the Mordheim catalogue's entries, a module for each kind."""

from warbands.rules.entries.basics import Maxima as Maxima
from warbands.rules.entries.basics import Profile as Profile
from warbands.rules.entries.borne import Borne as Borne
from warbands.rules.entries.club import Club as Club
from warbands.rules.entries.hired_swords import HiredSword as HiredSword
from warbands.rules.entries.items import Item as Item
from warbands.rules.entries.items import Material as Material
from warbands.rules.entries.lore import Condition as Condition
from warbands.rules.entries.lore import Lore as Lore
from warbands.rules.entries.lore import Mark as Mark
from warbands.rules.entries.lore import Mutation as Mutation
from warbands.rules.entries.lore import Skill as Skill
from warbands.rules.entries.lore import Spell as Spell
from warbands.rules.entries.special_rules import SpecialRule as SpecialRule
from warbands.rules.entries.tags import Restricted as Restricted
from warbands.rules.entries.traits import Traits as Traits
from warbands.rules.entries.warbands import Names as Names
from warbands.rules.entries.warbands import Tribe as Tribe
from warbands.rules.entries.warbands import WarbandType as WarbandType
from warbands.rules.entries.warriors import Ratio as Ratio
from warbands.rules.entries.warriors import Upgrade as Upgrade
from warbands.rules.entries.warriors import WarriorType as WarriorType
