"""The engine itself, behind the protocol of `cardrules check`."""

from cardrules import IllegalMove
from planted_machine import CLASSES

STATE = {
    "legal_moves": lambda game: [[*map(str, game.legal_moves(s))] for s in range(game.players)],
    "scores": lambda game: list(game.scores),
    "end": lambda game: game.end,
    "winners": lambda game: list(game.winners),
    "view": lambda game: game.view().to_dict(),
    "views": lambda game: [game.view(seat).to_dict() for seat in range(game.players)],
}


class Mirror:
    def __init__(self, tell=tuple(STATE)):
        self.tell = tell
        self.heard = []

    def __call__(self, message):
        self.heard.append(message)
        answer = self.move(message) if message["type"] == "move" else self.start(message)
        return answer | {field: STATE[field](self.game) for field in self.tell}

    def start(self, message):
        kind = CLASSES[message["game"]]
        players = message["players"]
        options = message["options"]
        if "position" in message:
            self.game = kind.from_position(message["position"], players, **options)
        else:
            self.game = kind(players, decks=message["decks"], **options)
        return {}

    def move(self, message):
        try:
            if message["seat"] is not None:
                self.game.play(message["seat"], message["move"])
            elif hasattr(self.game, message["move"]):
                getattr(self.game, message["move"])()
            else:
                return {"accepted": False}
        except IllegalMove as refusal:
            return {"accepted": False, "code": refusal.code}
        return {"accepted": True, "code": None}
