//! A game: a start, a position, and the moves between them.

mod moves;
mod parse;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::history::History;
use crate::cards::{Deck, Purpose, Seed};
use crate::engine::{Config, NoLog, Position, Timing, Timings, View, ViewerEvents, replay};
use crate::model::{
    Conflict, Entry, Error, Event, Expected, Metadata, Move, Refusal, RefusalCode, Result,
};

/// How the first position is made.
#[derive(Clone, Debug)]
pub(crate) enum Start<P> {
    Seed(Seed),
    Decks(Arc<[Deck]>),
    Position(Arc<P>),
}

impl<P: Position> Start<P> {
    fn position(&self, config: Config<P>) -> P {
        let dealt = |next_deck: &mut dyn FnMut() -> Deck| {
            let mut position = P::undealt(config);
            position.deal(next_deck);
            position
        };
        match self {
            Self::Seed(seed) => {
                let mut rng = seed.stream(Purpose::Deal);
                dealt(&mut || Deck::shuffled(&mut rng))
            }
            Self::Decks(decks) => {
                let mut decks = decks.iter().copied();
                dealt(&mut || decks.next().expect("the number of decks was checked"))
            }
            Self::Position(position) => P::clone(position),
        }
    }
}

/// A game: its deal, the moves made and the present position. `P` is
/// [`RacingDemon`](crate::RacingDemon) or [`CardLottery`](crate::CardLottery).
///
/// Every move is checked, and a call that fails changes nothing. The phase, the scores and the
/// seats to move are on the [`position`](Self::position).
///
/// # Examples
///
/// The examples of the methods below start from this game, unless they make their own.
///
/// ```
/// use cardrules::{Config, Game, Phase, Position, RacingDemon, Seed};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let game = Game::from_seed(config, Seed::from(7));
/// assert_eq!(game.position().phase(), Phase::Ready);
/// assert_eq!(game.position().to_move(), [0, 1]);
/// assert_eq!(game.position().scores(), [-13, -13]);
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Debug)]
pub struct Game<P: Position> {
    pub(crate) start: Start<P>,
    position: P,
    history: History<P>,
    /// The past position last asked for, with its move count. A caller who reads the events after
    /// every move then replays only the new moves.
    bookmark: Mutex<Option<Box<(usize, P)>>>,
    /// `None` unless the game has been at a table.
    pub(crate) timings: Option<Timings>,
    /// Your own data, which saves and records keep.
    pub metadata: Metadata,
}

impl<P: Position> Game<P> {
    fn starting(config: Config<P>, start: Start<P>) -> Self {
        let (position, history) = (start.position(config), History::new(config.players()));
        Self {
            start,
            position,
            history,
            bookmark: Mutex::default(),
            timings: None,
            metadata: Metadata::default(),
        }
    }

    /// A game dealt from a seed: the same deal on every platform and in every release.
    pub fn from_seed(config: Config<P>, seed: Seed) -> Self {
        Self::starting(config, Start::Seed(seed))
    }

    /// A game dealt from these decks. Racing Demon takes one for each seat. The lottery takes the
    /// banker's and then the dealer's.
    ///
    /// # Errors
    ///
    /// [`Error::Conflict`] for the wrong number of decks.
    pub fn from_decks(config: Config<P>, decks: &[Deck]) -> Result<Self> {
        let (players, given) = (config.players(), decks.len());
        match P::deck_count(players) {
            needed if needed == given => Ok(Self::starting(config, Start::Decks(decks.into()))),
            needed => Err(Conflict::DeckCount { players, needed, given }.into()),
        }
    }

    /// A game that starts from a position set by hand, as for a test or a puzzle. Whatever the
    /// setup leaves out is filled in at random, from the seed.
    ///
    /// # Errors
    ///
    /// [`Error::Impossible`], with every reason, if the rules do not allow the position.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::racing_demon::{SeatSetup, Setup};
    /// use cardrules::{Config, End, Game, Position, RacingDemon, Seed};
    ///
    /// let mut seat = SeatSetup::default();
    /// seat.demon = Some(vec![Some("Ah".parse()?)]);
    /// let mut setup = Setup::default();
    /// setup.seats.push(seat);
    ///
    /// let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// let mut game = Game::from_position(config, &setup, Seed::from(7))?;
    /// game.play(0, "centre Ah".parse()?)?;
    /// assert_eq!(game.position().end(), Some(End::Out));
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn from_position(config: Config<P>, setup: &P::Setup, seed: Seed) -> Result<Self> {
        let position = P::from_setup(config, setup, &mut seed.stream(Purpose::Fill));
        position.map(Self::starting_at).map_err(Error::Impossible)
    }

    pub(crate) fn starting_at(position: P) -> Self {
        Self::starting(Config::of(&position), Start::Position(Arc::new(position)))
    }

