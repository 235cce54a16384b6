"""What the rules let each seat see of a model game, in the form of `view.to_dict()`."""

from model import DECK
from model.racing_demon import RacingDemon


def place(area, seat=None, index=None):
    return {"area": area, "seat": seat, "index": index}


def owned(cards, owner):
    return [{"card": card, "owner": owner} for card in cards]


def in_order(cards):
    return sorted(cards, key=DECK.index)


def view(model, seat):
    """All of a view but `move_count`, with the legal moves in alphabetical order."""
    is_race = isinstance(model, RacingDemon)
    locate, layout = (race_move, race) if is_race else (lottery_move, lottery)
    phase = ("race" if all(model.ready) else "ready") if is_race else model.phase
    moves = [] if seat is None else sorted(model.legal_moves(seat))
    return {
        "game": "racing-demon" if is_race else "card-lottery",
        "seat": seat,
        "players": model.players,
        "options": vars(model.options),
        "phase": "over" if model.is_over else phase,
        "to_move": list(model.to_move),
        "legal_moves": [locate(model, seat, move) for move in moves],
        "scores": list(model.scores),
        "is_over": model.is_over,
        "end": model.end,
        "winners": list(model.winners),
        **layout(model, seat),
    }


def cards_in_sight(model, seat):
    """Each card that shows, or did during the last move, with the number of its deck."""
    if isinstance(model, RacingDemon):
        return {card for pile in model.centre for card in pile} | {
            (card, owner)
            for owner, layout in enumerate(model.before_shifts)
            for pile in showing(model, layout)
            for card in pile
        }
    table = lottery(model, seat)
    bankers = [prize["card"] for prize in table["prizes"] if prize and prize["card"]]
    dealers = table["hand"] + table["set_aside"] + table["discards"]
    for other in table["seats"]:
        bankers += other["won"]
        dealers += other["shown"] + other["played"]
    return {(card, deck) for deck, cards in enumerate([bankers, dealers]) for card in cards}


def legal_move(move, cards=(), source=None, targets=()):
    """`targets` are places, each with the move to play for a drop on it."""
    return {
        "move": move,
        "kind": move.split()[0],
        "number": int(last) if (last := move.split()[-1]).isdigit() else None,
        "cards": list(cards),
        "source": source,
        "targets": [{"place": target, "move": drop} for target, drop in targets],
    }


# Racing Demon


def showing(model, layout):
    demon = [] if model.options.hidden_start and not all(model.ready) else layout.demon[-1:]
    return [demon, layout.waste[-model.options.turn_size :], *layout.columns]


def race(model, _viewer):
    seats = []
    for seat, layout in enumerate(model.layouts):
        demon, waste, *columns = (owned(pile, seat) for pile in showing(model, layout))
        seats.append(
            {
                "is_ready": model.ready[seat],
                "demon_top": demon[0] if demon else None,
                "demon_size": len(layout.demon),
                "columns": columns,
                "stock_size": len(layout.stock),
                "waste": waste,
                "waste_size": len(layout.waste),
            }
        )
    centre = [[{"card": card, "owner": owner} for card, owner in pile] for pile in model.centre]
    return {"seats": seats, "centre": centre}


def race_move(model, seat, move):
    layout, (verb, *arguments) = model.layouts[seat], move.split()
    stock, waste = place("stock", seat), place("waste", seat)
    if verb == "turn":
        return legal_move(move, [], stock, [(waste, move)])
    if not arguments:
        return legal_move(move)

    card = arguments[0]
    piles = [(place("demon", seat), layout.demon), (waste, layout.waste)]
    piles += [(place("column", seat, n), column) for n, column in enumerate(layout.columns)]
    source, pile = next((where, pile) for where, pile in piles if card in pile)
    if verb == "column":
        targets = [(place("column", seat, int(arguments[1])), move)]
    elif card[0] == "A":
        targets = [(place("centre", index=len(model.centre)), move)]
    else:
        targets = [(place("centre", index=n), f"{move} {n}") for n in model.piles_for(card)]
    return legal_move(move, owned(pile[pile.index(card) :], seat), source, targets)


# Card Lottery


def lottery(model, viewer):
    def seat_view(seat):
        hand = model.hands[seat]
        return {
            "hand_size": len(hand),
            "set_aside_size": len(model.set_aside[seat]),
            "shown": in_order(card for card in hand if model.is_over or card in model.ever_played),
            "played": in_order(card for card, by in model.table if by == seat),
            "won": in_order(card for _, _, by, card, _ in model.prizes_won if by == seat),
        }

    def prize(slot):
        card = slot.card if slot.face_up or viewer in slot.may_look else None
        return slot.card and {"card": card, "is_face_up": slot.face_up, "chips": slot.chips}

    is_at_slot = model.phase in ("stake", "reveal") and not model.is_over
    return {
        "seats": [seat_view(seat) for seat in range(model.players)],
        "hand": [] if viewer is None else in_order(model.hands[viewer]),
        "set_aside": [] if viewer is None else in_order(model.set_aside[viewer]),
        "pot": model.pot,
        "prizes": [prize(slot) for slot in model.slots],
        "may_look": any(viewer in slot.may_look for slot in model.slots),
        "next_slot": model.next_slot if is_at_slot else None,
        "deals": model.deals,
        "bankers_deck_size": len(model.bankers_deck),
        "dealers_deck_size": len(model.dealers_deck),
        "leader": model.leader if model.table else None,
        "discards": in_order(model.gone),
        "unbeaten": model.answers_without_beat,
    }


def lottery_move(model, seat, move):
    (verb, *cards), dealer = move.split(), model.options.dealer
    slot, hand = place("prize", index=model.next_slot), place("hand", seat)
    match verb:
        case "stake":
            return legal_move(move, [], place("pot"), [(slot, move)])
        case "deal":
            return legal_move(move, [], place("dealers_deck"))
        case "reveal":
            return legal_move(move, [], slot)
        case "pass":
            return legal_move(move)
        case "take":
            lead = owned(in_order(card for card, _ in model.table), dealer)
            return legal_move(move, lead, place("table", model.leader), [(hand, move)])
    return legal_move(move, owned(cards, dealer), hand, [(place("table", seat), move)])
