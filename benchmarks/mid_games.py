"""Games in the middle of random play."""

from random import choice, getrandbits
from typing import Any

from cardrules import CardLottery, Game, RacingDemon


def mid_game(kind: type[RacingDemon] | type[CardLottery]) -> Game:
    """Move 200 of a race, or move 50 of a lottery."""
    game, moves = kind(4, seed=getrandbits(32)), 200 if kind is RacingDemon else 50
    for _ in range(moves):
        if game.is_over:
            return mid_game(kind)
        seat = choice(game.to_move)
        game.play(seat, choice(game.legal_moves(seat)))
    return game


def hearts_mid_game(hearts: Any) -> Any:
    """With half of the cards played."""
    state = hearts.new_initial_state()
    while state.move_number() < 1 + 52 + 12 + 26:
        state.apply_action(choice(state.legal_actions()))
    return state
