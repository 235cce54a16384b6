//! Tables, given any text as a request, or any run of requests and host's calls at any times.

use arbitrary::{Result, Unstructured};
use cardrules::internal::common_moves;
use cardrules::{
    Bot, CardLottery, Config, Game, Hold, Hosted, Match, Options, Position, RacingDemon, Seed,
    Table, TableSettings, for_game,
};
use serde_json::{Value, json};

use crate::edits::edit;
use crate::host::{Host, Letters};

/// No time, a microsecond, parts of a window, whole clocks, and a clock that is set back.
const WAITS: [f64; 10] = [0.0, 0.0, 1e-6, 0.05, 0.2, 1.0, 6.0, 100.0, -0.5, -90.0];

/// The first byte picks the table. Each line after it is a seat's digit, then a request.
pub fn requests(bytes: &[u8]) {
    let Some((&[kind], rest)) = bytes.split_first_chunk() else { return };
    let mut settings = TableSettings::default();
    settings.seed = Some(Seed::from(1));
    settings.window = Some(f64::from(kind >> 1 & 1));
    let game: Hosted = match kind & 1 {
        0 => Game::from_seed(config::<RacingDemon>(2, json!({})), Seed::from(7)).into(),
        _ => Game::from_seed(lottery(2, "beating"), Seed::from(7)).into(),
    };
    let mut host = Host::new(Table::new(game, 0.0, &settings).unwrap());
    for line in rest.split(|&byte| byte == b'\n') {
        let Some((seat, text)) = line.split_first() else { continue };
        host.now += 0.3;
        let seat = [Some(0), Some(1), None][usize::from(seat % 3)];
        host.receive(seat, &String::from_utf8_lossy(text), 0.1);
    }
    host.save_and_load();
}

pub fn calls(bytes: &[u8]) {
    let choices = &mut Unstructured::new(bytes);
    let Ok(mut host) = open(choices) else { return };
    let mut last_id = 0;
    while !choices.is_empty() {
        let _ = match choices.ratio(1, 2) {
            Ok(true) => act(&mut host, choices),
            _ => ask(&mut host, &mut last_id, choices),
        };
    }
    host.save_and_load();
}

fn config<P: Position>(players: usize, options: Value) -> Config<P> {
    let options = P::Options::from_map(options.as_object().unwrap().clone()).unwrap();
    Config::new(players, options).unwrap()
}

/// A view lists every stake, so a low `max_stake` saves much time.
fn lottery(players: usize, variant: &str) -> Config<CardLottery> {
    config(players, json!({"variant": variant, "rounds": 1, "max_stake": 6}))
}

/// A game or a match that is short enough for the fuzzer to see its end.
fn hosted(players: usize, choices: &mut Unstructured) -> Result<Hosted> {
    let (seed, games) = (Seed::from(choices.int_in_range(0..=255)?), choices.int_in_range(0..=3)?);
    let series = if choices.arbitrary()? {
        let options = json!({
            "demon_size": choices.choose(&[1, 3, 13])?,
            "call_out": choices.choose(&["auto", "manual"])?,
            "hidden_start": choices.arbitrary::<bool>()?,
        });
        let target = choices.choose(&[None, Some(3)])?;
        Match::new(config::<RacingDemon>(players, options), Some(games.max(1)), *target, seed)
            .and_then(Match::with_growing_demon)
    } else {
        let variant = choices.choose(&["beating", "tricks"])?;
        Match::new(lottery(players, variant), Some(games.max(1)), None, seed)
    };
    let series = series.unwrap();
    Ok(if games == 0 { series.game().clone().into() } else { series.into() })
}

