//! Games in a row, with a score across them.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::positive::Positive;
use super::scoring::{Version1Results, leaders_of, result_of};
use crate::cards::Seed;
use crate::engine::{Config, Game, Options, Position, team_totals};
use crate::games::{AnyGame, card_lottery};
use crate::model::{Conflict, Error, Expected, Metadata, Result, WrongTime};

/// The games before the present one. They never change, so each is kept as the text of its save,
/// which a save of the match then only has to copy.
#[derive(Clone, Debug, Default)]
pub(super) struct Finished {
    /// The scores of each; `None` for one that counts for nothing.
    pub results: Vec<Option<Vec<i64>>>,
    /// The saves of the latest games. Earlier ones are missing if the match was loaded from a brief
    /// save.
    pub saves: Vec<Arc<str>>,
}

impl PartialEq for Finished {
    fn eq(&self, other: &Self) -> bool {
        // Two saves may differ only in their metadata, which equality ignores.
        let are_equal = |(ours, theirs): (&Arc<str>, &Arc<str>)| {
            ours == theirs
                || AnyGame::from_json(ours).is_ok_and(|game| AnyGame::from_json(theirs) == Ok(game))
        };
        self.results == other.results
            && self.saves.iter().rev().zip(other.saves.iter().rev()).all(are_equal)
    }
}

/// All of a match but its metadata and its present game, which a binding keeps as objects of its
/// own.
#[derive(Clone, Debug)]
pub struct Scoresheet {
    pub(super) games: Option<Positive>,
    pub(super) target_score: Option<Positive>,
    pub(super) seed: Seed,
    pub(super) finished: Arc<Finished>,
    pub(super) finished_totals: Vec<i64>,
    /// Whether `Table::finish` has made the present game the last.
    pub(super) is_cut_short: bool,
    pub(super) has_growing_demon: bool,
    /// The numbers of the games whose options the host changed, ascending.
    pub(super) changed: Vec<u64>,
    pub(super) version_1_results: Version1Results,
}

impl Scoresheet {
    /// Takes a match apart.
    pub fn split(series: Match) -> (Self, AnyGame, Metadata) {
        (series.sheet, series.game, series.metadata)
    }

    /// The match, given the other parts.
    pub fn with(&self, game: AnyGame, metadata: Metadata) -> Match {
        Match { metadata, game, sheet: self.clone() }
    }
}

/// Several games in a row, all dealt from one seed, with a running total for each seat.
///
/// Play the game that [`game_mut`](Self::game_mut) gives, and then call
/// [`next_game`](Self::next_game). Or hand the match to a [`Table`](crate::Table), which deals each
/// game itself.
///
/// # Examples
///
/// ```
/// use cardrules::{AnyGame, Config, Entry, Match, Move, RacingDemon, Seed};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let mut series = Match::new(config, Some(3), None, Seed::from(7))?;
/// if let AnyGame::RacingDemon(game) = series.game_mut() {
///     game.play(0, Move::Ready)?;
///     game.play(1, Move::Ready)?;
///     game.submit(Entry::by_host(Move::Stop), None)?;
/// }
/// series.next_game()?;
/// assert_eq!((series.game_number(), series.totals()), (2, vec![-13, -13]));
/// assert_eq!(Match::from_json(&series.to_json()?)?, series);
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    /// Your own data, which saves keep.
    pub metadata: Metadata,
    pub(super) game: AnyGame,
    pub(super) sheet: Scoresheet,
}

