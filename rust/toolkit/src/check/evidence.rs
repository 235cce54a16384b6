//! What a program has got right, against which a guess at the cause of a fault is tested.

use std::collections::VecDeque;

use cardrules::{AnyGame, Entry};

use super::answer::{Answer, Field};
use super::playback::Playback;
use crate::explore::{MoveFeatures, SharedFeatures};

/// How much of the latest answers' text is kept, and the most from one game.
const MAX_BYTES: usize = 2 << 20;
const MAX_BYTES_PER_GAME: usize = MAX_BYTES / 8;
/// About what a game's start takes, so that very short answers do not let in too many games.
const BYTES_PER_START: usize = 2000;
const MAX_MOVES: usize = 20_000;

/// The start of a game, as far as the program's answers were right.
pub(super) struct Transcript {
    pub start: AnyGame,
    pub players: usize,
    /// Each message with its answer. The first, the start, has no move.
    pub exchanges: Vec<(Option<Entry>, String)>,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct Evidence {
    pub transcripts: VecDeque<Transcript>,
    bytes: usize,
    /// The latest moves that were answered rightly.
    pub moves: VecDeque<MoveFeatures>,
    /// Whether the program has ever ended a game as `blocked`, rightly or not.
    pub has_stall_test: bool,
}

impl Evidence {
    pub fn note_answer(&mut self, answer: &Answer) {
        self.has_stall_test |= answer.fields.get(&Field::End).is_some_and(|end| end == "blocked");
    }

    pub fn note_right_answer(&mut self, playback: &Playback, line: &str) {
        match playback.referee.last {
            Some((_, features)) => self.moves.push_back(features),
            None => {
                let (start, bytes) = (playback.test_game.start.clone(), BYTES_PER_START);
                let (players, exchanges) = (playback.referee.players(), Vec::new());
                self.transcripts.push_back(Transcript { start, players, exchanges, bytes });
                self.bytes += bytes;
            }
        }
        if self.moves.len() > MAX_MOVES {
            self.moves.pop_front();
        }
        if let Some(transcript) = self.transcripts.back_mut()
            && transcript.exchanges.len() == playback.sent.len()
            && transcript.bytes + line.len() <= MAX_BYTES_PER_GAME
        {
            transcript.exchanges.push((playback.sent.last().copied(), line.to_owned()));
            transcript.bytes += line.len();
            self.bytes += line.len();
        }
        while self.bytes > MAX_BYTES
            && let Some(oldest) = self.transcripts.pop_front()
        {
            self.bytes -= oldest.bytes;
        }
    }

    /// Whether no move with these features has been answered rightly.
    pub fn lacks(&self, shared: SharedFeatures) -> bool {
        !self.moves.iter().any(|features| shared.are_in(features))
    }

    /// Drops the transcripts, which no longer replay once the engine follows another rule.
    pub fn forget_transcripts(&mut self) {
        self.transcripts.clear();
        self.bytes = 0;
    }
}
