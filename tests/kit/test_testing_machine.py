"""The state machine of `cardrules.testing`, and the examples that use it."""

import pickle
import re
from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

import cardrules
from cardrules import CardLottery, IllegalMove, RacingDemon
from cardrules.testing import FrontendMachine, Mismatch, games
from fuzz_frontend import hunt
from profiles import QUICK_EXAMPLES, scaled_examples
from small_frontend import Fault, Frontend, draw


class Mirror(FrontendMachine):
    """A frontend that is the engine itself."""

    games = games(players=2, until=lambda game: game.move_count == 4)

    def start(self, game):
        self.copy = game

    def send(self, seat, move, seen):
        try:
            self.copy.play(seat, move, seen=seen)
        except IllegalMove as refusal:
            return refusal.code
        return None

    def shown(self, seat):
        return self.copy.view(seat).to_dict()


class Blind(Mirror):
    """Quicker, for tests of the answers alone."""

    def viewers(self):
        return []


def run(machine, examples=20, steps=15):
    stages = [Phase.generate, Phase.shrink]
    quick = scaled_examples(examples / QUICK_EXAMPLES, stateful_step_count=steps, phases=stages)
    run_state_machine_as_test(machine, settings=quick)


def mismatch(machine):
    with pytest.raises(Mismatch) as failure:
        run(machine, examples=200)
    return failure.value


@pytest.mark.parametrize(
    ("fault", "game_class", "players", "last_move", "message"),
    [
        (Fault.CARD_SHOWN_TWICE, RacingDemon, 1, "column", r"seat 0 is shown .*'seat 0 column"),
        (Fault.LEAKED_HAND, CardLottery, 2, "deal", r"a spectator is shown .*'seat 0 hand'"),
        (Fault.MISSED_REFILL, RacingDemon, 1, "centre|column", "seat 0 is shown nothing"),
    ],
)
def test_each_planted_fault_shrinks_to_a_short_record(
    fault, game_class, players, last_move, message
):
    found = hunt(fault)
    assert re.search(message, str(found))
    game = cardrules.from_record(found.record)
    assert (type(game), game.players, game.options) == (game_class, players, game_class().options)
    assert game.move_count <= 10

    seat, move = game.undo()
    assert re.fullmatch(last_move, move.kind)
    for planted in (fault, None):
        frontend = Frontend(game.copy(), planted)
        frontend.submit(seat, str(move))
        assert (frontend.screens[None] == draw(frontend.game.view())) == (planted is None)


def test_the_small_frontend_passes_without_its_faults():
    assert hunt(None, examples=scaled_examples(1 / 3).max_examples) is None


def test_a_faithful_frontend_passes_on_whole_views():
    run(Mirror, examples=10)


def test_every_kind_of_message_is_sent():
    tally = Counter()

    class Counting(Blind):
        games = games(players=2, until="contested_pile") | games(CardLottery, players=2)

        def start(self, game):
            super().start(game)
            assert game.move_count == 0
            assert game is not self.game
            self.sent = set()

        def send(self, seat, move, seen):
            is_late = seen < self.copy.move_count
            answer = super().send(seat, move, seen)
            tally[answer] += 1
            tally["repeated"] += (seat, move, seen) in self.sent
            tally["late but legal"] += is_late and answer is None
            tally["to a pile"] += (
                answer is None and move.kind == "centre" and move.number is not None
            )
            self.sent.add((seat, move, seen))
            return answer

    run(Counting, examples=50)
    kinds = {None, "repeated", "late but legal", "to a pile", "stale", "lost_race"}
    assert set(+tally) >= {*kinds, "card_not_available"}


def test_a_refused_legal_move_is_found():
    class Fussy(Blind):
        def send(self, seat, move, seen):
            return "no" if move.kind == "ready" else super().send(seat, move, seen)

    assert "sent 'ready': the frontend refused it as 'no', but the engine accepted it" in str(
        mismatch(Fussy)
    )


def test_a_frontend_that_refuses_in_its_own_words_must_say_so():
    class Wrong(Blind):
        def send(self, seat, move, seen):
            return super().send(seat, move, seen) and "no"

    class Declared(Wrong):
        uses_codes = False

    class Mute(Declared):
        def send(self, seat, move, seen):
            super().send(seat, move, seen)

    run(Declared)
    assert "the frontend accepted it, but the engine refused it" in str(mismatch(Mute))
    assert "refused it as 'no', but the engine refused it as '" in str(mismatch(Wrong))


