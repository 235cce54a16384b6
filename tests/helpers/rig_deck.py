"""Rigged decks, so that an example names only the cards that matter to it."""

import pytest

from cardrules import CardLottery, IllegalMove, RacingDemon
from model import DECK


def without(cards):
    """The rest of a deck, from the aces up."""
    return [card for card in DECK if card not in cards]


def legal(game, seat):
    return sorted(map(str, game.legal_moves(seat)))


def play(game, seat, *moves):
    for move in moves:
        game.play(seat, move)


def refusal(game, seat, move):
    """The code with which a move is refused."""
    with pytest.raises(IllegalMove) as refused:
        game.play(seat, move)
    return refused.value.code


# Racing Demon


def layout(demon="Kd", columns="3c 3d 3h 3s", stock=""):
    """One seat's cards, with the demon and the stock given top card first.

    The lowest unnamed cards fill up the demon, which buries the aces and twos. So a layout has no
    advancing move but those that the example gives it.
    """
    return demon.split(), columns.split(), stock.split()


def demon_deck(demon, columns, stock, demon_size=13):
    rest = without(demon + columns + stock)
    buried = demon_size - len(demon)
    return demon + rest[:buried] + columns + stock + rest[buried:]


def demon_table(*layouts, **options):
    """A dealt game, with as many columns as the first layout has."""
    decks = [demon_deck(*cards, options.get("demon_size", 13)) for cards in layouts]
    _, columns, _ = layouts[0]
    return RacingDemon(players=len(decks), decks=decks, columns=len(columns), **options)


def race(*layouts, **options):
    """A game in which every seat has said `ready`."""
    game = demon_table(*layouts, **options)
    for seat in range(game.players):
        game.play(seat, "ready")
    return game


# A seat that sits on an ace, so that the table never stalls.
IDLE = layout(demon="As")


# Card Lottery


def lottery(*deals, prizes="Kc Kd Kh Ks", **options):
    """A game at its first stake. A deal is a list of hands, one for each seat.

    `prizes` is the top of the banker's deck.
    """
    players = len(deals[0])
    first = options.get("dealer", 0) + 1
    dealt = []
    for deal in deals:
        hands = [deal[(first + step) % players].split() for step in range(players)]
        dealt += [card for lap in zip(*hands, strict=True) for card in lap]
    decks = [top + without(top) for top in (prizes.split(), dealt)]
    return CardLottery(players=players, decks=decks, **options)


def in_turn(game, *moves):
    """Play each move for the one seat whose turn it is."""
    for move in moves:
        (seat,) = game.to_move
        game.play(seat, move)


def choices(game):
    """The seat whose turn it is, and its legal moves."""
    (seat,) = game.to_move
    return seat, legal(game, seat)


STAKES = ("stake 1", "stake 2", "stake 3", "stake 4")
ROUND = ("deal", "reveal", "reveal", "reveal", "reveal")


def after_lottery(*hands, **options):
    """A game whose lottery has dealt these hands, of three or six cards each.

    The prizes are the kings, worth 1 to 4 in suit order. There is no ante and no renewal, so the
    scores are prizes less fines. Seat 0 leads unless a king is won.
    """
    rounds = len(hands[0].split()) // 3
    deals = [[" ".join(hand.split()[n::rounds]) for hand in hands] for n in range(rounds)]
    seats = {"dealer": len(hands) - 1, "banker": 0}
    game = lottery(*deals, rounds=rounds, ante=0, pot=10, renewal=0, **seats, **options)
    in_turn(game, *STAKES, *ROUND * rounds)
    return game
