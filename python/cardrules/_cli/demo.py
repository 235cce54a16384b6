"""Play one random game of each kind, told move by move."""

import argparse
import random

from cardrules import CardLottery, RacingDemon
from cardrules._cli import flags
from cardrules._cli.telling import tell


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_seed(parser)
    flags.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    language = arguments.language
    chance = random.Random(arguments.seed)
    # A race of more seats is too long to read.
    for game in (RacingDemon(2, seed=arguments.seed), CardLottery(4, seed=arguments.seed)):
        print(game.view().to_text(language), end="\n\n")
        while not game.is_over:
            seat = chance.choice(game.to_move)
            game.play(seat, chance.choice(game.legal_moves(seat)))
        print(*tell(game, None, language), "", game.view().to_text(language), "", sep="\n")
    return 0
