"""Positions set by hand: what is named is kept, the rest is filled in, and faults are listed."""

import json
from random import Random

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

import cardrules
from cardrules import Card, CardLottery, End, Phase, RacingDemon, SetupError
from frontend import frontend
from model import DECK
from playing import make, played, small_lotteries, small_races, small_specs, steps
from profiles import scaled_examples
from rig_deck import choices
from strategies import seeds


def texts(cards):
    return " ".join(str(getattr(card, "card", card)) for card in cards)


def faults(kind, position, *players, **options):
    with pytest.raises(SetupError) as raised:
        kind.from_position(position, *players, seed=0, **options)
    assert all(fault in str(raised.value) for fault in raised.value.faults)
    return list(raised.value.faults)


def test_a_race_keeps_the_piles_that_are_named():
    seat = {
        "demon": ["3h", Card("Kd")],
        "columns": [["9s", "8h"], ["Дч"]],
        "waste": [None, None, "5c", "6c", "7c"],
        "stock": ["Ac", None, "2c"],
    }
    position = {"seats": [seat], "centre": [{"top": "2h", "owners": [1, 0]}]}
    game = RacingDemon.from_position(position, 2, seed=0)
    own, other = game.view().seats
    assert (own.demon_top.card, own.demon_size) == (Card("3h"), 2)
    assert list(map(texts, own.columns[:2])) == ["9s 8h", "Qh"]
    assert (texts(own.waste), own.waste_size, own.stock_size) == ("5c 6c 7c", 5, 39)
    assert (other.demon_size, other.stock_size, game.scores) == (13, 34, (-1, -12))
    game.play(0, "turn")
    assert texts(game.view().seats[0].waste[::2]) == "Ac 2c"
    game.play(0, "centre 3h")
    assert game.view().seats[0].demon_top.card == Card("Kd")


def test_a_lottery_starts_at_the_lead_answer_or_trick_that_its_cards_imply():
    hands = [{"hand": ["2c", "9c"]}, {"hand": ["5c", "5h"]}, {"hand": ["Kc"]}]
    game = CardLottery.from_position({"seats": hands}, seed=0)
    assert choices(game) == (1, ["lead 5c", "lead 5h"])
    hands[2] = {"hand": ["Kc"], "played": ["7c"]}
    game = CardLottery.from_position({"seats": hands}, seed=0)
    assert choices(game) == (0, ["beat 9c", "undercut 2c"])
    game = CardLottery.from_position({"seats": hands}, seed=0, variant="tricks")
    assert choices(game) == (0, ["follow 2c", "follow 9c"])


def test_a_prize_set_by_hand_is_won():
    prizes = [{"card": "7h", "chips": 9}, {}, {}, {}]
    game = CardLottery.from_position({"seats": [{"hand": ["7h"]}], "prizes": prizes}, 3, seed=0)
    game.play(1, "reveal")
    assert (game.scores, game.view().pot) == ((-1, -10, -10), 21)


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_the_rest_is_filled_in_from_the_seed(kind):
    assert kind.from_position({}, seed=1) == kind.from_position({}, seed=1)
    assert kind.from_position({}, seed=1) != kind.from_position({}, seed=2)
    assert kind.from_position({}) != kind.from_position({})


@pytest.mark.parametrize("seed", range(10))
def test_the_filling_finds_the_rare_deals_that_fit(seed):
    # Three called prizes must be among the four cards that nobody holds.
    lottery = CardLottery.from_position({"phase": "reveal", "next_slot": 3}, 16, seed=seed)
    lottery.check_invariants()
    race = RacingDemon.from_position({}, 1, seed=seed, columns=1, demon_size=26)
    assert race.view().phase is Phase.RACE


