"""The shortest whole game: every seat plays at random."""

import random

from cardrules import RacingDemon

game = RacingDemon(players=4)
while not game.is_over:
    seat = random.choice(game.to_move)
    game.play(seat, random.choice(game.legal_moves(seat)))
print(game.view())
