//! Predicting a seat's own moves in the lottery, before the table confirms them.

use super::follow::follow;
use super::{CardLottery, LotteryEvent, PrizeSetup, SLOTS, SeatSetup, Setup, Variant};
use crate::cards::{Card, CardSet};
use crate::engine::{Fits, Followable, NoLog, Prediction, Rules, View};
use crate::model::{Area, Entry, Event, Move, Phase, Place, RefusalCode, Verdict, require};

fn with_gaps(known: &[Card], size: usize) -> Vec<Option<Card>> {
    (0..size.min(53)).map(|at| known.get(at).copied()).collect()
}

impl Followable for CardLottery {
    type Memory = ();

    fn is_well_formed(view: &View<Self>) -> bool {
        let layout = &view.layout;
        let of_seats = layout.seats.iter().flat_map(|seat| {
            [
                seat.hand_size,
                seat.set_aside_size,
                seat.shown.len(),
                seat.played.len(),
                seat.won.len(),
            ]
        });
        let others = [&layout.hand, &layout.set_aside, &layout.discards].map(Vec::len);
        let decks = [layout.bankers_deck_size, layout.dealers_deck_size];
        let named = [view.options.dealer, view.options.banker].map(usize::from);
        layout.seats.len() == view.players
            && layout.prizes.len() == SLOTS
            && layout.next_slot.is_none_or(|slot| slot < SLOTS)
            && named.into_iter().chain(layout.leader).all(|seat| seat < view.players)
            && layout.seats.iter().all(|seat| seat.shown.len() <= seat.hand_size)
            && of_seats.chain(others).chain(decks).all(|size| size <= 52)
    }

    fn follow(view: &mut View<Self>, event: &Event<LotteryEvent>) -> Fits {
        follow(view, event)
    }

    fn setup_behind(view: &View<Self>, (): &()) -> Option<Setup> {
        let layout = &view.layout;
        let mover = view.to_move.first().copied().or(layout.leader).unwrap_or(0);
        let seats =
            layout.seats.iter().zip(&view.scores).enumerate().map(|(number, (seat, &score))| {
                let is_own = view.seat == Some(number);
                SeatSetup {
                    hand: Some(with_gaps(
                        if is_own { &layout.hand } else { &seat.shown },
                        seat.hand_size,
                    )),
                    set_aside: with_gaps(
                        if is_own { &layout.set_aside } else { &[] },
                        seat.set_aside_size,
                    ),
                    shown: seat.shown.clone(),
                    lacks: Vec::new(),
                    played: seat.played.clone(),
                    won: seat.won.clone(),
                    score: Some(score),
                }
            });
        let prizes = layout.prizes.iter().map(|prize| {
            prize.map(|prize| PrizeSetup {
                card: prize.card,
                is_face_up: prize.is_face_up,
                chips: prize.chips,
            })
        });
        let is_drawing = matches!(view.phase, Phase::Stake | Phase::Deal | Phase::Reveal);
        let is_forced = view.phase == Phase::Lead
            && view.options.variant == Variant::Tricks
            && (1..layout.hand.len()).contains(&view.legal_moves.len());
        Some(Setup {
            seats: seats.collect(),
            phase: match view.end {
                None => Some(view.phase),
                // A finished view does not tell the last phase, and only a lead depends on it.
                Some(_) if layout.leader.is_some() => None,
                Some(_) => Some(Phase::Lead),
            },
            end: view.end,
            leader: Some(layout.leader.unwrap_or(mover)),
            mover: Some(mover),
            prizes: Some(prizes.collect()),
            next_slot: layout.next_slot.unwrap_or(0).try_into().ok()?,
            deals: Some(layout.deals.try_into().ok()?),
            lookers: view.seat.filter(|_| layout.may_look).into_iter().collect(),
            // Any seat will do: the round's winners matter only after the last prize is called, and
            // what follows that is never predicted.
            round_winners: if layout.prizes.contains(&None) { vec![mover] } else { Vec::new() },
            discards: layout.discards.clone(),
            unbeaten: layout.unbeaten.try_into().ok()?,
            is_first_lead: Some(is_drawing || is_forced),
            ..Setup::default()
        })
    }

    fn made_up_cards(&self, view: &View<Self>, (): &()) -> CardSet {
        let layout = &view.layout;
        let public = layout.seats.iter().flat_map(|seat| seat.shown.iter().chain(&seat.played));
        CardSet::ALL - public.chain(&layout.hand).chain(&layout.set_aside).copied().collect()
    }

    fn check_known(prediction: &Prediction<Self>, _seat: usize, _mv: Move) -> Verdict {
        require(!prediction.is_waiting, RefusalCode::WrongPhase)
    }

    fn predict(prediction: &mut Prediction<Self>, seat: usize, mv: Move) {
        let position = &mut prediction.position;
        if mv == Move::Reveal {
            // The client knows neither who holds the card, nor what will follow the round's last
            // prize.
            let board = &mut position.board;
            board.prizes[usize::from(board.slot)].is_face_up |= board.lookers.contains(seat);
            prediction.is_waiting = usize::from(board.slot) + 1 == SLOTS;
            board.slot += u8::from(!prediction.is_waiting);
            return;
        }
        position.apply_unchecked(Entry::by(seat, mv), &mut NoLog);
    }

    fn mask(prediction: &Prediction<Self>, view: &mut View<Self>) -> Vec<Place> {
        let (position, layout, mut unknown) = (&prediction.position, &mut view.layout, Vec::new());
        let is_known = |card: &Card| !prediction.made_up.contains(*card);
        layout.hand.retain(is_known);
        for (number, seat) in layout.seats.iter_mut().enumerate() {
            seat.shown.retain(is_known);
            let hidden = position.seats[number].hand & prediction.made_up;
            if hidden.is_empty() || !view.is_over && prediction.viewer != Some(number) {
                continue;
            }
            unknown.push(Area::Hand.of(number));
            if view.is_over && position.is_fine_by_suit() {
                // The fine on those cards is left unpaid, so the winners are not known either.
                view.scores[number] += position.fine_for(hidden);
                layout.pot -= position.fine_for(hidden);
                view.winners.clear();
            }
        }
        if view.phase == Phase::Reveal {
            let called = layout
                .prizes
                .iter()
                .take(usize::from(position.board.slot) + usize::from(prediction.is_waiting));
            let face_down = called
                .enumerate()
                .filter(|(_, prize)| prize.is_some_and(|prize| !prize.is_face_up));
            unknown.extend(face_down.map(|(slot, _)| Area::Prize.at(slot)));
        }
        if prediction.is_waiting {
            view.to_move = Vec::new();
            layout.next_slot = None;
        }
        unknown
    }
}