def test_every_fault_of_a_race_is_listed():
    seats = [
        {"demon": ["2h", "2h"], "columns": [["9s", "8c"], []], "shown": ["Kd"]},
        {"demon": [None] * 14},
        {"demon": [], "stock": [None] * 52},
    ]
    centre = [{"top": "3c", "owners": [0]}, {"top": "Ad", "owners": [7]}]
    position = {"seats": seats, "centre": centre, "end": "all_played"}
    assert sorted(faults(RacingDemon, position)) == [
        "centre pile 0: up to 3c it needs 3 owners",
        "centre pile 1: no seat at the table can own its Ad",
        "seat 0: 2h appears more than once",
        "seat 0: Kd is shown but not named in its stock or waste",
        "seat 0: column 0 (9s 8c) must descend by one in alternating colours",
        "seat 0: it has an empty column, which its demon fills unless refill is 'any'",
        "seat 1: its demon has 14 cards, but demon_size is 13",
        "seat 2: its demon is empty, which ends the game unless call_out is 'manual'",
        "seat 2: its piles need more than the 52 cards of its deck",
        "the end must be 'blocked', 'stopped', or 'out' by a seat with an empty demon",
    ]


def test_every_fault_of_a_lottery_is_listed():
    seats = [
        {"hand": ["2h"], "shown": ["3h"], "score": 50},
        {"hand": ["2h"], "set_aside": ["4h"]},
    ]
    position = {"seats": seats, "leader": 9, "next_slot": 4, "unbeaten": 50}
    assert sorted(faults(CardLottery, position)) == [
        "cards set aside are picked up before the play",
        "leader must name seats from 0 to 1",
        "next_slot must be from 0 to 3",
        "seat 0: 3h is shown but not in its hand",
        "the dealer's deck: 2h appears more than once",
        "the scores and the prizes leave -40 chips in the pot",
        "unbeaten must be below 50",
    ]


STALLED = {
    "demon": ["Kd", *(card for card in DECK if card[0] in "A2")],
    "columns": [["3c"], ["3d"], ["3h"], ["3s"]],
}


@pytest.mark.parametrize(
    ("kind", "position", "fault"),
    [
        (RacingDemon, {"seats": [{}] * 3}, "3 seats are given for 2 players"),
        (RacingDemon, {"seats": [STALLED] * 2}, "the table is stalled"),
        (RacingDemon, {"centre": [{"top": "Ah"}] * 3}, "no seat at the table can own its Ah"),
        (RacingDemon, {"seats": [{"columns": [[c] for c in DECK[:5]]}]}, "5 columns are given"),
        (RacingDemon, {"end": "out", "out": 1}, "the end must be"),
        (CardLottery, {"seats": [{}] * 3}, "3 seats are given for 2 players"),
        (CardLottery, {"seats": [{"hand": [None] * 30}] * 2}, "more cards than a deck has"),
        (CardLottery, {"seats": [{"hand": []}]}, "a lead needs two seats with cards"),
        (CardLottery, {"seats": [{"played": ["7c", "8h"]}]}, "the lead must be one card, or"),
        (CardLottery, {"seats": [{"score": -(2**62)}]}, "no score or prize may be beyond"),
        (CardLottery, {"prizes": [{}]}, "prizes must list 4 slots"),
        (CardLottery, {"phase": "race"}, "phase must be"),
        (CardLottery, {"end": "all_played"}, "the end does not fit"),
        (CardLottery, {"end": "last_holder"}, "the end does not fit"),
        (CardLottery, {"end": "first_out"}, "the end does not fit"),
    ],
)
def test_one_mistake_gives_one_fault(kind, position, fault):
    (found,) = faults(kind, position, 2)
    assert fault in found


def test_a_finished_game_can_be_set():
    seats = [{"demon": []}, {}]
    race = RacingDemon.from_position({"seats": seats, "end": "out", "out": 0}, seed=0, out_bonus=5)
    assert (race.end, race.scores, race.winners) == (End.OUT, (5, -13), (0,))
    lottery = CardLottery.from_position({"phase": "reveal", "end": End.STOPPED}, seed=0)
    assert (lottery.end, lottery.view().pot) == (End.STOPPED, 40)


