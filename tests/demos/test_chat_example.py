"""examples/chat_lottery.py, driven by text messages alone."""

import io
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, bots
from cardrules.events import LegalMovesChanged
from cardrules.testing import games, illegal_moves
from chat_lottery import LotteryChat, main
from profiles import scaled_examples

PEOPLE = ["Ann", "Боря", "Cy", "Di"]
CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


def play_out(chat):
    """Every reply of a game in which each person types just the cards, the chips or the verb."""
    bot = bots.greedy(0)
    yield from chat.start()
    while not chat.game.is_over:
        seat, before = chat.game.to_move[0], chat.game.move_count
        move = bot.choose(chat.game, seat)
        text = " ".join(map(str, move.cards)) or str(move.number or f"/{move}")
        yield from chat.receive(chat.names[seat], text)
        assert chat.game.history[before] == (seat, move)


def count_if_told_at_once(finished):
    """The messages that it takes to show the table, to tell the group of each move, and to write to
    each seat that is to move or has news of its own."""
    game, count = finished.copy(), 2
    while game.move_count:
        public = set(map(str, game.events(since=game.move_count - 1)))
        count += 1
        for seat in range(game.players):
            seen = game.events(seat, since=game.move_count - 1)
            news = {str(event) for event in seen if not isinstance(event, LegalMovesChanged)}
            count += seat in game.to_move or bool(news - public)
        game.undo()
    return count


@pytest.mark.parametrize("variant", ["beating", "tricks"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_group_of_twenty_gets_few_messages(variant, seed):
    game = CardLottery(20, seed=seed, variant=variant)
    replies = list(play_out(LotteryChat(game, [f"Player {seat}" for seat in range(20)])))
    received = Counter(reply.to for reply in replies)
    assert len(replies) <= count_if_told_at_once(game) / 3
    assert received[None] <= 2 + game.move_count // 20
    assert max(len(reply.text) for reply in replies) < 2000


@scaled_examples(1 / 6)
@given(games(CardLottery, players=range(2, 5), rounds=2, stall_limit=5))
def test_a_reader_is_told_of_no_card_that_they_have_not_seen(game):
    chat = LotteryChat(game, PEOPLE[: game.players])
    for reply in play_out(chat):
        seat = chat.seats.get(reply.to)
        seen = str([game.view(seat), game.events(seat)])
        assert set(CARD.findall(reply.text)) <= set(CARD.findall(seen))


def test_the_group_is_told_of_every_card_played_once_and_in_order():
    chat = LotteryChat(CardLottery(4, seed=1), PEOPLE[:2])
    lines = "\n".join(reply.text for reply in play_out(chat) if reply.to is None).splitlines()
    leads = [event.describe("en", chat.names) for event in chat.game.events()]
    assert [line for line in lines if " leads " in line] == [it for it in leads if " leads " in it]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_person_finishes_a_game_against_bots_from_the_menu(language: str) -> None:
    chat = LotteryChat(CardLottery(players=4, seed=1), ["Ann"], language)
    replies = chat.start()
    while not chat.game.is_over:
        assert replies[-1].to == "Ann"
        before = chat.game.move_count
        first_choice = replies[-1].text.splitlines()[-1].partition(": ")[2].split(", ")[0]
        replies = chat.receive("Ann", first_choice)
        assert chat.game.move_count > before
    *_, ending, scores = replies[-1].text.splitlines()
    assert ending == chat.game.view().describe(language, chat.names)
    assert f"Ann {chat.game.scores[0]}" in scores


@scaled_examples(1 / 3)
@given(games(CardLottery, players=4), st.data())
def test_a_refusal_goes_to_its_sender_alone(game: CardLottery, data: st.DataObject) -> None:
    seat, move = data.draw(illegal_moves(game))
    refusal = game.why_illegal(seat, move)
    assert refusal is not None
    replies = LotteryChat(game, PEOPLE, "ru").receive(PEOPLE[seat], str(move))
    assert replies == [(PEOPLE[seat], refusal.describe("ru", PEOPLE))]


def test_other_messages_change_nothing() -> None:
    chat = LotteryChat(CardLottery(players=2, seed=1), PEOPLE[:2], "ru")
    assert chat.receive("Ann", "привет") == chat.receive("Eve", "stake 1") == []
    for sender, text in [("Боря", "привет"), ("Ann", "/help")]:
        (reply,) = chat.receive(sender, text)
        assert reply.to == sender
        assert "например «ставка»" in reply.text
    for sender, seat, text in [("Боря", 1, " Стол"), ("Eve", None, "/стол@SomeBot")]:
        table = chat.game.view(seat).to_text("ru", PEOPLE[:2])
        assert chat.receive(sender, text) == [(sender, table)]
    assert chat.game.move_count == 0


@pytest.mark.parametrize("people", [["Ann", "Ann"], PEOPLE])
def test_each_person_needs_a_seat(people: list[str]) -> None:
    with pytest.raises(ValueError, match="of their own"):
        LotteryChat(CardLottery(players=2), people)


def test_main(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.setattr("sys.argv", ["chat_lottery.py", "Ann", "Bob"])
    monkeypatch.setattr("sys.stdin", io.StringIO("Bob: 5\nBob: 6\nBob: /stake 7\nBob: eight\n"))
    main()
    assert "[to all]\nBob stakes 5 chips." in capsys.readouterr().out
