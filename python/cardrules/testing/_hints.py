"""What the strategies know of each game. A game that is not in `HINTS` is searched blindly.

The hints only steer a search. Whether a game is at a moment is always asked of the engine.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cardrules import Card, CardLottery, End, Game, Move, MoveKind, Phase, RacingDemon, RefusalCode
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
    """How to rig the deal from a seed, when nothing else has reached the goal."""
    players: int = 1
    """The fewest seats worth trying."""


def _in_hand(game: Game, seat: int) -> tuple[Iterable[Card], Iterable[int]]:
    moves = game.legal_moves(seat)
    hand = [card for card in getattr(game.view(seat), "hand", ()) if isinstance(card, Card)]
    numbers = {0, *(move.number or 0 for move in moves)}
    return [*hand, *(card for move in moves for card in move.cards)], {*numbers, max(numbers) + 1}


@dataclass(frozen=True)
class Hints:
    routes: Mapping[str, Route] = field(default_factory=dict)
    """The way to each of the game's phases, ends and moments."""
    moments: Mapping[str, Callable[[Game], object]] = field(default_factory=dict)
    """The test for each moment that is no phase and no end."""
    within_reach: Callable[[Any, int], tuple[Iterable[Card], Iterable[int]]] = _in_hand
    """A seat's own cards that it can see, and the numbers in use or just beyond."""


def _last_events(game: Game) -> tuple[Event, ...]:
    return game.events(None, max(game.move_count - 1, 0))


# Racing Demon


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


def _has_just_shifted(game: Game) -> bool:
    return any(event.type == "shifted" for event in _last_events(game))


def _with_aces_buried(table: Table, seed: int) -> Game:
    """Deals the aces to the bottom of each demon, so that the race is sure to stall."""
    random, decks = Random(seed).random, []
    above = max(table.deal(0).options["demon_size"] - 4, 0)
    for _ in range(table.players):
        deck = sorted(DECK, key=lambda card: (card.rank == 1, random()))
        decks.append(deck[:above] + deck[-4:] + deck[above:-4])
    return table.game(table.players, decks=decks, **table.options)


def _showing(game: RacingDemon, seat: int) -> tuple[Iterable[Card], Iterable[int]]:
    view = game.view(seat)
    own = view.seats[seat]
    showing = [own.demon_top, *own.waste, *(card for column in own.columns for card in column)]
    piles = {max(len(view.centre) - 1, 0), len(view.centre)}
    return [each.card for each in showing if each], {*range(len(own.columns) + 1), *piles}


_CRAMPED = {"columns": 1, "demon_size": 26, "turn_size": 3}
_RACE = Hints(
    {
        Phase.READY: Route(RacingDemon),
        Phase.RACE: Route(RacingDemon),
        End.OUT: Route(RacingDemon, helps={"demon_size": 2}, style=BRISK),
        End.BLOCKED: Route(
            RacingDemon, {}, {**_CRAMPED, "on_stall": "end"}, BRISK, _with_aces_buried
        ),
        "shift": Route(RacingDemon, {"on_stall": "shift"}, _CRAMPED, BRISK, _with_aces_buried),
        "contested_pile": Route(RacingDemon, helps={"columns": 8}, players=2),
    },
    {"shift": _has_just_shifted, "contested_pile": contest},
    _showing,
)


# The Card Lottery


def _has_just_undercut_a_pair(game: Game) -> bool:
    moves = (event.move for event in _last_events(game) if isinstance(event, Played))
    return any(move.kind is MoveKind.UNDERCUT and len(move.cards) == 2 for move in moves)


def _obstructs(move: Move) -> int:
    """Rates a move by how likely it is to block the game: a take, or a high lead."""
    if move.kind is MoveKind.LEAD and len(move.cards) == 1:
        return (move.cards[0].rank - 2) % 13
    return {MoveKind.TAKE: 2, MoveKind.UNDERCUT: 1}.get(move.kind, 0)


def _held(game: CardLottery, seat: int) -> tuple[Iterable[Card], Iterable[int]]:
    view = game.view(seat)
    highest = max((move.number or 0 for move in game.legal_moves(seat)), default=0)
    most = view.options.max_stake
    staked = {min(prize.chips, most) for prize in view.prizes if prize}
    return view.hand + view.set_aside, {0, *staked, highest + 1, most, most + 1}


_BEATING, _TRICKS = {"variant": "beating"}, {"variant": "tricks"}
_PAIRS = Style(lambda move: len(move.cards) == 2 and move.kind is not MoveKind.BEAT)
_LOTTERY = Hints(
    {
        Phase.STAKE: Route(CardLottery),
        Phase.DEAL: Route(CardLottery),
        Phase.REVEAL: Route(CardLottery),
        Phase.LEAD: Route(CardLottery),
        Phase.ANSWER: Route(CardLottery, _BEATING),
        Phase.FOLLOW: Route(CardLottery, _TRICKS),
        End.BLOCKED: Route(CardLottery, _BEATING, {"stall_limit": 1}, Style(_obstructs)),
        End.ALL_PLAYED: Route(
            CardLottery,
            {"play_until": "last_holder"},
            {**_TRICKS, "void": "discard", "rounds": 1},
            BRISK,
        ),
        End.LAST_HOLDER: Route(CardLottery, {"play_until": "last_holder"}, style=BRISK),
        End.FIRST_OUT: Route(CardLottery, {**_TRICKS, "play_until": "first_out"}),
        "pair_undercut": Route(
            CardLottery, {**_BEATING, "pairs": True, "undercut": "always"}, style=_PAIRS
        ),
    },
    {"pair_undercut": _has_just_undercut_a_pair},
    _held,
)

HINTS: Mapping[GameClass, Hints] = {RacingDemon: _RACE, CardLottery: _LOTTERY}
