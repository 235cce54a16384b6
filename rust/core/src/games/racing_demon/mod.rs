//! Racing Demon (Nerts): a real-time race, with one deck each.
//!
//! Each seat has a *demon* (a pile that it must empty), some *columns*, and a *stock* that it turns
//! on to a *waste*. All seats play at once to shared *centre* piles, which rise in suit from the
//! ace. A seat scores for its cards in the centre, and loses points for those left in its demon.

// What is forced inline here is on the path of every move, and benchmarks show it to be slower as a
// call.

mod centre;
mod event;
pub(crate) mod explore;
mod follow;
mod invariants;
mod moves;
mod observation;
mod options;
mod piles;
mod play;
mod predict;
mod progress;
mod review;
mod rig_deck;
mod sample;
mod setup;
mod stall;
mod strategy;
pub(crate) mod tableau;
mod view;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use centre::Centre;
pub use event::RaceEvent;
use options::MoveOptions;
pub use options::{CallOut, ColumnMoves, OnStall, Options, Refill};
use piles::Piles;
pub(crate) use progress::is_progress;
pub use setup::{PileSetup, SeatSetup, Setup};
use stall::Witness;
use tableau::Tableau;
pub use view::{Layout, SeatView};

use crate::cards::{Card, CardSet, Deck, Rng};
use crate::engine::{Config, Log, MoveSink, Movers, Position, Rules};
use crate::model::{
    End, Entry, LegalMove, Move, MoveKind, Phase, PositionFault, RefusalCode, Verdict, require,
};

static DEFAULTS: LazyLock<Options> = LazyLock::new(Options::default);

/// One seat's cards, apart from those in the centre.
#[derive(Clone, Copy, Debug, Default)]
struct Player {
    piles: Piles,
    tableau: Tableau,
    is_ready: bool,
    centre_cards: u8,
    centre_kings: u8,
}

impl Player {
    /// The cards that nothing covers.
    #[inline]
    fn tops(&self) -> CardSet {
        self.piles.tops() | self.tableau.tops()
    }
}

/// A position of Racing Demon. Play it as a [`Game<RacingDemon>`](crate::Game).
#[derive(Debug)]
pub struct RacingDemon {
    options: MoveOptions,
    /// `None` for the defaults, so that copying such a position touches no reference count.
    all_options: Option<Arc<Options>>,
    seats: Box<[Player]>,
    centre: Centre,
    end: Option<End>,
    /// The seat that went out.
    out: Option<u8>,
    not_ready: u8,
    /// How many seats have neither stock nor waste. Only they can lack a move in the race.
    unable_to_turn: u8,
    witness: Witness,
}

impl Clone for RacingDemon {
    fn clone(&self) -> Self {
        let all_options = self.all_options.clone();
        Self { seats: self.seats.clone(), centre: self.centre.clone(), all_options, ..*self }
    }

    /// Reuses the allocations, as playouts need.
    fn clone_from(&mut self, source: &Self) {
        let mut seats = std::mem::take(&mut self.seats);
        let mut centre = std::mem::take(&mut self.centre);
        seats.clone_from(&source.seats);
        centre.clone_from(&source.centre);
        *self = Self { seats, centre, all_options: source.all_options.clone(), ..*source };
    }
}

impl RacingDemon {
    fn is_racing(&self) -> bool {
        self.not_ready == 0 && self.end.is_none()
    }

    #[inline]
    fn are_demons_hidden(&self) -> bool {
        self.not_ready > 0 && self.options().hidden_start
    }

    /// The options with one more card in the demon of the seat that went out, if one did.
    pub(crate) fn grown_options(&self) -> Options {
        let options = *self.options();
        self.out.map_or(options, |seat| options.grown(self.players(), seat.into()))
    }

    fn count_seats(&self, test: impl Fn(&Player) -> bool) -> u8 {
        self.seats.iter().filter(|player| test(player)).count() as u8
    }
}

impl Position for RacingDemon {
    const NAME: &'static str = "racing-demon";
    const PLAYERS: RangeInclusive<usize> = 1..=255;
    const IS_RACE: bool = true;

    type Options = Options;
    type Setup = Setup;
    type Layout = Layout;
    type Event = RaceEvent;

    fn to_setup(&self) -> Setup {
        Setup::of(self)
    }

    #[inline]
    fn players(&self) -> usize {
        self.seats.len()
    }

    fn options(&self) -> &Options {
        self.all_options.as_deref().unwrap_or_else(|| &DEFAULTS)
    }

    fn phase(&self) -> Phase {
        match self.end {
            Some(_) => Phase::Over,
            None if self.not_ready > 0 => Phase::Ready,
            None => Phase::Race,
        }
    }

