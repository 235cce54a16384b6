"""The implementation in `planted`, under `FrontendMachine`."""

from cardrules import CardLottery, Game, Move, RacingDemon
from cardrules.testing import FrontendMachine, games
from model.game import Json
from planted import FAULTS, Program

CLASSES: dict[str, type[Game]] = {"racing-demon": RacingDemon, "card-lottery": CardLottery}


def _only(whole: object, given: object) -> object:
    """The engine's data, without the fields that the implementation leaves out."""
    if isinstance(whole, dict) and isinstance(given, dict):
        return {name: _only(whole[name], part) for name, part in given.items()}
    if isinstance(whole, list) and isinstance(given, list) and len(whole) == len(given):
        return list(map(_only, whole, given))
    return whole


def machine(game: str, fault: str | None) -> type[FrontendMachine[Game]]:
    """For two to four seats, with the default options but for any that the fault needs."""
    options = {**CLASSES[game]().options, **(FAULTS[fault].options if fault else {})}

    class Machine(FrontendMachine[Game]):
        uses_seen = False
        program = Program(fault) if fault else Program()

        def start(self, at: Game) -> None:
            decks = [[str(card) for card in deck] for deck in at.decks or ()]
            self.answer = self.program.start(game, at.players, dict(at.options), decks)

        def send(self, seat: int, move: Move, seen: int) -> str | None:
            self.answer = self.program.move(seat, str(move))
            return self.answer.get("code")

        def viewers(self) -> range:
            return range(self.game.players)

        def shown(self, seat: int | None) -> Json:
            common = {name: self.answer[name] for name in ("scores", "end", "winners")}
            moves = sorted(self.answer["legal_moves"][seat])
            return {**self.answer["views"][seat], **common, "legal_moves": moves}

        def expected(self, seat: int | None) -> object:
            view = self.game.view(seat).to_dict()
            view["legal_moves"] = sorted(legal["move"] for legal in view["legal_moves"])
            return _only(view, self.shown(seat))

    Machine.games = games(CLASSES[game], players=range(2, 5), **options)
    return Machine
