"""Strategies for moves in a given game. The engine says which are legal, and why not."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, product
from typing import TypeAlias

from hypothesis import reject
from hypothesis import strategies as st

from cardrules import Card, Game, Move, MoveKind, NotationError, RefusalCode
from cardrules._native import show
from cardrules.testing._hints import HINTS, Hints
from cardrules.testing._tables import GAME_NAMES, cards, one_in

SeatMove: TypeAlias = tuple[int, Move]

# These codes refuse a verb whatever its cards. They are drawn less often, or they would crowd out
# the rest.
_FOREIGN_CODES = frozenset({RefusalCode.HOST_ONLY, RefusalCode.WRONG_GAME})
_BLANKET_CODES = _FOREIGN_CODES | {
    RefusalCode.GAME_OVER,
    RefusalCode.NOT_YOUR_TURN,
    RefusalCode.RACE_NOT_STARTED,
    RefusalCode.WRONG_PHASE,
    RefusalCode.WRONG_VARIANT,
}
_MOST_MOVES_LATE = 6


def legal_moves(game: Game) -> st.SearchStrategy[tuple[int, Move]]:
    """A strategy for `(seat, move)`, where the move is legal in the game at the time of the draw.

    A game that is over has no legal move, and the example is then discarded.
    """
    return _legal_moves(_checked(game))


def illegal_moves(game: Game) -> st.SearchStrategy[tuple[int, Move]]:
    """A strategy for `(seat, move)`, where the move is illegal at the time of the draw.

    It first draws one of the refusal codes that this position can give, and then a move with that
    code, so moves that are nearly legal are common.
    """
    return _illegal_moves(_checked(game))


def _checked(game: Game) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a {' or a '.join(GAME_NAMES)}, not {show(game)}")
    return game


@st.composite
def _legal_moves(draw: st.DrawFn, game: Game) -> SeatMove:
    if game.is_over:
        reject()
    seat = draw(st.sampled_from(game.to_move))
    return seat, draw(st.sampled_from(game.legal_moves(seat)))


@st.composite
def _illegal_moves(draw: st.DrawFn, game: Game) -> SeatMove:
    is_anyone = game.is_over or one_in(6, draw)
    seat = draw(st.sampled_from(range(game.players) if is_anyone else game.to_move))
    refused: dict[RefusalCode, list[Move]] = {}
    for move in _attempts(game, seat, draw(cards())):
        if refusal := game.why_illegal(seat, move):
            refused.setdefault(refusal.code, []).append(move)
    held_back = draw(st.sampled_from([_BLANKET_CODES] * 5 + [_FOREIGN_CODES] * 2 + [frozenset()]))
    wanted = [code for code in refused if code not in held_back]
    wanted = wanted or [code for code in refused if code not in _FOREIGN_CODES]
    code = draw(st.sampled_from(wanted or list(refused)))
    return seat, draw(st.sampled_from(refused[code]))


@st.composite
def stale_moves(draw: st.DrawFn, game: Game) -> tuple[int, Move, int]:
    """A seat, a move that was legal a few moves ago, and the `move_count` of that time."""
    seen = game.move_count - draw(st.integers(1, min(game.move_count, _MOST_MOVES_LATE)))
    past = game._rewound(seen)
    by_outcome: dict[RefusalCode | None, list[SeatMove]] = {}
    for seat in past.to_move:
        for move in past.legal_moves(seat):
            refusal = game.why_illegal(seat, move, seen=seen)
            by_outcome.setdefault(refusal.code if refusal else None, []).append((seat, move))
    outcome = draw(st.sampled_from(list(by_outcome)))
    return *draw(st.sampled_from(by_outcome[outcome])), seen


def _forms() -> Iterator[Move]:
    """One move of each form that can be written: a verb, a count of cards, and a number or none."""
    pair = [Card("Ac"), Card("Ad")]
    for kind, count, number in product(MoveKind, range(3), (None, 0)):
        with suppress(NotationError):
            yield Move(kind, pair[:count], number)


_FORMS = tuple(_forms())


def _attempts(game: Game, seat: int, any_card: Card) -> Iterator[Move]:
    """Every form of move, with the cards that the seat can see of its own and one other card."""
    own_cards, numbers = HINTS.get(type(game), Hints()).within_reach(game, seat)
    named, numbers = sorted({*own_cards, any_card}), sorted(numbers)
    for form in _FORMS:
        refusal = game.why_illegal(seat, form)
        moves = (
            Move(form.kind, chosen, number)
            for chosen in combinations(named, len(form.cards))
            for number in ([None] if form.number is None else numbers)
        )
        if refusal and refusal.code in _BLANKET_CODES:
            yield next(moves, form)
        else:
            yield from moves
