//! What callers see of a seeded game is promised never to change, so `pinned.jsonl` holds digests
//! of it. They show that nothing has changed; other tests show that it was right.

use std::io::{self, Write};

use cardrules::{
    Card, CardLottery, CardOrPair, Entry, Game, Move, MoveKind, Position, RacingDemon, Reason, Seed,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::tables::{Chooser, config};

#[derive(Debug, Serialize, Deserialize)]
pub struct Table {
    pub game: String,
    players: usize,
    options: Value,
    seed: u64,
    /// The host stops the game after this many moves.
    stop_after: usize,
    #[serde(default)]
    digests: Digests,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Digests {
    ending: String,
    moves: String,
    refusals: String,
    views: String,
    events: String,
}

/// FNV-1a, since the standard library's hashes may change between releases.
#[derive(Clone, Copy)]
struct Digest(u64);

impl Digest {
    const EMPTY: Self = Self(0xcbf29ce484222325);

    fn add(&mut self, value: &impl Serialize) {
        serde_json::to_writer(self, value).unwrap();
    }

    fn text(self) -> String {
        format!("{:016x}", self.0)
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100000001b3);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn tables() -> impl Iterator<Item = Table> {
    include_str!("pinned.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

/// The moves of both games that are worth trying: any card alone, and pairs of those that the
/// seat may lead or answer with.
fn candidates(listed: &[Move], is_race: bool) -> Vec<Move> {
    use Move::*;
    let mut moves = vec![Ready, Turn, Out, Deal, Reveal, Take, Pass, Stop, Shift];
    moves.extend([0, 1, 2, 3, 4, 5, 9, 15, 25, 1000, 1001].map(Stake));
    let mut named: Vec<Card> = listed.iter().flat_map(Move::cards).copied().collect();
    named.sort();
    named.dedup();
    for card in Card::all() {
        let alone = CardOrPair::one(card);
        if is_race {
            moves.extend([Centre(card), Column(card, 0), Column(card, 1), Column(card, 4)]);
        } else {
            moves.extend([Lead(alone), Beat(alone), Undercut(alone), Follow(card), Discard(card)]);
        }
    }
    for (index, &card) in named.iter().enumerate() {
        moves.extend((0..6).map(|pile| CentreOn(card, pile)));
        for &other in named[..index].iter().rev().take(4) {
            moves.extend([Lead, Beat, Undercut].map(|verb| verb(CardOrPair::two(card, other))));
        }
    }
    moves
}

/// Digests each verdict that differs from the last of its verb, with its place among the moves.
fn add_verdicts<P: Position>(digest: &mut Digest, position: &P, seat: usize) {
    let listed = position.legal_moves(seat);
    let mut last = std::collections::BTreeMap::<u8, Option<Reason>>::new();
    for (index, mv) in candidates(&listed, P::IS_RACE).into_iter().enumerate() {
        let reason = position.check(Entry::by(seat, mv)).err();
        if mv.kind() != MoveKind::Centre || mv.number().is_none() {
            assert_eq!(reason.is_none(), listed.contains(&mv), "seat {seat}, {mv}");
        }
        if last.insert(mv.kind() as u8, reason) != Some(reason) {
            digest.add(&(index, reason));
        }
    }
}

impl Table {
    /// Plays the game, showing `look` every position and the seat that is about to move in it.
    pub fn play<P: Position>(&self, mut look: impl FnMut(&Game<P>, usize)) -> Game<P> {
        let mut game = Game::from_seed(config(self.players, &self.options), Seed::from(self.seed));
        let mut chooser = Chooser(self.seed);
        while let Some(entry) = chooser.next(game.position()) {
            look(&game, entry.seat.unwrap_or(0));
            let is_stopped = game.move_count() == self.stop_after;
            game.submit(if is_stopped { Entry::by_host(Move::Stop) } else { entry }, None).unwrap();
        }
        look(&game, 0);
        game
    }

    fn digests_of<P: Position>(&self) -> Digests {
        let [mut moves, mut refusals, mut views, mut events] = [Digest::EMPTY; 4];
        // Every seat of a small table, a few of a big one, and a spectator.
        let viewers: Vec<_> = (0..self.players.min(4)).map(Some).chain([None]).collect();
        let mut game = self.play::<P>(|game, mover| {
            let (position, count) = (game.position(), game.move_count());
            moves.add(&(position.to_move(), position.legal_moves(mover), position.scores()));
            // A race has many moves that change little, and one layout for all.
            let is_over = position.end().is_some();
            if !P::IS_RACE || count.is_multiple_of(7) || is_over {
                let viewer = viewers[count % viewers.len()];
                views.add(&game.view(viewer).unwrap());
                add_verdicts(&mut refusals, position, if count % 5 == 4 { 0 } else { mover });
            }
        });
        for &viewer in &viewers {
            views.add(&game.view(viewer).unwrap());
            events.add(&game.events(viewer, 0).unwrap());
        }
        views.add(&game.position().next_options());
        let mut reveals = Vec::new();
        let end = <&str>::from(game.position().end().unwrap());
        let ending = format!("{end} after {}", game.move_count());
        while reveals.len() < 40 && game.move_count() > 0 {
            reveals.push(game.last_move_revealed());
            game.undo().unwrap();
        }
        events.add(&reveals);
        let [moves, refusals, views, events] = [moves, refusals, views, events].map(Digest::text);
        Digests { ending, moves, refusals, views, events }
    }

    fn digests(&self) -> Digests {
        match self.game.as_str() {
            RacingDemon::NAME => self.digests_of::<RacingDemon>(),
            _ => self.digests_of::<CardLottery>(),
        }
    }
}

#[test]
fn seeded_games_look_as_they_always_have() {
    for (line, table) in (1..).zip(tables()) {
        assert_eq!(table.digests(), table.digests, "line {line} of pinned.jsonl");
    }
}

#[test]
#[ignore = "rewrites pinned.jsonl: for a new table, or a change that is meant"]
fn pin_again() {
    let line = |table: Table| Table { digests: table.digests(), ..table };
    let text: String =
        tables().map(|table| serde_json::to_string(&line(table)).unwrap() + "\n").collect();
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/pinned.jsonl"), text).unwrap();
}
