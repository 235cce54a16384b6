"""Racing Demon, with a stall test that tries every move and every shift."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from .cards import ACE, KING, RANK, Move, is_red, owned, suit
from .game import Game, Json

Pile = list[tuple[str, int]]  # each card with its owner, from the ace up


@dataclass
class Seat:
    """The stock has its top card first, and every other pile has it last."""

    number: int
    demon: list[str]
    columns: list[list[str]]
    stock: list[str]
    waste: list[str] = field(default_factory=list)
    is_ready: bool = False

    def copy(self) -> "Seat":
        return Seat(
            self.number,
            list(self.demon),
            [list(column) for column in self.columns],
            list(self.stock),
            list(self.waste),
            self.is_ready,
        )


class RacingDemon(Game):
    name = "racing-demon"
    verbs = ("ready", "centre", "column", "turn", "out")
    host_verbs = ("stop", "shift")
    defaults: ClassVar[Json] = {
        "demon_size": 13,
        "columns": 4,
        "turn_size": 3,
        "penalty": 1,
        "out_bonus": 0,
        "king_bonus": 0,
        "column_moves": "runs",
        "refill": "demon",
        "call_out": "auto",
        "on_stall": "shift",
        "handicaps": None,
        "teams": None,
        "hidden_start": False,
    }

    def set_up(self, decks: list[list[str]]) -> None:
        self.phase = "ready"
        self.centre: list[Pile] = []
        self.went_out: int | None = None
        self.seats = [self.deal(number, deck) for number, deck in enumerate(decks)]
        self.shifts = 0  # the host's included
        self.before_shifts = self.seats  # what the last move left in sight, however briefly

    def deal(self, number: int, deck: list[str]) -> Seat:
        handicaps = self.options["handicaps"]
        size = self.options["demon_size"] + (handicaps[number] if handicaps else 0)
        dealt = size + self.options["columns"]
        return Seat(number, deck[:size][::-1], [[card] for card in deck[size:dealt]], deck[dealt:])

    # What is legal

    def fits_column(self, card: str, top: str) -> bool:
        return RANK[card] + 1 == RANK[top] and is_red(card) != is_red(top)

    def fits_pile(self, card: str, pile: Pile) -> bool:
        top = pile[-1][0]
        return suit(card) == suit(top) and RANK[card] == RANK[top] + 1

    def pile_for(self, card: str) -> int | None:
        if RANK[card] == ACE:
            return len(self.centre)
        for number, pile in enumerate(self.centre):
            if self.fits_pile(card, pile):
                return number
        return None

    def piles_for(self, card: str) -> list[int]:
        """The centre piles that a move may name for the card."""
        return [number for number, pile in enumerate(self.centre) if self.fits_pile(card, pile)]

    def source(self, seat: Seat, card: str) -> list[str] | None:
        """The pile from which the seat might play the card."""
        for pile in (seat.demon, seat.waste):
            if pile and pile[-1] == card:
                return pile
        for column in seat.columns:
            if card in column:
                return column
        return None

    def candidates(self, seat: int) -> Iterable[Move]:
        if self.phase == "ready":
            return [Move("ready")]
        return self.race_candidates(self.seats[seat])

    def race_candidates(self, seat: Seat) -> Iterator[Move]:
        yield Move("turn")
        if not seat.demon:
            yield Move("out")
        for pile in (seat.demon, seat.waste, *seat.columns):
            if pile and self.pile_for(pile[-1]) is not None:
                yield Move("centre", (pile[-1],))
        for pile in (seat.demon[-1:], seat.waste[-1:], *seat.columns):
            for card in pile:
                for number, column in enumerate(seat.columns):
                    if not column or self.fits_column(card, column[-1]):
                        yield Move("column", (card,), number)

    def check_host(self, move: Move) -> str | None:
        return "race_not_started" if move.verb == "shift" and self.phase == "ready" else None

    def check_seat(self, seat: int, move: Move) -> str | None:
        own = self.seats[seat]
        if move.verb == "ready":
            return "already_ready" if own.is_ready else None
        if self.phase == "ready":
            return "race_not_started"
        return self.check_race_move(own, move)

    def check_race_move(self, seat: Seat, move: Move) -> str | None:
        if move.verb == "turn":
            return self.check_turn(seat)
        if move.verb == "out":
            if self.options["call_out"] == "auto":
                return "out_is_automatic"
            return "demon_not_empty" if seat.demon else None
        if move.verb == "centre":
            return self.check_centre(seat, move.cards[0], move.number)
        return self.check_column(seat, move.cards[0], move.number or 0)

    def check_turn(self, seat: Seat) -> str | None:
        return None if seat.stock or seat.waste else "nothing_to_turn"

    def check_centre(self, seat: Seat, card: str, number: int | None) -> str | None:
        source = self.source(seat, card)
        if source is None:
            return "card_not_available"
        if source[-1] != card:
            return "card_covered"
        if number is None:
            return "no_pile_accepts" if self.pile_for(card) is None else None
        if RANK[card] == ACE:
            return "ace_starts_pile"
        if number >= len(self.centre):
            return "no_such_pile"
        return None if self.fits_pile(card, self.centre[number]) else "pile_mismatch"

    def check_column(self, seat: Seat, card: str, number: int) -> str | None:
        source = self.source(seat, card)
        if source is None:
            return "card_not_available"
        if number >= len(seat.columns):
            return "no_such_column"
        target = seat.columns[number]
        if source is target:
            return "same_column"
        if source is not seat.demon and source is not seat.waste:
            is_whole = source[0] == card
            if self.options["column_moves"] == "none":
                return "column_moves_off"
            if self.options["column_moves"] == "whole" and not is_whole:
                return "whole_columns_only"
            if is_whole and not target:
                return "whole_column_to_space"
        return None if not target or self.fits_column(card, target[-1]) else "column_mismatch"

    # Moves

    def shift(self) -> None:
        self.play(None, "shift")

    def apply_host(self, move: Move) -> None:
        self.before_shifts = self.seats
        if move.verb == "stop":
            self.finish("stopped")
        else:
            self.shift_all()
            self.settle_stall()

    def apply(self, seat: int, move: Move) -> None:
        self.before_shifts = self.seats
        own = self.seats[seat]
        if move.verb == "ready":
            self.ready(own)
        else:
            self.move_cards(own, move)
        self.after(own, move)

    def move_cards(self, seat: Seat, move: Move) -> None:
        if move.verb == "turn":
            self.turn(seat)
        elif move.verb == "centre":
            self.to_centre(seat, move.cards[0], move.number)
        elif move.verb == "column":
            self.to_column(seat, move.cards[0], move.number or 0)

    def after(self, seat: Seat, move: Move) -> None:
        self.refill(seat)
        if move.verb == "out" or self.is_out(seat):
            self.went_out = seat.number
            self.finish("out")
        elif self.phase == "race":
            self.settle_stall()

    def ready(self, seat: Seat) -> None:
        seat.is_ready = True
        if all(other.is_ready for other in self.seats):
            self.phase = "race"

    def turn(self, seat: Seat) -> None:
        if seat.stock:
            size = self.options["turn_size"]
            seat.waste += seat.stock[:size]
            del seat.stock[:size]
        else:
            seat.stock = seat.waste
            seat.waste = []

    def lift(self, seat: Seat, card: str) -> list[str]:
        """Takes away the card and all that lie on it."""
        source = self.source(seat, card)
        assert source is not None
        start = source.index(card)
        run = source[start:]
        del source[start:]
        return run

    def to_centre(self, seat: Seat, card: str, number: int | None) -> None:
        if number is None:
            number = self.pile_for(card)
        assert number is not None
        if number == len(self.centre):
            self.centre.append([])
        self.lift(seat, card)
        self.centre[number].append((card, seat.number))

    def to_column(self, seat: Seat, card: str, number: int) -> None:
        seat.columns[number] += self.lift(seat, card)

    def refill(self, seat: Seat) -> None:
        if self.options["refill"] == "demon":
            for column in seat.columns:
                if not column and seat.demon:
                    column.append(seat.demon.pop())

    def is_out(self, seat: Seat) -> bool:
        return not seat.demon and self.options["call_out"] == "auto"

    # Stalls

    def advances(self, seat: Seat, move: Move) -> bool:
        """Every move does, but for a turn and a move of part of a column."""
        if move.verb == "column":
            return not any(move.cards[0] in column[1:] for column in seat.columns)
        return move.verb != "turn"

    def can_advance(self, seat: Seat) -> bool:
        """Searches all that the seat can reach by the moves that do not advance."""
        seen = {repr(seat)}
        waiting = [seat]
        while waiting:
            before = waiting.pop()
            moves = [m for m in self.race_candidates(before) if not self.check_race_move(before, m)]
            if any(self.advances(before, move) for move in moves):
                return True
            for move in moves:
                after = before.copy()
                self.move_cards(after, move)
                if (key := repr(after)) not in seen:
                    seen.add(key)
                    waiting.append(after)
        return False

    def is_stalled(self) -> bool:
        return not any(self.can_advance(seat) for seat in self.seats)

    def shifts_help(self) -> bool:
        """Tries each stock in every order that shifts can give it."""
        for seat in self.seats:
            shifted = seat.copy()
            for _ in range(len(seat.waste) + len(seat.stock)):
                self.shift_stock(shifted)
                if self.can_advance(shifted):
                    return True
        return False

    def shift_stock(self, seat: Seat) -> None:
        cards = seat.waste + seat.stock
        seat.stock = cards[1:] + cards[:1]
        seat.waste = []

    def shift_all(self) -> None:
        self.shifts += 1
        for seat in self.seats:
            self.shift_stock(seat)

    def shift_until_free(self) -> None:
        # The bound only keeps a planted fault from looping for ever.
        for _ in range(52):
            self.shift_all()
            if not self.is_stalled():
                return

    def settle_stall(self) -> None:
        if not self.is_stalled():
            return
        if self.options["on_stall"] == "shift" and self.shifts_help():
            self.before_shifts = [seat.copy() for seat in self.seats]
            self.shift_until_free()
        else:
            self.finish("blocked")

    # Scores and views

    @property
    def scores(self) -> tuple[int, ...]:
        scores = [-self.options["penalty"] * len(seat.demon) for seat in self.seats]
        for pile in self.centre:
            for card, owner in pile:
                scores[owner] += 1 + (self.options["king_bonus"] if RANK[card] == KING else 0)
        if self.went_out is not None:
            scores[self.went_out] += self.options["out_bonus"]
        return tuple(scores)

    def standings(self) -> list[int]:
        scores = self.scores
        teams = self.options["teams"]
        if not teams:
            return list(scores)
        return [sum(s for s, t in zip(scores, teams, strict=True) if t == team) for team in teams]

    def face_up(self, seat: Seat) -> list[list[str]]:
        """What shows of the demon, of the waste and of each column."""
        is_hidden = self.options["hidden_start"] and self.phase == "ready"
        demon = [] if is_hidden else seat.demon[-1:]
        return [demon, seat.waste[-self.options["turn_size"] :], *seat.columns]

    def seat_view(self, seat: Seat) -> Json:
        demon, waste, *columns = (owned(pile, seat.number) for pile in self.face_up(seat))
        return {
            "is_ready": seat.is_ready,
            "demon_top": demon[0] if demon else None,
            "demon_size": len(seat.demon),
            "columns": columns,
            "stock_size": len(seat.stock),
            "waste": waste,
            "waste_size": len(seat.waste),
        }

    def public_view(self) -> Json:
        return super().public_view() | {
            "seats": [self.seat_view(seat) for seat in self.seats],
            "centre": [[{"card": c, "owner": owner} for c, owner in pile] for pile in self.centre],
        }
