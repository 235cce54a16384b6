"""A table as JSON, and back."""

from dataclasses import asdict, dataclass
from typing import Any

from cardrules import Match, _saving, _seeds
from cardrules._native import Move
from cardrules._reading import Misfit
from cardrules._table.referee import Referee
from cardrules._table.state import MOST_WAITING, REMEMBERED, Seat, State


@dataclass(frozen=True, slots=True)
class _Save:
    hosted: dict[str, Any]
    seed: str
    state: State


def write(referee: Referee) -> str:
    hosted = referee.match._to_save() if referee.match else _saving.plain_game(referee.game)
    body = {"hosted": hosted, "seed": str(referee.seed), "state": asdict(referee.state)}
    return _saving.dump(_saving.headed("table", body))


def read(text: str | bytes) -> Referee:
    with _saving.loading("table"):
        save = _saving.body("table", _Save, _saving.load(text))
        is_match = save.hosted.get("format") == "cardrules-match"
        hosted = Match._from_save(save.hosted) if is_match else _saving.read_game(save.hosted)
        referee = Referee(hosted, save.state, _seeds.from_text(save.seed))
        _check(referee)
        return referee


def _check(referee: Referee) -> None:
    """Refuses parts that are each well formed, but that no table could have had together."""
    state, game = referee.state, referee.game
    if len(state.seats) != game.players:
        raise Misfit(f"has {len(state.seats)} seats for a game of {game.players}")
    if state.shifted_at > game.move_count or state.shifts_called > state.settings.max_shifts:
        raise Misfit("counts shifts that were not made")
    times = [state.quiet_since, *(seat.awaited_since for seat in state.seats)]
    if max(times) > state.clock.now:
        raise Misfit("remembers a time that has not come")
    for number, seat in enumerate(state.seats):
        if fault := _fault_of(seat, referee):
            raise Misfit(f"gives seat {number} {fault}")


def _fault_of(seat: Seat, referee: Referee) -> str | None:
    settings, now = referee.settings, referee.clock.now
    if seat.is_stuck and not (seat.played_by == "person" and referee.is_racing):
        return "a claim to be stuck that it cannot make"
    if seat.bot_due > now + 2 * settings.bot_delay + 1:
        return "a bot that waits too long"
    if len(seat.waiting) > (MOST_WAITING if settings.window and referee.is_racing else 0):
        return "too many moves in the window"
    for action in seat.waiting:
        if action.due > now + settings.window or (action.seen or 0) > referee.game.move_count:
            return "a move from the future"
        if action.move is not None:
            Move(action.move)
        elif action.id is None:
            return "a bot that is stuck"
    asked, refused = seat.receipts.asked, seat.receipts.refused
    if len(asked) > REMEMBERED or any(id not in asked or refused[id]["id"] != id for id in refused):
        return "answers that do not match its requests"
    facts = (fact for answer in refused.values() for fact in (answer["refusal"] or {}).values())
    return None if all(isinstance(fact, str | int | None) for fact in facts) else "a bad refusal"
