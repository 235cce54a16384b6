"""Nothing that a seat is given depends on a card that it has not seen.

The model alone says what was seen and what was public, so that a leak cannot excuse itself.
"""

import json
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cardrules import CardLottery, CardRulesError, Move, RacingDemon
from model import DECK, Refused, views
from playing import make, played, rewound, small_lotteries, small_races, some_refusals, viewers
from profiles import scaled_examples
from strategies import EVERY_MOVE, MODELS, seeds

MOVES = [Move(text) for text in [*EVERY_MOVE, "stop", "shift"]]
# Of the thousands of pairs, stakes and pile numbers, each example tries a different sample.
PLAIN = [
    move
    for move in MOVES
    if len(move.cards) < 2 and (move.number or 0) < (5 if move.kind != "centre" else 1)
]


def witnessed(table, decks, history, seat):
    """All that the rules let the seat know after each move, and the cards that it has seen."""
    model = MODELS[table.game](table.players, decks, **table.options)
    story, seen = [], views.cards_in_sight(model, seat)
    for entry in history:
        make(model, *entry)
        in_sight = views.cards_in_sight(model, seat)
        layout = model.public_view() | model.private_view(seat)
        story.append((layout, in_sight, model.scores, model.end, getattr(model, "shifts", 0)))
        seen |= in_sight
    return story, seen


def redealt(decks, seen, most, random):
    """The decks with up to `most` of each one's unseen cards in each other's places."""
    result = []
    for number, deck in enumerate(decks):
        unseen = [card for card in deck if (card, number) not in seen]
        chosen = random.sample(unseen, min(most, len(unseen)))
        swap = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
        result.append([swap.get(card, card) for card in deck])
    return result


def twin_decks(table, history, seat, random):
    """Other decks that the seat cannot tell from the table's, as different as can be found."""
    decks = table.decks
    story, seen = witnessed(table, decks, history, seat)
    for most in (52, 52, 16, 8, 8, 4, 4, 2, 2, 2):
        others = redealt(decks, seen, most, random)
        try:
            if others != decks and witnessed(table, others, history, seat)[0] == story:
                return others
        except Refused:
            continue
    return None


def all_that_is_given(game, seat, moves):
    view, events = game.view(seat), game.events(seat)
    given = [view, events, repr(view), str(view), view.to_svg(), repr(game), game._repr_svg_()]
    given += [game.to_move, game.scores, game.winners, game.history, game.last_move_revealed]
    given += [event.describe("ru") for event in events[-10:]]
    if seat is not None:
        tries = [(move, None) for move in moves]
        tries += [(move, game.move_count // 2) for move in moves if move.kind == "centre"]
        refusals = (game.why_illegal(seat, move, seen=seen) for move, seen in tries)
        given += [game.legal_moves(seat), *(why and (why.args, vars(why)) for why in refusals)]
    return given


def variant(name):
    def choose(table):
        table.options["variant"] = name
        return table

    return small_lotteries().map(choose)


PHASES = {
    "race": (small_races(), ["ready", "race", "over"]),
    "beating": (variant("beating"), ["stake", "deal", "reveal", "lead", "answer", "over"]),
    "tricks": (variant("tricks"), ["lead", "follow", "over"]),
}


@pytest.mark.parametrize(
    ("name", "phase"), [(name, phase) for name, (_, phases) in PHASES.items() for phase in phases]
)
@scaled_examples(1 / 6)
@given(data=st.data(), seed=seeds)
def test_deals_that_differ_in_unseen_cards_look_the_same(name, phase, data, seed):
    table, random = data.draw(PHASES[name][0]), Random(seed)
    whole = played(table.engine(), seed, 50 if name == "race" else 100)
    if not whole.is_over:
        whole.stop()
    points = [game for game in rewound(whole) if game.view().phase == phase]
    assume(points)
    game = random.choice(points)
    # The seat to move gets the refusals that say most.
    seat = random.choice(random.choice([game.to_move, ()]) or viewers(game))
    decks = twin_decks(table, game.history, seat, random)
    assume(decks)

    twin = table.game(table.players, decks=decks, **table.options)
    for entry in game.history:
        make(twin, *entry)
    moves = [*PLAIN, *random.sample(MOVES, 200)]
    assert all_that_is_given(twin, seat, moves) == all_that_is_given(game, seat, moves)


def test_a_face_down_prize_shows_only_to_those_who_may_look():
    position = {"prizes": [{"card": "9s"}, {}, {}, {}], "lookers": [2]}
    game = CardLottery.from_position(position, 3, seed=0)
    cards = [game.view(seat).prizes[0].card for seat in viewers(game)]
    assert list(map(str, cards)) == ["None", "None", "None", "9s"]


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
@pytest.mark.parametrize("seed", [Random(bits).getrandbits(bits) for bits in (63, 256)])
def test_the_seed_shows_nowhere(kind, seed):
    game = played(kind(2, seed=seed, **({"max_stake": 9} if kind is CardLottery else {})), 0, 60)
    shown = [repr(game), str(game), repr(game.options), game._repr_svg_(), repr(game.metadata)]
    for seat in viewers(game):
        for value in (game.view(seat), *game.events(seat)):
            shown += [repr(value), str(value), json.dumps(value.to_dict())]
    for refusal in some_refusals(game, ["turn", "deal", *(f"lead {card}" for card in DECK[:4])]):
        shown += [repr(refusal), repr(vars(refusal)), json.dumps(refusal.to_dict())]
    for mistake in [
        lambda: game.view(9),
        lambda: game.events(0, 10**6),
        lambda: game.play(0, "what"),
        lambda: kind(0, seed=seed),
        lambda: kind(2, seed=seed, decks=[]),
        lambda: kind.from_position({"end": "out"}, seed=seed),
        lambda: kind.from_json(game.to_json()[:-1]),
        lambda: kind.from_json(game.to_record()),
        lambda: kind.from_record(game.to_json()),
        lambda: kind.from_record(game.to_record() + "0: out"),
        # A damaged seed is still nearly the seed.
        lambda: kind.from_json(game.to_json().replace(str(seed), f"{seed}x")),
        lambda: kind.from_json(game.to_json().replace(f'"{seed}"', str(seed))),
        lambda: kind.from_json(game.to_json().replace(f'{{"seed":"{seed}"}}', f'"{seed}"')),
        lambda: kind.from_record(game.to_record().replace(str(seed), f"{seed}x")),
        lambda: kind.from_record(game.to_record().replace("[Seed", "Seed")),
    ]:
        with pytest.raises(CardRulesError) as raised:
            mistake()
        shown.append(repr(raised.value))
    forms = [str(seed), f"{seed:x}", seed.to_bytes(32, "little").hex(), f"{seed:.15e}"[2:]]
    assert [text for text in shown for form in forms if form[:12] in text] == []
