"""Events and refusals in words, with the person playing as "you"."""

from cardrules import IllegalMove, events
from cardrules._cli.play.catalogue import Catalogue
from cardrules.views import View


class Voice:
    def __init__(self, words: Catalogue, seat: int, players: int) -> None:
        self._words = words
        self._seat = seat
        self.names = [words("bot", number=number) for number in range(1, players)]
        self.names.insert(seat, words("person"))

    def event(self, event: events.Event) -> str:
        key = f"event-{event.type}"
        subject = getattr(event, "seat", None)
        if isinstance(event, events.Played):
            key = f"played-{event.move.kind}"
        elif isinstance(event, events.ChipsPaid):
            subject = event.source.seat
        own = None
        if subject == self._seat:
            own = self._words.get(f"you-{key}", event.to_dict(), self.names)
        return own or event.describe(self._words.language, self.names)

    def refusal(self, refusal: IllegalMove) -> str:
        own = self._words.get(f"you-refusal-{refusal.code}", refusal.to_dict(), self.names)
        return own or refusal.describe(self._words.language, self.names)

    def ending(self, view: View) -> str:
        own = None
        if self._seat in view.winners:
            fields = {"end": view.end, "winners": [s for s in view.winners if s != self._seat]}
            own = self._words.get("you-event-ended", fields, self.names)
        return own or view.describe(self._words.language, self.names)
