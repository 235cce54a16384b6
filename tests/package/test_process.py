"""The package in a process that ends, forks, takes signals, or imports it again."""

import gc
import platform
import sys
import weakref

import pytest

from cardrules import CardLottery, Match, RacingDemon, Table
from processes import SLOW_TO_END, run

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and fork")

PRELUDE = """
    import collections, copy, fractions, pickle, sys, threading, time
    from cardrules import *
    from cardrules import bots

    game = RacingDemon(4, seed=1)
    for seat in range(4):
        game.play(seat, "ready")
    table = Table(Match(CardLottery, 2, seed=1), 0, bots={1: "search"}, with_views=True)

    def pause():
        time.sleep(0.001)

    class First:
        def choose(self, game, seat):
            return game.legal_moves(seat)[0]

    def refused(call, *arguments, **keywords):
        try:
            call(*arguments, **keywords)
        except (CardRulesError, TypeError):
            return
        raise AssertionError("it was accepted")
"""
OWN_CALLS = [
    "game.view(0).to_dict()",
    "game.events(0)",
    "game.options, game.phase, game._repr_svg_()",
    "setattr(game, 'metadata', {'a': [{}]}), setattr(table, 'metadata', game.metadata)",
    "game.why_illegal(0, 'out'), game.play_together({0: 'out'})",
    "refused(game.play, 0, 'out'), refused(game.play, 9, 'out'), refused(Move, 'fly')",
    "refused(from_json, '{'), refused(RacingDemon.from_position, {'end': 'out'})",
    "from_json(game.to_json().encode('utf-16')), pickle.loads(pickle.dumps(table))",
    'copy.copy(table).tick(9), table.receive(0, b\'{"type": "sync"}\', 0)',
    "simulate(CardLottery, 2, bots=[First(), 'search'], progress=lambda done: None, rounds=1)",
    "simulate(CardLottery, 4, bots=[First()] * 2, threads=2)",
    "fuzz(games=2, progress=lambda done: None), bots.search(playouts=9).choose(game, 0)",
]
CALLERS_CODE = """
    class Slow:
        def __index__(self):
            return pause() or 0

    class Shy:
        def __repr__(self):
            return pause() or "shy"

    class Lazy(collections.UserDict):
        def __getitem__(self, key):
            return pause() or "out"

    class Litter:
        def __init__(self):
            self.circle = self

        def __del__(self):
            pause()
"""
CALLS_WITH_CALLERS_CODE = [
    "game.legal_moves(Slow())",
    "refused(game.play, 0, Shy()), refused(game.play, 0, [Shy()])",
    "game.play_together(Lazy({0: 0}))",
    "Move('lead', (pause() or card for card in ['2h']))",
    "Litter(), [game.view(0) for _ in range(50)]",
    "simulate(RacingDemon, 10**12, threads=1, progress=lambda done: pause())",
    "simulate(RacingDemon, 10**12, bots=[First()], threads=2)",
]


@pytest.mark.parametrize("call", OWN_CALLS + CALLS_WITH_CALLERS_CODE)
def test_a_daemon_thread_may_be_in_any_call_when_the_program_ends(call):
    program = f"""
        def work():
            while True:
                {call}

        {"work.__call__" if "10**12" in call else call}
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.1)
    """
    run(PRELUDE, CALLERS_CODE, SLOW_TO_END, program)


