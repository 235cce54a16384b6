"""What a table tells its clients. Every card in it comes from the receiver's own view or events."""

from cardrules._table.clock import SECOND
from cardrules._table.messages import EventsMessage, SnapshotMessage, StatusMessage, SyncRequest
from cardrules._table.referee import Events, Referee

MOST_MISSED = 200
"""The moves beyond which a client gets a snapshot in place of the events."""


def snapshot(referee: Referee, seat: int | None) -> SnapshotMessage:
    return {
        "type": "snapshot",
        "game_number": referee.game_number,
        "view": referee.game._plain_view(seat),
        "next_id": 1 if seat is None else referee.seats[seat].receipts.next_id(),
    }


def _events(referee: Referee, seat: int | None, since: int, events: Events) -> EventsMessage:
    game = referee.game
    return {
        "type": "events",
        "game_number": referee.game_number,
        "since": since,
        "move_count": game.move_count,
        "events": events,
        "view": game._plain_view(seat) if referee.settings.with_views else None,
    }


def news(referee: Referee, since: int) -> list[tuple[int | None, EventsMessage]]:
    """Those who saw the same share one message, which the host then need encode only once."""
    mail = []
    made: dict[int, EventsMessage] = {}
    for seat, events in zip(referee.audience, referee.news(since), strict=True):
        if referee.settings.with_views or id(events) not in made:
            made[id(events)] = _events(referee, seat, since, events)
        mail.append((seat, made[id(events)]))
    return mail


def missed(
    referee: Referee, seat: int | None, request: SyncRequest
) -> EventsMessage | SnapshotMessage:
    game, seen = referee.game, request.get("seen")
    is_same_game = request.get("game_number") == referee.game_number
    if seen is not None and is_same_game and 0 <= game.move_count - seen <= MOST_MISSED:
        return _events(referee, seat, seen, game._plain_events(seat, seen))
    return snapshot(referee, seat)


def status(referee: Referee, now: int) -> StatusMessage:
    game, match, deal = referee.game, referee.match, referee.next_deal()
    own_totals = game.scores if game.is_over else [0] * game.players
    return {
        "type": "status",
        "revision": referee.state.revision,
        "game_number": referee.game_number,
        "games": match.games if match else 1,
        "target_score": match.target_score if match else None,
        "seats": [
            {"played_by": seat.played_by, "is_stuck": seat.is_stuck} for seat in referee.seats
        ],
        "shifts_left": max(referee.settings.max_shifts - referee.state.shifts_called, 0),
        "totals": list(match.totals if match else own_totals),
        "next_game_in": None if deal is None else max(deal - now, 0) / SECOND,
        "winners": list((match or game).winners),
    }