impl Match {
    /// A match that ends after `games` games or, in Racing Demon, when a total reaches
    /// `target_score`, whichever comes first.
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] if a limit is 0 or above 2<sup>53</sup> - 1. [`Error::Conflict`] if
    /// both are `None`, or for a target score in the lottery.
    pub fn new<P: Position>(
        config: Config<P>,
        games: Option<u64>,
        target_score: Option<u64>,
        seed: Seed,
    ) -> Result<Self>
    where
        AnyGame: From<Game<P>>,
    {
        if games.is_none() && target_score.is_none() {
            return Err(Conflict::MatchWithoutEnd.into());
        }
        if target_score.is_some() && !P::IS_RACE {
            return Err(Conflict::LotteryWithTargetScore.into());
        }
        let sheet = Scoresheet {
            games: games.map(|games| Positive::new("games", games)).transpose()?,
            target_score: target_score.map(|to| Positive::new("target_score", to)).transpose()?,
            seed,
            finished: Arc::default(),
            finished_totals: vec![0; config.players()],
            is_cut_short: false,
            has_growing_demon: false,
            changed: Vec::new(),
            version_1_results: Version1Results::default(),
        };
        let game = Game::from_seed(config, seed_of_game(seed, 1)).into();
        Ok(Self { metadata: Metadata::default(), game, sheet })
    }

    /// Adds the rule that a seat which goes out gets one more card in its demon in all later games,
    /// up to 26.
    ///
    /// # Errors
    ///
    /// [`Error::Conflict`] unless the game is Racing Demon.
    pub fn with_growing_demon(mut self) -> Result<Self> {
        if self.game.as_race().is_none() {
            return Err(Conflict::LotteryWithGrowingDemon.into());
        }
        self.sheet.has_growing_demon = true;
        Ok(self)
    }

    /// The game in play, or the one just finished.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The present game, to make moves in. Do not replace it with another game: the match's save
    /// would then not load.
    pub fn game_mut(&mut self) -> &mut AnyGame {
        &mut self.game
    }

    /// A copy of the game with this number, from 1, as it ended or as it now stands.
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] if the match has not dealt that game. [`Error::GameNotKept`] if the
    /// match came from a brief save, which dropped it.
    pub fn get_game(&self, number: u64) -> Result<AnyGame> {
        let present = self.game_number();
        if !(1..=present).contains(&number) {
            return Err(Error::argument(
                "number",
                Expected::Range { min: 1, max: present },
                number,
            ));
        }
        if number == present {
            return Ok(self.game.clone());
        }
        let saves = &self.sheet.finished.saves;
        let first_kept = present - saves.len() as u64;
        let index =
            number.checked_sub(first_kept).ok_or(Error::GameNotKept { number, first_kept })?;
        AnyGame::from_json(&saves[index as usize])
    }

    /// The number of the present game, from 1.
    pub fn game_number(&self) -> u64 {
        self.sheet.finished.results.len() as u64 + 1
    }

    /// The most games that will be played.
    pub fn games(&self) -> Option<u64> {
        self.sheet.games.map(|games| games.0)
    }

    /// The total that ends the match.
    pub fn target_score(&self) -> Option<u64> {
        self.sheet.target_score.map(|target| target.0)
    }

    /// The present game's scores, once they count.
    fn last_result(&self) -> Option<Vec<i64>> {
        result_of(self.game_number(), &self.game, self.sheet.version_1_results)
    }

    /// The scores of each finished game. One that ended before its play began counts for nothing,
    /// and is left out.
    pub fn results(&self) -> Vec<Vec<i64>> {
        self.sheet.finished.results.iter().flatten().cloned().chain(self.last_result()).collect()
    }

    /// Each seat's total over the finished games.
    pub fn totals(&self) -> Vec<i64> {
        let mut totals = self.sheet.finished_totals.clone();
        add(&mut totals, &self.last_result().unwrap_or_default());
        totals
    }

    /// Each team's total over the finished games, by team number; `None` if the present game has no
    /// teams.
    pub fn team_totals(&self) -> Option<Vec<i64>> {
        let totals = self.totals();
        self.game.teams().map(|teams| team_totals(teams, |seat| totals[seat]))
    }

    /// Whether the last game has ended.
    pub fn is_over(&self) -> bool {
        self.game.is_over()
            && (self.sheet.is_cut_short
                || self.is_limit(self.game_number(), &self.totals())
                // With a tiny ante, the pot that is left may be too small to start another lottery.
                || self.following_game(Map::new()).is_err())
    }

    /// Whether the match ends with these totals after this many games.
    pub(super) fn is_limit(&self, games: u64, totals: &[i64]) -> bool {
        let by_team = self.game.teams().map(|teams| team_totals(teams, |seat| totals[seat]));
        let totals = by_team.as_deref().unwrap_or(totals);
        let is_reached = |target: u64| totals.iter().any(|&total| total >= target as i64);
        self.games() == Some(games) || self.target_score().is_some_and(is_reached)
    }

    /// The seats with the highest total, or in the teams with the highest. It is empty until the
    /// match is over, and if no game counted.
    pub fn winners(&self) -> Vec<usize> {
        let has_winners = self.last_result().is_some()
            || self.sheet.finished.results.iter().any(Option::is_some)
            || self.sheet.version_1_results.has_winners;
        if has_winners && self.is_over() {
            leaders_of(&self.game, &self.totals())
        } else {
            Vec::new()
        }
    }

    /// Deals the next game.
    ///
    /// # Errors
    ///
    /// [`Error::WrongTime`] if the present game is still running, or the match is over.
    pub fn next_game(&mut self) -> Result<()> {
        self.next_game_with(Map::new())
    }

    /// Deals the next game with some options changed, for that game and all later ones.
    ///
    /// # Errors
    ///
    /// As for [`next_game`](Self::next_game). Also the errors of [`Config::new`] and
    /// [`Options::from_map`].
    pub fn next_game_with(&mut self, changes: Map<String, Value>) -> Result<()> {
        let number = self.game_number();
        if !self.game.is_over() {
            return Err(WrongTime::GameNotOver { number }.into());
        }
        if self.is_over() {
            return Err(WrongTime::MatchOver.into());
        }
        let (next, is_changed) = self.following_game(changes)?;
        let save = self.game.to_json()?;
        if is_changed {
            self.sheet.changed.push(number + 1);
        }
        self.add_result(self.last_result());
        Arc::make_mut(&mut self.sheet.finished).saves.push(save.into());
        self.game = next;
        Ok(())
    }

    /// The game that follows this one, and whether the changes made a difference to its options.
    fn following_game(&self, changes: Map<String, Value>) -> Result<(AnyGame, bool)> {
        match &self.game {
            AnyGame::RacingDemon(game) => {
                let race = game.position();
                let grows = self.sheet.has_growing_demon;
                self.deal(
                    race,
                    if grows { race.grown_options() } else { race.next_options() },
                    changes,
                )
            }
            AnyGame::CardLottery(game) => {
                let lottery = game.position();
                let next = lottery.next_options();
                // The antes of a game that counts for nothing were never paid.
                let pot =
                    if self.last_result().is_some() { next.pot } else { lottery.options().pot };
                self.deal(lottery, card_lottery::Options { pot, ..next }, changes)
            }
        }
    }

    fn deal<P: Position>(
        &self,
        last: &P,
        usual: P::Options,
        changes: Map<String, Value>,
    ) -> Result<(AnyGame, bool)>
    where
        AnyGame: From<Game<P>>,
    {
        let mut options = usual;
        if !changes.is_empty() {
            options = P::Options::from_map(usual.to_map().into_iter().chain(changes).collect())?;
        }
        let config = Config::new(last.players(), options)?;
        let game = Game::from_seed(config, self.seed_of_game(self.game_number() + 1));
        Ok((game.into(), options != usual))
    }

    pub(super) fn seed_of_game(&self, number: u64) -> Seed {
        seed_of_game(self.sheet.seed, number)
    }

    pub(super) fn add_result(&mut self, result: Option<Vec<i64>>) {
        add(&mut self.sheet.finished_totals, result.as_deref().unwrap_or_default());
        Arc::make_mut(&mut self.sheet.finished).results.push(result);
    }

    /// Makes the present game the last.
    pub(super) fn cut_short(&mut self) {
        self.sheet.is_cut_short = true;
    }
}

/// The host's metadata does not count.
impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.sheet, &other.sheet);
        ours.games == theirs.games
            && ours.target_score == theirs.target_score
            && ours.seed == theirs.seed
            && ours.has_growing_demon == theirs.has_growing_demon
            && ours.is_cut_short == theirs.is_cut_short
            && ours.finished == theirs.finished
            && self.game == other.game
            && self.last_result() == other.last_result()
    }
}

fn add(totals: &mut [i64], scores: &[i64]) {
    for (total, score) in totals.iter_mut().zip(scores) {
        *total += score;
    }
}

fn seed_of_game(seed: Seed, number: u64) -> Seed {
    seed.derive("cardrules-match", number)
}
