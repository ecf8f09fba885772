"""The text and numbers that the campaigns here are made of."""

# A formula, both quotes, an element, and Python's two kinds of placeholder.
MARKUP = "=1\"'><xss>{0}%s"
# Numbers a warband, warrior, battle, round, act and pair in one campaign only, which is private.
FOREIGN = 901
SECRET = "Elsewhere"
PASSWORD = "a-long-way-from-mordheim"
REIKLAND = "Reikland Mercenaries"
ARMY = "High Elves\n1 General\n2 Spearmen\n2 Archers"


def awkward(label, length=60):
    """As long as a name can be, in the widest letter, with nowhere to break the line."""
    return f"{MARKUP}{label}".ljust(length, "W")
