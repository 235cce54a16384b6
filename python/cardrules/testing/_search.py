"""Finding a game that reaches a goal, by dealing again rather than by rejecting the example."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from cardrules import Game
from cardrules.testing._goals import Goal
from cardrules.testing._hints import Route
from cardrules.testing._tables import Table, Tables
from cardrules.testing._walks import BRISK, Style, walk

# Effort is counted in moves and never in seconds, so that one draw always gives one game.
_DEALS, _MOVES, _MOVES_A_SEAT = 40, 1200, 100
_DEFAULTS_EFFORT, _LAST_EFFORT = 3, 40
# Testing for a goal takes longer the more seats there are, so large tables settle for early ones.
_SEAT_MOVES = 3000
# How far to look for a later moment, once one has been found.
_PATIENCE = 100


@dataclass(frozen=True)
class Search:
    goal: Goal
    route: Route
    tables: Tables

    def find(
        self, players: int, changes: Mapping[str, Any], style: Style, length: int, seed: int
    ) -> Game | None:
        """A game at the goal, on the table drawn or else on an easier one."""
        route = self.route
        players = max(players, route.players)
        drawn = self.tables.seating(players).changed(route.needs)
        small = self.tables.seating(min(players, 4)).changed(route.needs)
        length = min(length, _SEAT_MOVES // players)
        # Failures shrink to the default options, so those get more effort than others.
        attempts: list[tuple[Callable[[int], Game], int]] = [
            (partial(Table.deal, drawn.changed(changes)), 1 if changes else _DEFAULTS_EFFORT),
            (partial(Table.deal, small.changed(route.helps).changed(changes)), 1),
            (self._easiest_deal, _DEFAULTS_EFFORT),
        ]
        for deal, effort in attempts:
            if game := self._deal_until(deal, style, length, seed, effort):
                return game
        return self.plainest

    @cached_property
    def plainest(self) -> Game | None:
        """The last resort. It is the same for every draw, so a test cannot fail by bad luck."""
        style = self.route.style or BRISK
        return self._deal_until(self._easiest_deal, style, length=0, seed=0, effort=_LAST_EFFORT)

    @cached_property
    def _easiest_deal(self) -> Callable[[int], Game]:
        # Two seats, since a goal given as a function may need more than one.
        table = self.tables.seating(2)
        return partial(
            self.route.stacked, table.changed(self.route.needs).changed(self.route.helps)
        )

    def _deal_until(
        self, deal: Callable[[int], Game], style: Style, length: int, seed: int, effort: int
    ) -> Game | None:
        """The first moment at the goal after `length` moves, or failing that an earlier one."""
        moves = effort * _MOVES + _MOVES_A_SEAT * self.tables.smallest.players
        for each_seed in range(seed, seed + effort * _DEALS):
            game, found = deal(each_seed), None
            for _ in walk(game, each_seed, style):
                if self.goal.is_reached(game):
                    found = game.move_count
                    if found >= length:
                        break
                moves -= 1
                if moves <= 0 or (found is not None and game.move_count > found + _PATIENCE):
                    break
            if found is not None:
                return game._rewound(found)
            if moves <= 0:
                break
        return None
