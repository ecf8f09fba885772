"""Playing a campaign tree."""
