"""Settles each `Doubt`, by playing its table again with another deal and with the same one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from random import Random
from typing import Any

from cardrules import Match
from cardrules.testing._network.doubts import Doubts
from cardrules.testing._network.history import Hosted, game_of
from cardrules.testing._network.mentions import Certainty
from cardrules.testing._network.plan import Plan
from cardrules.testing._network.simulation import Simulation

# Random text may come out the same once.
_REPLAYS = 2


def check_doubts(plan: Plan, tables: Sequence[Simulation], moves: int) -> None:
    """Raises the first doubt that is a leak. Each of the tables was played for so many moves."""
    dealt_anew = set()
    while first := plan.doubts.first():
        name, cards, doubt = first
        table, field = tables[doubt.table - 1], plan.doubts.fields[name]
        if doubt.table not in dealt_anew:
            dealt_anew.add(doubt.table)
            other = _play_again(plan, table, _with_new_deal(table), moves)
            plan.doubts.add_deals_of(other.doubts)
            continue
        for _ in range(0 if field.certainty is Certainty.CARD else _REPLAYS):
            again = _play_again(plan, table, table.hosted, moves, until=doubt.time)
            repeated = again.doubts.fields[name].doubts.get(cards)
            # If the server played differently, a real leak would have changed too.
            is_same_play = again.progress_log == table.progress_log[: len(again.progress_log)]
            if is_same_play and (repeated is None or repeated.time != doubt.time):
                field.is_random = True
                break
        if not field.is_random:
            raise doubt.mismatch


def _play_again(
    plan: Plan, table: Simulation, hosted: Hosted, moves: int, until: float = inf
) -> Simulation:
    apart = replace(plan, counts=Counter(tables=table.number - 1), doubts=Doubts())
    simulation = Simulation(apart, hosted, table.seed)
    simulation.play(moves, until)
    return simulation


def _with_new_deal(table: Simulation) -> Hosted:
    hosted, seed = table.hosted, Random(table.seed + 1).getrandbits(128)
    game = game_of(hosted)
    if isinstance(hosted, Match):
        length: dict[str, Any] = {"games": hosted.games, "target_score": hosted.target_score}
        return Match(type(game), players=game.players, seed=seed, **length, **game.options)
    return type(game)(game.players, seed=seed, **game.options)
