"""The battle companion: what happens at the table, folded from a list of events."""
