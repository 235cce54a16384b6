"""Learns to win a race against three `greedy` bots, by policy gradient in NumPy.

Each legal move is put in a class, such as "from the demon to the centre". The learner has a
preference for each class, and shifts it towards the moves of the games that went well. It
then saves these preferences, and plays an ordinary game with them as a bot.

    pip install ".[rl]" matplotlib tqdm
    python examples/learn_race.py
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from tqdm import tqdm

from cardrules import Game, Move, RacingDemon, bots, env

Array = NDArray[Any]

# An action's verb is 0 to 3 for wait, ready, turn and out, 4 for centre and 5 for column.
VERBS = np.repeat(np.arange(6), [1, 1, 1, 1, 52, 8 * 52])
CARDS = (np.arange(len(VERBS)) - 4) % 52
RANKS, IS_RED = np.arange(52) // 4, np.tile([False, True, True, False], 13)
# In the compact observation, the plane that says where each of the learner's own cards shows.
OWN_PLACES = slice(111, 163)
ON_DEMON, ON_WASTE, IN_COLUMN = 1, 2, 5
CLASSES = (6, 3, 2, 2)
LEARNING_RATE = 0.02


def classify(places: Array, actions: Array) -> Array:
    """A move's class: its verb, its card's source, and two things that it may bring about."""
    verb, card = VERBS[actions], CARDS[actions]
    place, demon_top = places[np.arange(len(card)), card], (places == ON_DEMON).argmax(1)
    source = np.digitize(place, [ON_WASTE, IN_COLUMN])
    base = 51 - (places[:, ::-1] == place[:, None]).argmax(1)
    empties_column = (place >= IN_COLUMN) & (card == base)
    takes_demon_top = (RANKS[card] == RANKS[demon_top] + 1) & (IS_RED[card] != IS_RED[demon_top])
    facts = [fact * (verb >= 4) for fact in (source, empties_column, takes_demon_top)]
    return np.asarray(np.ravel_multi_index((verb, *facts), CLASSES))


def choose(
    preferences: Array, seen: dict[str, Array], rng: np.random.Generator, traces: Array
) -> Array:
    """Draws an action for each game, and adds the gradient of its log-chance to its trace."""
    allowed = seen["action_mask"].view(bool)
    allowed[:, 0] = ~allowed[:, 1:].any(1)  # Waits only when there is no move.
    games, actions = np.divmod(np.flatnonzero(allowed), len(VERBS))
    classes = classify(seen["observation"][games, OWN_PLACES], actions)
    odds = np.exp(preferences[classes])
    # The shortest of exponential waits is a draw in proportion to the odds.
    waits = rng.exponential(1 / odds)
    firsts = np.searchsorted(games, np.arange(len(allowed)))
    is_chosen = waits == np.minimum.reduceat(waits, firsts)[games]
    np.add.at(traces, (games, classes), is_chosen - odds / np.bincount(games, odds)[games])
    chosen = np.zeros(len(allowed), int)
    chosen[games[is_chosen]] = actions[is_chosen]
    return chosen


def races(count: int) -> env.VectorEnv:
    return env.vector(
        RacingDemon, count, opponents="greedy", compact=True, copy=False, max_steps=300
    )


def win_rate(preferences: Array, rng: np.random.Generator, games: int = 2048) -> float:
    """Over new deals. Only each game's first episode counts, or short ones would count most."""
    envs, traces = races(games), np.zeros((games, len(preferences)))
    seen, _ = envs.reset(seed=int(rng.integers(2**62)))
    wins, is_playing = 0.0, np.ones(games, bool)
    while is_playing.any():
        seen, _, _, _, info = envs.step(choose(preferences, seen, rng, traces))
        wins += shares(info["winners"][is_playing & info["_winners"]]).sum()
        is_playing &= ~info["_winners"]
    return wins / games


def shares(winners: Array) -> Array:
    """The learner's share of each win. A shared win is split."""
    return np.asarray(winners[:, 0] / winners.sum(1))


