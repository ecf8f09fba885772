"""The names of the MARK entries by which any rule changes a warband's limits and its trade.

Each is an ordinary ledger entry, so undoing the act that gave it takes the benefit away. Unless
a comment says otherwise, the mark is on the warband and its count is the figure.
"""

MAX_SIZE = "max-size"
RARE_BONUS = "rare-bonus"
RARE_BONUS_ONCE = "rare-bonus-once"  # spent by the next visit to the trading post
VETERAN_DICE = "veteran-dice"
HIRE_AT_UPKEEP = "hire-at-upkeep"  # a hired sword's fee is only his upkeep
OLD_NAME = "old-name:"  # then what a warrior was called before he was renamed

# Each of these is followed by an item's name.
RARITY = "rarity:"  # it is no rarer than this
COMMON = "common:"
PRICE = "price:"
LAST_PAID = "last-paid:"  # for one that we don't ship
FIXED_COST = "fixed-cost:"  # its price has no dice
PERCENT_OFF = "percent-off:"  # what is left rounds down
OFF_PER = "off-per:"  # then ":" and another item; so much off for each of those in the stash
HENCHMEN_MAY_USE = "henchmen-may-use:"

# Each of these is followed by the type of a hired sword.
FEE_IN_CP = "fee-in-cp:"  # he costs so many CP, and no gold
UPKEEP_OFF_PER = "upkeep-off-per:"  # then ":" and an item; so much off for each in the stash

MAY_HIRE = "may-hire:"  # and a hired sword: so many more of him, whoever he usually works for
HAS_HIRED = "has-hired:"  # and a type of warrior who is hired only once

# On a warrior.
OUTSIDE_SIZE = "outside-size"
UPKEEP = "upkeep"  # for a type that we don't ship
SPELLS_TO_LEARN = "spells-to-learn"  # those that he starts with and has not rolled yet
UPKEEP_DUE = "upkeep-due"
UPKEEP_DUE_SHARDS = "upkeep-due-shards"
UPKEEP_DUE_CP = "upkeep-due-cp"
COST = "cost"  # of one model of a type that we don't ship
MUTATIONS_BOUGHT = "mutations-bought"  # after he was hired

# On a warband until its first battle: it is being bought, or copied from a sheet for nothing.
STARTING = "starting"
COPYING = "copying"
# Battles that have ended with its own kind of leader dead.
LEADERLESS = "leaderless"

# What one visit to the trading post allows. The next visit clears whatever is left.
VISIT = "visit:"
SEARCH = "visit:search"  # on a hero
HAS_HAGGLED = "visit:has-haggled"  # on a hero
KILLS = "visit:kills"  # on a hero
JUST_HIRED = "visit:just-hired"  # on a warrior
LUCK = "visit:luck"  # added to rarity rolls
VETERAN_ROLL = "visit:veteran-roll"
VETERAN_POOL = "visit:veteran-pool"
OFFER = "visit:offer:"  # and "price:item", on the hero who found it
HAGGLED = "visit:haggled:"  # and the item; so much off the next one
SOUGHT_RARE_ITEM = "visit:sought-rare-item"
UPKEEP_WAIVED = "visit:upkeep-waived"  # on a hired sword, from before the visit opens
# Each of these is followed by the type of a hired sword.
FOUND = "visit:found:"
WILLING = "visit:willing:"
DECLINED = "visit:declined:"
FEE_ROLLED = "visit:fee-rolled:"  # added to his fee
WANDERED = "visit:wandered:"  # he has just left
