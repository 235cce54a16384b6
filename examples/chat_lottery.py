"""A Card Lottery bot for a group chat: text comes in, and replies go to a player or the group.

To try it, run `python examples/chat_lottery.py Ann Bob`, and type lines such as `Bob: stake 5`.
For a real chat service, replace `main`.
"""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from cardrules import CardLottery, IllegalMove, NotationError, bots
from cardrules.events import LegalMovesChanged

MENU_SIZE = 12
WORDS = {
    "en": {"bot": "Bot", "table": "table", "help": "Send a move, or 'table'.", "menu": "Send:"},
    "ru": {"bot": "Бот", "table": "стол", "help": "Напишите ход или «стол».", "menu": "Ходы:"},
}


class Reply(NamedTuple):
    to: str | None  # a person, or None for the group
    text: str


class LotteryChat:
    """One game. The people take the first seats, and bots take the rest."""

    def __init__(self, game: CardLottery, people: Sequence[str], language: str = "en") -> None:
        self.seats = {person: seat for seat, person in enumerate(people)}
        if len(self.seats) != len(people) or len(people) > game.players:
            raise ValueError("each person needs a name and a seat of their own")
        self.game = game
        self.language = language
        self.words = WORDS[language]
        self.bot = bots.greedy()
        empty_seats = range(len(people), game.players)
        self.names = [*people, *(f"{self.words['bot']} {seat + 1}" for seat in empty_seats)]

    def start(self) -> list[Reply]:
        """Show the table, and play until a person is to move."""
        return [Reply(None, self.table(None)), *self.advance(since=self.game.move_count)]

    def receive(self, sender: str, text: str) -> list[Reply]:
        """Answer one message. Anyone without a seat is shown the table as a spectator."""
        seat = self.seats.get(sender)
        if seat is None or text.strip().lower() == self.words["table"]:
            return [Reply(sender, self.table(seat))]
        since = self.game.move_count
        try:
            self.game.play(seat, text)
        except NotationError as error:
            is_chatter = error.code == "unknown_verb"
            answer = self.words["help"] if is_chatter else error.describe(self.language)
            return [Reply(sender, answer)]
        except IllegalMove as refusal:
            return [Reply(sender, refusal.describe(self.language, self.names))]
        return self.advance(since)

    def advance(self, since: int) -> list[Reply]:
        """Let the bots move, then tell everyone what they saw after move `since`."""
        while not self.game.is_over and (seat := self.game.to_move[0]) >= len(self.seats):
            self.game.play(seat, self.bot.choose(self.game, seat))

        public = self.news(None, since)
        replies = [Reply(None, "\n".join(public))]
        for person, seat in self.seats.items():
            private = [line for line in self.news(seat, since) if line not in public]
            if seat in self.game.to_move:
                private.append(self.table(seat))
            replies.append(Reply(person, "\n".join(private)))
        return [reply for reply in replies if reply.text]

    def news(self, seat: int | None, since: int) -> list[str]:
        """What a seat saw, or a spectator for None."""
        return [
            event.describe(self.language, self.names)
            for event in self.game.events(seat, since=since)
            if not isinstance(event, LegalMovesChanged)  # the menu says that
        ]

    def table(self, seat: int | None) -> str:
        """What a seat sees now, with a menu of its moves."""
        view = self.game.view(seat)
        text = view.to_text(self.language, self.names)
        legal_moves = sorted(
            (legal.move for legal in view.legal_moves),
            key=lambda move: (not move.cards, [*map(self.game.sort_key, move.cards)]),
        )
        moves = [move.describe(self.language) for move in legal_moves]
        if len(moves) > MENU_SIZE:
            moves[MENU_SIZE - 2 : -1] = ["..."]
        return f"{text}\n{self.words['menu']} {', '.join(moves)}" if moves else text


def main() -> None:
    parser = argparse.ArgumentParser(description="Type lines such as 'Bob: stake 5'.")
    parser.add_argument("people", nargs="+")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--language", choices=WORDS, default="en")
    args = parser.parse_args()
    try:
        chat = LotteryChat(CardLottery(args.players), args.people, args.language)
    except ValueError as error:
        parser.error(str(error))

    def send(replies: list[Reply]) -> None:
        for reply in replies:
            print(f"[to {reply.to or 'all'}]\n{reply.text}\n")

    send(chat.start())
    while not chat.game.is_over and (line := sys.stdin.readline()):
        sender, _, text = line.partition(":")
        send(chat.receive(sender.strip(), text))


if __name__ == "__main__":
    main()
