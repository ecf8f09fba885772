"""Building a Mordheim warband, and the trading post."""
