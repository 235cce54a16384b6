"""The client, one situation at a time."""

import json
from random import Random

import pytest
from hypothesis import given

from cardrules import (
    CardLottery,
    CardRulesError,
    Client,
    IllegalMove,
    Match,
    NotationError,
    RacingDemon,
    SetupError,
    Table,
    describe,
)
from damage import variants
from hosting import blocked, contest, validator
from playing import new_games, played
from strategies import seeds
from wiring import Wired


def refusals(client):
    return [update for update in client.take_updates() if isinstance(update, dict)]


def racing(players=1, seed=1, **options):
    game = RacingDemon(players, seed=seed, **options)
    for seat in range(players):
        game.play(seat, "ready")
    return game


def test_a_new_client_knows_nothing_and_can_only_connect():
    client = Client()
    assert [client.view, client.predicted, client.status, client.wake_at] == [None] * 4
    for call in (lambda now: client.play("ready", now), client.stuck, client.join):
        with pytest.raises(CardRulesError, match="no view yet"):
            call(0)
    assert [request["type"] for request in client.connect(0)] == ["sync"]
    assert client.wake_at == 1


def test_bad_arguments_are_refused_and_change_nothing():
    for wait in (0, -1, float("nan")):
        with pytest.raises(SetupError, match="resend_after"):
            Client(resend_after=wait)
    wired = Wired(contest(), [0, None])
    with pytest.raises(SetupError, match="now"):
        wired.clients[0].play("turn", float("nan"))
    with pytest.raises(NotationError):
        wired.play(0, "jump")
    with pytest.raises(CardRulesError, match="spectator"):
        wired.play(1, "turn")
    wired.assert_in_step()


def test_moves_show_at_once_with_the_legal_moves_that_follow():
    wired = Wired(contest())
    client, before = wired.clients[0], wired.table.game.view(0)
    wired.play(0, "turn", "centre 2h")
    assert client.view == before
    assert [str(laid.card) for laid in client.predicted.centre[0]] == ["Ah", "2h"]
    assert client.predicted.scores[0] > before.scores[0]
    wired.settle()
    wired.assert_in_step()
    assert client.take_updates() == list(wired.table.game.events(0))
    assert client.take_updates() == []


def test_an_illegal_move_raises_and_is_not_sent():
    wired = Wired(contest())
    wired.play(0, "centre 2h")
    with pytest.raises(IllegalMove) as refusal:
        wired.play(0, "centre 2h")
    assert (refusal.value.code, refusal.value.seat) == ("card_not_available", 0)
    assert len(wired.up[0]) == 1


def test_a_card_that_is_not_known_shows_as_unknown_and_cannot_be_played():
    wired = Wired(contest())
    client = wired.clients[0]
    wired.play(0, "centre 2h", "turn")
    own = client.predicted.seats[0]
    assert (own.demon_top, own.demon_size, own.waste, own.waste_size) == (None, 4, (), 3)
    assert [(place.area, place.seat) for place in client.unknown] == [("demon", 0), ("waste", 0)]
    with pytest.raises(IllegalMove):
        wired.play(0, "centre As")
    wired.settle()
    assert client.unknown == ()
    wired.play(0, "centre As")


@pytest.mark.parametrize("turn_size", [1, 3])
def test_from_the_second_pass_a_turn_shows_at_once(turn_size):
    wired = Wired(racing(turn_size=turn_size), [0])
    game = wired.table.game
    for _ in range(40):
        wired.play(0, "turn")
        game.play(0, "turn")
    wired.settle()
    for _ in range(100):
        wired.play(0, "turn")
        game.play(0, "turn")
        assert wired.clients[0].predicted == game.view(0)
    wired.settle()
    wired.assert_in_step()
    assert wired.table.game == game


def test_a_lost_race_takes_back_what_depended_on_it_and_no_more():
    seat = {"demon": ["Kc", "Kd"], "columns": [["2h"], ["4s", "3h"], ["9h"], ["8s"]]}
    position = {"seats": [seat] * 2, "centre": [{"top": "Ah"}]}
    wired = Wired(RacingDemon.from_position(position, seed=1, refill="any"))
    wired.play(0, "centre 2h", "column 8s 2", "column Kc 0", "turn")
    wired.play(1, "centre 2h")
    wired.send(1)
    wired.settle()
    [lost] = refusals(wired.clients[0])
    assert (lost["code"], lost["taken_back"]) == ("lost_race", ["centre 2h", "column Kc 0"])
    assert describe(lost) == lost["message"]
    made = [str(move) for seat, move in wired.table.game.history if seat == 0]
    assert made == ["column 8s 2", "turn"]
    wired.assert_in_step()


