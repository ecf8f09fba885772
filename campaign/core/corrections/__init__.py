"""A correction replays a battle in memory, and posts only the difference."""
