"""Rounds, their draws, and the battles played between them."""