def test_what_is_unanswered_is_sent_again_less_and_less_often():
    client = Wired(contest()).clients[0]
    sent, times = client.play("turn", 0), []
    assert client.tick(0.9) == []
    for _ in range(6):
        times.append(client.wake_at)
        assert client.tick(times[-1]) == sent
    assert times == [1, 3, 7, 15, 23, 31]
    assert client.connect(32)[1:] == sent


def test_a_move_cannot_overtake_one_that_was_lost():
    wired = Wired(contest())
    wired.play(0, "turn", "centre 2h")
    del wired.up[0][0]
    wired.settle()
    assert wired.table.game.move_count == 0
    wired.wait(1)
    wired.settle()
    assert [str(move) for _, move in wired.table.game.history] == ["turn", "centre 2h"]
    assert refusals(wired.clients[0]) == []


@pytest.mark.parametrize("window", [0, 0.3])
def test_any_number_of_moves_may_go_before_the_first_answer(window):
    wired = Wired(racing(), [0], window=window)
    wired.play(0, *["turn"] * 300)
    while wired.clients[0].wake_at is not None:
        wired.settle()
        wired.wait(0.3)
    wired.assert_in_step()
    assert wired.table.game.move_count == 301


def test_it_waits_while_a_partner_fills_the_window():
    wired = Wired(racing(), [0, 0], window=0.3)
    wired.play(0, *["turn"] * 16)
    wired.play(1, "turn")
    wired.send(0)
    wired.send(1)
    wired.deliver(1)
    assert wired.up[1] == []
    for _ in range(2):
        wired.wait(1)
        wired.settle()
    wired.assert_in_step()
    assert wired.table.game.move_count == 18


def test_a_gap_brings_one_sync_and_every_event_once():
    wired = Wired(contest())
    wired.play(1, "turn", "turn", "turn", "turn")
    wired.send(1)
    first, _, third, fourth = wired.down[0]
    wired.down[0] = [fourth, third, first, first]
    wired.deliver(0)
    assert [request["type"] for request in wired.up[0]] == ["sync"]
    wired.settle()
    assert wired.clients[0].take_updates() == list(wired.table.game.events(0))


def test_partners_and_a_reloaded_page_count_their_own_ids():
    wired = Wired(contest(), [0, 0])
    wired.play(0, "turn")
    wired.play(1, "centre 2h")
    assert wired.up[0][0]["id"] == wired.up[1][0]["id"]
    wired.settle()
    for _ in range(20):
        wired.clients[1] = Client()
        wired.up[1] += wired.clients[1].connect(0)
        wired.settle()
        wired.play(1, "turn")
        wired.play(0, "turn")
        wired.settle()
    wired.assert_in_step()
    assert wired.table.game.move_count == 42
    assert wired.table.to_json().count('"forgotten"') <= 12


def test_it_follows_a_match_and_a_rematch_at_another_game():
    wired = Wired(Match(RacingDemon, 2, players=2, seed=1), pause=1)
    client = wired.clients[0]
    wired.call("stop")
    old = list(wired.down[0])
    wired.wait(1)
    wired.settle()
    assert (client.game_number, client.take_updates()[-1]) == (2, wired.table.game.view(0))
    wired.call("finish")
    wired.call("rematch", CardLottery(2, seed=1))
    wired.down[0] += old
    wired.settle()
    wired.assert_in_step()
    assert (client.game_number, client.status["game_number"], client.status["winners"]) == (
        3,
        3,
        [],
    )


def test_it_goes_back_with_a_table_that_lost_its_last_moves():
    wired = Wired(contest())
    save = wired.table.to_json()
    wired.play(0, "turn", "turn")
    wired.call("leave", 1)
    wired.settle()
    wired.table = Table.from_json(save)
    wired.up = [client.connect(0) for client in wired.clients]
    wired.settle()
    wired.assert_in_step()
    assert wired.clients[0].status["seats"][1]["played_by"] == "person"


