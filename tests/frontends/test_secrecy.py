"""Prizes and seeds stay secret. That no unseen card shows is in tests/test_properties.py."""

import json
from random import Random

import pytest

from cardrules import CardLottery, CardRulesError, RacingDemon
from model import DECK
from playing import played, some_refusals, viewers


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
