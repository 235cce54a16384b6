"""The time of a review, what it finds, and whether the margins of hints are honest."""

from random import Random
from time import process_time
from typing import Any

from cardrules import CardLottery, Game, RacingDemon, analyse, bots, review
from timing import machine

GAMES: dict[str, tuple[type[Game], dict[str, Any]]] = {
    "Racing Demon": (RacingDemon, {}),
    "Card Lottery, beating": (CardLottery, {}),
    "Card Lottery, tricks": (CardLottery, {"variant": "tricks"}),
}
COUNT = 60


def play(game: Game, seed: int) -> Game:
    """Seats 1 and 3 overlook half of their cards."""
    players = [bots.greedy(seed, oversight=0.5 * (seat % 2)) for seat in range(4)]
    random = Random(seed)
    while not game.is_over:
        seat = random.choice(game.to_move)
        game.play(seat, players[seat].choose(game, seat))
    return game


def covered(game: Game, seed: int) -> list[bool]:
    """For each hint at one choice, whether its margin covers the gain of a run 50 times as long."""
    for count in range(game.move_count // 2, game.move_count):
        past = game.at(count)
        seat = past.to_move[0]
        if len(past.legal_moves(seat)) > 1:
            truth = {hint.move: hint.gain for hint in analyse(past, seat, 50 * 1200, seed)}
            runs = (analyse(past, seat, 1200, seed + 1000 * run) for run in range(1, 6))
            hints = [hint for run in runs for hint in run if hint.margin]
            return [abs(hint.gain - truth[hint.move]) <= hint.margin for hint in hints]
    return []


def main() -> None:
    print(machine())
    print("| Game | Slowest review | Misses | With `oversight=0.5` | Margins that hold |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, (kind, options) in GAMES.items():
        misses, slowest, checks = [0, 0], 0.0, []
        for seed in range(COUNT):
            game = play(kind(4, seed=seed, **options), seed)
            start = process_time()
            found = review(game, seed)
            slowest = max(slowest, process_time() - start)
            for seat in found.seats:
                misses[seat.seat % 2] += len(seat.missed)
            checks += covered(game, seed)
        careful, careless = (count / (2 * COUNT) for count in misses)
        print(
            f"| {name} | {slowest:.3f} s | {careful:.1f} | {careless:.1f} "
            f"| {sum(checks) / len(checks):.0%} |"
        )


if __name__ == "__main__":
    main()
