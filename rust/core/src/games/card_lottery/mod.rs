//! The Card Lottery: a draw for chips, then a beating or a trick-taking game.
//!
//! The *banker* puts chips on four face-down *prize* cards, and the *dealer* deals hands from a
//! second deck. A seat that holds the same card as a prize wins its chips. After the last deal the
//! seats play off their cards, and pay a fine for any that they are left with.

// What is forced inline here is on the path of every move, and benchmarks show it to be slower as a
// call.

mod beating;
mod board;
mod draw;
mod event;
mod explore;
mod follow;
mod invariants;
mod lacks;
mod observation;
mod options;
mod play;
mod predict;
mod ranking;
mod rig_deck;
mod sample;
mod seat_set;
mod setup;
mod strategy;
mod tricks;
mod view;

use std::ops::RangeInclusive;

use board::{Board, Player, Prize, SLOTS, Stack};
pub use event::{LotteryEvent, Payment};
pub use options::{
    Fine, Options, PlayUntil, RenewalBy, StrongestSuit, Tickets, Undercut, Variant, Void,
};
use seat_set::SeatSet;
pub use setup::{PrizeSetup, SeatSetup, Setup};
pub use view::{Layout, PrizeView, SeatView};

use crate::cards::{Card, CardSet, Deck, Rng};
use crate::engine::{Config, Log, MoveSink, Movers, Position, Rules, pick_in_order};
use crate::model::{
    End, Entry, LegalMove, Move, MoveKind, Phase, PositionFault, Reason, RefusalCode, Result,
    Verdict, require,
};

/// A position of the Card Lottery. Play it as a [`Game<CardLottery>`](crate::Game).
#[derive(Debug)]
pub struct CardLottery {
    options: Options,
    seats: Box<[Player]>,
    board: Board,
}

impl Clone for CardLottery {
    fn clone(&self) -> Self {
        Self { seats: self.seats.clone(), ..*self }
    }

    /// Reuses the allocation, as playouts need.
    fn clone_from(&mut self, source: &Self) {
        self.seats.clone_from(&source.seats);
        self.options = source.options;
        self.board = source.board;
    }
}

impl CardLottery {
    /// Whether the play is on, or was when the game ended, and the seat holds no card.
    pub(crate) fn is_out_of_cards(&self, seat: usize) -> bool {
        !self.is_drawing() && self.seats[seat].hand.is_empty()
    }

    /// Whether a seat has moved, or had when the game ended.
    pub(crate) fn has_begun(&self) -> bool {
        self.board.phase != Phase::Stake || self.board.slot > 0
    }

    fn mover(&self) -> usize {
        self.board.mover.into()
    }

    fn leader(&self) -> usize {
        self.board.leader.into()
    }

    fn dealer(&self) -> usize {
        self.options.dealer.into()
    }

    fn banker(&self) -> usize {
        self.options.banker.into()
    }

    /// The hand of the seat to move.
    fn hand(&self) -> CardSet {
        self.seats[self.mover()].hand
    }

    /// The cards led.
    fn lead(&self) -> CardSet {
        self.seats[self.leader()].played
    }

    fn left_of(&self, seat: usize) -> usize {
        if seat + 1 == self.seats.len() { 0 } else { seat + 1 }
    }

    /// Every seat, going left from `first`.
    fn seats_from(&self, first: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (first..self.seats.len()).chain(0..first)
    }

    fn seats_where(&self, test: impl Fn(&Player) -> bool) -> SeatSet {
        (0..self.seats.len()).filter(|&seat| test(&self.seats[seat])).collect()
    }

    fn await_move(&mut self, phase: Phase, seat: usize) {
        self.board.phase = phase;
        self.board.mover = seat as u8;
    }

    fn is_drawing(&self) -> bool {
        matches!(self.board.phase, Phase::Stake | Phase::Deal | Phase::Reveal)
    }

    /// Whether the seat may now make a move of this phase with these cards, whatever its verb.
    #[inline]
    fn judge_occasion(&self, seat: usize, phase: Phase, cards: CardSet) -> Verdict {
        let waiting_for = Some(self.board.mover);
        require(seat == self.mover(), Reason { waiting_for, ..RefusalCode::NotYourTurn.into() })?;
        let is_foreign = matches!(
            (phase, self.options.variant),
            (Phase::Answer, Variant::Tricks) | (Phase::Follow, Variant::Beating)
        );
        require(!is_foreign, RefusalCode::WrongVariant)?;
        require(phase == self.board.phase, RefusalCode::WrongPhase)?;
        require((cards - self.hand()).is_empty(), RefusalCode::CardNotAvailable)
    }
}

impl Position for CardLottery {
    const NAME: &'static str = "card-lottery";
    const PLAYERS: RangeInclusive<usize> = 2..=52;
    const IS_RACE: bool = false;

    type Options = Options;
    type Setup = Setup;
    type Layout = Layout;
    type Event = LotteryEvent;

    fn to_setup(&self) -> Setup {
        Setup::of(self)
    }

    fn sort_key(card: Card) -> u8 {
        (card.rank() + 11) % 13 * 4 + card.suit() as u8
    }

    fn next_options(&self) -> Options {
        Options {
            dealer: self.left_of(self.dealer()) as u8,
            banker: self.left_of(self.banker()) as u8,
            pot: self.board.pot,
            ..self.options
        }
    }

    #[inline]
    fn players(&self) -> usize {
        self.seats.len()
    }

    fn options(&self) -> &Options {
        &self.options
    }