    #[inline]
    fn end(&self) -> Option<End> {
        self.end
    }

    #[inline]
    fn score(&self, seat: usize) -> i64 {
        let (player, options) = (&self.seats[seat], &self.options);
        i64::from(player.centre_cards)
            + i64::from(player.centre_kings) * i64::from(options.king_bonus)
            + i64::from(self.out == Some(seat as u8)) * i64::from(options.out_bonus)
            - player.piles.demon().len() as i64 * i64::from(options.penalty)
    }
}

impl Rules for RacingDemon {
    const IS_LAYOUT_PUBLIC: bool = true;

    fn deck_count(players: usize) -> usize {
        players
    }

    fn check_config(players: usize, options: &Options) -> crate::model::Result<()> {
        options.check(players)
    }

    fn undealt(config: Config<Self>) -> Self {
        let options = config.options();
        Self {
            options: MoveOptions::of(options),
            all_options: (options != &*DEFAULTS).then(|| Arc::new(*options)),
            seats: vec![Player::default(); config.players()].into(),
            centre: Centre::new(config.players()),
            end: None,
            out: None,
            not_ready: 0,
            unable_to_turn: 0,
            witness: Witness::default(),
        }
    }

    fn deal(&mut self, mut next_deck: impl FnMut() -> Deck) {
        let options = self.all_options.as_deref().unwrap_or_else(|| &DEFAULTS);
        for (seat, player) in self.seats.iter_mut().enumerate() {
            let deck = next_deck();
            let (demon, rest) = deck.0.split_at(options.demon_of(seat));
            let (bases, stock) = rest.split_at(self.options.columns.into());
            let (piles, tableau) = (
                Piles::new(demon, &[], stock),
                Tableau::new(bases.iter().copied().map(CardSet::of)),
            );
            *player = Player { piles, tableau, ..Player::default() };
        }
        self.centre.clear();
        self.end = None;
        self.out = None;
        self.witness = Witness::default();
        self.not_ready = self.seats.len() as u8;
        self.unable_to_turn = 0;
    }

    fn from_setup(
        config: Config<Self>,
        setup: &Setup,
        rng: &mut impl Rng,
    ) -> Result<Self, Vec<PositionFault>> {
        setup.build(config, rng)
    }

    fn resample(&mut self, _viewer: usize, rng: &mut impl Rng) {
        sample::resample(self, rng);
    }

    fn teams(&self) -> Option<&[u8]> {
        self.all_options.as_ref()?.teams.as_deref()
    }

    fn verbs(&self) -> &'static [MoveKind] {
        use MoveKind::*;
        &[Ready, Centre, Column, Turn, Out]
    }

    fn cards_under(&self, seat: usize, mv: Move) -> CardSet {
        match mv {
            Move::Centre(card) | Move::CentreOn(card, _) => {
                Card::new(card.rank() - 1, card.suit()).map_or(CardSet::EMPTY, CardSet::of)
            }
            Move::Column(_, column) if column < self.options.columns.into() => {
                self.seats[seat].tableau.column(column.into()).only_first()
            }
            _ => CardSet::EMPTY,
        }
    }

    #[inline]
    fn movers(&self) -> Movers {
        match self.end {
            Some(_) => Movers::Nobody,
            None if self.not_ready == 0 && self.unable_to_turn == 0 => Movers::Everyone,
            None => Movers::Some,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn generate(&self, seat: usize, sink: &mut impl MoveSink) {
        self.generate_moves(seat, sink);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pick_move(&self, seat: usize, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        self.pick_from_masks(seat, choose)
    }

    #[inline]
    fn check_move(&self, seat: usize, mv: Move) -> Verdict {
        self.judge(&self.seats[seat], mv)
    }

    fn check_host_move(&self, mv: Move) -> Verdict {
        require(mv == Move::Shift, RefusalCode::WrongGame)?;
        require(self.is_racing(), RefusalCode::RaceNotStarted)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply_unchecked(&mut self, entry: Entry, log: &mut impl Log<RaceEvent>) {
        match (entry.seat, entry.mv) {
            (Some(seat), mv) => self.carry_out(seat, mv, log),
            (None, Move::Shift) => self.shift_by_host(log),
            (None, _) => self.end = Some(End::Stopped),
        }
    }

    fn faults(&self) -> Vec<PositionFault> {
        invariants::faults(self)
    }

    fn layout(&self, _viewer: Option<usize>) -> Layout {
        Layout::of(self)
    }

    fn locate(&self, seat: usize, mv: Move) -> LegalMove {
        view::locate(self, seat, mv)
    }
}
