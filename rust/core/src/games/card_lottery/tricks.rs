//! The trick-taking game.

use super::ranking::{SUIT_VALUES, highest, lowest};
use super::{CardLottery, LotteryEvent, PlayUntil, StrongestSuit, Void};
use crate::cards::{Card, CardSet};
use crate::engine::{Log, MoveSink};
use crate::model::{Area, CardOrPair, End, Move, Phase, RefusalCode as Code, Verdict, require};

impl CardLottery {
    /// The cards that may be led: at the first lead, only the lowest of the strongest suit.
    #[inline]
    fn leadable(&self) -> CardSet {
        if !self.board.is_first_lead {
            return self.hand();
        }
        let strength = |cards: &CardSet| match self.options.strongest_suit {
            StrongestSuit::Longest => cards.size(),
            StrongestSuit::Dearest => usize::from(!cards.is_empty()),
        };
        // Of equals `max_by_key` takes the last, which is the dearest.
        let suits = SUIT_VALUES.iter().map(|&(suit, _)| self.hand() & CardSet::of_suit(suit));
        lowest(suits.max_by_key(strength).unwrap_or_default())
    }

    #[inline]
    fn card_led(&self) -> Card {
        self.lead().first().expect("a trick has a lead")
    }

    #[inline]
    pub(super) fn suit_led(&self) -> CardSet {
        CardSet::of_suit(self.card_led().suit())
    }

    #[inline]
    pub(super) fn generate_trick_leads(&self, sink: &mut impl MoveSink) {
        sink.each_card(self.leadable(), |card| Move::Lead(CardOrPair::one(card)));
    }

    #[inline]
    pub(super) fn generate_follows(&self, sink: &mut impl MoveSink) {
        let in_suit = self.hand() & self.suit_led();
        match self.options.void {
            _ if !in_suit.is_empty() => sink.each_card(in_suit, Move::Follow),
            Void::Pass => sink.one(Move::Pass),
            Void::Discard => sink.each_card(self.hand(), Move::Discard),
        }
    }

    /// Judges a move of the right phase whose cards are in hand.
    #[inline]
    pub(super) fn judge_trick_move(&self, mv: Move) -> Verdict {
        match mv {
            Move::Lead(cards) => {
                require(!cards.is_pair(), Code::WrongVariant)?;
                let leadable = self.leadable();
                match leadable.first() {
                    Some(forced) if !leadable.meets(cards.set()) => {
                        Err(Code::ForcedLead.against(forced))
                    }
                    _ => Ok(()),
                }
            }
            Move::Follow(card) => {
                require(self.suit_led().contains(card), Code::WrongSuit.against(self.card_led()))
            }
            _ if self.hand().meets(self.suit_led()) => {
                Err(Code::MustFollow.against(self.card_led()))
            }
            Move::Pass => require(self.options.void == Void::Pass, Code::MustDiscard),
            _ => require(self.options.void == Void::Discard, Code::MustPass),
        }
    }

    /// The next holder after `seat` who has yet to play to this trick.
    #[inline]
    pub(super) fn follower_after(&self, seat: usize) -> Option<usize> {
        let mut stops = self.board.holders;
        stops.set(self.leader(), true);
        Some(stops.first_from(seat + 1)).filter(|&next| next != self.leader())
    }

    #[inline]
    pub(super) fn play_to_trick(&mut self, mv: Move, log: &mut impl Log<LotteryEvent>) {
        if matches!(mv, Move::Pass | Move::Discard(_)) {
            self.note_lack(self.suit_led());
        }
        if let [card] = *mv.cards() {
            self.lay(CardSet::of(card), log);
        }
        match self.follower_after(self.mover()) {
            Some(next) => self.await_move(Phase::Follow, next),
            None => self.award_trick(log),
        }
    }

    pub(super) fn trick(&self) -> CardSet {
        self.seats.iter().fold(CardSet::EMPTY, |cards, player| cards | player.played)
    }

    fn award_trick(&mut self, log: &mut impl Log<LotteryEvent>) {
        let cards = self.trick();
        let best = highest(cards & self.suit_led());
        let winner = self.seats_where(|player| player.played == best).first_from(0);
        let is_first_out = self.options.play_until == PlayUntil::FirstOut
            && self.seats.iter().any(|player| player.hand.is_empty() && !player.played.is_empty());
        log.event(|| LotteryEvent::TrickWon { seat: winner, cards: cards.to_vec() });
        for seat in 0..self.seats.len() {
            self.clear(seat, Area::Discards.shared(), log);
        }
        if is_first_out {
            self.board.phase = Phase::Lead;
            self.finish(End::FirstOut, log);
        } else {
            self.next_lead(winner, None, log);
        }
    }
}
