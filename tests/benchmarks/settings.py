"""The product's settings, with the bare page beside its routes."""

from campaign.site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.bare"