@pytest.mark.parametrize(
    ("position", "error", "message"),
    [
        ([], TypeError, "position must be a dict"),
        ({"seats": [{"demon": "2h 3h"}]}, TypeError, r"seats\[0\]\.demon"),
        ({"seats": [{"demon": {"2h"}}]}, TypeError, "a value in position"),
        ({"seats": [{"deamon": []}]}, SetupError, "unknown field `deamon`"),
        ({"seats": [{}, {"waste": ["2h", "1x"]}]}, SetupError, r"waste\[1\]: '1x' is not a card"),
        ({"centre": [{}]}, SetupError, "missing field `top`"),
    ],
)
def test_a_position_of_the_wrong_shape_names_the_place(position, error, message):
    with pytest.raises(error, match=message):
        RacingDemon.from_position(position)


def accepted_or_refused(kind, position, players, options, seed):
    """A position is refused with its reasons, or else is as good a game as any."""
    try:
        game = kind.from_position(position, players, seed=seed, **options)
    except SetupError as error:
        faults = error.faults
    else:
        event("accepted")
        return plays_and_round_trips(game, seed)
    assert all(faults)
    event("refused")


def plays_and_round_trips(game, seed):
    game.check_invariants()
    screen = frontend(game.view(0).to_dict())
    for _ in steps(game, seed, 20_000):
        game.check_invariants()
        if game.move_count <= 20:
            for told in game.events(0, game.move_count - 1):
                screen.receive(told.to_dict())
            assert screen.view() == game.view(0).to_dict()
    assert game.is_over
    for twin in (cardrules.from_json(game.to_json()), cardrules.from_record(game.to_record())):
        assert (twin, twin.view(0)) == (game, game.view(0))


cards = st.sampled_from(DECK)
few_cards = st.lists(cards, max_size=2)
piles = st.lists(st.none() | cards, max_size=4) | st.integers(0, 54).map(lambda n: [None] * n)
small = st.integers(0, 4)
ends = st.sampled_from([None, None, *End])


def some_fields(**fields):
    """At most three of the fields, since with many more hardly any position is possible."""
    names = st.lists(st.sampled_from(list(fields)), max_size=3, unique=True)
    return names.flatmap(lambda chosen: st.fixed_dictionaries({n: fields[n] for n in chosen}))


race_seats = some_fields(
    demon=piles,
    columns=st.lists(few_cards, max_size=3),
    waste=piles,
    stock=piles,
    shown=few_cards,
    is_ready=st.booleans(),
)
centre_piles = st.fixed_dictionaries({"top": cards}, optional={"owners": st.lists(small)})
race_positions = some_fields(
    seats=st.lists(race_seats, max_size=2), centre=st.lists(centre_piles), end=ends, out=small
)
lottery_seats = some_fields(
    hand=piles,
    set_aside=piles,
    shown=few_cards,
    lacks=few_cards,
    played=few_cards,
    won=few_cards,
    score=st.integers(-30, 30) | st.integers(-(2**63), 2**63 - 1),
)
prizes = st.none() | some_fields(card=cards, is_face_up=st.booleans(), chips=st.integers(-1, 6))
lottery_positions = some_fields(
    seats=st.lists(lottery_seats, max_size=3),
    phase=st.sampled_from(Phase),
    leader=small,
    mover=small,
    prizes=st.lists(prizes, min_size=3, max_size=4),
    next_slot=small,
    deals=small | st.just(255),
    lookers=st.lists(small),
    round_winners=st.lists(small),
    bankers_deck=piles,
    dealers_deck=piles,
    discards=few_cards,
    unbeaten=small | st.just(65535),
    is_first_lead=st.booleans(),
    end=ends,
)


