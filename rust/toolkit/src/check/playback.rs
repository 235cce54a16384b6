//! One test game as the messages to send, without those that are passed over.

use cardrules::internal::escape_controls;
use cardrules::{Entry, Game, Move, Phase, Position, for_game};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::answer::Field;
use super::ignore::{Convention, Ignored};
use super::judge::expected;
use super::referee::Referee;
use crate::explore::{TestGame, TestGames};

#[derive(Clone)]
pub(super) struct Playback {
    pub test_game: TestGame,
    /// As it is after the last message.
    pub referee: Referee,
    /// How many of the test game's entries have been sent or passed over.
    pub used: usize,
    /// The moves sent.
    pub sent: Vec<Entry>,
    /// The seats whose next `turn` was made when they turned the waste over.
    turned_early: Vec<Option<usize>>,
    is_started: bool,
}

impl Playback {
    /// `None` if even the start of the game is to be passed over.
    pub fn new(test_game: TestGame, ignored: &Ignored) -> Option<Self> {
        let referee = Referee::new(test_game.start.clone(), ignored);
        if ignored.has(Convention::Stall) && referee.has_stalled() {
            return None;
        }
        let used = if ignored.has(Convention::Ready) { entries_before_race(&test_game) } else { 0 };
        let (sent, turned_early) = (Vec::new(), Vec::new());
        Some(Self { test_game, referee, used, sent, turned_early, is_started: false })
    }

    /// The next of the test games that can be played.
    pub fn next_of(test_games: &mut dyn TestGames, ignored: &Ignored) -> Option<Self> {
        std::iter::from_fn(|| test_games.next_game()).find_map(|game| Self::new(game, ignored))
    }

    /// The next message, which the engine acts on at once. `None` ends the game.
    pub fn advance(&mut self) -> Option<Value> {
        if !self.is_started {
            self.is_started = true;
            return Some(for_game!(&self.referee.game, game => start_message(game)));
        }
        let entry = self.next_entry()?;
        if self.referee.ignored.has(Convention::Stall) && self.referee.would_stall(entry) {
            return None;
        }
        if self.referee.play(entry) > 1 {
            self.turned_early.push(entry.seat);
        }
        self.sent.push(entry);
        Some(json!({"type": "move", "seat": entry.seat, "move": entry.mv}))
    }

    fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let &entry = self.test_game.entries.get(self.used)?;
            self.used += 1;
            if entry.mv == Move::Turn && self.turned_early.contains(&entry.seat) {
                self.turned_early.retain(|&seat| seat != entry.seat);
            } else if !self.referee.passes_over(entry) {
                return Some(entry);
            } else if self.referee.refusal(entry).is_none() {
                // The rest of the game builds on this move.
                return None;
            }
        }
    }

    /// The game as the engine has played it so far. Played again, it gives the same messages.
    pub fn played(&self) -> TestGame {
        let entries = self.referee.steps.iter().map(|&(entry, _)| entry).collect();
        TestGame { start: self.test_game.start.clone(), entries }
    }

    /// Makes a sentence that says at which move, the last one sent, `words` happened.
    pub fn sentence(&self, words: &str) -> String {
        let words = escape_controls(words);
        let Some((entry, features)) = self.referee.last else {
            return format!("At the start, {words}.");
        };
        let number = self.referee.game.move_count() + usize::from(features.code.is_some());
        format!("At move {number} ({}), {words}.", describe_entry(entry))
    }
}

pub(super) fn describe_entry(Entry { seat, mv }: Entry) -> String {
    match seat {
        Some(seat) => format!("'{mv}' by seat {seat}"),
        None => format!("'{mv}' by the host"),
    }
}

fn entries_before_race(test_game: &TestGame) -> usize {
    let mut referee = Referee::new(test_game.start.clone(), &Ignored::default());
    for &entry in &test_game.entries {
        if referee.phase() != Phase::Ready {
            break;
        }
        referee.play(entry);
    }
    referee.steps.len()
}

fn start_message<P: Position>(game: &Game<P>) -> Value {
    let position = game.position();
    let (name, start) = match game.decks() {
        Some(decks) => ("decks", decks.iter().map(|deck| json!(deck.cards()[..])).collect()),
        None => ("position", json!(position.to_setup())),
    };
    let (players, options) = (position.players(), position.options());
    json!({"type": "start", "game": P::NAME, "players": players, "options": options, name: start})
}

/// The next test game as one line of JSON: each message, with the engine's answer to it.
pub fn vectors(
    test_games: &mut dyn TestGames,
    ignored: &Ignored,
    with_views: bool,
) -> Option<String> {
    let (mut playback, mut steps) = (Playback::next_of(test_games, ignored)?, Vec::new());
    let fields = Field::VARIANTS.iter().filter(|field| with_views || !field.has_views());
    while let Some(message) = playback.advance() {
        let value =
            |&field: &Field| Some((field.name().to_owned(), expected(&playback.referee, field)?));
        let answer: Map<_, _> = fields.clone().filter_map(value).collect();
        steps.push(json!({"message": message, "answer": answer}));
    }
    Some(json!({"steps": steps}).to_string())
}
