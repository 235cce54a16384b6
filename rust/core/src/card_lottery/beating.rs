//! The beating game: a lead to the neighbour, who beats, undercuts or takes.

use super::ranking::{higher_than, lower_than};
use super::{CardLottery, Happening, Undercut};
use crate::refusal::require;
use crate::{
    Area, Card, CardOrPair, CardSet, End, Log, Move, MoveSink, Phase, RefusalCode as Code, Verdict,
};

impl CardLottery {
    #[inline]
    fn neighbour_can_answer_pair(&self) -> bool {
        self.seats[self.neighbour_of(self.mover())].hand.has_several()
    }

    /// The order is: single cards, then pairs by their first card and then their second.
    #[inline(always)]
    pub(super) fn generate_attacks(&self, sink: &mut impl MoveSink) {
        let hand = self.hand();
        sink.each_card(hand, |card| Move::Lead(CardOrPair::one(card)));
        if self.options.pairs && self.neighbour_can_answer_pair() {
            sink.block(
                || hand.pair_count(),
                |sink| {
                    for first in hand.with_later_partner() {
                        let partners = (hand & CardSet::of_rank(first)) - CardSet::up_to(first);
                        partners.into_iter().for_each(|second| {
                            sink.one(Move::Lead(CardOrPair::two(first, second)))
                        });
                    }
                },
            );
        }
    }

    #[inline]
    fn can_beat(&self) -> bool {
        self.lead().into_iter().all(|led| self.hand().meets(higher_than(led)))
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

    #[inline(always)]
    fn generate_replies(
        &self,
        fitting: impl Fn(Card) -> CardSet,
        verb: impl Fn(CardOrPair) -> Move,
        sink: &mut impl MoveSink,
    ) {
        let mut replies = self.lead().into_iter().map(|led| self.hand() & fitting(led));
        let to_first = replies.next().unwrap_or_default();
        match replies.next() {
            None => sink.each_card(to_first, |card| verb(CardOrPair::one(card))),
            Some(to_second) => sink.block(
                || to_first.size() * to_second.size(),
                |sink| {
                    for first in to_first {
                        sink.each_card(to_second, |second| verb(CardOrPair::two(first, second)));
                    }
                },
            ),
        }
    }

    /// Judges a move of the right phase whose cards are in hand.
    #[inline]
    pub(super) fn judge_beating(&self, mv: Move) -> Verdict {
        match mv {
            Move::Lead(cards) if cards.is_pair() => {
                require(self.options.pairs, Code::PairsOff)?;
                require(!cards.set().with_later_partner().is_empty(), Code::NotAPair)?;
                require(self.neighbour_can_answer_pair(), Code::NeighbourHasOneCard)
            }
            Move::Beat(cards) => self.judge_reply(cards, higher_than, Code::NotHigher),
            Move::Undercut(cards) => {
                self.judge_undercut_option(self.can_beat())?;
                self.judge_reply(cards, lower_than, Code::NotLower)
            }
            Move::Take => require(!self.can_beat(), Code::MustBeat),
            _ => Ok(()),
        }
    }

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
        lead.into_iter().try_for_each(|led| {
            require(cards.set().meets(CardSet::of_suit(led.suit())), Code::WrongSuit.against(led))?;
            require(cards.set().meets(fitting(led)), otherwise.against(led))
        })
    }

    #[inline]
    pub(super) fn play_beating(&mut self, mv: Move, log: &mut impl Log<Happening>) {
        let (seat, leader) = (self.mover(), self.leader());
        let (taker, next_leader) = match mv {
            Move::Lead(cards) => {
                self.lay(cards.set(), log);
                return self.await_move(Phase::Answer, self.neighbour_of(seat));
            }
            Move::Beat(cards) => {
                self.lay(cards.set(), log);
                (None, seat)
            }
            Move::Undercut(cards) => {
                self.lay(cards.set(), log);
                (Some(leader), seat)
            }
            _ => (Some(seat), seat + 1),
        };
        log.event(|| {
            let cards = (self.lead() | self.seats[seat].played).to_vec();
            match taker {
                Some(seat) => Happening::PickedUp { seat, cards },
                None => Happening::Beaten { seat, cards },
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
