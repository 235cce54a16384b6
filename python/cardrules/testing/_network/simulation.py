"""Plays one table. Periods of faults alternate with calm ones, in which all views must agree."""

from collections.abc import Callable
from functools import partial
from math import inf
from random import Random

from cardrules.testing._mismatch import Mismatch
from cardrules.testing._network.doubts import Doubt
from cardrules.testing._network.fault import Fault, who
from cardrules.testing._network.history import Hosted, game_of
from cardrules.testing._network.host import Host
from cardrules.testing._network.plan import Plan
from cardrules.testing._network.player import Player
from cardrules.testing._network.wire import Network

# All in simulated seconds.
_BOUT = 8
_THINKING = 0.5
_MAX_ABSENCE = 1.5
_CALM_PLAY = 1.0
_TIME_TO_CONVERGE = 60
_MAX_STANDSTILL = 200


class Simulation:
    def __init__(self, plan: Plan, hosted: Hosted, seed: int) -> None:
        plan.counts["tables"] += 1
        self.hosted = hosted
        self.seed = seed
        self.number = plan.counts["tables"]
        self.doubts = plan.doubts
        self.progress_log: list[tuple[float, str]] = []
        """The time and the game's record after each period of faults."""
        self._plan = plan
        self._random = Random(seed)
        self._network = Network(plan.faults, self._random, plan.counts)
        self._clock = self._network.clock
        self._players: list[Player] = []
        self._is_playing = True

    def play(self, moves: int, until: float = inf) -> None:
        """Plays until about this many moves are made, the table is over, or that time is past."""
        try:
            self._host = Host(self._plan, self.hosted, self._network, self._doubt)
            self._open()
            self._play_bouts(moves, until)
        except Fault as fault:
            raise self._mismatch(str(fault)) from fault.__cause__
        self._plan.counts.update(moves=self._host.moves, games=len(self._host.history.deals))

    @property
    def progress(self) -> int:
        """The moves made, or 0 until a client's move is acknowledged: bots alone test nothing."""
        return self._host.moves if self._host.ledger.acknowledged or not self._has_people() else 0

    def idle(self) -> Mismatch:
        what = "no client's move was acknowledged" if self._has_people() else "no move was made"
        return self._mismatch(f"{what}, so the run has checked nothing")

    def _has_people(self) -> bool:
        return any(seat is not None for seat in self._host.seats)

    def _open(self) -> None:
        host = self._host
        self._players = [Player(self._plan, seat, host, self._network) for seat in host.seats]
        for seat in range(host.history.present.game.players):
            if seat not in host.seats and host.has_bots:
                host.endpoint.call("leave", seat)
        for player in self._players:
            player.connect()
            self._think(player)

    def _play_bouts(self, moves: int, until: float) -> None:
        host, moved_at = self._host, 0.0
        while not host.is_over and self.progress < moves:
            before = self.progress
            self._bout()
            self._settle()
            self.progress_log.append((self._clock.now, host.history.present.game.to_record()))
            if self._clock.now > until:
                return
            if self.progress > before:
                moved_at = self._clock.now
            elif self._clock.now - moved_at > _MAX_STANDSTILL:
                break
        host.ledger.check_answers()
        game = host.history.present.game
        if self.progress < moves and not game.is_over:
            if not self.progress:
                raise self.idle()
            raise Fault(
                f"the game stands still: for {_MAX_STANDSTILL} s it has waited at move "
                f"{game.move_count} for {' or '.join(map(who, game.to_move))}"
            )

    def _think(self, player: Player) -> None:
        if self._is_playing:
            player.act()
        pause = self._random.expovariate(1 / _THINKING)
        self._clock.at(self._clock.now + pause, lambda: self._think(player))

    def _bout(self) -> None:
        faults = self._plan.faults
        mishaps: list[tuple[float, Callable[[], None]]] = [
            (self._host.restarts, self._restart_server),
            *((faults.drops, partial(self._drop, player)) for player in self._players),
            *((faults.client_restarts, partial(self._restart, player)) for player in self._players),
        ]
        self._network.is_calm, self._is_playing = False, True
        for second in range(_BOUT):
            for chance, mishap in mishaps:
                if self._network.happens(chance):
                    self._clock.at(self._clock.now + second + self._random.random(), mishap)
        self._clock.run(_BOUT)

    def _drop(self, player: Player) -> None:
        if not player.is_connected:
            return
        self._plan.counts["drops"] += 1
        self._disconnect(player)
        is_empty = not any(p.is_connected for p in self._players if p.seat == player.seat)
        if is_empty and player.seat is not None and self._host.has_bots:
            self._host.endpoint.call("leave", player.seat)

    def _restart(self, player: Player) -> None:
        self._plan.counts["client_restarts"] += 1
        self._disconnect(player)
        player.restart()

    def _restart_server(self) -> None:
        self._plan.counts["server_restarts"] += 1
        for player in self._players:
            self._disconnect(player)
        self._host.restart()

    def _disconnect(self, player: Player) -> None:
        if player.is_connected:
            player.disconnect()
            back = self._clock.now + self._random.uniform(0, _MAX_ABSENCE)
            self._clock.at(back, player.connect)

    def _settle(self) -> None:
        network, ledger, players = self._network, self._host.ledger, self._players
        network.is_calm, self._is_playing = True, False
        self._clock.run(
            _TIME_TO_CONVERGE,
            until=lambda: not network.in_flight and all(p.is_connected for p in players),
        )
        # Play on without faults. The next move's events show a client what it has missed, and it
        # must then catch up by itself.
        before, self._is_playing = self._host.moves, True
        ledger.watch_people()
        self._clock.run(_CALM_PLAY)
        self._is_playing = False
        if self._host.moves > before:
            for player in self._wait_for(players, _TIME_TO_CONVERGE):
                if player.seat in ledger.always_people:
                    raise player.lag_fault(f"after {_TIME_TO_CONVERGE} s of a faultless network")
        # A seat that a bot plays is sent no events, so its client may have to ask more than once.
        behind = players
        for _ in range(_TIME_TO_CONVERGE // 10):
            for player in behind:
                player.connect()
            behind = self._wait_for(behind, 10)
        if behind:
            raise behind[0].lag_fault("after reconnecting over a faultless network")
        ledger.check_at_rest()

    def _wait_for(self, players: list[Player], seconds: float) -> list[Player]:
        """Waits until each has been in step with the server, and returns any that has not."""
        behind = list(players)

        def have_caught_up() -> bool:
            if not self._network.in_flight:
                behind[:] = [player for player in behind if player.lag()]
            return not behind

        self._clock.run(seconds, until=have_caught_up)
        return behind

    def _mismatch(self, fault: str) -> Mismatch:
        game = self._host.history.present.game if hasattr(self, "_host") else game_of(self.hosted)
        place = f"{self._clock.now:.2f} s at table {self.number} ({type(game).__name__})"
        return Mismatch(f"with seed {self._plan.seed}, after {place}, {fault}", game.to_record())

    def _doubt(self, fault: str) -> Doubt:
        return Doubt(self.number, self._clock.now, self._mismatch(fault))
