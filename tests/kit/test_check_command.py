"""`cardrules check`, on programs in processes of their own."""

import gc
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import cardrules
from cardrules._cli import main
from planted import Program
from processes import PEAK, words_of
from processes import run as run_python

ROOT = Path(__file__).parents[2]
PLANTED = [sys.executable, "-m", "planted", "--tell", "accepted,legal_moves,scores,end"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals")
on_windows = pytest.mark.skipif(os.name != "nt", reason="it concerns Windows")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "helpers"), prepend=os.pathsep)

    def run(flags, *command):
        status = main(["check", *flags.split(), *(["--", *map(str, command)] if command else [])])
        return status, "".join(capsys.readouterr())

    return run


def python(code):
    return [sys.executable, "-uc", f"import os, sys, time\n{code}"]


def is_running(pid):
    """A process whose parent has gone may be left for nobody to reap."""
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_a_sound_program_passes_and_leaves_no_file(run, tmp_path):
    status, text = run("nerts --games 4 --players 1-2 -o columns=3", *PLANTED)
    assert (status, [*tmp_path.iterdir()]) == (0, [])
    assert all(words in text for words in ["in 4 games", "Moments", "Refusals", "No difference"])


def test_the_search_ends_when_its_time_is_up(run):
    assert run("card-lottery --seconds 0.05", *PLANTED)[0] == 0


def test_a_difference_leaves_a_record_and_the_command_that_replays_it(run, tmp_path):
    faulty = [*PLANTED, "--fault", "refused_card_buried"]
    status, text = run("racing-demon --seed 1 --games 100", *faulty)
    assert status == 1
    assert cardrules.from_record((tmp_path / "cardrules-fault-1.txt").read_bytes()).move_count < 6
    [sentence] = [line for line in text.splitlines() if line.startswith("DIFFERENCE")]
    _, _, game, flag, _, *command = words_of(text.splitlines()[-1])
    status, text = run(f"{game} {flag}", *command)
    assert (status, sentence in text, command) == (1, True, faulty)
    assert run(f"{game} {flag}", *PLANTED)[0] == 0
    assert len([*tmp_path.iterdir()]) == 1


def test_keeping_going_ends_with_the_command_that_shows_only_the_faults(run, tmp_path):
    sound = [*PLANTED, "--convention=ready", "--convention=stall"]
    faulty = [*sound, "--fault=king_on_ace"]
    status, text = run(
        "nerts --keep-going --seed 1 --games 100 --players 2 --record r.txt", *faulty
    )
    assert (status, "--- 2 conventions ---" in text, "--- 1 fault ---" in text) == (1, True, True)
    assert sorted(os.listdir()) == ["r-1.txt", "r-2.txt", "r.txt"]
    _, _, *words = words_of(text.splitlines()[-1])
    flags = " ".join(words[: words.index("--")])
    assert flags == "nerts --keep-going --ignore ready --ignore stall --players 2 --games 100"
    assert run(flags, *sound)[0] == 0
    status, text = run("nerts --replay r.txt", *faulty)
    assert (status, "(column_mismatch)" in text, "Passed over: ready" in text) == (1, True, True)


def test_a_number_of_seats_with_its_own_option_gets_its_own_command(run):
    five_columns_for_three = python(
        "import json, planted\n"
        "program = planted.Program(tell=['views'])\n"
        "for message in map(json.loads, sys.stdin):\n"
        "    if message.get('players') == 3: message['options']['columns'] = 5\n"
        "    print(json.dumps(program(message)))"
    )
    status, text = run("nerts --keep-going --seed 1 --games 20", *five_columns_for_three)
    commands = text.split("From now on, check it with:")[1]
    flags = re.findall(r"--keep-going (.*) --games", commands)
    assert (status, flags) == (1, ["--players 2", "-o columns=5 --players 3", "--players 4"])


def test_a_plain_record_replays_with_conventions_ignored(run):
    game = cardrules.RacingDemon(2, seed=1)
    for seat, move in [(0, "ready"), (1, "ready"), *[(0, "turn")] * 15]:
        game.play(seat, move)
    Path("r.txt").write_text(game.to_record())
    program = [*PLANTED, "--convention=ready", "--convention=turn_over_and_show"]
    status, text = run("racing-demon --replay r.txt", *program)
    assert (status, "--ignore ready" in text) == (1, True)
    status, text = run("racing-demon --replay r.txt --ignore ready,turn_over_and_show", *program)
    assert (status, "14 moves checked" in text) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("field", ["scores", "notes"])