@pytest.mark.skipif(
    sys.version_info >= (3, 12) or platform.libc_ver()[0] != "glibc",
    reason="needs allocations that collect garbage, and threads that are ended by unwinding",
)
@pytest.mark.parametrize(
    "call",
    [
        "setattr(game, 'metadata', {'a': [{}]}), setattr(table, 'metadata', game.metadata)",
        "RacingDemon(seed=2**200), game.sample(0, seed=2**200), bots.search(seed=2**200)",
        "RacingDemon.nerts(), game.copy(), game.at(1), from_record(game.to_record())",
        "Table(Match(CardLottery, 2), 0), repr(table.match.copy()), table.game, Client()",
        "pickle.loads(pickle.dumps([game, table.match, Card('2h'), Move('stake 999')]))",
        "table.__reduce__(), table.receive(0, {'type': 'join', 'id': 1}, 0)",
        "game._repr_svg_, refused(game.play, 0, 'out')",
        "game.legal_moves(0), game.view(0), game.events(0), game.scores, game.winners",
        "game.history, game.decks, game.to_position(), game.play_together({0: 'turn'})",
        "game.parse(0, 'turn'), game.undo(), game.why_illegal(0, 'out'), game.times, game.by_bot",
        "analyse(game, 0, playouts=2), bots.greedy().choose(game, 0), game.view(0).sample()",
        "client.connect(0), client.receive(snapshot, 0), client.take_updates(), client.predicted",
        "table.tick(9), table.match.totals, table.match.results, table.match.winners",
        "describe_seats(table.status_at(0), table.status_at(1))",
        "native.simulate(CardLottery, 2, {}, [None, None], (0, 1, 1, 1))[0].resume(None)",
        "native.fuzz(None, None, (0, 0, 1, 1)), pickle.loads(pickle.dumps(totals.merge(totals)))",
        "native.option_specs(RacingDemon), native.check_opponents(['greedy'], 2)",
        "native.Encoder(RacingDemon).moves(), native.Sampler(game, 0)",
        "native.moment_names(RacingDemon), native.with_probes(game, 1)",
        "native.move_counts_at(game, 'race'), native.near_misses(game, 0, 1), game.view(0)",
        "native.shrinker(RacingDemon(2), [(0, 'ready')], [2], {}).next_game()",
        "native.Checker(native.CheckPlan(RacingDemon, 2, {}, breadth, 1, []), 1, None, False)",
        "native.Batch(RacingDemon, 2, {}, (1, None, 9, True, 1)).arrays()",
    ],
)
def test_a_thread_may_be_ended_in_any_collection_during_a_call(call):
    """Each collection in turn ends the thread, as Python would in a finalizer at exit."""
    program = f"""
        import ctypes, gc, itertools, os
        from cardrules import _fuzz, _native as native
        end_thread, RAN_TO_ITS_END = ctypes.CDLL(None).pthread_exit, 9
        totals = _fuzz._play(None, (0, 0, 1, 1))
        flags = "any_options positions any_moves pile_numbers host_moves"
        breadth = dict.fromkeys(flags.split(), False)
        client, snapshot = Client(), table.receive(0, {{"type": "sync"}}, 0)[0][1]

        def work(collections, may_start, has_ended):
            may_start.acquire()
            kept = []

            def on_collection(phase, info):
                # These empty the free lists, so that the next allocation collects too.
                kept.append([info, [[{{}}, (phase,), (phase, phase)] for _ in range(6)]])
                if len(kept) == 2 * collections:
                    has_ended.release()
                    end_thread(None)

            gc.collect()
            gc.callbacks.append(on_collection)
            gc.set_threshold(1, 10**9)
            {call}
            os._exit(RAN_TO_ITS_END)

        gc.freeze()
        for collections in itertools.count(1):
            if os.fork() == 0:
                # Bare locks allocate nothing, so every collection is the other thread's.
                may_start, has_ended = threading.Lock(), threading.Lock()
                may_start.acquire(), has_ended.acquire()
                threading.Thread(target=work, args=(collections, may_start, has_ended)).start()
                may_start.release()
                has_ended.acquire()
                time.sleep(0.01)
                os._exit(0)
            status = os.waitstatus_to_exitcode(os.wait()[1])
            if status != 0:
                break
        print(status == RAN_TO_ITS_END, collections > 2)
    """
    assert run(PRELUDE, program) == "True True"


@pytest.mark.parametrize("is_enabled", [True, False])
def test_the_garbage_collector_is_left_as_it_was(is_enabled):
    program = f"""
        import gc
        gc.{"enable" if is_enabled else "disable"}()

        class Seed:
            def __index__(self):
                print(gc.isenabled())
                return 2**200

        RacingDemon(seed=Seed()), refused(RacingDemon, seed=-1)
        print(gc.isenabled())
    """
    assert run(PRELUDE, program).split() == [str(is_enabled)] * 2


@pytest.mark.parametrize("call", OWN_CALLS)
def test_none_of_the_packages_python_runs_under_a_native_frame(call):
    program = f"""
        import cardrules
        folder, stack, found = cardrules.__path__[0], [], []

        def is_ours(function):
            owner = function.__self__
            owner = owner if isinstance(owner, type) else type(owner)
            return "cardrules" in f"{{function.__module__}} {{owner.__module__}}"

        def watch(frame, event, function):
            if event == "c_call":
                stack.append(is_ours(function))
            elif event in ("c_return", "c_exception"):
                del stack[-1:]
            elif event == "call" and any(stack) and frame.f_code.co_filename.startswith(folder):
                found.append(frame.f_code)

        sys.setprofile(watch)
        {call}
        sys.setprofile(None)
        print(found)
    """
    assert run(PRELUDE, program) == "[]"


