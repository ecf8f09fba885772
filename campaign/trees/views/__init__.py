"""The pages of a campaign tree."""
