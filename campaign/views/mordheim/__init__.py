"""A Mordheim warband's pages."""
