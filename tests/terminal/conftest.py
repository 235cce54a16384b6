import io

import pytest

from cardrules._cli import main


@pytest.fixture(autouse=True)
def empty_folders_and_usual_screen(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    temporary = str(tmp_path_factory.mktemp("temporary"))
    monkeypatch.setattr("tempfile.tempdir", temporary)
    monkeypatch.setenv("TMPDIR", temporary)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command on typed lines, and gives what it printed before and after each.

    A function among the lines is called at that prompt, and gives the line.
    """

    def run(command, lines=(), status=0):
        remaining, printed = iter(lines), []

        def answer(prompt):
            printed.append(capsys.readouterr().out)
            line = next(remaining, None)
            if line is None:
                raise EOFError
            return line() if callable(line) else line

        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr("sys.stdin", io.StringIO())
        assert main(command.split()) == status
        return [*printed, "".join(capsys.readouterr())]

    return run
