//! The review of a race, where a miss is a fact: a card fitted the centre, and then no longer did.

use super::Findings;
use crate::cards::CardSet;
use crate::engine::{Game, NoLog, Position, Progress, Rules};
use crate::games::RacingDemon;
use crate::model::{Miss, MissKind, Move};

/// A seat's cards that fit the centre, and for each card the move count since which it has.
#[derive(Clone)]
struct Chances {
    cards: CardSet,
    since: [usize; 52],
}

pub(super) fn findings(game: &Game<RacingDemon>, progress: &Progress) -> Vec<Findings> {
    let mut position = game.first_position();
    let seats = 0..position.players();
    let opening = |seat| Chances { cards: position.fitting_cards(seat), since: [0; 52] };
    let mut chances: Vec<_> = seats.clone().map(opening).collect();
    let mut missed = vec![Vec::new(); seats.len()];
    for (move_count, entry) in game.history().enumerate().take_while(|_| !progress.is_cancelled()) {
        let turner = entry.seat.filter(|_| entry.mv == Move::Turn);
        let turned_past = turner.map_or(CardSet::EMPTY, |seat| position.waste_top(seat));
        let taken: CardSet = entry.mv.contested_card().into_iter().collect();
        position.apply_unchecked(entry, &mut NoLog);
        for (seat, chances) in chances.iter_mut().enumerate() {
            let fitting = position.fitting_cards(seat);
            let (kind, lost) = if entry.seat == Some(seat) {
                (MissKind::TurnedPast, turned_past)
            } else {
                (MissKind::PlaceTaken, taken)
            };
            if let (Some(card), Some(played_by)) =
                ((lost & (chances.cards - fitting)).first(), entry.seat)
            {
                missed[seat].push(Miss {
                    kind,
                    seat,
                    move_count,
                    mv: Move::Centre(card),
                    played: entry.mv,
                    played_by,
                    seconds: seconds_between(game, chances.since[card.index()], move_count + 1),
                    gain: None,
                    margin: None,
                });
            }
            for card in fitting - chances.cards {
                chances.since[card.index()] = move_count + 1;
            }
            chances.cards = fitting;
        }
    }
    let end = game.position();
    let findings = seats.zip(missed).map(|(seat, missed)| Findings {
        parts: end.score_parts(seat, end.score(seat)),
        went_out: end.went_out(seat).then(|| game.move_count()),
        missed,
    });
    findings.collect()
}

/// The time from one move count to a later one, if the game has times.
fn seconds_between(game: &Game<RacingDemon>, earlier: usize, later: usize) -> Option<f64> {
    let timings = game.timings.as_ref()?;
    let at = |count: usize| count.checked_sub(1).map_or(0, |index| timings.get(index).centiseconds);
    Some(f64::from(at(later) - at(earlier)) / 100.0)
}
