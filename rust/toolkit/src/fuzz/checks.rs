//! The checks that the fuzzer makes on a game.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cardrules::internal::{common_moves, game_at};
use cardrules::{Config, Entry, Game, Move, Position, Result, Seed};

/// A kind of check, which shrinking repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Check {
    Invariants,
    Agreement,
    RoundTrips,
}

pub(super) type Outcome = Result<(), String>;

fn expect(holds: bool, otherwise: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// A panic is a fault like any other.
pub(super) fn catching_panics(work: impl FnOnce() -> Outcome) -> Outcome {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Err(format!(
            "panic: {}",
            text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
        ))
    })
}

impl Check {
    /// The check in full, on the game as it stands.
    pub fn run<P: Position>(self, game: &Game<P>) -> Outcome {
        match self {
            Self::Invariants => game.check_invariants().map_err(|error| error.to_string()),
            Self::Agreement => {
                (0..game.position().players()).try_for_each(|seat| agreement(game.position(), seat))
            }
            Self::RoundTrips => round_trips(game),
        }
    }
}

/// Checks that the move checker and the generator agree on one move. The generator lists no pile
/// numbers.
#[inline]
pub(super) fn agree_on(seat: usize, mv: Move, is_accepted: bool, listed: &[Move]) -> Outcome {
    let agrees = match mv {
        Move::CentreOn(card, _) => !is_accepted || listed.contains(&Move::Centre(card)),
        _ => is_accepted == listed.contains(&mv),
    };
    expect(agrees, || {
        let how = if is_accepted { "accepted but not listed" } else { "listed but refused" };
        format!("for seat {seat}, '{mv}' is {how}")
    })
}

/// Tries every move that can be written.
pub(super) fn agreement<P: Position>(position: &P, seat: usize) -> Outcome {
    let listed = position.legal_moves(seat);
    let is_accepted = |mv| position.check(Entry::by(seat, mv)).is_ok();
    let piles = listed
        .iter()
        .flat_map(Move::cards)
        .flat_map(|&card| (0..16).map(move |pile| Move::CentreOn(card, pile)));
    let mut accepted =
        common_moves().iter().copied().filter(|&mv| is_accepted(mv)).collect::<Vec<_>>();
    let count = accepted.len();
    accepted.extend(piles.filter(|&mv| is_accepted(mv)));
    accepted.iter().try_for_each(|&mv| agree_on(seat, mv, true, &listed))?;
    listed.iter().try_for_each(|&mv| agree_on(seat, mv, is_accepted(mv), &listed))?;
    expect(count == listed.len() && count == position.count_moves(seat), || {
        format!("seat {seat}'s moves are miscounted")
    })?;
    let picked: Vec<_> = (0..count).map(|place| position.pick_move(seat, |_| place)).collect();
    let mut offered = 0;
    position.pick_move(seat, |count| {
        offered = count;
        0
    });
    expect(offered == count.max(1) && listed.iter().all(|&mv| picked.contains(&Some(mv))), || {
        format!("seat {seat}'s moves are not drawn alike")
    })?;
    expect(position.has_move(seat) == (count > 0), || format!("to_move is wrong about seat {seat}"))
}

fn same_game<P: Position>(trip: &str, game: &Game<P>, back: Result<Game<P>>) -> Outcome {
    let back = back.map_err(|error| format!("{trip} fails: {error}"))?;
    let is_same = back == *game && back.position().to_setup() == game.position().to_setup();
    expect(is_same, || format!("{trip} gives another game"))
}

fn round_trips<P: Position>(game: &Game<P>) -> Outcome {
    same_game("loading the save", game, game.to_json().and_then(|save| Game::from_json(&save)))?;
    same_game(
        "loading the record",
        game,
        game.to_record().and_then(|text| Game::from_record(&text)),
    )?;
    if game.move_count() > 0 {
        let mut again = game.clone();
        let redone = again.undo().and_then(|entry| again.submit(entry, None));
        same_game("undoing and repeating the last move", game, redone.map(|()| again))?;
    }
    let (position, seed) = (game.position(), Seed::from(0));
    let setup = position.to_setup();
    let set_by_hand = Game::<P>::from_position(Config::of(position), &setup, seed);
    let set_by_hand =
        set_by_hand.map_err(|error| format!("setting the position by hand fails: {error}"))?;
    expect(set_by_hand.position().to_setup() == setup, || {
        "setting the position by hand changes it".into()
    })?;

    let seat = game.move_count() % position.players();
    let sample = game.sample(seat, seed).map_err(|error| error.to_string())?;
    sample.check_invariants().map_err(|error| format!("a sample for seat {seat} has {error}"))?;
    // A sample has no history, so both views are taken with none.
    let look = |position: &P| game_at(position.clone()).view(Some(seat));
    let same_look = look(sample.position()) == look(position);
    expect(same_look, || format!("a sample looks different to seat {seat}"))?;
    let resampled = sample.sample(seat, seed).map_err(|error| error.to_string())?;
    expect(resampled == sample, || {
        format!("a sample depends on cards that seat {seat} has not seen")
    })
}
