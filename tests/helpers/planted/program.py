"""The protocol's messages and answers."""

from collections.abc import Callable, Iterable

from model.card_lottery import CardLottery
from model.cards import Move
from model.game import Game, Json

from .conventions import CONVENTIONS
from .faults import FAULTS
from .quick_race import QuickRace


def seat_views(game: Game) -> list[Json]:
    public = game.public_view()
    return [public | game.private_view(seat) for seat in range(game.players)]


GAMES: dict[str, type[Game]] = {game.name: game for game in (QuickRace, CardLottery)}
STATE: dict[str, Callable[[Game], object]] = {
    "legal_moves": lambda game: [
        [str(move) for move in game.legal_moves(seat)] for seat in range(game.players)
    ],
    "scores": lambda game: list(game.scores),
    "end": lambda game: game.end,
    "winners": lambda game: list(game.winners),
    "views": seat_views,
}
FIELDS = ("accepted", "code", *STATE)


class Program:
    """Plays one game after another. Its answers hold `accepted` and the fields in `tell`."""

    def __init__(
        self, *faults: str, conventions: Iterable[str] = (), tell: Iterable[str] = FIELDS
    ) -> None:
        self.tell = set(tell)
        if unknown := self.tell.difference(FIELDS):
            raise ValueError(f"no such field: {', '.join(sorted(unknown))}")
        changes = [FAULTS[name].rules for name in faults] + [CONVENTIONS[n] for n in conventions]
        self.games = {
            name: type("Planted", (*(rules for rules in changes if rules.name == name), sound), {})
            for name, sound in GAMES.items()
        }
        self.game: Game | None = None

    def start(self, game: str, players: int, options: Json, decks: list[list[str]]) -> Json:
        previous = self.game
        self.game = self.games[game](players, decks, **options)
        if type(previous) is type(self.game):
            self.game.inherit(previous)
        return self.state(self.game)

    def move(self, seat: int | None, move: str) -> Json:
        if self.game is None:
            raise ValueError("a move came before any start")
        code = self.game.attempt(seat, Move.parse(move))
        answer: Json = {"accepted": code is None}
        if code and "code" in self.tell:
            answer["code"] = code
        return answer | self.state(self.game)

    def __call__(self, message: Json) -> Json:
        if message["type"] == "move":
            return self.move(message["seat"], message["move"])
        return self.start(*(message[name] for name in ("game", "players", "options", "decks")))

    def state(self, game: Game) -> Json:
        return {field: read(game) for field, read in STATE.items() if field in self.tell}
