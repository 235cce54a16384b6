"""Strategies for moves in a given game. The engine says which are legal, and why not."""

from typing import TypeAlias

from hypothesis import reject
from hypothesis import strategies as st

from cardrules import Game, Move, MoveKind, RefusalCode, _native
from cardrules.testing._configs import GAME_NAMES, one_in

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
_MAX_MOVES_LATE = 6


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
        raise TypeError(f"game must be a {' or a '.join(GAME_NAMES)}, not {_native.show(game)}")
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
    near_misses = _native.near_misses(game, seat, draw(st.integers(0, 2**32 - 1)))
    # Near misses include a host's move only by chance.
    for move in [*near_misses, Move("stop")]:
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
    seen = game.move_count - draw(st.integers(1, min(game.move_count, _MAX_MOVES_LATE)))
    past = game.at(seen)
    by_outcome: dict[RefusalCode | None, list[SeatMove]] = {}
    for seat in past.to_move:
        for move in past.legal_moves(seat):
            refusal = game.why_illegal(seat, move, seen=seen)
            by_outcome.setdefault(refusal.code if refusal else None, []).append((seat, move))
    outcome = draw(st.sampled_from(list(by_outcome)))
    return *draw(st.sampled_from(by_outcome[outcome])), seen


def contest(game: Game) -> tuple[int, int, Move] | None:
    """Two seats and a move that both may make, where the second would lose the race."""
    first_with: dict[Move, int] = {}
    for seat in game.to_move:
        for move in game.legal_moves(seat):
            if move.kind is MoveKind.CENTRE and first_with.setdefault(move, seat) != seat:
                after = game.copy()
                after.play(first_with[move], move)
                refusal = after.why_illegal(seat, move, seen=game.move_count)
                if refusal and refusal.code is RefusalCode.LOST_RACE:
                    return first_with[move], seat, move
    return None
