"""What follows a Mordheim battle: injuries, advances, exploration and income."""
