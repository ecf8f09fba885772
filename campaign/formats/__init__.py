"""Each format assembles features. `CAMPAIGN_FORMATS`, in the settings, lists them."""