    /// The present position, hidden cards included. Show players a [`view`](Self::view) instead.
    #[inline]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The decks that were dealt, as [`from_decks`](Self::from_decks) takes them; `None` for a
    /// position set by hand.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let game = Game::from_seed(config, Seed::from(7));
    /// assert_eq!(Game::from_decks(config, &game.decks().unwrap())?, game);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn decks(&self) -> Option<Vec<Deck>> {
        match &self.start {
            Start::Seed(seed) => {
                let mut rng = seed.stream(Purpose::Deal);
                let count = P::deck_count(self.position.players());
                Some((0..count).map(|_| Deck::shuffled(&mut rng)).collect())
            }
            Start::Decks(decks) => Some(decks.to_vec()),
            Start::Position(_) => None,
        }
    }

    /// The number of moves made, the host's included.
    pub fn move_count(&self) -> usize {
        self.history.len()
    }

    /// The moves made, oldest first.
    pub fn history(&self) -> impl Iterator<Item = Entry> {
        self.history.since(0)
    }

    /// Checks a seat's number.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`] if there is no such seat.
    #[inline]
    pub fn check_seat(&self, seat: usize) -> Result<()> {
        let players = self.position.players();
        if seat < players { Ok(()) } else { Err(Error::NoSuchSeat { seat, players }) }
    }

    pub(crate) fn check_move_count(&self, name: &str, count: usize) -> Result<()> {
        let max = self.move_count();
        if count <= max {
            Ok(())
        } else {
            Err(Error::argument(name, Expected::MoveCount { max }, count))
        }
    }

    /// A seat's legal moves, in a fixed order. The list is empty if the seat cannot move now.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`] if there is no such seat.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// assert_eq!(game.legal_moves(0)?, [Move::Ready]);
    /// game.play(0, Move::Ready)?;
    /// assert!(game.legal_moves(0)?.is_empty());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn legal_moves(&self, seat: usize) -> Result<Vec<Move>> {
        self.check_seat(seat)?;
        Ok(self.position.legal_moves(seat))
    }

    /// Takes back the last move, and returns it.
    ///
    /// # Errors
    ///
    /// [`Error::Illegal`] with [`NothingToUndo`](RefusalCode::NothingToUndo) if no move has been
    /// made.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// assert_eq!(game.undo()?, Entry::by(0, Move::Ready));
    /// assert!(game.undo().is_err());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn undo(&mut self) -> Result<Entry> {
        let nothing = Refusal { reason: RefusalCode::NothingToUndo.into(), seat: None, mv: None };
        let entry = self.history.pop().ok_or(nothing)?;
        self.position = self.position_at(self.move_count());
        self.drop_later_timings();
        Ok(entry)
    }

    /// A copy of the game as it was after its first `move_count` moves.
    ///
    /// # Errors
    ///
    /// [`Error::BadArgument`] if the game has not made that many.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// assert_eq!(game.at(0)?, Game::from_seed(config, Seed::from(7)));
    /// assert!(game.at(2).is_err());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn at(&self, move_count: usize) -> Result<Self> {
        self.check_move_count("n", move_count)?;
        let mut earlier = self.clone();
        earlier.history.truncate(move_count);
        earlier.position = self.position_at(move_count);
        earlier.drop_later_timings();
        Ok(earlier)
    }

    fn drop_later_timings(&mut self) {
        if let Some(timings) = &mut self.timings {
            timings.truncate(self.history.len());
        }
    }

    /// For each move, the seconds from the deal until it was made, to a hundredth, without the time
    /// that the table was suspended. `None` unless the game has been at a [`Table`](crate::Table).
    ///
    /// A move made away from the table has the time of the move before it. Times do not count
    /// towards equality.
    pub fn times(&self) -> Option<Vec<f64>> {
        Some(self.each_timing()?.map(Timing::seconds).collect())
    }

    /// For each move, whether a table's bot made it. `None` as for [`times`](Self::times).
    pub fn by_bot(&self) -> Option<Vec<bool>> {
        Some(self.each_timing()?.map(|timing| timing.by_bot).collect())
    }

    pub(crate) fn each_timing(&self) -> Option<impl Iterator<Item = Timing> + Clone> {
        let timings = self.timings.as_ref()?;
        Some((0..self.move_count()).map(|index| timings.get(index)))
    }

    /// Whether the last move showed anyone a card that was hidden from them just before it.
    pub fn last_move_revealed(&self) -> bool {
        let events = self.last_events();
        events.iter().flat_map(|event| &event.transfers).any(|transfer| transfer.reveals)
    }

    /// What a spectator saw of the last move.
    pub(crate) fn last_events(&self) -> ViewerEvents<P> {
        let count = self.move_count();
        self.events_of_each(&[None], count.saturating_sub(1)..count).pop().unwrap_or_default()
    }

    /// A game that looks the same to a seat, with the cards that it has not seen dealt again at
    /// random. A bot can search such samples without cheating.
    ///
    /// The sample has an empty history and no metadata.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`] if there is no such seat.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let game = Game::from_seed(config, Seed::from(7));
    /// let sample = game.sample(0, Seed::from(1))?;
    /// assert_eq!(sample.view(Some(0))?, game.view(Some(0))?);
    /// assert_ne!(sample.position().to_setup(), game.position().to_setup());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn sample(&self, seat: usize, seed: Seed) -> Result<Self> {
        self.check_seat(seat)?;
        let mut position = self.position.clone();
        position.resample(seat, &mut seed.fast_streams()(0));
        Ok(Self::starting_at(position))
    }

    /// What a seat sees now, or a spectator for `None`. It holds no card that is hidden from them.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`] if there is no such seat.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let game = Game::from_seed(config, Seed::from(7));
    /// let view = game.view(Some(0))?;
    /// assert_eq!(view.legal_moves[0].mv, Move::Ready);
    /// assert_eq!((view.layout.seats[1].demon_size, view.layout.seats[1].stock_size), (13, 35));
    /// assert!(game.view(None)?.legal_moves.is_empty());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn view(&self, viewer: Option<usize>) -> Result<View<P>> {
        if let Some(seat) = viewer {
            self.check_seat(seat)?;
        }
        Ok(View::new(&self.position, viewer, self.move_count(), self.position.layout(viewer)))
    }

    /// What a seat, or a spectator for `None`, saw happen after the first `since` moves. To get
    /// only the new events, pass the move count of the last view or event that you handled.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`], or [`Error::BadArgument`] if `since` is above the move count.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// let events = game.events(None, 0)?;
    /// let EventKind::Common(Common::Played { seat, mv, .. }) = events[0].kind else { panic!() };
    /// assert_eq!((seat, mv), (Some(0), Move::Ready));
    /// assert!(game.events(None, 1)?.is_empty());
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn events(&self, viewer: Option<usize>, since: usize) -> Result<Vec<Event<P::Event>>> {
        let events = self.events_of(viewer, since, usize::MAX)?;
        Ok(events.into_iter().map(Arc::unwrap_or_clone).collect())
    }

    /// As [`events`](Self::events), for at most `max_moves` moves.
    pub(crate) fn events_of(
        &self,
        viewer: Option<usize>,
        since: usize,
        max_moves: usize,
    ) -> Result<ViewerEvents<P>> {
        if let Some(seat) = viewer {
            self.check_seat(seat)?;
        }
        self.check_move_count("since", since)?;
        let until = self.move_count().min(since.saturating_add(max_moves));
        Ok(self.events_of_each(&[viewer], since..until).pop().unwrap_or_default())
    }

    /// What each viewer saw of some moves that were made. Viewers share the events that are equal.
    pub(crate) fn events_of_each(
        &self,
        viewers: &[Option<usize>],
        moves: Range<usize>,
    ) -> Vec<ViewerEvents<P>> {
        let position = self.position_at(moves.start);
        let entries = self.history.since(moves.start).take(moves.len());
        replay(position, moves.start, entries, viewers)
    }

    pub(crate) fn first_position(&self) -> P {
        self.start.position(Config::of(&self.position))
    }

    /// The position after `move_count` moves, replayed from the nearest one that is known.
    fn position_at(&self, move_count: usize) -> P {
        let checkpoint = self.history.checkpoint(move_count);
        let useful = checkpoint.map_or(0, |(count, _)| count)..=move_count;
        let mut kept = self.bookmark.lock().unwrap_or_else(PoisonError::into_inner);
        let bookmark = kept.take().filter(|bookmark| useful.contains(&bookmark.0));
        let mut bookmark = bookmark.unwrap_or_else(|| {
            Box::new(
                checkpoint
                    .map_or_else(|| (0, self.first_position()), |(count, at)| (count, at.clone())),
            )
        });
        for entry in self.history.since(bookmark.0).take(move_count - bookmark.0) {
            bookmark.1.apply_unchecked(entry, &mut NoLog);
        }
        bookmark.0 = move_count;
        kept.insert(bookmark).1.clone()
    }

    /// Checks that every card is in exactly one place, and everything else that must always hold.
    ///
    /// # Errors
    ///
    /// [`Error::Invariant`], with every fault. That is always a bug in the engine.
    pub fn check_invariants(&self) -> Result<()> {
        let faults = self.position.faults();
        if faults.is_empty() { Ok(()) } else { Err(Error::Invariant(faults)) }
    }
}

impl<P: Position> Clone for Game<P> {
    fn clone(&self) -> Self {
        Self {
            start: self.start.clone(),
            position: self.position.clone(),
            history: self.history.clone(),
            bookmark: Mutex::default(),
            timings: self.timings.clone(),
            metadata: self.metadata.clone(),
        }
    }
}

/// Games are equal when their options, first positions and histories are. Metadata does not count.
impl<P: Position> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        let same_start = || match (&self.start, &other.start) {
            (Start::Seed(ours), Start::Seed(theirs)) if ours == theirs => true,
            (Start::Decks(ours), Start::Decks(theirs)) => ours == theirs,
            _ => self.first_position().to_setup() == other.first_position().to_setup(),
        };
        self.position.players() == other.position.players()
            && self.position.options() == other.position.options()
            && self.history().eq(other.history())
            && same_start()
    }
}
