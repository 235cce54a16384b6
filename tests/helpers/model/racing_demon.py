"""Racing Demon, with a stall test that tries every move and every shift."""

from dataclasses import dataclass
from types import SimpleNamespace

from model import RANKS, Game, Refused

DEFAULTS = {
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


def rank(card):
    return RANKS.index(card[0])


def is_red(card):
    return card[1] in "dh"


def builds_down(card, top):
    return rank(top) == rank(card) + 1 and is_red(top) != is_red(card)


@dataclass
class Layout:
    """One seat's cards. The top of every pile is the end of its list."""

    demon: list
    columns: list
    stock: list
    waste: list

    def copy(self):
        columns = [list(column) for column in self.columns]
        return Layout(list(self.demon), columns, list(self.stock), list(self.waste))

    def lift(self, card):
        """Remove `card` with the cards on it, and return them."""
        pile = next(pile for pile in (self.demon, self.waste, *self.columns) if card in pile)
        lifted = pile[pile.index(card) :]
        del pile[-len(lifted) :]
        return lifted

    def turn(self, size):
        if self.stock:
            for _ in range(min(size, len(self.stock))):
                self.waste.append(self.stock.pop())
        else:
            self.gather()

    def gather(self):
        while self.waste:
            self.stock.append(self.waste.pop())

    def shift(self):
        self.gather()
        if self.stock:
            self.stock.insert(0, self.stock.pop())


class RacingDemon(Game):
    def __init__(self, players, decks, **options):
        super().__init__(players, SimpleNamespace(**DEFAULTS | options))
        handicaps = self.options.handicaps or [0] * players
        self.layouts = [self.deal(list(d), h) for d, h in zip(decks, handicaps, strict=True)]
        self.ready = [False] * players
        self.centre = []  # Piles of (card, owner), ace first.
        self.went_out = None
        self.shifts = 0  # The host's included.
        self.before_shifts = self.layouts  # What the last move left, however briefly.

    def deal(self, deck, handicap):
        demon = [deck.pop(0) for _ in range(self.options.demon_size + handicap)]
        columns = [[deck.pop(0)] for _ in range(self.options.columns)]
        return Layout(demon=demon[::-1], columns=columns, stock=deck[::-1], waste=[])

    @property
    def racing(self):
        return all(self.ready) and not self.is_over

    @property
    def scores(self):
        scores = [-self.options.penalty * len(layout.demon) for layout in self.layouts]
        for pile in self.centre:
            for card, owner in pile:
                scores[owner] += 1 + (self.options.king_bonus if card[0] == "K" else 0)
        if self.went_out is not None:
            scores[self.went_out] += self.options.out_bonus
        return tuple(scores)

    @property
    def winners(self):
        if not self.is_over:
            return ()
        teams = self.options.teams or range(len(self.layouts))
        sums = dict.fromkeys(teams, 0)
        for team, score in zip(teams, self.scores, strict=True):
            sums[team] += score
        return tuple(seat for seat, team in enumerate(teams) if sums[team] == max(sums.values()))

    def piles_for(self, card):
        """The numbers of the centre piles that `card` could go on."""
        if card[0] == "A":
            return []
        below = RANKS[rank(card) - 1] + card[1]
        return [number for number, pile in enumerate(self.centre) if pile[-1][0] == below]

    def legal_moves(self, seat):
        if self.racing:
            return self.race_moves(self.layouts[seat])
        return [] if self.is_over or self.ready[seat] else ["ready"]

    def race_moves(self, layout):
        moves = []
        for pile in (layout.demon, layout.waste, *layout.columns):
            if pile and (pile[-1][0] == "A" or self.piles_for(pile[-1])):
                moves.append(f"centre {pile[-1]}")

        for card, source in self.liftable(layout):
            whole_column = source is not None and card == source[0]
            for number, target in enumerate(layout.columns):
                fits = builds_down(card, target[-1]) if target else not whole_column
                if fits and target is not source:
                    moves.append(f"column {card} {number}")

        if layout.stock or layout.waste:
            moves.append("turn")
        if self.options.call_out == "manual" and not layout.demon:
            moves.append("out")
        return moves

    def liftable(self, layout):
        """The cards that `column` may name, each with the column that it lies in, if any."""
        cards = [(card, None) for card in layout.demon[-1:] + layout.waste[-1:]]
        for column in layout.columns:
            if self.options.column_moves == "runs":
                cards += [(card, column) for card in column]
            elif self.options.column_moves == "whole":
                cards += [(card, column) for card in column[:1]]
        return cards

    def is_legal(self, seat, move):
        match move.split():
            case ["centre", card, pile]:
                return self.is_legal(seat, f"centre {card}") and int(pile) in self.piles_for(card)
        return move in self.legal_moves(seat)

    def apply(self, seat, verb, *arguments):
        layout, self.before_shifts = self.layouts[seat], self.layouts
        if verb == "ready":
            self.ready[seat] = True
        elif verb == "centre":
            self.play_to_centre(seat, *arguments)
        elif verb != "out":
            self.rearrange(layout, verb, *arguments)

        for column in layout.columns:
            if not column and layout.demon and self.options.refill == "demon":
                column.append(layout.demon.pop())

        if verb == "out" or (self.options.call_out == "auto" and not layout.demon):
            self.end, self.went_out = "out", seat
        if self.racing:
            self.resolve_stall()

    def play_to_centre(self, seat, card, pile=None):
        self.layouts[seat].lift(card)
        if card[0] == "A":
            self.centre.append([(card, seat)])
        else:
            number = min(self.piles_for(card)) if pile is None else int(pile)
            self.centre[number].append((card, seat))

    def rearrange(self, layout, verb, card=None, column=None):
        if verb == "turn":
            layout.turn(self.options.turn_size)
        else:
            layout.columns[int(column)] += layout.lift(card)

    def stop(self):
        super().stop()
        self.before_shifts = self.layouts

    def shift(self):
        if not self.racing:
            raise Refused("the race is not on")
        self.before_shifts = self.layouts
        for layout in self.layouts:
            layout.shift()
        self.shifts += 1
        self.resolve_stall()

    @staticmethod
    def advances(layout, move):
        match move.split():
            case ["turn"]:
                return False
            case ["column", card, _]:
                return not any(card in column[1:] for column in layout.columns)
        return True

    def can_advance(self, start):
        """Search all that a seat can reach by turning and by moving parts of columns."""
        seen, waiting = {repr(start)}, [start]
        while waiting:
            layout = waiting.pop()
            moves = self.race_moves(layout)
            if any(self.advances(layout, move) for move in moves):
                return True
            for move in moves:
                after = layout.copy()
                self.rearrange(after, *move.split())
                if (key := repr(after)) not in seen:
                    seen.add(key)
                    waiting.append(after)
        return False

    def is_stalled(self, layouts):
        return not any(self.can_advance(layout) for layout in layouts)

    def resolve_stall(self):
        if not self.is_stalled(self.layouts):
            return
        if self.options.on_stall == "shift":
            trial = [layout.copy() for layout in self.layouts]
            # By this many shifts, each stock has been in every order that it ever will be.
            longest = max(len(layout.stock) + len(layout.waste) for layout in trial)
            for count in range(1, longest + 1):
                for layout in trial:
                    layout.shift()
                if not self.is_stalled(trial):
                    self.layouts = trial
                    self.shifts += count
                    return
        self.end = "blocked"
