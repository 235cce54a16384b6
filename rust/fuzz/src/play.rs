//! A game from bytes, and then any calls at all.

use arbitrary::{Result, Unstructured};
use cardrules::internal::{Progress, Strategy, choose_move, common_moves};
use cardrules::{Bot, CardLottery, Entry, Error, Game, Move, Position, RacingDemon, Seed};
use serde_json::json;

use crate::checks::{self, ensure, expect};

/// A position of a bigger race takes so long to check that the fuzzer would do little else.
const MAX_SEATS: usize = 52;

/// The first byte picks the game, and the second how many of the last bytes are choices. The
/// rest go to `arbitrary`.
pub(crate) fn split(bytes: &[u8]) -> Option<(bool, &[u8], Unstructured<'_>)> {
    let (&[game, count], rest) = bytes.split_first_chunk()?;
    let (opening, choices) = rest.split_at(rest.len().saturating_sub(count.into()));
    Some((game % 2 == 0, opening, Unstructured::new(choices)))
}

pub fn run(bytes: &[u8]) {
    match split(bytes) {
        Some((true, opening, choices)) => play(Game::<RacingDemon>::arbitrary(opening), choices),
        Some((false, opening, choices)) => play(Game::<CardLottery>::arbitrary(opening), choices),
        None => {}
    }
}

fn play<P: Strategy>(mut game: Game<P>, mut choices: Unstructured) {
    checks::invariants(&game);
    if game.position().players() > MAX_SEATS {
        return;
    }
    while !choices.is_empty() && step(&mut game, &mut choices).is_ok() {
        checks::invariants(&game);
    }
    checks::files(&game);
    checks::setup(&game);
}

fn step<P: Strategy>(game: &mut Game<P>, choices: &mut Unstructured) -> Result<()> {
    let seat = choices.choose_index(game.position().players())?;
    let mover = game.position().to_move().into_iter().cycle().nth(seat).unwrap_or(seat);
    let seed = Seed::from(seat as u64);
    match choices.int_in_range(0..=15_u8)? {
        0..=3 => {
            if let Ok(&mv) = choices.choose(&game.position().legal_moves(mover)) {
                undone_and_redone(game, Entry::by(mover, mv));
            }
        }
        4..=6 => attempt(game, Entry::by(mover, any_move(game, choices)?), None),
        7 => {
            // One past the last seat and the last move, which must be errors and not panics.
            let seat = choices.int_in_range(0..=game.position().players())?;
            let seen = (game.move_count() + 1).saturating_sub(choices.int_in_range(0..=9)?);
            attempt(game, Entry::by(seat, any_move(game, choices)?), Some(seen));
        }
        8 => attempt(game, Entry::by_host(*choices.choose(&[Move::Shift, Move::Stop])?), None),
        9 => {
            let last = game.history().last();
            let undone = game.undo().ok();
            ensure(game, undone == last, "undo returns another move");
        }
        10 => events(game, choices.arbitrary::<bool>()?.then_some(seat)),
        11 => checks::sample(game, seat, seed),
        12 => checks::listed_moves(game, seat),
        13 => together(game, seed),
        _ => {
            let careless = Bot::Greedy { oversight: expect(game, 0.5.try_into()) };
            let bots = [
                Bot::GREEDY,
                Bot::Random,
                Bot::Search { playouts: Some(2), oversight: Default::default() },
                careless,
            ];
            bot_move(game, *choices.choose(&bots)?, mover, seed);
        }
    }
    Ok(())
}

/// Any move at all, or one made lately, which is often nearly legal.
fn any_move<P: Position>(game: &Game<P>, choices: &mut Unstructured) -> Result<Move> {
    let recent = game.history().skip(game.move_count().saturating_sub(choices.choose_index(9)?));
    let mv = match recent.map(|entry| entry.mv).next() {
        Some(mv) => mv,
        None => *choices.choose(common_moves())?,
    };
    Ok(match mv {
        Move::Centre(card) if choices.arbitrary()? => Move::CentreOn(card, choices.arbitrary()?),
        Move::Column(card, _) if choices.arbitrary()? => Move::Column(card, choices.arbitrary()?),
        Move::Stake(_) if choices.arbitrary()? => Move::Stake(choices.arbitrary()?),
        _ => mv,
    })
}

/// Asking agrees with trying and with the list of legal moves, and a refusal changes nothing.
fn attempt<P: Position>(game: &mut Game<P>, entry: Entry, seen: Option<usize>) {
    let before = game.clone();
    let asked =
        game.why_illegal(entry, seen).and_then(|why| why.map_or(Ok(()), |why| Err(why.into())));
    let tried = game.submit(entry, seen);
    ensure(game, asked == tried, "why_illegal and submit disagree");
    match (tried, entry.seat) {
        (Ok(()), Some(seat)) => {
            let plain =
                if let Move::CentreOn(card, _) = entry.mv { Move::Centre(card) } else { entry.mv };
            let is_listed = before.position().legal_moves(seat).contains(&plain);
            ensure(game, is_listed, "the last move is accepted but not listed");
        }
        (Ok(()), None) => {}
        (Err(error), _) => {
            ensure(game, checks::is_same(game, &before), "a refused move changes the game");
            if let Error::Illegal(refusal) = error {
                checks::told(&json!(refusal));
            }
        }
    }
}

fn undone_and_redone<P: Position>(game: &mut Game<P>, entry: Entry) {
    let before = game.clone();
    expect(&before, game.submit(entry, None));
    expect(&before, game.undo());
    ensure(game, checks::is_same(game, &before), "undo gives another game");
    expect(&before, game.submit(entry, None));
}

/// The latest events can be told, and do not depend on where the reader starts.
pub(crate) fn events<P: Position>(game: &mut Game<P>, viewer: Option<usize>) {
    let since = game.move_count().saturating_sub(2);
    let (latest, more) = (game.events(viewer, since), game.events(viewer, since.saturating_sub(3)));
    let (latest, mut more) = (expect(game, latest), expect(game, more));
    more.retain(|event| event.move_number > since);
    ensure(game, latest == more, "the events depend on 'since'");
    for event in &latest {
        checks::told(&json!(event));
    }
}

/// Every seat sends its first legal move at once, and the first to be tried must succeed.
fn together<P: Position>(game: &mut Game<P>, seed: Seed) {
    let first = |seat| Some((seat, *game.position().legal_moves(seat).first()?));
    let moves: Vec<_> = (0..game.position().players()).filter_map(first).collect();
    let (before, outcomes) = (game.move_count(), game.play_together(&moves, seed));
    let outcomes = expect(game, outcomes);
    let made = outcomes.iter().filter(|(_, refusal)| refusal.is_none()).count();
    ensure(game, outcomes.len() == moves.len(), "a simultaneous move is lost");
    ensure(game, game.move_count() == before + made, "simultaneous moves are miscounted");
    ensure(game, outcomes.first().is_none_or(|(_, why)| why.is_none()), "the first is refused");
}

/// A bot's move is legal, and the same when the cards that it has not seen lie otherwise.
fn bot_move<P: Strategy>(game: &mut Game<P>, bot: Bot, seat: usize, seed: Seed) {
    let choose = |game: &Game<P>| choose_move(bot, game, seat, seed, 0, &Progress::default()).ok();
    let choice = choose(game);
    ensure(game, choice.is_some() == game.position().has_move(seat), "a bot finds no move");
    let in_sample = choose(&expect(game, game.sample(seat, seed)));
    ensure(game, choice == in_sample, "a bot uses cards that it has not seen");
    if let Some(mv) = choice {
        let played = game.play(seat, mv);
        expect(game, played);
    }
}
