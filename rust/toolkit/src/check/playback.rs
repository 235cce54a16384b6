//! One test game, as the messages to send and the engine's own game beside them.

use cardrules::internal::escape_controls;
use cardrules::{AnyGame, Entry, Error, Game, Position, for_game};
use serde_json::{Map, Value, json};

use super::answer::{self, FIELDS, Outcome};
use crate::explore::TestGame;

#[derive(Clone)]
pub(super) struct Playback {
    pub test_game: TestGame,
    /// As it is after the last message.
    pub game: AnyGame,
    /// The entries sent.
    pub sent: usize,
    pub outcome: Outcome,
    is_started: bool,
}

impl Playback {
    pub fn new(test_game: TestGame) -> Self {
        Self { game: test_game.start.clone(), test_game, sent: 0, outcome: None, is_started: false }
    }

    pub fn last_entry(&self) -> Option<Entry> {
        self.sent.checked_sub(1).map(|last| self.test_game.entries[last])
    }

    /// The next message, which the engine acts on at once.
    pub fn advance(&mut self) -> Option<Value> {
        if !self.is_started {
            self.is_started = true;
            return Some(for_game!(&self.game, game => start_message(game)));
        }
        let &entry = self.test_game.entries.get(self.sent)?;
        self.sent += 1;
        self.outcome = Some(match for_game!(&mut self.game, game => game.submit(entry, None)) {
            Err(Error::Illegal(refusal)) => Some(refusal.reason.code),
            _ => None,
        });
        Some(json!({"type": "move", "seat": entry.seat, "move": entry.mv}))
    }

    /// Makes a sentence that says at which move, the last one sent, `words` happened.
    pub fn sentence(&self, words: &str) -> String {
        let words = escape_controls(words);
        let Some(Entry { seat, mv }) = self.last_entry() else {
            return format!("At the start, {words}.");
        };
        let sender = seat.map_or("the host".into(), |seat| format!("seat {seat}"));
        let number = self.game.move_count() + usize::from(self.outcome != Some(None));
        format!("At move {number} ('{mv}' by {sender}), {words}.")
    }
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

/// A test game as one line of JSON: each message, with the answer that the engine gives to it.
pub fn vectors(test_game: TestGame, with_views: bool) -> String {
    let (mut playback, mut steps) = (Playback::new(test_game), Vec::new());
    let fields = FIELDS.into_iter().filter(|field| with_views || !field.starts_with("view"));
    while let Some(message) = playback.advance() {
        let value = |field: &str| {
            let value =
                for_game!(&playback.game, game => answer::expected(game, playback.outcome, field));
            Some((field.to_owned(), value?))
        };
        let answer: Map<_, _> = fields.clone().filter_map(value).collect();
        steps.push(json!({"message": message, "answer": answer}));
    }
    json!({"steps": steps}).to_string()
}