    fn phase(&self) -> Phase {
        if self.board.end.is_some() { Phase::Over } else { self.board.phase }
    }

    #[inline]
    fn end(&self) -> Option<End> {
        self.board.end
    }

    fn score(&self, seat: usize) -> i64 {
        self.seats[seat].chips
    }
}

impl Rules for CardLottery {
    fn deck_count(_players: usize) -> usize {
        2
    }

    fn check_config(players: usize, options: &Options) -> Result<()> {
        options.check_for(players)
    }

    fn undealt(config: Config<Self>) -> Self {
        let seats = vec![Player::default(); config.players()].into();
        Self { options: *config.options(), seats, board: Board::EMPTY }
    }

    fn deal(&mut self, mut next_deck: impl FnMut() -> Deck) {
        self.seats.fill(Player { chips: -i64::from(self.options.ante), ..Player::default() });
        self.board = Board {
            bankers_deck: Stack::full(next_deck()),
            dealers_deck: Stack::full(next_deck()),
            pot: self.options.first_pot(self.seats.len()),
            mover: self.options.banker,
            leader: self.left_of(self.dealer()) as u8,
            ..Board::EMPTY
        };
        for prize in &mut self.board.prizes {
            prize.card = Some(self.board.bankers_deck.draw());
        }
    }

    fn from_setup(
        config: Config<Self>,
        setup: &Setup,
        rng: &mut impl Rng,
    ) -> Result<Self, Vec<PositionFault>> {
        setup.build(config, rng)
    }

    fn resample(&mut self, viewer: usize, rng: &mut impl Rng) {
        sample::resample(self, viewer, rng);
    }

    fn verbs(&self) -> &'static [MoveKind] {
        use MoveKind::*;
        match self.options.variant {
            Variant::Beating => &[Stake, Deal, Reveal, Lead, Beat, Undercut, Take],
            Variant::Tricks => &[Stake, Deal, Reveal, Lead, Follow, Pass, Discard],
        }
    }

    fn cards_under(&self, _seat: usize, mv: Move) -> CardSet {
        if mv.cards().is_empty() { CardSet::EMPTY } else { self.lead() }
    }

    #[inline]
    fn movers(&self) -> Movers {
        if self.board.end.is_some() { Movers::Nobody } else { Movers::One(self.mover()) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn generate(&self, seat: usize, sink: &mut impl MoveSink) {
        if self.movers() != Movers::One(seat) {
            return;
        }
        match (self.board.phase, self.options.variant) {
            (Phase::Stake, _) => self.generate_stakes(sink),
            (Phase::Deal, _) => sink.one(Move::Deal),
            (Phase::Reveal, _) => sink.one(Move::Reveal),
            (Phase::Lead, Variant::Beating) => self.generate_attacks(sink),
            (_, Variant::Beating) => self.generate_answers(sink),
            (Phase::Lead, Variant::Tricks) => self.generate_trick_leads(sink),
            (_, Variant::Tricks) => self.generate_follows(sink),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pick_move(&self, seat: usize, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        let is_answering = self.board.phase == Phase::Answer && self.movers() == Movers::One(seat);
        if is_answering && !self.lead().has_several() {
            return Some(self.pick_answer(choose));
        }
        pick_in_order(self, seat, choose)
    }

    #[inline]
    fn check_move(&self, seat: usize, mv: Move) -> Verdict {
        let due = |phase, cards| self.judge_occasion(seat, phase, cards);
        let none = CardSet::EMPTY;
        match mv {
            Move::Stake(chips) => due(Phase::Stake, none).and_then(|()| self.judge_stake(chips)),
            Move::Deal => due(Phase::Deal, none),
            Move::Reveal => due(Phase::Reveal, none),
            Move::Lead(cards) => {
                due(Phase::Lead, cards.set())?;
                match self.options.variant {
                    Variant::Beating => self.judge_attack(cards),
                    Variant::Tricks => self.judge_trick_move(mv),
                }
            }
            Move::Beat(cards) => {
                due(Phase::Answer, cards.set())?;
                self.judge_beat(cards)
            }
            Move::Undercut(cards) => {
                due(Phase::Answer, cards.set())?;
                self.judge_undercut(cards)
            }
            Move::Take => {
                due(Phase::Answer, none)?;
                self.judge_take()
            }
            Move::Follow(_) | Move::Pass | Move::Discard(_) => {
                due(Phase::Follow, mv.cards().into())?;
                self.judge_trick_move(mv)
            }
            _ => Err(RefusalCode::WrongGame.into()),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply_unchecked(&mut self, entry: Entry, log: &mut impl Log<LotteryEvent>) {
        match (entry.mv, self.options.variant) {
            (Move::Stop, _) => self.finish(End::Stopped, log),
            (Move::Stake(chips), _) => self.stake(chips, log),
            (Move::Deal, _) => self.deal_round(log),
            (Move::Reveal, _) => self.reveal(log),
            (mv, Variant::Beating) => self.play_beating(mv, log),
            (mv, Variant::Tricks) => self.play_to_trick(mv, log),
        }
    }

    fn check_host_move(&self, _mv: Move) -> Verdict {
        Err(RefusalCode::WrongGame.into())
    }

    fn faults(&self) -> Vec<PositionFault> {
        invariants::faults(self)
    }

    fn layout(&self, viewer: Option<usize>) -> Layout {
        Layout::of(self, viewer)
    }

    fn locate(&self, seat: usize, mv: Move) -> LegalMove {
        view::locate(self, seat, mv)
    }
}
