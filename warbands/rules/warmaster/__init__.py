"""Warmaster armies."""
