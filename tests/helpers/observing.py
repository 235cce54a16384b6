"""Observations as docs/learning.md describes them, made from a seat's view alone."""

from cardrules import RacingDemon

RACE_PHASES = ["ready", "race", "over"]
LOTTERY_PHASES = ["stake", "deal", "reveal", "lead", "answer", "follow", "over"]


def number(card):
    rank, suit = str(getattr(card, "card", card))
    return 4 * "A23456789TJQK".index(rank) + "cdhs".index(suit)


def plane(*groups):
    """For each card, the sum of the values of the groups that hold it."""
    numbers = [0] * 52
    for value, cards in groups:
        for card in filter(None, cards):
            numbers[number(card)] += value
    return numbers


def cards(some):
    return plane((1, some))


def order(pile):
    return plane(*((place, [card]) for place, card in enumerate(pile, 1)))


def amount(chips):
    return [*min(chips, 2**31 - 1).to_bytes(4, "little", signed=True)]


def from_own(view):
    return [(view.seat + step) % view.players for step in range(view.players)]


def roles(view):
    mover = view.to_move[0] if view.to_move else None
    return [mover, view.leader, view.options.dealer, view.options.banker]


def race(view):
    numbers = [view.phase == phase for phase in RACE_PHASES]
    numbers += cards(pile[-1] for pile in view.centre)
    for at in from_own(view):
        seat = view.seats[at]
        numbers += [view.scores[at], seat.is_ready]
        numbers += [seat.demon_size, seat.stock_size, seat.waste_size, *cards([seat.demon_top])]
        for depth in range(view.options.turn_size):
            numbers += cards(seat.waste[::-1][depth : depth + 1])
        for column in seat.columns:
            numbers += cards(column)
    return numbers


def lottery(view):
    numbers = [view.phase == phase for phase in LOTTERY_PHASES]
    numbers += [view.pot, view.deals, view.dealers_deck_size, view.unbeaten]
    numbers += cards(view.hand) + cards(view.set_aside) + cards(view.discards)
    for slot, prize in enumerate(view.prizes):
        numbers += [prize.chips, 1, prize.is_face_up] if prize else [0, 0, 0]
        numbers += [view.next_slot == slot, *cards([prize and prize.card])]
    for at in from_own(view):
        seat = view.seats[at]
        numbers += [view.scores[at], *(role == at for role in roles(view))]
        numbers += [seat.hand_size, seat.set_aside_size]
        numbers += cards(seat.shown) + cards(seat.played) + cards(seat.won)
    return numbers


def compact_race(view, own):
    remembered = [card if card in own["shown"] else None for card in own["waste"] + own["stock"]]
    numbers = [RACE_PHASES.index(view.phase), *cards(pile[-1] for pile in view.centre)]
    numbers += [number(card) + 1 if card else 0 for card in remembered]
    numbers += [0] * (52 - len(remembered))
    for at in from_own(view):
        seat = view.seats[at]
        played = [owned.card.rank for pile in view.centre for owned in pile if owned.owner == at]
        numbers += [seat.is_ready, len(played), played.count(13)]
        numbers += [seat.demon_size, seat.stock_size, seat.waste_size]
        waste = enumerate(([card] for card in seat.waste[::-1]), 2)
        numbers += plane((1, [seat.demon_top]), *waste, *enumerate(seat.columns, 5))
    return numbers


def compact_lottery(view):
    listed = from_own(view)
    numbers = [
        LOTTERY_PHASES.index(view.phase),
        0 if view.next_slot is None else view.next_slot + 1,
    ]
    numbers += [0 if role is None else listed.index(role) + 1 for role in roles(view)]
    numbers += [view.deals, view.dealers_deck_size, *amount(view.unbeaten), *amount(view.pot)]
    for prize in view.prizes:
        numbers += [*amount(prize.chips), 1 + prize.is_face_up] if prize else [0] * 5
        numbers += [number(prize.card) + 1 if prize and prize.card else 0]
    seats = [view.seats[at] for at in listed]
    on_the_table = [card for seat in seats for card in seat.played]
    numbers += plane((1, view.hand), (2, view.set_aside), (3, view.discards), (4, on_the_table))
    numbers += plane(*enumerate((seat.shown + seat.played for seat in seats), 1))
    numbers += plane(*enumerate((seat.won for seat in seats), 1))
    for at, seat in zip(listed, seats, strict=True):
        numbers += [*amount(view.scores[at]), seat.hand_size, seat.set_aside_size]
    return numbers


def observation(game, seat, compact=False):
    view = game.view(seat)
    is_race = isinstance(game, RacingDemon)
    if not compact:
        return race(view) if is_race else lottery(view)
    if not is_race:
        return compact_lottery(view)
    # A sample has every card that the seat has not seen dealt anew, so it can give none away.
    return compact_race(view, game.sample(seat, seed=1).to_position()["seats"][seat])
