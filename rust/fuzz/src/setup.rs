//! Positions set by hand. Random JSON is almost never a position, so these are real ones, edited.

use arbitrary::{Result, Unstructured};
use cardrules::{
    Bot, Card, CardLottery, Config, Error, Game, Progress, RacingDemon, Seed, Strategy, read_setup,
};
use serde_json::{Value, json};

use crate::checks::{self, expect};
use crate::play::{events, split};

/// Bigger tables are slow to fill. This is enough for the lottery's short deal.
const MOST_SEATS: usize = 20;
const MOST_EDITS: usize = 8;
/// Some play can go round for ever.
const MOST_MOVES: u64 = 400;
const WORDS: [&str; 15] = [
    "out",
    "blocked",
    "all_played",
    "last_holder",
    "first_out",
    "stopped",
    "ready",
    "race",
    "stake",
    "deal",
    "reveal",
    "lead",
    "answer",
    "follow",
    "over",
];

pub fn run(bytes: &[u8]) {
    match split(bytes) {
        Some((true, opening, choices)) => set(&Game::<RacingDemon>::arbitrary(opening), choices),
        Some((false, opening, choices)) => set(&Game::<CardLottery>::arbitrary(opening), choices),
        None => {}
    }
}

fn set<P: Strategy>(model: &Game<P>, mut choices: Unstructured) {
    let position = model.position();
    if position.players() > MOST_SEATS {
        return;
    }
    let config = expect(model, Config::<P>::new(position.players(), *position.options()));
    let (mut setup, mut held) = (json!(position.to_setup()), Value::Null);
    // Nearly every longer run of edits ends in a position that is refused.
    for _ in 0..MOST_EDITS {
        if choices.is_empty() || edit(&mut setup, &mut held, &mut choices).is_err() {
            break;
        }
    }
    match read_setup(&setup).and_then(|setup| Game::from_position(config, &setup, Seed::from(1))) {
        Ok(game) => play_out(game),
        Err(error) => {
            let is_explained = match &error {
                Error::Impossible(faults) => !faults.is_empty(),
                other => matches!(other, Error::Setup(_) | Error::Type(_)),
            };
            assert!(is_explained, "{error:?} for {setup}");
            checks::printable(&error);
        }
    }
}

/// The JSON pointer of every part but the cards in piles, which would crowd out the rest.
fn list_parts(part: &Value, pointer: String, parts: &mut Vec<String>) {
    for (name, field) in part.as_object().into_iter().flatten() {
        list_parts(field, format!("{pointer}/{name}"), parts);
    }
    for (index, item) in part.as_array().into_iter().flatten().enumerate() {
        if !item.is_string() {
            list_parts(item, format!("{pointer}/{index}"), parts);
        }
    }
    parts.push(pointer);
}

/// Changes one part. What an edit cuts out is `held`, for a later one to put back.
fn edit(setup: &mut Value, held: &mut Value, choices: &mut Unstructured) -> Result<()> {
    let mut parts = Vec::new();
    list_parts(setup, String::new(), &mut parts);
    let part = setup.pointer_mut(choices.choose(&parts)?).expect("the part was listed");
    let (action, which) = (choices.int_in_range(0..=7_u8)?, choices.arbitrary::<u8>()?);
    let among = |count: usize| usize::from(which) % count;
    match (action, part) {
        (0, Value::Object(fields)) => fields.clear(),
        (1..=6, Value::Object(fields)) if !fields.is_empty() => {
            let name = fields.keys().nth(among(fields.len())).expect("in range").clone();
            fields.remove(&name);
        }
        (0..=1, Value::Array(items)) if !items.is_empty() => {
            *held = items.remove(among(items.len()))
        }
        (2, Value::Array(items)) => items.truncate(among(items.len() + 1)),
        (3..=4, Value::Array(items)) => items.insert(among(items.len() + 1), held.take()),
        (_, Value::Array(items)) => items.push(scalar(choices)?),
        (0..=5, Value::Number(number)) => *number = (which % 8).into(),
        (0..=5, Value::Bool(flag)) => *flag = !*flag,
        (0..=3, other @ (Value::String(_) | Value::Null)) => {
            *other = json!(WORDS[among(WORDS.len())])
        }
        (_, other) => *other = scalar(choices)?,
    }
    Ok(())
}

fn scalar(choices: &mut Unstructured) -> Result<Value> {
    Ok(match choices.int_in_range(0..=7_u8)? {
        0 => Value::Null,
        1..=4 => json!(Card::all().nth(choices.choose_index(52)?)),
        5 => json!(choices.int_in_range(0..=4)?),
        6 => json!(choices.arbitrary::<i64>()? >> choices.int_in_range(0..=63)?),
        _ => json!([]),
    })
}

/// A position that is accepted must be as good as one that was dealt, now and to the end.
fn play_out<P: Strategy>(mut game: Game<P>) {
    let (players, seed) = (game.position().players(), Seed::from(2));
    checks::invariants(&game);
    checks::setup(&game);
    (0..players.min(3)).for_each(|seat| checks::sample(&game, seat, seed));
    for count in 0..MOST_MOVES {
        let Some(seat) =
            game.position().to_move().into_iter().cycle().nth(count as usize % players)
        else {
            break;
        };
        let bot = if count % 3 == 0 { Bot::Random } else { Bot::GREEDY };
        let played = bot.choose(&game, seat, seed, count, &Progress::default());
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