@given(small_races(), race_positions, seeds)
def test_any_race_position_is_refused_or_plays(table, position, seed):
    accepted_or_refused(RacingDemon, position, table.players, table.options, seed)


@given(small_lotteries(), lottery_positions, seeds)
def test_any_lottery_position_is_refused_or_plays(table, position, seed):
    accepted_or_refused(CardLottery, position, table.players, table.options, seed)


def position_of(model):
    """A model game as a position with no gaps."""
    if model.name == "racing-demon":
        seats = [
            {
                "demon": own.demon[::-1],
                "columns": own.columns,
                "waste": own.waste,
                "stock": own.stock,
                "is_ready": own.is_ready,
            }
            for own in model.seats
        ]
        centre = [{"top": pile[-1][0], "owners": [by for _, by in pile]} for pile in model.centre]
        return {"seats": seats, "centre": centre, "end": model.end, "out": model.went_out}

    seats = [
        {
            "hand": hand,
            "set_aside": model.set_aside[seat],
            "shown": [card for card in hand if card in model.ever_played],
            "played": model.table.get(seat, []),
            "won": model.won[seat],
            "score": model.chips[seat],
        }
        for seat, hand in enumerate(model.hands)
    ]
    return {
        "seats": seats,
        "phase": model.phase if model.end in (None, "stopped") else "lead",
        "leader": model.last_winner if model.leader is None else model.leader,
        "mover": model.mover,
        "prizes": [prize and vars(prize) for prize in model.prizes],
        "next_slot": model.slot % 4,
        "deals": model.deals,
        "lookers": [seat for seat in range(model.players) if model.may_look(seat)],
        "round_winners": model.round_winners if model.phase == "reveal" else [],
        "bankers_deck": model.bankers_deck,
        "dealers_deck": model.dealers_deck,
        "discards": model.discards,
        "unbeaten": model.unbeaten,
        "is_first_lead": model.is_first_lead,
        "end": model.end,
    }


@st.composite
def real_positions(draw):
    table = draw(small_specs())
    game = played(table.engine(), draw(seeds), Random(draw(seeds)).randrange(70))
    model = table.model()
    for entry in game.history:
        make(model, *entry)
    return table, game, json.loads(json.dumps(position_of(model)))


@given(real_positions(), seeds)
def test_a_real_position_set_by_hand_has_the_same_future(real, seed):
    table, game, position = real
    twin = table.game.from_position(position, seed=seed, **table.options)
    for each in (game, twin):
        played(each, seed)
    for seat in range(game.players):
        assert {**twin.view(seat).to_dict(), "move_count": game.move_count} == (
            game.view(seat).to_dict()
        )


def places(value):
    """Each container in the data, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(position, random):
    """Changes one value to another of its type, drops it, or moves a card to another pile."""
    spots = list(places(position))
    in_lists = random.random() < 0.4
    container, key = random.choice(
        [s for s in spots if isinstance(s[0], list) == in_lists] or spots
    )
    value = container[key]
    if random.random() < 0.3:
        del container[key]
        lists = [c[k] for c, k in places(position) if k in ("hand", "played", "waste", "demon")]
        if value in DECK and lists:
            random.choice(lists).append(value)
    elif isinstance(value, bool):
        container[key] = not value
    elif isinstance(value, int):
        container[key] = abs(value + random.choice([-1, 1, 2]))
    elif key in ("phase", "end"):
        container[key] = random.choice(list(Phase if key == "phase" else End))
    elif value in DECK:
        container[key] = random.choice(DECK)
    elif isinstance(value, list):
        random.shuffle(value)


@scaled_examples(2)
@given(real_positions(), seeds, st.integers(1, 3))
def test_a_real_position_with_changes_is_refused_or_plays(real, seed, changes):
    table, _, position = real
    random = Random(seed)
    for _ in range(changes):
        mutate(position, random)
    accepted_or_refused(table.game, position, table.players, table.options, seed)
