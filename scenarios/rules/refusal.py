class Refusal(Exception):
    """The rules or the state of play say no. The message is a sentence for the player."""


class Stale(Refusal):
    """The form was filled in for a state of things that has since changed."""
