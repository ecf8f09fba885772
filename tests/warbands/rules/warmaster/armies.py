"""Armies that several test files field."""

from warbands.rules.warmaster.army import Unit


def army(*lines, first=1):
    """Each line is a troop's name, or (name, count), or (name, {kit})."""
    units = []
    for line in lines:
        troop, more = (line, 1) if isinstance(line, str) else line
        count, kit = (1, more) if isinstance(more, dict) else (more, {})
        for _ in range(count):
            units.append(Unit(number=first + len(units), troop=troop, **kit))
    return tuple(units)


# 995 points. The General is unit 1 and the Wizard unit 2.
EAGLE_SHIP = army(
    "General",
    ("Wizard", {"item": "Ring of Magic"}),
    ("Spearmen", 2),
    "Archers",
    ("Lothern Sea Guard", 2),
    ("Silver Helms", 3),
)
# 975 points.
TEMPLE_HOST = army(
    "Slann Mage Palanquin",
    "Skink Hero",
    "Saurus Hero",
    ("Skink Shaman", {"item": "Scroll of Dispelling"}),
    ("Skinks", 4),
    ("Saurus", 4),
    "Kroxigor",
    "Cold One Riders",
)
