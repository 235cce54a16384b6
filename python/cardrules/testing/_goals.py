"""The moments that `games(until=...)` can be asked for, and hints on how to get to each.

The hints only steer the search. Whether a game is at the moment is always asked of the engine.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cardrules import CardLottery, End, Game, Move, MoveKind, Phase, RacingDemon, RefusalCode
from cardrules.events import Event, Played
from cardrules.testing._tables import DECK, GameClass, Table
from cardrules.testing._walks import BRISK, Style


@dataclass(frozen=True)
class Route:
    """A way to a goal in one game."""

    game: GameClass
    needs: Mapping[str, Any] = field(default_factory=dict)
    """Options to set, unless the caller has fixed them."""
    helps: Mapping[str, Any] = field(default_factory=dict)
    """Options to set as well if the goal proves hard to reach."""
    style: Style | None = None
    """How to play, where it matters."""
    stacked: Callable[[Table, int], Game] = Table.deal
    """How to deal from a seed when nothing else has helped."""
    players: int = 1
    """The fewest seats worth trying."""


@dataclass(frozen=True)
class Goal:
    is_reached: Callable[[Any], object]
    routes: tuple[Route, ...]


def contest(game: Game) -> tuple[int, int, Move] | None:
    """Two seats and a move that both may make, where the second would lose the race."""
    first_with: dict[Move, int] = {}
    for seat in game.to_move:
        for move in game.legal_moves(seat):
            if move.kind is MoveKind.CENTRE and first_with.setdefault(move, seat) != seat:
                trial = game.copy()
                trial.play(first_with[move], move)
                refusal = trial.why_illegal(seat, move, seen=game.move_count)
                if refusal and refusal.code is RefusalCode.LOST_RACE:
                    return first_with[move], seat, move
    return None


def _last_events(game: Game) -> tuple[Event, ...]:
    return game.events(None, max(game.move_count - 1, 0))


def _has_just_shifted(game: Game) -> bool:
    return any(event.type == "shifted" for event in _last_events(game))


def _has_just_undercut_a_pair(game: Game) -> bool:
    moves = (event.move for event in _last_events(game) if isinstance(event, Played))
    return any(move.kind is MoveKind.UNDERCUT and len(move.cards) == 2 for move in moves)


def _obstructs(move: Move) -> int:
    """Taking keeps every card in play, and a high lead is seldom beaten."""
    if move.kind is MoveKind.LEAD and len(move.cards) == 1:
        return (move.cards[0].rank - 2) % 13
    return {MoveKind.TAKE: 2, MoveKind.UNDERCUT: 1}.get(move.kind, 0)


def _with_aces_buried(table: Table, seed: int) -> Game:
    """With the aces at the foot of each demon nothing goes to the centre, and any table stalls."""
    random, decks = Random(seed).random, []
    above = max(table.deal(0).options["demon_size"] - 4, 0)
    for _ in range(table.players):
        deck = sorted(DECK, key=lambda card: (card.rank == 1, random()))
        decks.append(deck[:above] + deck[-4:] + deck[above:-4])
    return table.game(table.players, decks=decks, **table.options)


def _in(phase: Phase, *routes: Route) -> tuple[str, Goal]:
    return phase.value, Goal(lambda game: game.phase == phase, routes)


def _ended(end: End, *routes: Route) -> tuple[str, Goal]:
    return end.value, Goal(lambda game: game.end is end, routes)


ANY_ROUTE = (Route(RacingDemon), Route(CardLottery))
_RACE, _LOTTERY = ANY_ROUTE
_BEATING, _TRICKS = {"variant": "beating"}, {"variant": "tricks"}
_CRAMPED = {"columns": 1, "demon_size": 26, "turn_size": 3}
_OBSTRUCTIVE = Style(_obstructs)
_PAIRS = Style(lambda move: len(move.cards) == 2 and move.kind is not MoveKind.BEAT)
_TO_SHIFT = Route(RacingDemon, {"on_stall": "shift"}, _CRAMPED, BRISK, _with_aces_buried)
_TO_CONTEST = Route(RacingDemon, helps={"columns": 8}, players=2)
_TO_PAIR_UNDERCUT = Route(
    CardLottery, {**_BEATING, "pairs": True, "undercut": "always"}, style=_PAIRS
)

GOALS: dict[str, Goal] = dict(
    [
        _in(Phase.READY, _RACE),
        _in(Phase.RACE, _RACE),
        _in(Phase.STAKE, _LOTTERY),
        _in(Phase.DEAL, _LOTTERY),
        _in(Phase.REVEAL, _LOTTERY),
        _in(Phase.LEAD, _LOTTERY),
        _in(Phase.ANSWER, Route(CardLottery, _BEATING)),
        _in(Phase.FOLLOW, Route(CardLottery, _TRICKS)),
        (Phase.OVER.value, Goal(lambda game: game.is_over, ANY_ROUTE)),
        _ended(End.OUT, Route(RacingDemon, helps={"demon_size": 2}, style=BRISK)),
        _ended(
            End.BLOCKED,
            Route(RacingDemon, {}, {**_CRAMPED, "on_stall": "end"}, BRISK, _with_aces_buried),
            Route(CardLottery, _BEATING, {"stall_limit": 1}, _OBSTRUCTIVE),
        ),
        _ended(
            End.ALL_PLAYED,
            Route(
                CardLottery,
                {"play_until": "last_holder"},
                {**_TRICKS, "void": "discard", "rounds": 1},
                BRISK,
            ),
        ),
        _ended(End.LAST_HOLDER, Route(CardLottery, {"play_until": "last_holder"}, style=BRISK)),
        _ended(End.FIRST_OUT, Route(CardLottery, {**_TRICKS, "play_until": "first_out"})),
        # Any running game will do, and `games` then stops it.
        (End.STOPPED.value, Goal(lambda game: not game.is_over, ANY_ROUTE)),
        ("shift", Goal(_has_just_shifted, (_TO_SHIFT,))),
        ("contested_pile", Goal(contest, (_TO_CONTEST,))),
        ("pair_undercut", Goal(_has_just_undercut_a_pair, (_TO_PAIR_UNDERCUT,))),
    ]
)
