"""Games in a row, with a score across them."""

from collections.abc import Mapping
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack, cast, final

from cardrules import _native, _saving, _seeds
from cardrules._arguments import whole
from cardrules._errors import CardRulesError, SetupError
from cardrules._native import CardLottery, RacingDemon
from cardrules._reading import Misfit, Positive
from cardrules.setups import _AnyKeywords

_Game = TypeVar("_Game", bound=RacingDemon | CardLottery, covariant=True)


class _Save(TypedDict):
    games: Positive | None
    target_score: Positive | None
    seed: str
    dealt: list[dict[str, Any]]


@final
class Match(Generic[_Game]):
    """Games in a row: `games` of them or, in Racing Demon, until a total reaches `target_score`.

    With both, the match ends at whichever comes first. Every deal follows from `seed`, and other
    keywords are the first game's options. Play `match.game`, then call `next_game()`.
    """

    __slots__ = ("_earlier", "_earlier_totals", "_game", "_games", "_seed", "_target_score")

    def __init__(
        self,
        game: type[_Game],
        /,
        games: int | None = None,
        *,
        target_score: int | None = None,
        players: int = 4,
        seed: int | None = None,
        **options: Unpack[_AnyKeywords],
    ) -> None:
        if not any(game is kind for kind in _native.game_classes().values()):
            given = game.__name__ if isinstance(game, type) else f"a {type(game).__name__} object"
            raise TypeError(f"game must be the class RacingDemon or CardLottery, not {given}")
        if games is None and target_score is None:
            raise SetupError("a match needs a number of games or a target score")
        if target_score is not None and not game._IS_RACE:
            raise SetupError("only Racing Demon has a target_score: give a number of games")
        if "decks" in options:
            raise SetupError("a match deals every game from its seed, and takes no decks")
        self._games = None if games is None else whole("games", games, 1)
        self._target_score = (
            None if target_score is None else whole("target_score", target_score, 1)
        )
        self._seed = _seeds.given_or_fresh(seed)
        self._earlier: list[_Game] = []
        self._game = self._deal(game, players, 1, options)
        self._earlier_totals = (0,) * self._game.players

    @property
    def game(self) -> _Game:
        """The game in play, or the one just finished."""
        return self._game

    @property
    def game_number(self) -> int:
        """Which game that is, from 1."""
        return len(self._earlier) + 1

    @property
    def games(self) -> int | None:
        """The most games that will be played."""
        return self._games

    @property
    def target_score(self) -> int | None:
        """The total that ends the match."""
        return self._target_score

    @property
    def results(self) -> tuple[tuple[int, ...], ...]:
        """The scores of each finished game."""
        return tuple(game.scores for game in (*self._earlier, self._game) if game.is_over)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the finished games."""
        if not self._game.is_over:
            return self._earlier_totals
        return tuple(map(sum, zip(self._earlier_totals, self._game.scores, strict=True)))

    @property
    def is_over(self) -> bool:
        """Whether the last game has ended."""
        return self._game.is_over and self._following() is None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total; empty until the match is over."""
        if not self.is_over:
            return ()
        totals = self.totals
        best = max(totals)
        return tuple(seat for seat, total in enumerate(totals) if total == best)

    def next_game(self) -> _Game:
        """Deals the next game, once this one is over, and returns it."""
        if not self._game.is_over:
            raise CardRulesError(f"game {self.game_number} is not over: finish it or stop() it")
        following = self._following()
        if following is None:
            raise CardRulesError("the match is over")
        # A copy, so that an undo on the caller's old game cannot change the totals.
        self._earlier.append(cast(_Game, self._game.copy()))
        self._earlier_totals = self.totals
        self._game = following
        return following

    def _following(self) -> _Game | None:
        """The game that would come after this finished one, if any."""
        if self.game_number == self._games:
            return None
        if self._target_score is not None and max(self.totals) >= self._target_score:
            return None
        game = self._game
        try:
            return self._deal(type(game), game.players, self.game_number + 1, game._next_options())
        except SetupError:
            # The rules refuse the pot that is left, as they may where the ante is tiny.
            return None

    def _deal(self, kind: Any, players: int, number: int, options: Mapping[str, Any]) -> _Game:
        seed = _seeds.derive(b"cardrules-match", self._seed, number)
        return cast(_Game, kind(players, seed=seed, **options))

    def copy(self) -> Self:
        """An independent match at the same point."""
        twin = object.__new__(type(self))
        twin._games, twin._target_score, twin._seed = self._games, self._target_score, self._seed
        twin._earlier, twin._earlier_totals = self._earlier.copy(), self._earlier_totals
        twin._game = cast(_Game, self._game.copy())
        return twin

    __copy__ = copy

    def to_json(self) -> str:
        """The match as a save. It holds every secret, the later deals included."""
        return _saving.dump(self._to_save())

    @classmethod
    def from_json(cls, text: str | bytes) -> "Match[RacingDemon | CardLottery]":
        """The match in a save. Every game is played again, so the totals are true."""
        with _saving.loading("match"):
            return cls._from_save(_saving.load(text))

    def _to_save(self) -> dict[str, Any]:
        dealt = [_saving.plain_game(game) for game in (*self._earlier, self._game)]
        save = _Save(
            games=self._games, target_score=self._target_score, seed=str(self._seed), dealt=dealt
        )
        return _saving.headed("match", dict(save))

    @staticmethod
    def _from_save(plain: Any) -> "Match[RacingDemon | CardLottery]":
        save = _saving.body("match", _Save, plain)
        dealt = [_saving.read_game(game) for game in save["dealt"]]
        if not dealt:
            raise Misfit("holds no game")
        match: Match[RacingDemon | CardLottery] = Match(
            type(dealt[0]),
            save["games"],
            target_score=save["target_score"],
            players=dealt[0].players,
            seed=_seeds.from_text(save["seed"]),
            **dealt[0].options,
        )
        for number, game in enumerate(dealt, 1):
            if number > 1:
                if match.is_over or not match.game.is_over:
                    raise Misfit(f"holds a game {number} that cannot follow the one before")
                match.next_game()
            if _opening(game) != _opening(match.game):
                raise Misfit(f"holds a game {number} that this match did not deal")
            match._game = game
        return match

    def __reduce__(self) -> tuple[Any, ...]:
        return Match.from_json, (self.to_json(),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in Match.__slots__)

    def __repr__(self) -> str:
        kind = type(self._game).__name__
        return f"<Match of {kind} game_number={self.game_number} totals={self.totals}>"


def _opening(game: RacingDemon | CardLottery) -> list[Any]:
    save = _saving.plain_game(game)
    return [save[field] for field in ("game", "players", "options", "start")]
