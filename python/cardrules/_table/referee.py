"""Decides whose move is made when: the window, the bots, the time limits and the next deal."""

from copy import deepcopy
from typing import Any, TypeAlias

from cardrules import Game, Match, _seeds, bots
from cardrules._enums import RefusalCode
from cardrules._errors import IllegalMove
from cardrules._native import RacingDemon
from cardrules._table.messages import AckMessage, RefusedMessage
from cardrules._table.requests import refused
from cardrules._table.state import Action, State

# The duties that can fall due, in the order in which those of one moment are done.
_SETTLE, _MOVE_BOT, _TIME_OUT, _BREAK_STALL, _DEAL = range(5)

Events: TypeAlias = list[dict[str, Any]]
Appointment: TypeAlias = tuple[int, int, int]
"""A time, a duty, and the seat that it concerns."""


class Referee:
    """Changes the game and the state, and notes what there is to tell."""

    def __init__(self, hosted: Game | Match[Game], state: State, seed: int) -> None:
        self.match = hosted if isinstance(hosted, Match) else None
        self.state, self.seed = state, seed
        self.seats, self.settings, self.clock = state.seats, state.settings, state.clock
        self.agenda: list[Appointment] = []
        self.answers: list[tuple[int, AckMessage | RefusedMessage]] = []
        self._count_audience()
        self._watch(hosted.game if isinstance(hosted, Match) else hosted)

    def _watch(self, game: Game) -> None:
        self.game = game
        self.game_number = self.match.game_number if self.match else 1
        self._awaited = game.to_move
        self.is_racing = game.phase == "race"
        self._has_next_game = self._is_between_games()

    def _count_audience(self) -> None:
        present = (number for number, seat in enumerate(self.seats) if seat.played_by != "bot")
        self.audience = [*present, None]
        self._last_news: list[Events] = []

    def news(self, since: int) -> list[Events]:
        """The events of each of the audience. Those who saw the same share one list."""
        news, self._last_news = self._last_news, []
        if news and since == self.game.move_count - 1:
            return news
        return self.game._plain_news(self.audience, since)

    def _is_between_games(self) -> bool:
        return self.game.is_over and self.match is not None and not self.match.is_over

    def open_game(self) -> None:
        self.state.quiet_since = self.clock.now
        self.state.shifts_called = self.state.shifted_at = 0
        for number in self._awaited:
            self._start_clock(number)

    def _draw(self) -> int:
        self.state.draws += 1
        return _seeds.derive(b"cardrules-table", self.seed, self.state.draws)

    # What falls due

    def plan(self) -> None:
        """Lists the appointments, earliest first. It must follow any change but `run_until`."""
        settings, agenda = self.settings, []
        if settings.window:
            for number, seat in enumerate(self.seats):
                if seat.waiting:
                    agenda.append((seat.waiting[0].due, _SETTLE, number))
        for number in self._awaited:
            seat = self.seats[number]
            if seat.waiting or seat.is_stuck:
                continue
            if seat.played_by != "person":
                agenda.append((seat.bot_due, _MOVE_BOT, number))
            elif settings.move_time is not None:
                agenda.append((seat.awaited_since + settings.move_time, _TIME_OUT, number))
        if self.is_racing and settings.idle_time is not None:
            agenda.append((self.state.quiet_since + settings.idle_time, _BREAK_STALL, 0))
        if (deal := self.next_deal()) is not None:
            agenda.append((deal, _DEAL, 0))
        agenda.sort()
        self.agenda = agenda

    def next_deal(self) -> int | None:
        return self.state.quiet_since + self.settings.pause if self._has_next_game else None

    def run_until(self, time: int) -> None:
        """Does all that is due. What follows counts from now, so a late call brings no burst."""
        while self.agenda and self.agenda[0][0] <= time:
            due, duty, number = self.agenda[0]
            if len(self.agenda) > 1 and self.agenda[1][:2] == (due, duty):
                tied = [seat for *when, seat in self.agenda if when == [due, duty]]
                number = tied[self._draw() % len(tied)]
            if duty == _SETTLE:
                self._settle(number, self.seats[number].waiting.pop(0))
            elif duty == _MOVE_BOT:
                self._move_bot(number)
            elif duty == _TIME_OUT:
                self._time_out(number)
            elif duty == _BREAK_STALL:
                self._break_stall()
            else:
                self._deal()
            self.plan()

    def _start_clock(self, number: int) -> None:
        seat = self.seats[number]
        seat.awaited_since = self.clock.now
        if seat.played_by != "person":
            seat.bot_due = self.clock.now + self._thinking_time()

    def _thinking_time(self) -> int:
        mean = self.settings.bot_delay
        return max(1, mean // 2 + self._draw() % (mean + 1))

    def _deal(self) -> None:
        assert self.match is not None
        self._watch(self.match.next_game())
        self.open_game()
        self.state.revision += 1

    # People and bots

    def seat_person(self, number: int) -> None:
        """The seat's clock runs on, or coming and going would hold the game up for ever."""
        seat = self.seats[number]
        if seat.played_by != "person":
            seat.played_by = "person"
            self._count_audience()
            self.state.revision += 1

    def seat_bot(self, number: int) -> None:
        seat = self.seats[number]
        if seat.played_by == "bot":
            return
        if seat.played_by == "person":
            seat.bot_due = self.clock.now + self._thinking_time()
            if self.settings.move_time is not None:
                seat.bot_due = min(seat.bot_due, seat.awaited_since + self.settings.move_time)
        seat.played_by, seat.is_stuck = "bot", False
        self._count_audience()
        self.state.revision += 1
        self._count_stuck()

    def _time_out(self, number: int) -> None:
        self.seats[number].played_by = "away"
        self.state.revision += 1
        # At once, so that the game moves on even if the person takes the seat straight back.
        self._move_bot(number)
        self._count_stuck()

    def _move_bot(self, number: int) -> None:
        bot = getattr(bots, self.seats[number].bot)(seed=self._draw())
        self.submit(number, Action(None, str(bot.choose(self.game, number)), None), 0)

    # Moves

    def submit(self, number: int, action: Action, round_trip: int) -> None:
        """Settles an action or, in a race with a window, holds it until none can be earlier."""
        window, waiting = self.settings.window, self.seats[number].waiting
        if window and self.is_racing:
            # Only a queue's head falls due, so a changing delay cannot reorder a seat's own moves.
            action.due = self.clock.now + max(window - round_trip, 0)
            waiting.append(action)
        else:
            self._settle(number, action)

    def _settle(self, number: int, action: Action) -> None:
        if action.move is None:
            self._hear_stuck(number, action)
            return
        try:
            self.game.play(number, action.move, seen=action.seen)
        except IllegalMove as error:
            if action.id is None:
                self._start_clock(number)
            else:
                refusal = refused(action.id, error.code, str(error))
                self.refuse(number, {**refusal, "refusal": error.to_dict()})
        else:
            self.acknowledge(number, action.id)
            self._start_clock(number)
            self._follow_move(number)

    def acknowledge(self, number: int, id: int | None) -> None:
        if id is not None:
            self.answers.append((number, {"type": "ack", "id": id}))

    def refuse(self, number: int, refusal: RefusedMessage) -> None:
        receipts = self.seats[number].receipts
        if refusal["id"] is not None and refusal["id"] in receipts.asked:
            receipts.refused[refusal["id"]] = deepcopy(refusal)
        self.answers.append((number, refusal))

    def _follow_move(self, mover: int | None) -> None:
        self._last_news = self.game._plain_news(self.audience, self.game.move_count - 1)
        events = self._last_news[-1]
        if self.is_racing and mover is not None and _gains_ground(events):
            self._note_advance(mover)
        for event in events:
            match event["type"]:
                case "awaiting":
                    self._await(event["phase"], event["to_move"])
                case "shifted":
                    self.state.shifted_at = self.game.move_count
                    self._forget_stuck()
                case "ended":
                    self._close_game()

    def _await(self, phase: str, seats: list[int]) -> None:
        for number in sorted(set(seats).difference(self._awaited)):
            self._start_clock(number)
        if not self.is_racing:
            self.state.quiet_since = self.clock.now
        self._awaited, self.is_racing = tuple(seats), phase == "race"

    def _close_game(self) -> None:
        self._await("over", [])
        self._forget_stuck()
        self._has_next_game = self._is_between_games()
        self.state.quiet_since = self.clock.now
        self.state.revision += 1
        # Whatever still waits is refused now, and so can never reach the next game.
        for number, seat in enumerate(self.seats):
            while seat.waiting:
                self._settle(number, seat.waiting.pop(0))

    def stop(self) -> None:
        self.game.stop()
        self._follow_move(None)

    # Stalls

    def _hear_stuck(self, number: int, action: Action) -> None:
        seat = self.seats[number]
        if not self.is_racing:
            self.refuse(number, refused(action.id, RefusalCode.WRONG_PHASE, "No race is on."))
        elif action.seen is not None and action.seen < self.state.shifted_at:
            reason = "The stocks have been shifted since."
            self.refuse(number, refused(action.id, RefusalCode.STALE, reason))
        else:
            self.acknowledge(number, action.id)
            if seat.played_by == "person" and not seat.is_stuck:
                seat.is_stuck = True
                self.state.revision += 1
                self._count_stuck()

    def _count_stuck(self) -> None:
        stuck = [seat.is_stuck for seat in self.seats if seat.played_by == "person"]
        if self.is_racing and stuck and all(stuck):
            self._break_stall()

    def _forget_stuck(self) -> None:
        for number, seat in enumerate(self.seats):
            if seat.is_stuck:
                seat.is_stuck = False
                self.state.revision += 1
                self._start_clock(number)

    def _note_advance(self, number: int) -> None:
        state, seat = self.state, self.seats[number]
        if seat.is_stuck or state.shifts_called:
            state.revision += 1
        seat.is_stuck, state.shifts_called, state.quiet_since = False, 0, self.clock.now

    def _break_stall(self) -> None:
        if self.state.shifts_called >= self.settings.max_shifts:
            self.stop()
            return
        assert isinstance(self.game, RacingDemon)
        self.game.shift()
        self.state.shifts_called += 1
        self.state.quiet_since = self.clock.now
        self.state.revision += 1
        self._follow_move(None)


def _gains_ground(events: Events) -> bool:
    """Whether a card reached the centre or joined the columns, which no move can take back.

    Emptying a column is not enough: a run could go to a space and back for ever.
    """
    for event in events:
        for transfer in event["transfers"]:
            target = transfer["target"]["area"]
            if target in ("centre", "column") and transfer["source"]["area"] != target:
                return True
    return False