/// A table with any settings. A person has seat 0.
pub(crate) fn open(choices: &mut Unstructured) -> Result<Host> {
    let players = choices.int_in_range(2..=4)?;
    let mut settings = TableSettings::default();
    settings.seed = Some(Seed::from(1));
    settings.window = *choices.choose(&[None, Some(0.0), Some(0.15), Some(2.0)])?;
    settings.hold = *choices.choose(&[Hold::All, Hold::Centre])?;
    settings.bot_delay = *choices.choose(&[1.5, 0.1, 0.0])?;
    settings.move_time = *choices.choose(&[Some(5.0), None])?;
    settings.idle_time = *choices.choose(&[Some(4.0), None])?;
    settings.max_shifts = choices.int_in_range(0..=2)?;
    settings.pause = *choices.choose(&[1.0, 0.0])?;
    (settings.with_views, settings.suspend_when_empty) = choices.arbitrary()?;
    for seat in 1..players {
        let bot = choices.choose(&[None, Some(Bot::GREEDY), Some(Bot::Random)])?;
        settings.bots.extend(bot.map(|bot| (seat, bot)));
    }
    Ok(Host::new(Table::new(hosted(players, choices)?, 0.0, &settings).unwrap()))
}

/// Lets time pass, or makes one of the host's own calls.
pub(crate) fn act(host: &mut Host, choices: &mut Unstructured) -> Result<Letters> {
    let players = host.table.game().players();
    // One past the last seat must be an error.
    let seat = choices.int_in_range(0..=players)?;
    host.now += choices.choose(&WAITS)?;
    Ok(match choices.int_in_range(0..=15_u8)? {
        0..=4 => host.wake(),
        5 => (0..8).flat_map(|_| host.wake()).collect(),
        6 => host.call(Table::tick),
        7 => host.call(|table, now| table.join(seat, now)),
        8 => host.call(|table, now| table.leave(seat, now)),
        9 => host.call(Table::suspend),
        10 | 11 => host.call(Table::resume),
        12 => host.call(Table::stop),
        13 => host.call(Table::finish),
        14 => {
            let next = hosted(players, choices)?;
            host.call(|table, now| table.rematch(next.clone(), now))
        }
        _ => {
            host.save_and_load();
            Letters::new()
        }
    })
}

/// Sends a request that is right, or nearly: late, repeated, out of order or edited.
fn ask(host: &mut Host, last_id: &mut u64, choices: &mut Unstructured) -> Result<Letters> {
    let (game, mut game_number) = (host.table.game(), host.table.game_number());
    let seat = choices.choose_index(game.players())?;
    let legal = for_game!(game, game => game.position().legal_moves(seat));
    let mv = *choices.choose(if legal.is_empty() { common_moves() } else { &legal })?;
    let (mut seen, oddity) = (game.move_count(), choices.int_in_range(0..=23_u8)?);
    match oddity {
        0 => *last_id = last_id.saturating_sub(choices.int_in_range(1..=80)?),
        1 => seen = (seen + 1).saturating_sub(choices.int_in_range(0..=9)?),
        2 => game_number = game_number + 1 - choices.int_in_range(0..=2)?,
        _ => {}
    }
    *last_id += 1;
    let mut request = match choices.int_in_range(0..=15_u8)? {
        0 => json!({"type": "sync", "game_number": game_number, "seen": seen, "with_view": true}),
        1 => json!({"type": "join", "id": last_id}),
        kind @ 2..=4 => json!({
            "type": "stuck", "id": last_id, "game_number": game_number, "seen": seen,
            "withdraw": kind == 4,
        }),
        _ => json!({
            "type": "move", "id": last_id, "game_number": game_number, "seen": seen, "move": mv,
        }),
    };
    match oddity {
        3 => edit(&mut request, &mut Value::Null, choices)?,
        4 => request["after"] = json!(choices.int_in_range(1..=*last_id)?),
        5..=9 => request["client"] = json!(format!("tab{}", choices.int_in_range(0..=9_u8)?)),
        _ => {}
    }
    let round_trip = *choices.choose(&[0.0, 0.1, 3.0])?;
    Ok(host.receive((oddity != 10).then_some(seat), &request.to_string(), round_trip))
}