def test_a_huge_answer_takes_little_memory(field):
    huge = f"input(); print('{{\"{field}\": [' + '0,' * 25_000_000 + '0]}}'); input()"
    code = (
        "import cardrules\n"
        f"report = cardrules.check(cardrules.RacingDemon, {python(huge)}, games=1, timeout=600)\n"
        "print(report.fault)\n"
        "print(peak())"
    )
    fault, memory = run_python(PEAK, code, timeout=600).splitlines()
    assert ("far more than a right answer" in fault) == (field == "scores")
    assert int(memory) < 400 << 20


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sys.exit('out of \\x1b[31mcheese')", ["status 1", r"| out of \x1b[31mcheese"]),
        ("input(); print('Loading...'); input()", ["'Loading...', which is not one line of JSON"]),
        ("input(); sys.stdout.buffer.write(b'\\xff\\n'); input()", ["not one line of JSON"]),
        ("input(); print('[' * 100_000); input()", ["not one line of JSON"]),
        ("while True: print('{\"accepted\": true}')", ["more than one line"]),
        ("while True: input(); print('{\"end\": 1}\\n{}')", ["more than one line"]),
        ("while True: print('x' * 2**20, end='')", ["64 MiB with no end of line"]),
        ("os.close(1); time.sleep(600)", ["closed its standard output"]),
    ],
)
def test_a_program_that_breaks_down_gets_a_clear_message(run, code, words):
    status, text = run("racing-demon --timeout 60 --record r.txt", *python(code))
    assert status == 2
    assert all(each in text for each in ["BREAKDOWN", *words]), text
    assert len(text) < 10_000
    cardrules.from_record(Path("r.txt").read_bytes())


def test_a_crash_in_play_is_shrunk(run):
    code = (
        "import json, planted\nprogram = planted.Program(tell=[])\nfor line in sys.stdin:\n"
        " answer = program(json.loads(line))\n"
        " assert not (answer.get('accepted') and 'centre 3' in line), 'no threes'\n"
        " print(json.dumps(answer))"
    )
    status, text = run("racing-demon --seed 1 --games 50 --record r.txt", *python(code))
    assert (status, "AssertionError: no threes" in text) == (2, True)
    assert cardrules.from_record(Path("r.txt").read_bytes()).move_count == 5


STUBBORN = (
    "import signal, subprocess; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']).pid\n"
    "open('new', 'w').write(f'{os.getpid()} {child}'); os.rename('new', 'pids')\n"
    "while True: print('busy' * 1000, file=sys.stderr)"
)


def test_a_program_that_hangs_is_stopped_with_its_children(run):
    # The first message is more than a pipe holds, and is never read.
    status, text = run("racing-demon --timeout 3 --players 255", *python(STUBBORN))
    assert (status, "no answer in 3 s" in text, "| busy" in text) == (2, True, True)
    assert eventually(lambda: not any(map(is_running, Path("pids").read_text().split())))


