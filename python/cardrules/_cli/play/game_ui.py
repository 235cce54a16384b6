"""How the terminal treats each game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from cardrules import (
    Area,
    CardLottery,
    Game,
    Move,
    MoveKind,
    Payment,
    Phase,
    RacingDemon,
    bots,
    events,
)
from cardrules._cli.play.catalogue import Catalogue
from cardrules.views import CardLotteryView, View

TURN = Move("turn")


class GameUI(ABC):
    """Each game's class narrows every `Any` here to its game or its view."""

    offers_waiting = False
    """Whether the help lists `wait`."""

    @abstractmethod
    def verbs(self, game: Any) -> Sequence[str]:
        """The verbs that the help gives examples of."""

    @abstractmethod
    def topic(self, view: Any) -> str:
        """What follows `help-` in the catalogue's key for the rules."""

    def menu(self, moves: Sequence[Move]) -> dict[str, Move]:
        return {str(number): move for number, move in enumerate(moves, 1)}

    def question(self, view: Any, words: Catalogue) -> str | None:
        """What to say in place of the menu."""
        return None

    def takes_stake(self, game: Game) -> bool:
        """Whether a bare number is a stake, and not an item of the menu."""
        return False

    def default(self, moves: Sequence[Move]) -> Move | None:
        """The move that Enter makes."""
        return moves[0] if len(moves) == 1 else None

    def forced_move(self, game: Game, seat: int) -> Move | None:
        """The move to make unasked; None if there is something to decide."""
        moves = game.legal_moves(seat)
        return moves[0] if len(moves) == 1 else None

    def is_idling(self, move: Move) -> bool:
        """Whether a forced move is a turn of the stock. Those are counted, not told one by one."""
        return False

    def is_routine(self, move: Move) -> bool:
        """Whether a forced move needs no remark that it was the only one."""
        return False

    def is_fresh_deal(self, game: Any) -> bool:
        """Whether to stop and let the person see their cards, though they have no choice."""
        return False

    def shows_only_own_cards(self, move: Move) -> bool:
        """Whether all that a move reveals was known to the seat that made it."""
        return bool(move.cards)

    def is_news(self, event: events.Event, seat: int) -> bool:
        """Whether to print the event: not if the table or the next event says the same."""
        return not isinstance(event, events.Awaiting | events.LegalMovesChanged | events.Ended)

    def middle(self, view: Any, blocks: list[list[str]]) -> list[list[str]]:
        """Which of the blocks above the seats are worth their room."""
        return blocks


class RaceUI(GameUI):
    offers_waiting = True

    def verbs(self, game: RacingDemon) -> Sequence[str]:
        return ("centre", "column", "turn", "out", "ready")

    def topic(self, view: View) -> str:
        return "race"

    def default(self, moves: Sequence[Move]) -> Move | None:
        if TURN in moves:
            return TURN
        return moves[0] if len(moves) == 1 and not moves[0].cards else None

    def forced_move(self, game: Game, seat: int) -> Move | None:
        if game.phase is not Phase.RACE:
            return super().forced_move(game, seat)
        # Moves between columns that greedy would not make are no reason to ask. A run that fits
        # on two cards could otherwise stop the game at every turn.
        legal_moves = game.view(seat).legal_moves
        sources = {legal.source.area for legal in legal_moves if legal.source and legal.cards}
        is_idle = sources <= {Area.COLUMN} and bots.greedy(0).choose(game, seat) == TURN
        return TURN if is_idle else None

    def is_idling(self, move: Move) -> bool:
        return move == TURN

    def shows_only_own_cards(self, move: Move) -> bool:
        return False

    def is_news(self, event: events.Event, seat: int) -> bool:
        match event:
            case events.Played(move=move):
                return move.kind not in (MoveKind.READY, MoveKind.TURN)
            case events.TurnedUp():
                return event.seat == seat
            case events.Scored():
                return False
        return super().is_news(event, seat)


VARIANT_VERBS = {"beating": ("beat", "undercut", "take"), "tricks": ("follow", "pass", "discard")}


def _ranges(numbers: Iterable[int]) -> str:
    """Ascending numbers in brief, as in "1-4, 6, 8-20"."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _place_in_menu(move: Move) -> tuple[int, int, list[int]]:
    """By verb, then single cards before pairs, then from the lowest card to the ace."""
    cards = [CardLottery.sort_key(card) for card in move.cards]
    return list(MoveKind).index(move.kind), len(cards), cards


class LotteryUI(GameUI):
    def verbs(self, game: CardLottery) -> Sequence[str]:
        return ("stake", "deal", "reveal", "lead", *VARIANT_VERBS[game.options.variant])

    def topic(self, view: CardLotteryView) -> str:
        return view.options.variant

    def menu(self, moves: Sequence[Move]) -> dict[str, Move]:
        """Stakes are not in the menu, so that a bare number never has two meanings."""
        listed = [move for move in moves if move.kind is not MoveKind.STAKE]
        return super().menu(sorted(listed, key=_place_in_menu))

    def question(self, view: CardLotteryView, words: Catalogue) -> str | None:
        if view.phase is not Phase.STAKE:
            return None
        amounts = _ranges(legal.move.number or 0 for legal in view.legal_moves)
        return words("stakes", slot=view.next_slot, amounts=amounts)

    def takes_stake(self, game: Game) -> bool:
        return game.phase is Phase.STAKE

    def is_routine(self, move: Move) -> bool:
        return move.kind is MoveKind.DEAL

    def is_fresh_deal(self, game: CardLottery) -> bool:
        return game.phase is Phase.REVEAL and game.view().next_slot == 0

    def is_news(self, event: events.Event, seat: int) -> bool:
        match event:
            case events.Played(move=move):
                return move.kind is not MoveKind.REVEAL
            case events.Dealt() | events.Gathered():
                return event.seat == seat
            case events.ChipsPaid():
                is_own_renewal = event.reason is Payment.RENEWAL and event.source.seat == seat
                return is_own_renewal or event.reason is Payment.FINE
            case events.SetAside() | events.Beaten():
                return False
            case events.PrizeLaid():
                return event.card is not None
        return super().is_news(event, seat)

    def middle(self, view: CardLotteryView, blocks: list[list[str]]) -> list[list[str]]:
        """After the draw, the pot without the prizes, which no longer matter."""
        return blocks if view.phase in (Phase.STAKE, Phase.DEAL, Phase.REVEAL) else blocks[:1]


def ui_of(game: Game) -> GameUI:
    return RaceUI() if isinstance(game, RacingDemon) else LotteryUI()
