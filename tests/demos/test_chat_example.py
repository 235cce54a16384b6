"""examples/chat_lottery.py, driven by text messages alone."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardLottery, Move
from cardrules.testing import FrontendMachine, games, illegal_moves
from chat_lottery import LotteryChat, Reply, main
from profiles import scaled_examples

PEOPLE = ["Ann", "Боря", "Cy", "Di"]
CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


class ChatMachine(FrontendMachine[CardLottery]):
    """Each reader is told of just the cards that their seat has seen."""

    games = games(CardLottery, players=range(2, 5), rounds=2, stall_limit=5)  # short games
    uses_seen = False
    uses_codes = False

    def start(self, game: CardLottery) -> None:
        self.chat = LotteryChat(game, PEOPLE[: game.players])
        self.told: dict[str | None, set[str]] = {reader: set() for reader in [None, *PEOPLE]}
        self.seen: dict[int | None, tuple[int, set[str]]] = {}
        self.read(self.chat.start())

    def read(self, replies: list[Reply]) -> None:
        for reply in replies:
            self.told[reply.to].update(CARD.findall(reply.text))

    def send(self, seat: int, move: Move, seen: int) -> str | None:
        replies = self.chat.receive(PEOPLE[seat], str(move))
        if replies[0].to is not None:  # a refusal, which may repeat any card that was typed
            return replies[0].text
        self.read(replies)
        return None

    def shown(self, seat: int | None) -> set[str]:
        return self.told[None] | self.told[None if seat is None else PEOPLE[seat]]

    def expected(self, seat: int | None) -> set[str]:
        since, cards = self.seen.get(seat, (0, set[str]()))
        for event in self.game.events(seat, since=since):
            cards.update(CARD.findall(str(event)))
        self.seen[seat] = self.game.move_count, cards
        return cards


TestChat = ChatMachine.TestCase
TestChat.settings = scaled_examples(1 / 6, TestChat.settings, stateful_step_count=20)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_person_finishes_a_game_against_bots_from_the_menu(language: str) -> None:
    chat = LotteryChat(CardLottery(players=4, seed=1), ["Ann"], language)
    replies = chat.start()
    while not chat.game.is_over:
        assert replies[-1].to == "Ann"
        first_choice = replies[-1].text.splitlines()[-1].partition(": ")[2].split(", ")[0]
        replies = chat.receive("Ann", first_choice)
        assert replies[0].to is None
    assert replies[0].text.endswith(chat.game.events()[-1].describe(language, chat.names))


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
    assert chat.receive("Боря", "привет") == [("Боря", "Напишите ход или «стол».")]
    assert chat.receive("Боря", " Стол") == [("Боря", chat.table(1))]
    assert chat.receive("Eve", "stake 1") == [("Eve", chat.game.view().to_text("ru", PEOPLE[:2]))]
    assert chat.game.move_count == 0


@pytest.mark.parametrize("people", [["Ann", "Ann"], PEOPLE])
def test_each_person_needs_a_seat(people: list[str]) -> None:
    with pytest.raises(ValueError, match="of their own"):
        LotteryChat(CardLottery(players=2), people)


def test_main(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    monkeypatch.setattr("sys.argv", ["chat_lottery.py", "Ann", "Bob"])
    monkeypatch.setattr("sys.stdin", io.StringIO("Bob: stake 5\n"))
    main()
    assert "[to all]\nBob stakes 5 chips." in capsys.readouterr().out
