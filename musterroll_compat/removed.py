"""Plain equivalents of released names that the project no longer has."""
