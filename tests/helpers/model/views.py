"""A model game's whole view, as `view.to_dict()` has it, and the cards that a seat can see."""

from .cards import ACE, RANK, in_order, owned
from .racing_demon import RacingDemon


def view(model, seat):
    """The legal moves are in alphabetical order."""
    locate = race_move if isinstance(model, RacingDemon) else lottery_move
    moves = [] if seat is None else sorted(model.legal_moves(seat), key=str)
    return {
        **model.public_view(),
        **model.private_view(seat),
        "options": model.options,
        "legal_moves": [locate(model, seat, move) for move in moves],
        "scores": list(model.scores),
        "end": model.end,
        "winners": list(model.winners),
    }


def cards_in_sight(model, seat):
    """Each card that shows, or did during the last move, with the number of its deck."""
    if isinstance(model, RacingDemon):
        return {card for pile in model.centre for card in pile} | {
            (card, own.number)
            for own in model.before_shifts
            for pile in model.face_up(own)
            for card in pile
        }
    private = model.private_view(seat)
    bankers = [prize["card"] for prize in private["prizes"] if prize and prize["card"]]
    bankers += [card for won in model.won for card in won]
    dealers = [*private["hand"], *private["set_aside"], *model.discards, *model.ever_played]
    if model.is_over:
        dealers += [card for hand in model.hands for card in hand]
    return {(card, deck) for deck, cards in enumerate([bankers, dealers]) for card in cards}


def place(area, seat=None, index=None):
    return {"area": area, "seat": seat, "index": index}


def legal_move(move, cards=(), source=None, targets=()):
    """`targets` are places, each with the move to play for a drop on it."""
    return {
        "move": str(move),
        "kind": move.verb,
        "number": move.number,
        "cards": list(cards),
        "source": source,
        "targets": [{"place": target, "move": str(drop)} for target, drop in targets],
    }


def race_move(model, seat, move):
    own = model.seats[seat]
    waste = place("waste", seat)
    if move.verb == "turn":
        return legal_move(move, [], place("stock", seat), [(waste, move)])
    if not move.cards:
        return legal_move(move)

    (card,) = move.cards
    piles = [(place("demon", seat), own.demon), (waste, own.waste)]
    piles += [(place("column", seat, n), column) for n, column in enumerate(own.columns)]
    source, pile = next((where, pile) for where, pile in piles if card in pile)
    if move.verb == "column":
        targets = [(place("column", seat, move.number), move)]
    elif RANK[card] == ACE:
        targets = [(place("centre", index=len(model.centre)), move)]
    else:
        targets = [(place("centre", index=n), f"{move} {n}") for n in model.piles_for(card)]
    return legal_move(move, owned(pile[pile.index(card) :], seat), source, targets)


def lottery_move(model, seat, move):
    slot = place("prize", index=model.slot)
    hand = place("hand", seat)
    match move.verb:
        case "stake":
            return legal_move(move, [], place("pot"), [(slot, move)])
        case "deal":
            return legal_move(move, [], place("dealers_deck"))
        case "reveal":
            return legal_move(move, [], slot)
        case "pass":
            return legal_move(move)
        case "take":
            lead = owned(in_order(model.led), model.dealer)
            return legal_move(move, lead, place("table", model.leader), [(hand, move)])
    return legal_move(move, owned(move.cards, model.dealer), hand, [(place("table", seat), move)])
