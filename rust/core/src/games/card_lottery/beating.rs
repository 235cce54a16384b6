//! The beating game: a lead to the neighbour, who beats, undercuts or takes.

// What is forced inline here is on the path of every move, and benchmarks show it to be slower as a
// call.

use super::ranking::{higher_than, lower_than};
use super::{CardLottery, LotteryEvent, Undercut};
use crate::cards::{Card, CardSet};
use crate::engine::{Log, MoveSink};
use crate::model::{Area, CardOrPair, End, Move, Phase, RefusalCode as Code, Verdict, require};

impl CardLottery {
    #[inline]
    fn neighbour_can_answer_pair(&self) -> bool {
        self.seats[self.neighbour_of(self.mover())].hand.has_several()
    }

    #[inline]
    pub(super) fn may_lead_pair(&self) -> bool {
        self.options.pairs && self.neighbour_can_answer_pair()
    }

    /// The order is: single cards, then pairs by their first card and then their second.
    #[inline(always)]
    pub(super) fn generate_attacks(&self, sink: &mut impl MoveSink) {
        let hand = self.hand();
        sink.each_card(hand, |card| Move::Lead(CardOrPair::one(card)));
        if self.may_lead_pair() {
            sink.pairs(hand, Move::Lead);
        }
    }

    /// The cards in hand that can answer the first card led, and those that can answer the second.
    /// For a single card, the two sets are the same.
    #[inline]
    pub(super) fn replies(&self, fitting: impl Fn(Card) -> CardSet) -> [CardSet; 2] {
        let [first, last] = self.lead().ends();
        [self.hand() & fitting(first), self.hand() & fitting(last)]
    }

    #[inline]
    pub(super) fn can_beat(&self) -> bool {
        let [first, last] = self.replies(higher_than);
        !first.is_empty() & !last.is_empty()
    }

    #[inline]
    fn judge_undercut_option(&self, can_beat: bool) -> Verdict {
        match self.options.undercut {
            Undercut::Always => Ok(()),
            Undercut::WhenUnable => require(!can_beat, Code::MustBeat),
            Undercut::Never => Err(Code::UndercutOff.into()),
        }
    }

    /// The order is: `beat`, `undercut`, `take`; cards by the one that answers the first card led.
    #[inline(always)]
    pub(super) fn generate_answers(&self, sink: &mut impl MoveSink) {
        let can_beat = self.can_beat();
        self.generate_replies(higher_than, Move::Beat, sink);
        if self.judge_undercut_option(can_beat).is_ok() {
            self.generate_replies(lower_than, Move::Undercut, sink);
        }
        if !can_beat {
            sink.one(Move::Take);
        }
    }

    /// Picks an answer to a single card straight from the masks.
    #[inline(always)]
    pub(super) fn pick_answer(&self, choose: impl FnOnce(usize) -> usize) -> Move {
        let ([higher, _], [lower, _]) = (self.replies(higher_than), self.replies(lower_than));
        let can_beat = !higher.is_empty();
        let may_undercut = self.judge_undercut_option(can_beat).is_ok();
        let cards = if may_undercut { higher | lower } else { higher };
        let [rest] = CardSet::skip_across([cards], choose(cards.size() + usize::from(!can_beat)));
        match rest.first() {
            Some(card) if higher.contains(card) => Move::Beat(CardOrPair::one(card)),
            Some(card) => Move::Undercut(CardOrPair::one(card)),
            None => Move::Take,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn generate_replies(
        &self,
        fitting: impl Fn(Card) -> CardSet,
        verb: impl Fn(CardOrPair) -> Move,
        sink: &mut impl MoveSink,
    ) {
        let [to_first, to_second] = self.replies(fitting);
        if !self.lead().has_several() {
            sink.each_card(to_first, |card| verb(CardOrPair::one(card)));
            return;
        }
        sink.block(
            || to_first.size() * to_second.size(),
            |sink| {
                for first in to_first {
                    sink.each_card(to_second, |second| verb(CardOrPair::two(first, second)));
                }
            },
        );
    }

    #[inline]
    pub(super) fn judge_attack(&self, cards: CardOrPair) -> Verdict {
        if !cards.is_pair() {
            return Ok(());
        }
        require(self.options.pairs, Code::PairsOff)?;
        require(!cards.set().with_later_partner().is_empty(), Code::NotAPair)?;
        require(self.neighbour_can_answer_pair(), Code::NeighbourHasOneCard)
    }

    #[inline]
    pub(super) fn judge_beat(&self, cards: CardOrPair) -> Verdict {
        self.judge_reply(cards, higher_than, Code::NotHigher)
    }

    #[inline]
    pub(super) fn judge_undercut(&self, cards: CardOrPair) -> Verdict {
        self.judge_undercut_option(self.can_beat())?;
        self.judge_reply(cards, lower_than, Code::NotLower)
    }

    #[inline]
    pub(super) fn judge_take(&self) -> Verdict {
        require(!self.can_beat(), Code::MustBeat)
    }

    #[inline]
    fn judge_reply(
        &self,
        cards: CardOrPair,
        fitting: impl Fn(Card) -> CardSet,
        otherwise: Code,
    ) -> Verdict {
        let lead = self.lead();
        if cards.is_pair() != lead.has_several() {
            return Err(Code::WrongCardCount.limit(lead.size()));
        }
        for led in lead.ends() {
            require(cards.set().meets(CardSet::of_suit(led.suit())), Code::WrongSuit.against(led))?;
            require(cards.set().meets(fitting(led)), otherwise.against(led))?;
        }
        Ok(())
    }

    /// Records that the seat has no card to beat the lead. For a pair this records nothing, since
    /// either card may be the one that it cannot beat.
    #[inline]
    fn note_unable_to_beat(&mut self) {
        let [first, last] = self.lead().ends();
        self.note_lack(higher_than(first) & higher_than(last));
    }

    #[inline(always)]
    pub(super) fn play_beating(&mut self, mv: Move, log: &mut impl Log<LotteryEvent>) {
        let (seat, leader) = (self.mover(), self.leader());
        let (taker, next_leader) = match mv {
            Move::Lead(cards) => {
                self.lay(cards.set(), log);
                self.await_move(Phase::Answer, self.neighbour_of(seat));
                return;
            }
            Move::Beat(cards) => {
                self.lay(cards.set(), log);
                (None, seat)
            }
            Move::Undercut(cards) => {
                if self.options.undercut == Undercut::WhenUnable {
                    self.note_unable_to_beat();
                }
                self.lay(cards.set(), log);
                (Some(leader), seat)
            }
            _ => {
                self.note_unable_to_beat();
                (Some(seat), seat + 1)
            }
        };
        log.event(|| {
            let cards = (self.lead() | self.seats[seat].played).to_vec();
            match taker {
                Some(seat) => LotteryEvent::PickedUp { seat, cards },
                None => LotteryEvent::Beaten { seat, cards },
            }
        });
        let target = taker.map_or(Area::Discards.shared(), |taker| Area::Hand.of(taker));
        self.clear(leader, target, log);
        self.clear(seat, target, log);
        self.board.unbeaten = if taker.is_some() { self.board.unbeaten + 1 } else { 0 };
        let is_blocked = self.board.unbeaten >= self.options.stall_limit;
        self.next_lead(next_leader, is_blocked.then_some(End::Blocked), log);
    }
}
