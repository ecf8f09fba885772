from campaign.core.stage import Stage
from warbands.rules.dealing import market
from warbands.rules.post_battle import replayed_rosters

# The first two stand alone because what was bought and sold since can't be traded again.
MARKET = Stage(
    slug="market",
    title="The trading post opens",
    label="Go to the trading post",
    procedure=market.open_market,
    stands_alone=True,
)
TRADING = Stage(
    slug="trading",
    title="Trading and upkeep",
    label="Visit the trading post",
    procedure=market.trade,
    stands_alone=True,
    page="campaign:trade",
    roster_for_replay=replayed_rosters.for_upkeep,
)
RATING = Stage(
    slug="rating",
    title="New rating",
    label="Give your new rating",
    procedure=market.new_rating,
    stands_alone=True,
)
