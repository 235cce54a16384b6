"""The state machine finds each fault planted in small_frontend.py, and shrinks it."""

from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from cardrules import Game, Move
from cardrules.testing import FrontendMachine, Mismatch
from small_frontend import Fault, Frontend, Screen, draw


class SmallFrontendMachine(FrontendMachine[Game]):
    fault: Fault | None = None

    def start(self, game: Game) -> None:
        self.frontend = Frontend(game, self.fault)

    def send(self, seat: int, move: Move, seen: int) -> str | None:
        return self.frontend.submit(seat, str(move), seen)

    def host(self, move: Move) -> None:
        self.frontend.host(move)

    def shown(self, seat: int | None) -> Screen:
        return self.frontend.screens[seat]

    def expected(self, seat: int | None) -> Screen:
        return draw(self.game.view(seat))


def hunt(planted: Fault | None, examples: int = 100) -> Mismatch | None:
    """The smallest disagreement that the machine finds, if it finds any."""

    class Machine(SmallFrontendMachine):
        fault = planted

    quick = settings(
        Machine.TestCase.settings,
        max_examples=examples,
        stateful_step_count=10,
        derandomize=True,
        phases=[Phase.generate, Phase.shrink],
    )
    try:
        run_state_machine_as_test(Machine, settings=quick)
    except Mismatch as mismatch:
        return mismatch
    return None


if __name__ == "__main__":
    for fault in Fault:
        found = hunt(fault)
        print(f"{fault}: {found}\n\n{found.record}" if found else f"{fault}: not found\n")