def test_a_frontend_that_ignores_seen_must_say_so():
    class Timeless(Blind):
        games = games(CardLottery, players=2, until="reveal", rounds=1, max_stake=4)
        uses_codes = False

        def send(self, seat, move, seen):
            return super().send(seat, move, None)

    class Declared(Timeless):
        uses_seen = False

    assert "accepted it, but the engine refused it as 'stale'" in str(mismatch(Timeless))
    run(Declared)


def test_a_screen_that_changes_on_a_refusal_is_found():
    class Optimistic(Mirror):
        is_spoilt = False

        def send(self, seat, move, seen):
            answer = super().send(seat, move, seen)
            self.is_spoilt = answer is not None
            return answer

        def shown(self, seat):
            return super().shown(seat) | ({"ghost": "Ah"} if self.is_spoilt else {})

    message = "which was refused, seat 0 is shown 'Ah' at ['ghost'] instead of nothing"
    assert message in str(mismatch(Optimistic))


def test_a_mismatch_names_the_place_and_can_be_pickled():
    class Miscounting(Mirror):
        games = games(RacingDemon, players=2, until="ready")

        def shown(self, seat):
            view = super().shown(seat)
            view["seats"][1]["demon_size"] += 1
            return view

    found = mismatch(Miscounting)
    place = "['seats'][1]['demon_size']"
    assert str(found) == f"at the start, seat 0 is shown 14 at {place} instead of 13"
    assert Mismatch.__annotations__ == {"record": str}
    copy = pickle.loads(pickle.dumps(found))
    assert (str(copy), copy.record) == (str(found), found.record)


def test_a_crash_prints_the_record_and_every_frontend_is_closed():
    running = set()

    class Crashing(Blind):
        def start(self, game):
            super().start(game)
            running.add(self)

        def send(self, seat, move, seen):
            if self.copy.move_count == 2:
                raise KeyError(move)
            return super().send(seat, move, seen)

        def close(self):
            running.remove(self)

    with pytest.raises(KeyError) as failure:
        run(Crashing)
    # Under CI, Hypothesis adds a note of its own after ours.
    notes = "\n".join(failure.value.__notes__).splitlines()
    pasteable = [line for line in notes if "from_record(" in line]
    assert eval(notes[1]).move_count == eval(pasteable[-1]).move_count == 2
    assert not running


def test_hypothesis_stops_shrinking_when_its_time_is_up(monkeypatch):
    runs = []

    class Late(Blind):
        games = games(RacingDemon, players=2)

        def __init__(self):
            super().__init__()
            runs.append("started")

        def send(self, seat, move, seen):
            if self.copy.move_count == 20:
                runs.append("failed")
                raise KeyError("the twentieth move")
            return super().send(seat, move, seen)

    monkeypatch.setattr("cardrules.testing._hypothesis.MAX_SHRINKING_SECONDS", 0)
    monkeypatch.setattr("cardrules.testing._shrinking.MAX_SECONDS", 0)
    with pytest.raises(KeyError, match="twentieth"):
        run_state_machine_as_test(Late, settings=settings(Late.TestCase.settings, database=None))
    # Only the failing run is played again: to confirm it, and to report it.
    assert runs[runs.index("failed") :].count("started") <= 3


def test_the_host_moves_only_for_a_frontend_that_has_one():
    ends = {}

    class Hostless(Mirror):
        games = games(RacingDemon, players=1, demon_size=3, until="stopped")

        def close(self):
            ends.setdefault(type(self), set()).add(self.game.end)

    class Hosted(Hostless):
        def host(self, move):
            getattr(self.copy, move.kind)()

    run(Hostless, examples=5, steps=2)
    run(Hosted, examples=5, steps=2)
    assert "stopped" not in ends[Hostless]
    assert ends[Hosted] == {"stopped"}


def test_an_incomplete_subclass_is_told_what_it_lacks():
    class Boolean(Blind):
        def send(self, seat, move, seen):
            return super().send(seat, move, seen) is None

    class Empty(FrontendMachine):
        games = Mirror.games

    with pytest.raises(TypeError, match="send must return None if accepted, or a refusal's code"):
        run(Boolean)
    with pytest.raises(NotImplementedError, match=r"Empty must define start\(game\)"):
        run(Empty)
