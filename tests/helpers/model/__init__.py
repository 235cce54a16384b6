"""A slow, literal model of the rules, for the engine to be compared with.

It follows the written rules and shares no code or shortcut with the engine. Cards and moves are
strings, and piles are lists. Options and decks are trusted.
"""

RANKS = "A23456789TJQK"
SUITS = "cdhs"
DECK = [rank + suit for rank in RANKS for suit in SUITS]


class Refused(Exception):
    """The rules do not allow this."""


class Game:
    """What the two games have in common."""

    def __init__(self, players, options):
        self.players = players
        self.options = options
        self.end = None

    @property
    def is_over(self):
        return self.end is not None

    @property
    def to_move(self):
        return tuple(seat for seat in range(self.players) if self.legal_moves(seat))

    @property
    def winners(self):
        if not self.is_over:
            return ()
        scores = self.scores
        best = max(scores)
        return tuple(seat for seat, score in enumerate(scores) if score == best)

    def play(self, seat, move):
        if not self.is_legal(seat, move):
            raise Refused(f"seat {seat} may not play {move}")
        self.apply(seat, *move.split())

    def stop(self):
        if self.is_over:
            raise Refused("the game is over")
        self.end = "stopped"
