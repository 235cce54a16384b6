//! The review of a lottery, where a miss is a move that another clearly beats.

use super::Findings;
use super::hints::gains_over;
use crate::cards::{FastRng, Seed};
use crate::engine::{Game, Log, Position, Progress, Rules};
use crate::games::CardLottery;
use crate::games::card_lottery::{LotteryEvent, Payment};
use crate::model::{Hint, Miss, MissKind, Move, ScoreParts, Transfer};

/// The playouts that find the best rival of a move, and those that then judge that one alone.
const PLAYOUTS_TO_FIND: u32 = 300;
const PLAYOUTS_TO_JUDGE: u32 = 200;

#[derive(Clone, Copy, Default)]
struct Payments {
    prizes: i64,
    renewals: i64,
    fines: i64,
}

/// Each seat's payments so far.
struct Ledger(Vec<Payments>);

impl Log<LotteryEvent> for Ledger {
    fn event(&mut self, make: impl FnOnce() -> LotteryEvent) {
        let LotteryEvent::ChipsPaid { reason, chips, source, target } = make() else { return };
        match (reason, source.seat, target.seat) {
            (Payment::Prize, _, Some(seat)) => self.0[seat].prizes += chips,
            (Payment::Renewal, Some(seat), _) => self.0[seat].renewals -= chips,
            (Payment::Fine, Some(seat), _) => self.0[seat].fines -= chips,
            _ => {}
        }
    }

    fn transfer(&mut self, _: impl FnOnce() -> Transfer) {}
}

pub(super) fn findings(game: &Game<CardLottery>, seed: Seed, progress: &Progress) -> Vec<Findings> {
    let mut position = game.first_position();
    let (seats, antes) = (0..position.players(), position.scores());
    let mut ledger = Ledger(vec![Payments::default(); seats.len()]);
    let mut went_out: Vec<_> =
        seats.clone().map(|seat| position.is_out_of_cards(seat).then_some(0)).collect();
    let mut missed = vec![Vec::new(); seats.len()];
    let streams = seed.fast_streams();
    for (move_count, entry) in game.history().enumerate().take_while(|_| !progress.is_cancelled()) {
        if let Some(seat) = entry.seat
            && let Some(better) =
                better_move(&position, seat, entry.mv, &mut streams(move_count as u64), progress)
        {
            missed[seat].push(Miss {
                kind: MissKind::BetterMove,
                seat,
                move_count,
                mv: better.mv,
                played: entry.mv,
                played_by: seat,
                seconds: None,
                gain: Some(better.gain),
                margin: Some(better.margin),
            });
        }
        position.apply_unchecked(entry, &mut ledger);
        for (seat, went_out) in went_out.iter_mut().enumerate() {
            // A leader whose last card is undercut is back in.
            *went_out = position.is_out_of_cards(seat).then(|| went_out.unwrap_or(move_count + 1));
        }
    }
    let findings = seats.zip(missed).map(|(seat, missed)| {
        let Payments { prizes, renewals, fines } = ledger.0[seat];
        let parts = ScoreParts::CardLottery { ante: antes[seat], prizes, renewals, fines };
        Findings { parts, went_out: went_out[seat], missed }
    });
    findings.collect()
}

/// A move that beats the one played by more than its margin. The best of several may only have been
/// lucky, so it is judged on fresh samples.
fn better_move(
    position: &CardLottery,
    seat: usize,
    played: Move,
    rng: &mut FastRng,
    progress: &Progress,
) -> Option<Hint> {
    let mut others = position.legal_moves(seat);
    others.retain(|&mv| mv != played);
    let rivals = gains_over(position, seat, played, &others, Some(PLAYOUTS_TO_FIND), rng, progress);
    let best = rivals
        .into_iter()
        .filter(|hint| hint.gain > 0.0)
        .max_by(|a, b| a.gain.total_cmp(&b.gain))?;
    let judged =
        gains_over(position, seat, played, &[best.mv], Some(PLAYOUTS_TO_JUDGE), rng, progress);
    judged.into_iter().find(|hint| hint.gain > hint.margin)
}
