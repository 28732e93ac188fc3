"""The ways in which a ruleset says no. The caller reads the sentence, so keep secrets out."""


class IllegalMove(Exception):
    """The move is well formed, but a rule forbids it. Name the rule."""


class UnreadableMove(Exception):
    """This is no move of the game at all. Show what one looks like."""


class AmbiguousMove(UnreadableMove):
    """The text could be any of several moves. Name them."""


class BadOptions(Exception):
    """No game can start from these options. Say which one to change."""
