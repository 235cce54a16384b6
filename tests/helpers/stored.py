"""A sample of everything that can be stored, which between them use every optional field.

`python tests/helpers/stored.py tests/fixtures/VERSION` writes them as the installed release does,
with what each must show when it is opened. Do that once for each release.
"""

import dataclasses
import json
import pickle
import sys
from collections.abc import Mapping
from pathlib import Path

import cardrules
from cardrules import CardLottery, CardRulesError, Match, RacingDemon, Table, bots, testing

NOTES = {"Event": "Кубок <1>", "Site": 'the "club"'}
HOUSE_RULES = {"teams": [0, 1, 0, 1], "handicaps": [0, 2, -1, 0], "hidden_start": True}


def play_on(game, moves):
    """Plays by a habit that no release may change."""
    for step in range(moves):
        if not game.is_over:
            seat = game.to_move[step % len(game.to_move)]
            game.play(seat, game.legal_moves(seat)[0])
    return game


def noted(subject):
    subject.metadata = NOTES
    return subject


def a_match(seed=2**255):
    match = Match(RacingDemon, 4, players=2, seed=seed, demon_size=2, growing_demon=True)
    play_on(match.game, 10_000)
    play_on(match.next_game(penalty=2), 10_000)
    play_on(match.next_game(), 9)
    return noted(match)


def ask(table, seat, now, number, **request):
    request = {"type": "move", "id": number, "game_number": table.game_number, **request}
    return table.receive(seat, request, now)


def a_busy_table():
    """Named clients have been answered, and have requests that wait for the window."""
    seats = {2: bots.greedy(oversight=0.25), 3: bots.search(playouts=3, oversight=0.5)}
    game = play_on(RacingDemon(4, seed=5, **HOUSE_RULES), 4)
    table = Table(game, 0, bots=seats, bot_delay={2: 40, 3: 50}, window=0.5, as_text=True, seed=1)
    ask(table, 0, 1, 1, move="turn", client="phone")
    ask(table, 0, 1, 2, move="out", client="phone")
    ask(table, 1, 1, 1, type="stuck")
    table.tick(2)
    ask(table, 0, 2, 1, move="turn", client="laptop")
    ask(table, 1, 2, 2, type="stuck", withdraw=True)
    return noted(table)


def a_rematch():
    table = Table(a_match(), 0, hold="centre", seed=2)
    table.finish(1)
    table.rematch(a_match(seed=1), 2)
    table.suspend(3)
    return table


def a_slow_network():
    """The window follows the round trips, and a request that came too early is kept."""
    table = Table(play_on(RacingDemon(2, seed=6), 2), 0, seed=5)
    request = {"type": "move", "game_number": 1, "move": "turn"}
    table.receive(1, {**request, "id": 1}, 1, round_trip=0.25)
    table.receive(0, {**request, "id": 3, "after": 2, "keep": True, "client": "phone"}, 1)
    return table


def a_timed_game():
    table = Table(play_on(RacingDemon(2, seed=7), 2), 0, bots={1: "greedy"}, seed=6)
    for number in range(1, 6):
        table.tick(number * 1.25)
        ask(table, 0, number * 1.25, number, move="turn")
    return table.game


def a_match_with_a_void_game():
    match = Match(CardLottery, 3, players=2, seed=8)
    match.game.stop()
    play_on(match.next_game(), 10_000)
    play_on(match.next_game(), 3)
    return match


def an_empty_table():
    table = Table(play_on(CardLottery(2, seed=3), 5), 0, suspend_when_empty=True, seed=3)
    table.leave(0, 1)
    table.leave(1, 1)
    return table


def finished(hosted):
    table = Table(hosted, 0, seed=4)
    table.finish(1)
    return table


def error_of(action):
    try:
        action()
    except CardRulesError as error:
        return error


class AcceptsAnything:
    def __call__(self, request):
        return {"accepted": True}


