"""A Card Lottery bot for a group chat: text comes in, and replies go to a player or the group.

It says little, so that a large group can bear it. The group gets the news once in each round of
the table, and a player is written to only when there is something to decide.

To try it, run `python examples/chat_lottery.py Ann Bob`, and type lines such as `Bob: 5`.
For a real chat service, replace `main`.
"""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from cardrules import CardLottery, IllegalMove, Move, MoveKind, NotationError, bots, events

MENU_SIZE = 12
WORDS = {
    "en": {
        "bot": "Bot",
        "table": "table",
        "help": "Send a move, or 'table'. A move with no choice is made for you.",
        "played": "On the table:",
        "hand": "Your cards:",
        "menu": "Send:",
        "scores": "Scores:",
    },
    "ru": {
        "bot": "Бот",
        "table": "стол",
        "help": "Напишите ход или «стол». Если выбора нет, ход сделают за вас.",
        "played": "На столе:",
        "hand": "Ваши карты:",
        "menu": "Ходы:",
        "scores": "Итог:",
    },
}
# With the stakes and the cards played, these tell the whole story.
NEWS = (events.PrizeCalled, events.PrizeWon, events.PickedUp, events.TrickWon, events.HandShown)


class Reply(NamedTuple):
    to: str | None  # a person, or None for the group
    text: str


def is_news(event: events.Event) -> bool:
    if isinstance(event, events.Played):
        return event.move.kind not in (MoveKind.REVEAL, MoveKind.TAKE, MoveKind.PASS)
    return isinstance(event, NEWS)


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
        self.moves_told = game.move_count

    def start(self) -> list[Reply]:
        """Say how to play, and play until a person has a choice."""
        return [Reply(None, self.words["help"]), *self.advance()]

    def receive(self, sender: str, text: str) -> list[Reply]:
        """Answer one message, unless it is only talk. Anyone may ask to see the table."""
        seat = self.seats.get(sender)
        text = text.strip()
        if text.lower().removeprefix("/").partition("@")[0] == self.words["table"]:
            return [Reply(sender, self.game.view(seat).to_text(self.language, self.names))]
        if seat is None:
            return []
        try:
            self.game.play(seat, self.game.parse(seat, text))
        except NotationError as error:
            # It may list the sender's own cards, so it is never for the group.
            is_for_us = seat in self.game.to_move or text.startswith("/")
            return [Reply(sender, error.describe(self.language))] if is_for_us else []
        except IllegalMove as refusal:
            return [Reply(sender, refusal.describe(self.language, self.names))]
        return self.advance()

    def advance(self) -> list[Reply]:
        """Make the bots' moves and the forced ones, and then ask the person who has a choice."""
        replies = []
        while not self.game.is_over:
            if self.game.move_count - self.moves_told >= self.game.players:
                replies.append(self.news())
            seat = self.game.to_move[0]
            if seat < len(self.seats) and len(self.game.legal_moves(seat)) > 1:
                return [*replies, Reply(self.names[seat], self.question(seat))]
            self.game.play(seat, self.bot.choose(self.game, seat))
        return [*replies, self.news()]

    def news(self) -> Reply:
        """What the group has not been told yet, and how the game stands."""
        untold = self.game.events(since=self.moves_told)
        self.moves_told = self.game.move_count
        lines = [event.describe(self.language, self.names) for event in untold if is_news(event)]
        lines.append(self.game.view().describe(self.language, self.names))
        if self.game.is_over:
            scores = zip(self.names, self.game.scores, strict=True)
            ranked = sorted(scores, key=lambda pair: -pair[1])
            lines.append(self.line("scores", [f"{name} {score}" for name, score in ranked]))
        return Reply(None, "\n".join(lines))

    def question(self, seat: int) -> str:
        """All that a seat needs to choose its move, since the group's news may lag behind."""
        view = self.game.view(seat)
        played = [
            f"{name} {card.describe(self.language)}"
            for name, other in zip(self.names, view.seats, strict=True)
            for card in other.played
        ]
        hand = [card.describe(self.language) for card in sorted(view.hand, key=self.game.sort_key)]
        moves = sorted(self.game.legal_moves(seat), key=self.place_in_menu)
        menu = [move.describe(self.language) for move in moves]
        if len(menu) > MENU_SIZE:
            menu[MENU_SIZE - 2 : -1] = ["..."]
        parts = {"played": played, "hand": hand, "menu": menu}
        return "\n".join(self.line(key, items) for key, items in parts.items() if items)

    def place_in_menu(self, move: Move) -> tuple[bool, list[int]]:
        return not move.cards, [self.game.sort_key(card) for card in move.cards]

    def line(self, key: str, items: Sequence[str]) -> str:
        return f"{self.words[key]} {', '.join(items)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Type lines such as 'Bob: 5'.")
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
