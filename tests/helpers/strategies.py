"""Hypothesis strategies for games' settings, and the list of every move that can be written."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from hypothesis import strategies as st

import model
from cardrules import CardLottery, RacingDemon
from model import DECK

MODELS = {RacingDemon: model.RacingDemon, CardLottery: model.CardLottery}

# All 1,020 pile numbers would swamp the list, so it has the first few and those at the edges.
PILE_NUMBERS = [*range(8), 255, 256, 1019]

# Both games' moves as the engine prints them, with numbers just out of range among them.
EVERY_MOVE = [
    *["ready", "turn", "out", "deal", "reveal", "take", "pass"],
    *(f"centre {card}" for card in DECK),
    *(f"centre {card} {pile}" for card in DECK for pile in PILE_NUMBERS),
    *(f"column {card} {column}" for card in DECK for column in range(9)),
    *(f"stake {amount}" for amount in range(1002)),
    *(
        f"{verb} {card}"
        for verb in ("lead", "beat", "undercut", "follow", "discard")
        for card in DECK
    ),
    *(
        f"{verb} {first} {second}"
        for verb in ("lead", "beat", "undercut")
        for first, second in combinations(sorted(DECK, key=lambda card: card[1]), 2)
    ),
]

seeds = st.integers(0, 2**64 - 1)


@dataclass(frozen=True)
class GameSpec:
    """A legal set-up. The decks are kept as a recipe, since 255 of them are too many to draw."""

    game: type
    players: int
    options: dict
    deck_seed: int = 0
    swaps: int | None = None

    @property
    def decks(self):
        """Shuffled decks, or sorted ones with `swaps` pairs of cards exchanged.

        Nearly sorted decks reach what shuffled ones seldom do: finished centre piles, long
        columns, and several prizes won in a round.
        """
        random = Random(self.deck_seed)
        decks = [list(DECK) for _ in range(self.players if self.game is RacingDemon else 2)]
        for deck in decks:
            if self.swaps is None:
                random.shuffle(deck)
            for _ in range(self.swaps or 0):
                i, j = random.sample(range(52), 2)
                deck[i], deck[j] = deck[j], deck[i]
        return decks

    def engine(self):
        return self.game(players=self.players, decks=self.decks, **self.options)

    def model(self):
        return MODELS[self.game](players=self.players, decks=self.decks, **self.options)


def mostly_small(low, small, high):
    """The whole range, with its top drawn now and then and `low` to `small` most of the time."""
    usual = st.integers(low, small)
    anything = st.integers(low, high)
    return st.sampled_from([usual] * 12 + [anything] * 3 + [st.just(high)]).flatmap(lambda s: s)


def one_of(*values):
    return st.sampled_from(values)


RACING_DEMON_OPTIONS = {
    "demon_size": st.integers(1, 26),
    "columns": st.integers(1, 8),
    "turn_size": st.integers(1, 3),
    "penalty": mostly_small(0, 3, 100),
    "out_bonus": mostly_small(0, 10, 100),
    "king_bonus": mostly_small(0, 10, 100),
    "column_moves": one_of("runs", "whole", "none"),
    "refill": one_of("demon", "any"),
    "call_out": one_of("auto", "manual"),
    "on_stall": one_of("shift", "end"),
    "hidden_start": st.booleans(),
}

# `dealer` and `banker` depend on the number of players, so they are drawn with that.
CARD_LOTTERY_OPTIONS = {
    "variant": one_of("beating", "tricks"),
    "ante": mostly_small(0, 12, 1000),
    "pot": mostly_small(0, 20, 10**12),
    "max_stake": mostly_small(4, 12, 1000),
    "rounds": st.none() | mostly_small(1, 4, 100),
    "tickets": one_of("fresh", "all"),
    "renewal": mostly_small(0, 5, 1000),
    "renewal_by": one_of("all", "winners"),
    "pairs": st.booleans(),
    "undercut": one_of("always", "when_unable", "never"),
    "stall_limit": mostly_small(1, 12, 10_000),
    "strongest_suit": one_of("longest", "dearest"),
    "void": one_of("pass", "discard"),
    "play_until": one_of("last_holder", "first_out"),
    "fine": one_of(None, "flat", "suit"),
}

swaps = one_of(None, None, None, 4, 12, 30)


@st.composite
def some_of(draw, options):
    """Each option is left out a third of the time, so that the defaults are tested too."""
    return {
        name: draw(values) for name, values in options.items() if draw(one_of(False, True, True))
    }


@st.composite
def racing_demon_specs(draw, players=None):
    count = draw(mostly_small(1, 4, 255) if players is None else players)
    options = draw(some_of(RACING_DEMON_OPTIONS))
    size = options.get("demon_size", 13)
    for name, numbers in [("handicaps", (1 - size, 26 - size)), ("teams", (0, min(count - 1, 3)))]:
        if draw(one_of(False, False, True)):
            options[name] = draw(st.lists(st.integers(*numbers), min_size=count, max_size=count))
    return GameSpec(RacingDemon, count, options, draw(seeds), draw(swaps))


@st.composite
def card_lottery_specs(draw, players=None):
    count = draw(mostly_small(2, 6, 52) if players is None else players)
    options = draw(some_of(CARD_LOTTERY_OPTIONS))
    if draw(st.booleans()):
        options["dealer"] = draw(st.integers(0, count - 1))
        options["banker"] = (options["dealer"] + draw(st.integers(1, count - 1))) % count
    # A pot that starts under 10 chips is refused.
    antes = options.get("ante", 10) * count
    if options.get("pot", 0) + antes < 10:
        options["pot"] = 10 - antes
    return GameSpec(CardLottery, count, options, draw(seeds), draw(swaps))


def specs():
    return racing_demon_specs() | card_lottery_specs()
