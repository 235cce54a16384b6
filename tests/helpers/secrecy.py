"""Pairs of games that a seat must not be able to tell apart.

The model alone says what was seen and what was public, so that a leak cannot excuse itself.
"""

from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from cardrules import Move
from model import Refused, views
from playing import low_stakes, make, played, rewound, small_lotteries, small_races
from strategies import EVERY_MOVE, MODELS, card_lottery_specs, racing_demon_specs, seeds

MOVES = [Move(text) for text in [*EVERY_MOVE, "stop", "shift"]]
# Of the thousands of pairs, stakes and pile numbers, each example tries a different sample.
ALWAYS_TRIED = [
    move
    for move in MOVES
    if len(move.cards) < 2 and (move.number or 0) < (5 if move.kind != "centre" else 1)
]
PHASES = [
    *(("race", phase) for phase in ["ready", "race", "over"]),
    *(("beating", phase) for phase in ["stake", "deal", "reveal", "lead", "answer", "over"]),
    *(("tricks", phase) for phase in ["lead", "follow", "over"]),
]


@st.composite
def game_in_phase(draw, kind, phase):
    """A race, or a lottery of the variant that `kind` names."""
    if kind == "race":
        table = draw(small_races() | racing_demon_specs())
        max_moves = table.players + 50
    else:
        table = draw(small_lotteries() | card_lottery_specs().map(low_stakes))
        table.options["variant"] = kind
        max_moves = 100
    seed = draw(seeds)
    whole = played(table.engine(), seed, max_moves)
    if not whole.is_over:
        whole.stop()
    points = [game for game in rewound(whole) if game.phase == phase]
    assume(points)
    return Random(seed).choice(points)


def witnessed(game, decks, seat):
    """What the seat would know after each move on these decks, and the cards it would have seen."""
    model = MODELS[type(game)](game.players, decks, **game.options)
    knowledge = []
    seen = views.cards_in_sight(model, seat)
    for entry in game.history:
        make(model, *entry)
        # No card moves before the race starts, and a large table has many such moves.
        if model.phase == "ready" and not model.is_over:
            continue
        in_sight = views.cards_in_sight(model, seat)
        view = model.public_view() | model.private_view(seat)
        knowledge.append((view, in_sight, model.scores, model.end, getattr(model, "shifts", 0)))
        seen |= in_sight
    return knowledge, seen


def redealt(decks, seen, max_cards, random):
    """The decks with up to `max_cards` of each one's unseen cards in each other's places."""
    result = []
    for number, deck in enumerate(decks):
        unseen = [card for card in deck if (card, number) not in seen]
        chosen = random.sample(unseen, min(max_cards, len(unseen)))
        swap = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
        result.append([swap.get(card, card) for card in deck])
    return result


def twin_game(game, seat, random):
    """The game on decks that the seat cannot tell from its own, as different as can be found."""
    decks = [[str(card) for card in deck] for deck in game.decks]
    knowledge, seen = witnessed(game, decks, seat)
    for max_cards in (52, 52, 16, 8, 8, 4, 4, 2, 2, 2):
        others = redealt(decks, seen, max_cards, random)
        try:
            if others == decks or witnessed(game, others, seat)[0] != knowledge:
                continue
        except Refused:
            continue
        twin = type(game)(game.players, decks=others, **game.options)
        for entry in game.history:
            make(twin, *entry)
        return twin
    return None


def all_that_is_given(game, seat, seed):
    """Views, events, words, pictures, legal moves, and the refusals of moves that `seed` picks."""
    view = game.view(seat)
    events = game.events(seat)
    given = [view, events, repr(view), str(view), view.to_svg(), repr(game), game._repr_svg_()]
    given += [game.to_move, game.scores, game.winners, game.history, game.last_move_revealed]
    given += [event.describe("ru") for event in events[-10:]]
    if seat is not None:
        moves = [*ALWAYS_TRIED, *Random(seed).sample(MOVES, 200)]
        tries = [(move, None) for move in moves]
        tries += [(move, game.move_count // 2) for move in moves if move.kind == "centre"]
        refusals = (game.why_illegal(seat, move, seen=seen) for move, seen in tries)
        given += [game.legal_moves(seat), *(why and (why.args, vars(why)) for why in refusals)]
    return given
