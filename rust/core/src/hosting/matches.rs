//! Games in a row, with a score across them.

use std::sync::Arc;

use super::positive::Positive;
use crate::cards::Seed;
use crate::engine::{Config, Game, Position};
use crate::for_game;
use crate::games::AnyGame;
use crate::model::{Error, Result};

/// A game before the present one. It never changes, so it is kept as the text that a save needs.
#[derive(Debug)]
pub(super) struct Finished {
    pub save: Box<str>,
    scores: Box<[i64]>,
}

impl PartialEq for Finished {
    fn eq(&self, other: &Self) -> bool {
        // Saves that differ may differ only in their metadata, which does not count.
        let [ours, theirs] = [self, other].map(|finished| &*finished.save);
        ours == theirs
            || AnyGame::from_json(ours).is_ok_and(|game| AnyGame::from_json(theirs) == Ok(game))
    }
}

/// Games in a row, all dealt from one seed, with a score across them.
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
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub(super) games: Option<Positive>,
    pub(super) target_score: Option<Positive>,
    pub(super) seed: Seed,
    pub(super) game: AnyGame,
    pub(super) finished: Arc<Vec<Arc<Finished>>>,
    finished_totals: Vec<i64>,
}

impl Match {
    /// A match of `games` or, in a race, until a total reaches `target_score`, whichever comes
    /// first. It fails with neither, with a limit of 0, or with a target in another kind of game.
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
            let why = "only Racing Demon has a target_score: give a number of games";
            return Err(Error::Setup(why.into()));
        }
        Ok(Self {
            games: games.map(|games| Positive::new("games", games)).transpose()?,
            target_score: target_score.map(|to| Positive::new("target_score", to)).transpose()?,
            seed,
            game: Game::from_seed(config, seed_of_game(seed, 1)).into(),
            finished: Arc::default(),
            finished_totals: vec![0; config.players()],
        })
    }

    /// The game in play, or the one just finished.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The same, to make moves in. A match whose game is swapped for another will not load.
    pub fn game_mut(&mut self) -> &mut AnyGame {
        &mut self.game
    }

    /// Which game that is, from 1.
    pub fn game_number(&self) -> u64 {
        self.finished.len() as u64 + 1
    }

    /// The most games that will be played.
    pub fn games(&self) -> Option<u64> {
        self.games.map(|games| games.0)
    }

    /// The total that ends the match.
    pub fn target_score(&self) -> Option<u64> {
        self.target_score.map(|target| target.0)
    }

    /// The scores of each finished game.
    pub fn results(&self) -> Vec<Vec<i64>> {
        let earlier = self.finished.iter().map(|game| game.scores.to_vec());
        earlier.chain(self.game.is_over().then(|| self.game.scores())).collect()
    }

    /// Each seat's total over the finished games.
    pub fn totals(&self) -> Vec<i64> {
        let mut totals = self.finished_totals.clone();
        if self.game.is_over() {
            totals.iter_mut().zip(self.game.scores()).for_each(|(total, score)| *total += score);
        }
        totals
    }

    /// Whether the last game has ended.
    pub fn is_over(&self) -> bool {
        let has_reached = |target: u64| self.totals().iter().any(|&total| total >= target as i64);
        self.game.is_over()
            && (self.games() == Some(self.game_number())
                || self.target_score().is_some_and(has_reached)
                // The rules may refuse the pot that is left, where the ante is tiny.
                || for_game!(&self.game, game => next_config(game).is_err()))
    }

    /// The seats with the highest total; empty until the match is over.
    pub fn winners(&self) -> Vec<usize> {
        let totals = self.totals();
        let best = totals.iter().max().filter(|_| self.is_over());
        (0..totals.len()).filter(|&seat| Some(&totals[seat]) == best).collect()
    }

    /// Deals the next game. It fails while a game is running, and when the match is over.
    pub fn next_game(&mut self) -> Result<()> {
        let number = self.game_number();
        if !self.game.is_over() {
            return Err(Error::State(format!("game {number} is not over: finish it or stop() it")));
        }
        if self.is_over() {
            return Err(Error::State("the match is over".into()));
        }
        let seed = seed_of_game(self.seed, number + 1);
        let (next, save) = for_game!(&self.game, game => {
            (Game::from_seed(next_config(game)?, seed).into(), game.to_json())
        });
        self.finished_totals = self.totals();
        let finished = Finished { save: save.into(), scores: self.game.scores().into() };
        Arc::make_mut(&mut self.finished).push(Arc::new(finished));
        self.game = next;
        Ok(())
    }
}

fn seed_of_game(seed: Seed, number: u64) -> Seed {
    seed.derive("cardrules-match", number)
}

fn next_config<P: Position>(game: &Game<P>) -> Result<Config<P>> {
    Config::new(game.position().players(), game.position().next_options())
}
