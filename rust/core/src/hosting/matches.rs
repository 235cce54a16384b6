//! Games in a row, with a score across them.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::positive::Positive;
use crate::cards::Seed;
use crate::engine::{Config, Game, Options, Position, leaders, team_totals};
use crate::for_game;
use crate::games::AnyGame;
use crate::model::{Error, Metadata, Result, spelt};

/// The games before the present one. They never change, so each is kept as the text of its save.
#[derive(Clone, Debug, Default)]
pub(super) struct Finished {
    /// Every seat's score in the first game, then in the second, and so on.
    pub scores: Vec<i64>,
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
        self.scores == other.scores
            && self.saves.iter().rev().zip(other.saves.iter().rev()).all(are_equal)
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
    pub(super) games: Option<Positive>,
    pub(super) target_score: Option<Positive>,
    pub(super) seed: Seed,
    pub(super) game: AnyGame,
    pub(super) finished: Arc<Finished>,
    pub(super) finished_totals: Vec<i64>,
    /// Whether `Table::finish` has made the present game the last.
    pub(super) is_cut_short: bool,
    pub(super) has_growing_demon: bool,
    /// The numbers of the games whose options the host changed, ascending.
    pub(super) changed: Vec<u64>,
}

impl Match {
    /// A match that ends after `games` games or, in Racing Demon, when a total reaches
    /// `target_score`, whichever comes first.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] if both limits are `None`, if one is 0 or above 2<sup>53</sup> - 1, or for
    /// a target score in the lottery.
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
            return Err(Error::Setup("a match needs a number of games or a target score".into()));
        }
        if target_score.is_some() && !P::IS_RACE {
            let name = spelt("target_score");
            let why = format!("only Racing Demon has a {name}: give a number of games");
            return Err(Error::Setup(why));
        }
        Ok(Self {
            games: games.map(|games| Positive::new("games", games)).transpose()?,
            target_score: target_score.map(|to| Positive::new("target_score", to)).transpose()?,
            seed,
            game: Game::from_seed(config, seed_of_game(seed, 1)).into(),
            metadata: Metadata::default(),
            is_cut_short: false,
            has_growing_demon: false,
            changed: Vec::new(),
            finished: Arc::default(),
            finished_totals: vec![0; config.players()],
        })
    }

    /// The error for decks among a match's options.
    #[doc(hidden)]
    pub fn takes_no_decks() -> Error {
        Error::Setup("a match deals every game from its seed, and takes no decks".into())
    }

    /// Adds the rule that a seat which goes out gets one more card in its demon in all later games,
    /// up to 26.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] unless the game is Racing Demon.
    pub fn with_growing_demon(self) -> Result<Self> {
        if for_game!(&self.game, game => game.position().grown_options().is_none()) {
            return Err(Error::Setup(format!(
                "only Racing Demon has a {}",
                spelt("growing_demon")
            )));
        }
        Ok(Self { has_growing_demon: true, ..self })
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

    /// The number of the present game, from 1.
    pub fn game_number(&self) -> u64 {
        (self.finished.scores.len() / self.finished_totals.len()) as u64 + 1
    }

    /// The most games that will be played.
    pub fn games(&self) -> Option<u64> {
        self.games.map(|games| games.0)
    }

    /// The total that ends the match.
    pub fn target_score(&self) -> Option<u64> {
        self.target_score.map(|target| target.0)
    }

    /// The present game's scores, once they count.
    fn last_result(&self) -> Option<Vec<i64>> {
        result_of(&self.game, self.is_cut_short)
    }

    /// The scores of each finished game.
    pub fn results(&self) -> Vec<Vec<i64>> {
        let earlier = self.finished.scores.chunks(self.finished_totals.len()).map(Into::into);
        earlier.chain(self.last_result()).collect()
    }

    /// Each seat's total over the finished games.
    pub fn totals(&self) -> Vec<i64> {
        let mut totals = self.finished_totals.clone();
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
            && (self.is_cut_short
                || self.is_limit(self.game_number(), &self.totals())
                // With a tiny ante, the pot that is left may be too small to start another lottery.
                || for_game!(&self.game, game => self.next_config(game, Map::new()).is_err()))
    }

    /// Whether the match ends with these totals after this many games.
    pub(super) fn is_limit(&self, games: u64, totals: &[i64]) -> bool {
        let by_team = self.game.teams().map(|teams| team_totals(teams, |seat| totals[seat]));
        let totals = by_team.as_deref().unwrap_or(totals);
        let is_reached = |target: u64| totals.iter().any(|&total| total >= target as i64);
        self.games() == Some(games) || self.target_score().is_some_and(is_reached)
    }

    /// The seats with the highest total, or in the teams with the highest; empty until the match is over.
    pub fn winners(&self) -> Vec<usize> {
        if self.is_over() { leaders_of(&self.game, &self.totals()) } else { Vec::new() }
    }

    /// Deals the next game.
    ///
    /// # Errors
    ///
    /// [`Error::State`] if the present game is still running, or the match is over.
    pub fn next_game(&mut self) -> Result<()> {
        self.next_game_with(Map::new())
    }

    /// Deals the next game with some options changed, for that game and all later ones.
    ///
    /// # Errors
    ///
    /// As for [`next_game`](Self::next_game). Also [`Error::Setup`] or [`Error::Type`] if the
    /// options are not valid.
    pub fn next_game_with(&mut self, changes: Map<String, Value>) -> Result<()> {
        let number = self.game_number();
        if !self.game.is_over() {
            return Err(Error::State(format!("game {number} is not over: finish it or stop() it")));
        }
        if self.is_over() {
            return Err(Error::State("the match is over".into()));
        }
        let seed = seed_of_game(self.seed, number + 1);
        let (next, save, is_changed) = for_game!(&self.game, game => {
            let (usual, config) = (self.next_config(game, Map::new())?, self.next_config(game, changes)?);
            (Game::from_seed(config, seed).into(), game.to_json()?, config.options() != usual.options())
        });
        self.changed.extend(is_changed.then_some(number + 1));
        self.book(&self.game.scores());
        Arc::make_mut(&mut self.finished).saves.push(save.into());
        self.game = next;
        Ok(())
    }

    fn next_config<P: Position>(
        &self,
        game: &Game<P>,
        changes: Map<String, Value>,
    ) -> Result<Config<P>> {
        let position = game.position();
        let grown = self.has_growing_demon.then(|| position.grown_options()).flatten();
        let mut options = grown.unwrap_or_else(|| position.next_options());
        if !changes.is_empty() {
            options = P::Options::from_map(options.to_map().into_iter().chain(changes).collect())?;
        }
        Config::new(position.players(), options)
    }

    pub(super) fn book(&mut self, scores: &[i64]) {
        add(&mut self.finished_totals, scores);
        Arc::make_mut(&mut self.finished).scores.extend(scores);
    }
}

/// The host's metadata does not count.
impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        let Self { games, target_score, seed, game, finished, is_cut_short, .. } = other;
        self.has_growing_demon == other.has_growing_demon
            && (
                &self.games,
                &self.target_score,
                &self.seed,
                &self.game,
                &self.finished,
                &self.is_cut_short,
            ) == (games, target_score, seed, game, finished, is_cut_short)
    }
}

/// A game's scores, if it is over. A game that `Table::finish` ended before play began has none.
pub(super) fn result_of(game: &AnyGame, is_cut_short: bool) -> Option<Vec<i64>> {
    let counts = !is_cut_short || for_game!(game, game => game.position().has_begun());
    (game.is_over() && counts).then(|| game.scores())
}

fn add(totals: &mut [i64], scores: &[i64]) {
    totals.iter_mut().zip(scores).for_each(|(total, score)| *total += score);
}

pub(super) fn leaders_of(game: &AnyGame, totals: &[i64]) -> Vec<usize> {
    leaders(totals.len(), game.teams(), |seat| totals[seat]).collect()
}

pub(super) fn seed_of_game(seed: Seed, number: u64) -> Seed {
    seed.derive("cardrules-match", number)
}
