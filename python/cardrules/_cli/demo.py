"""Play one random game of each kind, told move by move."""

import argparse
import random

from cardrules import Game, RacingDemon
from cardrules._cli import flags
from cardrules._cli.telling import tell

# A race of more seats is too long to read.
PLAYERS: dict[type[Game], int] = {RacingDemon: 2}


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_seed(parser)
    flags.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    seed, language = arguments.seed, arguments.language
    chance = random.Random(seed)
    for kind in flags.GAMES.values():
        game = kind(flags.usual_players(kind, PLAYERS.get(kind, 4)), seed=seed)
        print(game.view().to_text(language), end="\n\n")
        while not game.is_over:
            seat = chance.choice(game.to_move)
            game.play(seat, chance.choice(game.legal_moves(seat)))
        print(*tell(game, None, language), "", game.view().to_text(language), "", sep="\n")
    return 0