@on_posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_the_program_too(tmp_path, name):
    command = [sys.executable, "-m", "cardrules", "check", "nerts", "--timeout=600", "--"]
    pids, number = tmp_path / "pids", signal.Signals[name]
    # A shell that starts the tests in the background has them ignore Ctrl-C.
    heed = lambda: signal.signal(number, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*command, *python(STUBBORN)], cwd=tmp_path, preexec_fn=heed) as checker:
        assert eventually(pids.exists)
        checker.send_signal(number)
    assert checker.returncode == 128 + number
    assert eventually(lambda: not any(map(is_running, pids.read_text().split())))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_the_program_dies_with_a_python_that_is_killed_in_check(tmp_path, name):
    if not hasattr(signal, name):
        pytest.skip(f"there is no {name} here")
    code = (
        f"import cardrules; cardrules.check(cardrules.RacingDemon, {python(STUBBORN)}, timeout=600)"
    )
    pids, heed = tmp_path / "pids", "import signal; signal.signal(1, signal.SIG_DFL)\n"
    with subprocess.Popen(
        python(heed + code if name == "SIGHUP" else code), cwd=tmp_path
    ) as checker:
        assert eventually(pids.exists)
        checker.send_signal(signal.Signals[name])
    assert eventually(lambda: not any(map(is_running, pids.read_text().split())))


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_ctrl_c_just_as_the_program_starts_stops_it_too(run, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = {*psutil.Process().children()}
    monkeypatch.setattr("threading.Thread.start", interrupt)
    assert run("nerts", *python("time.sleep(60)"))[0] == 130
    assert {*psutil.Process().children()} <= before
    gc.collect()  # No thread is there to close the pipes.


def test_the_command_gets_its_words_as_they_are(run):
    words = ["$HOME; touch x", "--", "--seconds", "*"]
    _, text = run("racing-demon", *python("sys.exit(repr(sys.argv[1:]))"), *words)
    assert f"| {words!r}" in text


@on_windows
def test_a_batch_file_is_found_without_its_ending_and_gets_only_plain_words(run):
    Path("adapter.cmd").write_text(f'@"{sys.executable}" %*\n')
    assert run("racing-demon --games 1", "adapter", *PLANTED[1:])[0] == 0
    status, text = run("racing-demon", "adapter", "a&md", "made")
    assert (status, "would act on the '&'" in text, os.listdir()) == (2, True, ["adapter.cmd"])


@on_windows
def test_the_code_of_a_crash_is_in_hexadecimal(run):
    assert "status 0xC0000005" in run("racing-demon", *python("os._exit(0xC0000005 - 2**32)"))[1]


def test_a_byte_order_mark_and_windows_line_ends_are_read(run):
    code = (
        "import json, planted\nprogram = planted.Program(tell=[])\nfor line in sys.stdin:\n"
        " os.write(1, f'{json.dumps(program(json.loads(line)))}\\r\\n'.encode('utf-8-sig'))"
    )
    assert run("racing-demon --games 1", *python(code))[0] == 0


@pytest.mark.parametrize(
    ("flags", "command", "words"),
    [
        ("nerts", [], "give either a command"),
        ("nerts", ["no such program"], "cannot run 'no such program'"),
        ("nerts --record nowhere/r.txt", PLANTED, "a folder that exists"),
        ("nerts --replay nothing.txt", PLANTED, "nothing.txt"),
        ("nerts -o columns=yes", PLANTED, "columns must be"),
        ("card-lottery --players 1", PLANTED, "players must be from 2"),
        ("nerts --export v.jsonl --ignore stalls", [], "The conventions are ready, stall,"),
        ("nerts --export v.jsonl --seed -1", [], "seed must be"),
    ],
)
def test_bad_use_is_no_difference(run, tmp_path, flags, command, words):
    status, text = run(flags, *command)
    assert (status, words in text, [*tmp_path.iterdir()]) == (2, True, []), text


def test_a_terminal_gets_progress(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert " moves (the 'cli' extra draws a bar)" in run("nerts --games 3", *PLANTED)[1]


@pytest.mark.parametrize("game", ["racing-demon", "card-lottery"])
def test_exported_vectors_hold_for_another_implementation(run, game):
    assert run(f"{game} --games 5 --export a.jsonl") == (0, "")
    lines = Path("a.jsonl").read_text("ascii").splitlines()
    program = Program(tell=["code", "legal_moves", "scores", "end", "winners"])
    steps = [step for line in lines for step in json.loads(line)["steps"]]
    for step in steps:
        answers = [step["answer"], {"code": None, **program(step["message"])}]
        for answer in answers:
            answer.setdefault("code", None)
            answer["legal_moves"] = list(map(sorted, answer["legal_moves"]))
        assert answers[0] == answers[1]
    assert (len(lines), {step["answer"].get("accepted") for step in steps}) == (
        5,
        {None, False, True},
    )
    run(f"{game} --games 1 --export b.jsonl --with-views")
    [first, *_] = json.loads(Path("b.jsonl").read_bytes())["steps"]
    assert first["message"] == steps[0]["message"]
    assert len(first["answer"]["views"]) == first["message"]["players"]


def test_exported_vectors_keep_clear_of_what_is_ignored(run):
    names = ["ready", "stall", "turn_over_and_show", "whole_column_to_space", "nothing_to_turn"]
    assert run(f"nerts --games 40 --export a.jsonl --ignore {','.join(names)}") == (0, "")
    program = Program(conventions=names, tell=["scores", "end"])
    lines = Path("a.jsonl").read_text("ascii").splitlines()
    for step in [step for line in lines for step in json.loads(line)["steps"]]:
        assert program(step["message"]).items() <= step["answer"].items()
    assert (len(lines), any('"ready"' in line for line in lines)) == (40, False)


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_javascript_adapter_passes_until_its_game_is_spoilt(run, tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "check", tmp_path / "copy")
    assert run("racing-demon --games 60 --seed 1", "node", folder / "adapter.mjs")[0] == 0
    source = (folder / "race.mjs").read_text("utf-8")
    (folder / "race.mjs").write_text(
        source.replace("stock.splice(-1)", "stock.splice(-2)"), "utf-8"
    )
    assert run("racing-demon --games 60 --seed 1", "node", folder / "adapter.mjs")[0] == 1