def test_stuck_its_withdrawal_and_join_reach_the_table_and_fit_the_schema():
    wired = Wired(blocked())
    client = wired.clients[0]
    for call, is_stuck in [
        (client.stuck, True),
        (lambda now: client.stuck(now, withdraw=True), False),
        (client.join, False),
    ]:
        wired.up[0] += call(0)
        validator("TableRequest").validate(wired.up[0][0])
        wired.settle()
        assert client.status["seats"][0]["is_stuck"] == is_stuck
    validator("TableRequest").validate(client.connect(0)[0])


def test_a_move_at_a_suspended_table_is_taken_back():
    wired = Wired(contest())
    wired.call("suspend")
    wired.play(0, "centre 2h")
    wired.settle()
    assert [refusal["code"] for refusal in refusals(wired.clients[0])] == ["suspended"]
    wired.assert_in_step()


def with_news(part):
    """A message as a later release might send it."""
    if isinstance(part, list):
        return [with_news(item) for item in part]
    if isinstance(part, dict):
        return {"novel": [1], **{key: with_news(value) for key, value in part.items()}}
    return part


@pytest.mark.parametrize("form", [dict, json.dumps, lambda message: json.dumps(message).encode()])
@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_unknown_events_and_fields_are_passed_over(kind, form):
    table, client = Table(kind(2, seed=1), 0, seed=1), Client()
    mail = table.receive(0, client.connect(0)[0], 0)
    while table.game.move_count < 40:
        for message in (with_news(message) for seat, message in mail if seat == 0):
            if events := message.get("events"):
                events.insert(1, {"type": "fireworks", "move_number": events[0]["move_number"]})
            assert client.receive(form(message), 0) == []
        assert client.view == table.game.view(0)
        mail = table.tick(table.wake_at)


@pytest.mark.parametrize("kind", [RacingDemon, CardLottery])
def test_no_damaged_message_does_lasting_harm(kind):
    game = played(kind(2, seed=1, **({"max_stake": 4} if kind is CardLottery else {})), 1, 12)
    seat = game.to_move[0]
    cycle = []
    cycle.append(cycle)
    for number in range(4):
        wired = Wired(game, [seat])
        wired.play(0, game.legal_moves(seat)[-1])
        wired.up[0] += [{"type": "sync"}]
        wired.send(0)
        client, message = wired.clients[0], json.loads(wired.down[0][number])
        for odd in [*variants(message), "{", b"\xff", "[" * 100_000, cycle, object(), {1: 2}]:
            wired.up[0] += client.receive(odd, 0)
            assert client.predicted.seat == seat
        wired.settle()
        wired.up[0] += client.connect(0)
        wired.settle()
        wired.assert_in_step()


def cards_of(part):
    if isinstance(part, dict):
        return {card for value in part.values() for card in cards_of(value)}
    if isinstance(part, list):
        return {card for value in part for card in cards_of(value)}
    return {part} if isinstance(part, str) and len(part) == 2 else set()


@given(new_games(), seeds)
def test_a_prediction_is_the_engines_view_but_for_what_is_unknown(game, seed):
    random = Random(seed)
    if played(game, seed, random.randrange(60)).is_over:
        return
    seats = list(range(game.players))
    wired, first_views = Wired(game, seats), [game.view(seat) for seat in seats]
    for _ in range(25 if game.players < 6 else 3):
        game = wired.table.game
        if game.is_over:
            break
        seat = random.choice(game.to_move)
        client = wired.clients[seat]
        known = cards_of([shown.to_dict() for shown in (first_views[seat], *game.events(seat))])
        since, is_foreseeable = game.move_count, True
        for _ in range(random.randrange(1, 9)):
            if game.is_over or not (moves := client.predicted.legal_moves):
                break
            move = random.choice(moves).move
            wired.play(seat, move)
            game.play(seat, move)
            guess, real = client.predicted, game.view(seat)
            assert cards_of(guess.to_dict()) <= known
            # A stall, and who holds a called card, depend on the others' hidden cards.
            is_stalled = isinstance(game, RacingDemon) and game.end == "blocked"
            if is_stalled or any(event.type == "shifted" for event in game.events(seat, since)):
                break
            is_foreseeable &= move.kind != "reveal"
            assert {legal.move for legal in guess.legal_moves} <= set(game.legal_moves(seat))
            if is_foreseeable:
                assert cards_of(guess.to_dict()) <= cards_of(real.to_dict())
                assert client.unknown or guess == real
        wired.settle()
        wired.assert_in_step()
