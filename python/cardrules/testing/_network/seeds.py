"""The seeds that a server must keep to itself."""

import re

from cardrules import Match
from cardrules.testing._network.history import History, Hosted

# A seed below this could be any number, so it counts only where it is called a seed.
_LEAST_UNMISTAKABLE = 2**32


class Seeds:
    """A game's seed is secret until the game is over, and any other until the table is."""

    def __init__(self, history: History, hosted: Hosted, server_seed: int) -> None:
        self._history = history
        self._deal = history.present
        self._of_deal = _seeds_in(self._deal.game)
        self._of_table = {server_seed, *_seeds_in(_with_next_game(hosted))} - self._of_deal

    def are_in(self, text: str, is_table_over: bool) -> bool:
        if self._deal is not self._history.present:
            self._deal = self._history.present
            self._of_deal = _seeds_in(self._deal.game)
            self._of_table -= self._of_deal
        secret = set() if is_table_over else self._of_table
        secret = secret if self._deal.game.is_over else secret | self._of_deal
        text = text.lower()
        return any(_holds(text, seed) for seed in secret)


def _with_next_game(hosted: Hosted) -> Hosted:
    """A match with its next game dealt, since that game's seed is a secret already."""
    if isinstance(hosted := hosted.copy(), Match):
        if not hosted.game.is_over:
            hosted.game.stop()
        if not hosted.is_over:
            hosted.next_game()
    return hosted


def _seeds_in(hosted: Hosted) -> set[int]:
    return set(map(int, re.findall(r'"seed":"(\d{1,78})"', hosted.to_json())))


def _holds(text: str, seed: int) -> bool:
    if seed < _LEAST_UNMISTAKABLE:
        return "seed" in text and bool(re.search(rf"seed[^\d,}}]{{0,12}}{seed}(?!\d)", text))
    return str(seed) in text or f"{seed:x}" in text
