//! Positions set by hand. Random JSON is almost never a position, so these are real ones, edited.

use arbitrary::Unstructured;
use cardrules::internal::{Progress, Strategy, choose_move, read_setup};
use cardrules::{Bot, CardLottery, Config, Error, Game, RacingDemon, Seed};
use serde_json::{Value, json};

use crate::checks::{self, expect};
use crate::edits::edit;
use crate::play::{events, split};

/// Bigger tables are slow to fill. This is enough for the lottery's short deal.
const MAX_SEATS: usize = 20;
const MAX_EDITS: usize = 8;
/// Some play can go round for ever.
const MAX_MOVES: u64 = 400;

pub fn run(bytes: &[u8]) {
    match split(bytes) {
        Some((true, opening, choices)) => set(&Game::<RacingDemon>::arbitrary(opening), choices),
        Some((false, opening, choices)) => set(&Game::<CardLottery>::arbitrary(opening), choices),
        None => {}
    }
}

fn set<P: Strategy>(model: &Game<P>, mut choices: Unstructured) {
    let position = model.position();
    if position.players() > MAX_SEATS {
        return;
    }
    let config = expect(model, Config::<P>::new(position.players(), *position.options()));
    let (mut setup, mut held) = (json!(position.to_setup()), Value::Null);
    // Nearly every longer run of edits ends in a position that is refused.
    for _ in 0..MAX_EDITS {
        if choices.is_empty() || edit(&mut setup, &mut held, &mut choices).is_err() {
            break;
        }
    }
    let setup = setup.to_string();
    match read_setup(&setup).and_then(|setup| Game::from_position(config, &setup, Seed::from(1))) {
        Ok(game) => play_out(game),
        Err(error) => {
            let is_explained = match &error {
                Error::Impossible(faults) => !faults.is_empty(),
                other => matches!(other, Error::BadPosition(_)),
            };
            assert!(is_explained, "{error:?} for {setup}");
            checks::printable(&error);
        }
    }
}

/// A position that is accepted must be as good as one that was dealt, now and to the end.
fn play_out<P: Strategy>(mut game: Game<P>) {
    let (players, seed) = (game.position().players(), Seed::from(2));
    checks::invariants(&game);
    checks::setup(&game);
    for seat in 0..players.min(3) {
        checks::sample(&game, seat, seed);
    }
    for count in 0..MAX_MOVES {
        let Some(seat) =
            game.position().to_move().into_iter().cycle().nth(count as usize % players)
        else {
            break;
        };
        let bot = if count % 3 == 0 { Bot::Random } else { Bot::GREEDY };
        let played = choose_move(bot, &game, seat, seed, count, &Progress::default());
        let played = played.and_then(|mv| game.play(seat, mv));
        expect(&game, played);
        checks::invariants(&game);
        if count == 1 {
            checks::listed_moves(&game, seat);
            checks::sample(&game, seat, seed);
            events(&mut game, Some(seat));
        }
    }
    checks::setup(&game);
    checks::files(&game);
}
