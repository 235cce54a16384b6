"""What a run tells when it has found no fault."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class NetworkReport:
    """What happened in a run of `check_network` that found no fault."""

    seed: int
    tables: int = 0
    """How many times a server was started on a new game or match."""
    games: int = 0
    """How many games were dealt on those servers."""
    moves: int = 0
    """The moves made, those of bots included."""
    messages: int = 0
    """The messages and requests sent."""
    lost: int = 0
    """The messages lost by chance, or because their connection dropped."""
    repeated: int = 0
    """The messages that arrived a second time."""
    reordered: int = 0
    """The messages that arrived after a later one."""
    drops: int = 0
    """The connections dropped, apart from restarts."""
    client_restarts: int = 0
    server_restarts: int = 0
    skipped: tuple[str, ...] = ()
    """What could not be tried with this server, and why."""

    def __str__(self) -> str:
        return " ".join(
            [
                f"No fault with seed {self.seed}. Games: {self.games}, moves: {self.moves}, "
                f"messages: {self.messages} ({self.lost} lost, {self.repeated} repeated, "
                f"{self.reordered} reordered), dropped connections: {self.drops}, "
                f"client restarts: {self.client_restarts}, "
                f"server restarts: {self.server_restarts}.",
                *(f"Not tried: {what}." for what in self.skipped),
            ]
        )