def subjects():
    race = noted(play_on(RacingDemon(4, seed=2**255, **HOUSE_RULES), 40))
    lottery = play_on(CardLottery(3, seed=1, variant="tricks"), 38)
    return {
        "race": race,
        "race-hidden": play_on(RacingDemon(4, seed=1, **HOUSE_RULES), 2),
        "race-decks": play_on(RacingDemon.nerts(4, decks=race.decks), 30),
        "race-position": RacingDemon.from_position(race.to_position(), **HOUSE_RULES),
        "race-timed": a_timed_game(),
        "lottery": lottery,
        "lottery-position": CardLottery.from_position(lottery.to_position(), variant="tricks"),
        "match": a_match(),
        "match-cut-short": finished(a_match()).match,
        "match-void-game": a_match_with_a_void_game(),
        "table": a_busy_table(),
        "table-slow-network": a_slow_network(),
        "table-rematch": a_rematch(),
        "table-empty": an_empty_table(),
        "table-finished": finished(play_on(CardLottery(2, seed=3), 5)),
        "values": [
            *(game.view(1) for game in (race, lottery)),
            *lottery.events(1),
            *race.events(1, 30),
            race.options,
            cardrules.Card("Ts"),
            cardrules.Move("lead 7c 7h"),
            error_of(lambda: cardrules.Move("cnetre 2h")),
            error_of(lambda: race.play(0, "out")),
            bots.greedy(oversight=0.25),
            bots.search(playouts=3, oversight=0.5),
            cardrules.simulate(RacingDemon, 3, seed=1),
            cardrules.fuzz(games=2, seed=1),
            cardrules.check(RacingDemon, AcceptsAnything(), games=1, seed=1),
            testing.check_network(moves=5),
            *cardrules.analyse(race, 0, playouts=30, seed=1),
            cardrules.review(play_on(race.copy(), 10_000), seed=1),
        ],
    }


def forms(subject):
    """The ends of the files' names, and their contents."""
    written = {"pickle": pickle.dumps(subject, 5)}
    if not isinstance(subject, list):
        written["json"] = subject.to_json().encode()
    if isinstance(subject, Match | Table):
        written["brief.json"] = subject.to_json(brief=True).encode()
    if isinstance(subject, cardrules.Game):
        written["txt"] = subject.to_record().encode()
    return written


def plain(value):
    """A value as JSON has it, less the sentences, which may improve."""
    if isinstance(value, str) and value.startswith('{"type"'):
        return plain(json.loads(value))
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, CardRulesError):
        return [type(value).__name__, value.code]
    if dataclasses.is_dataclass(value):
        return plain({part.name: getattr(value, part.name) for part in dataclasses.fields(value)})
    if isinstance(value, Mapping):
        return {str(key): plain(part) for key, part in value.items() if key != "message"}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value if value is None or isinstance(value, int | float | str) else repr(value)


def shown(subject):
    """What it holds and, for a game or a table, how it goes on. No bot gets to choose."""
    if isinstance(subject, list):
        return plain(subject)
    if isinstance(subject, Table):
        facts = [subject.wake_at, subject.is_over, subject.is_suspended, subject.metadata]
        mail = [subject.tick(4), subject.receive(0, {"type": "sync"}, 4)]
        mail += [ask(subject, 0, 4, 2, move="out", client="phone"), subject.tick(5)]
        is_text = isinstance(mail[1][0][1], str)
        return plain([facts, is_text, mail, subject.match and shown(subject.match)])
    if isinstance(subject, Match):
        facts = [subject.game_number, subject.results, subject.is_over, subject.winners]
        facts += [subject.metadata, shown(subject.game)]
        return plain([facts, subject.is_over or subject.next_game().view(0)])
    now = [subject.metadata, subject.view(1), subject.to_position()]
    if subject.times is not None:
        now += [subject.times, subject.by_bot]
    return plain([plain(now), play_on(subject, 10_000).move_count, subject.end, subject.scores])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    for name, subject in subjects().items():
        for ending, content in forms(subject).items():
            (folder / f"{name}.{ending}").write_bytes(content)
        (folder / f"{name}.shown").write_text(json.dumps(shown(subject)), "utf-8")