def learn(steps: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Returns the preferences, and the learner's share of the win in each race."""
    envs, preferences = races(1024), np.zeros(np.prod(CLASSES))
    traces, squares = np.zeros((envs.num_envs, len(preferences))), np.ones_like(preferences)
    seen, _ = envs.reset(seed=int(rng.integers(2**62)))
    usual_margin, results = 0.0, list[float]()
    for step in (bar := tqdm(range(steps), "learning", unit="step")):
        seen, _, _, _, info = envs.step(choose(preferences, seen, rng, traces))
        if not (ended := info["_scores"]).any():
            continue
        # The lead over the best opponent teaches more than a win, which is rare at first.
        scores = info["scores"][ended]
        margins = scores[:, 0] - scores[:, 1:].max(1)
        usual_margin += (margins.mean() - usual_margin) * max(0.02, 1 / (len(results) + 1))
        gradient = (margins - usual_margin) @ traces[ended]
        squares += 0.01 * (gradient**2 - squares)
        preferences += LEARNING_RATE * gradient / np.sqrt(squares + 1)
        traces[ended] = 0
        results.extend(shares(info["winners"][ended]))
        if step % 100 == 0:
            bar.set_postfix_str(f"wins {np.mean(results[-5000:]):.0%}")
    return preferences, np.array(results)


class LearnedBot:
    """A saved policy as a bot, for any race with the default options."""

    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.preferences = np.load(path)
        self.rng = np.random.default_rng(seed)
        self.moves = env.single(RacingDemon).moves

    def choose(self, game: Game, seat: int) -> Move:
        seen = env.observe(game, seat, compact=True)
        batch = {name: array[None] for name, array in seen.items()}
        [action] = choose(self.preferences, batch, self.rng, np.zeros((1, len(self.preferences))))
        move: Move | None = self.moves[action]
        assert move is not None, "a bot is asked only when it has a move"
        return move


def play(bot: bots.Bot, seed: int) -> RacingDemon:
    """An ordinary game, with this bot in seat 0."""
    game = RacingDemon(4, seed=seed)
    seated = [bot, bots.greedy(), bots.greedy(), bots.greedy()]
    while not game.is_over:
        for seat, player in enumerate(seated):
            if seat in game.to_move:
                game.play(seat, player.choose(game, seat))
    return game


def plot(results: Array, random_rate: float, path: Path) -> None:
    figure = Figure(figsize=(7, 3.5), layout="constrained")
    axes = figure.subplots()
    wins = [part.mean() for part in np.array_split(results, 50)]
    axes.plot((np.arange(50) + 0.5) * len(results) / 50, wins, color="#2a6fbb", label="The learner")
    axes.axhline(0.25, color="#333", linestyle=":", label="An even share, as a fourth greedy has")
    axes.axhline(random_rate, color="#d9822b", linestyle="--", label="A random player")
    axes.set(xlabel="Races played", ylabel="Races won", xlim=(0, None), ylim=(0, 0.3))
    axes.set_title("Learning to race against three greedy bots")
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 0.1))
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns to win a race against three greedy bots.")
    parser.add_argument("--steps", type=int, default=5000, help="each of 1,024 games; from 500")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", type=Path, default="learning.png", help="where the plot goes")
    parser.add_argument("--policy", type=Path, default="policy.npy", help="where the policy goes")
    arguments = parser.parse_args()
    if arguments.steps < 500:
        parser.error("--steps must be at least 500, so that some races end")
    rng = np.random.default_rng(arguments.seed)
    preferences, results = learn(arguments.steps, rng)
    random_rate = win_rate(np.zeros_like(preferences), rng)
    print(f"A random player wins {random_rate:.1%} of new races.")
    print(f"The learner wins {win_rate(preferences, rng):.1%}.")
    plot(results, random_rate, arguments.plot)
    with arguments.policy.open("wb") as file:
        np.save(file, preferences)
    print(f"The plot is in {arguments.plot}, and the policy in {arguments.policy}.")
    game = play(LearnedBot(arguments.policy, arguments.seed), arguments.seed)
    print(f"As a bot in seat 0, it played a race that ended with the scores {game.scores}.")


if __name__ == "__main__":
    main()
