"""Organisers, players and their ways in."""
