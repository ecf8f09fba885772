"""Who plays whom, in which scenario, and why."""
