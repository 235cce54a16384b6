# Generated from the Rust types by tools/generate.py.
"""The options of each game as keyword arguments, for type checkers."""

from typing import Literal, TypedDict

__all__ = ["CardLotteryKeywords", "RacingDemonKeywords"]


class RacingDemonKeywords(TypedDict, total=False):
    """The house rules of Racing Demon."""

    demon_size: int
    """The cards dealt to each demon."""
    columns: int
    """The columns of each seat."""
    turn_size: int
    """The cards turned at a time."""
    penalty: int
    """The points lost for each card left in the demon."""
    out_bonus: int
    """The points for the seat that goes out."""
    king_bonus: int
    """The extra points for each own king in the centre."""
    column_moves: Literal["runs", "whole", "none"]
    """What may move between columns."""
    refill: Literal["demon", "any"]
    """How a space is filled."""
    call_out: Literal["auto", "manual"]
    """How a seat goes out."""
    on_stall: Literal["shift", "end"]
    """What a stall does."""


class CardLotteryKeywords(TypedDict, total=False):
    """The house rules of the Card Lottery. An option of the other variant has no effect."""

    variant: Literal["beating", "tricks"]
    """How the cards are played off after the lottery."""
    dealer: int
    """The seat that deals."""
    banker: int
    """The seat that stakes and reveals."""
    ante: int
    """The chips that each seat pays at the start."""
    pot: int
    """The chips carried in from an earlier game."""
    max_stake: int
    """The highest stake."""
    rounds: int | None
    """The most deals; None for as many as the deck allows."""
    tickets: Literal["fresh", "all"]
    """Whether only the latest deal can win, or every card dealt."""
    renewal: int
    """The chips paid for each card in hand after a prize is won."""
    renewal_by: Literal["all", "winners"]
    """Who pays the renewal."""
    pairs: bool
    """Whether pairs may be led (beating)."""
    undercut: Literal["always", "when_unable", "never"]
    """When a lower card may answer a lead (beating)."""
    stall_limit: int
    """The answers in a row without a beat that block the game (beating)."""
    strongest_suit: Literal["longest", "dearest"]
    """Which suit the first lead must come from (tricks)."""
    void: Literal["pass", "discard"]
    """What a seat without the suit led does (tricks)."""
    play_until: Literal["last_holder", "first_out"]
    """When the play ends (tricks)."""
    fine: Literal["flat", "suit"] | None
    """What a card left in hand costs; None for flat in beating and by suit in tricks."""