def test_the_first_view_events_and_errors_run_no_python_at_all():
    program = """
        import sys, cardrules
        game, calls = cardrules.CardLottery(seed=1), []
        sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code))
        game.play(1, "stake 1")
        game.view(0), game.events(0), game.options, game.phase, game.why_illegal(0, "deal")
        cardrules.Table(game, 0).receive(0, '{"type": "sync"}', 0)
        sys.setprofile(None)
        print(calls)
    """
    assert run(program) == "[]"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("view == game.view(0), hash(view) == hash(game.view(0))", "(True, True)"),
        (
            "repr(view.legal_moves[0].source)",
            "Place(area=<Area.POT: 'pot'>, seat=None, index=None)",
        ),
        ("dataclasses.is_dataclass(event), dataclasses.fields(event)[0].name", "(True, 'seat')"),
        ("dataclasses.replace(view, pot=5).pot", "5"),
        ("typing.get_type_hints(type(view))['pot']", "<class 'int'>"),
        ("type(view.legal_moves[0].source).__match_args__", "('area', 'seat', 'index')"),
        ("view.options == dict(view.options), len({view.options})", "(True, 1)"),
        ("pickle.loads(pickle.dumps(event)) == event, event.type", "(True, 'played')"),
        ("type(view) is cardrules.views.CardLotteryView", "True"),
        ("inspect.get_annotations(type(view))['pot']", "<class 'int'>"),
        ("type(event).__doc__.split('.')[0]", "A move was made"),
        ("setattr(view, 'pot', 1)", "FrozenInstanceError"),
        ("setattr(view, 'pott', 1)", "FrozenInstanceError"),
        ("delattr(event, 'seat')", "FrozenInstanceError"),
    ],
)
def test_a_view_is_a_frozen_dataclass_from_its_first_use(question, answer):
    program = f"""
        import dataclasses, inspect, pickle, typing, cardrules
        game = cardrules.CardLottery(seed=1, banker=0, dealer=1)
        game.play(0, "stake 1")
        view, event = game.view(0), game.events(0)[0]
        try:
            print(({question}))
        except dataclasses.FrozenInstanceError as error:
            print(type(error).__name__)
    """
    assert run(program) == answer


@posix_only
@pytest.mark.parametrize("act", ["look()", "os._exit(not look()) if not os.fork() else reap()"])
def test_a_signal_handler_or_a_finalizer_may_look_or_fork_during_the_first_view(act):
    program = f"""
        import gc, os, signal, cardrules
        game, acts = cardrules.RacingDemon(40, seed=1), []

        def look():
            return game.view(0).to_dict() and game.why_illegal(0, "out").code

        def reap():
            assert os.wait()[1] == 0

        def act(*_):
            if len(acts) < 20:
                acts.append(1)
                {act}

        signal.signal(signal.SIGALRM, act)
        gc.callbacks.append(act)
        gc.set_threshold(20)
        signal.setitimer(signal.ITIMER_REAL, 0.0001, 0.005)
        print(look(), len(acts) > 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        gc.callbacks.clear()
    """
    assert run(program) == "race_not_started True"


@posix_only
def test_a_call_at_a_table_happens_whole_or_not_at_all():
    program = """
        import itertools, signal
        from cardrules import RacingDemon, Table

        def interrupt(*_):
            if is_armed:
                raise KeyboardInterrupt

        is_armed, interruptions = False, 0
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, 0.0003, 0.0003)
        table = Table(RacingDemon(1, seed=1, turn_size=1), 0)
        for id in itertools.takewhile(lambda _: interruptions < 30, itertools.count(1)):
            move = "turn" if id > 1 else "ready"
            request = {"type": "move", "id": id, "game_number": 1, "move": move}
            try:
                is_armed = True
                table.receive(0, request, 0)
                is_armed = False
            except KeyboardInterrupt:
                is_armed, interruptions = False, interruptions + 1
                table = Table.from_json(table.to_json())
                assert table.receive(0, request, 0)[-1] == (0, {"type": "ack", "id": id})
            assert table.game.move_count == id
        signal.setitimer(signal.ITIMER_REAL, 0)
    """
    run(program)


@posix_only
@pytest.mark.parametrize("call", ["game.events(0)", "from_json(save)", "from_record(record)"])
def test_ctrl_c_is_heard_inside_a_long_call(call):
    """Heard only afterwards, its handler would run once, and too late to stop the call."""
    program = f"""
        import signal
        from cardrules import *
        record = "[Game racing-demon]\\n[Players 1]\\n[Seed 0]\\n0: ready\\n" + "0: turn\\n" * 10**6
        game, heard = from_record(record), []
        save = game.to_json()

        def interrupt(*_):
            heard.append(1)
            if len(heard) == 2:
                raise KeyboardInterrupt

        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
        try:
            {call}
        except KeyboardInterrupt:
            print("stopped")
        signal.setitimer(signal.ITIMER_REAL, 0)
    """
    assert run(program) == "stopped"


def test_a_second_import_has_the_same_classes():
    program = """
        import pickle, sys
        import cardrules as first
        before = first.RacingDemon(seed=1).view(0)
        for _ in range(2):
            for name in [name for name in sys.modules if name.startswith("cardrules")]:
                del sys.modules[name]
            import cardrules as second
            game = second.RacingDemon(seed=1)
            for module in (first, second):
                try:
                    game.play(0, "out")
                except module.IllegalMove as error:
                    assert error.code is module.RefusalCode.RACE_NOT_STARTED
            assert isinstance(game.view(0), second.views.View) and game.view(0) == before
            assert pickle.loads(pickle.dumps([game, before])) == [game, before]
            assert second.simulate(second.RacingDemon, 1).games == 1 and str(before)
        print(first is second)
    """
    assert run(program) == "False"


@pytest.mark.parametrize(
    "make",
    [RacingDemon, CardLottery, lambda: Match(RacingDemon, 1), lambda: Table(CardLottery(), 0)],
)
def test_a_weak_reference_follows_its_object(make):
    thing = make()
    reference = weakref.ref(thing)
    assert reference() is thing
    del thing
    gc.collect()
    assert reference() is None
