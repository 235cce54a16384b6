"""Events and refusals in words, with the person playing as "you"."""

from cardrules import IllegalMove, _native, events
from cardrules._cli.play.catalogue import Catalogue
from cardrules.views import View


class Voice:
    def __init__(self, words: Catalogue, seat: int, players: int) -> None:
        self._language = words.language
        self._seat = seat
        self.names = [words("bot", number=number) for number in range(1, players)]
        self.names.insert(seat, words("person"))

    def event(self, event: events.Event) -> str:
        about = event.source if isinstance(event, events.ChipsPaid) else event
        own = None
        if getattr(about, "seat", None) == self._seat:
            own = _native.describe_to_player("event", event.to_dict(), self._language, self.names)
        return own or event.describe(self._language, self.names)

    def refusal(self, refusal: IllegalMove) -> str:
        own = _native.describe_to_player("refusal", refusal.to_dict(), self._language, self.names)
        return own or refusal.describe(self._language, self.names)

    def ending(self, view: View) -> str:
        own = None
        if self._seat in view.winners:
            others = [seat for seat in view.winners if seat != self._seat]
            fields = {"phase": view.phase, "to_move": [], "end": view.end, "winners": others}
            own = _native.describe_to_player("view", fields, self._language, self.names)
        return own or view.describe(self._language, self.names)
