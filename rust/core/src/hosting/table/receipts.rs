//! A seat's latest requests, so that a repeat is answered again and not carried out again.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::hosting::positive::Positive;
use crate::hosting::protocol::RefusedMessage;

/// The requests whose answers are kept.
const REMEMBERED: usize = 64;

type ById<T> = IndexMap<Positive, T, rustc_hash::FxBuildHasher>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Receipts {
    /// The gist of each.
    pub asked: ById<String>,
    pub refused: ById<RefusedMessage>,
    /// No request up to this number is taken any more, since it might be a repeat.
    pub forgotten: u64,
}

impl Receipts {
    pub fn add(&mut self, id: Positive, gist: String) {
        if self.asked.len() >= REMEMBERED
            && let Some(&lowest) = self.asked.keys().min()
        {
            self.asked.shift_remove(&lowest);
            self.refused.shift_remove(&lowest);
            self.forgotten = self.forgotten.max(lowest.0);
        }
        self.asked.insert(id, gist);
    }

    pub fn note_refusal(&mut self, refusal: &RefusedMessage) {
        if let Some(id) = refusal.id.filter(|id| self.asked.contains_key(id)) {
            self.refused.insert(id, refusal.clone());
        }
    }

    pub fn next_id(&self) -> u64 {
        self.asked.keys().map(|id| id.0).fold(self.forgotten, u64::max) + 1
    }

    pub fn is_possible(&self) -> bool {
        let was_asked = |(id, answer): (&Positive, &RefusedMessage)| {
            self.asked.contains_key(id) && answer.id == Some(*id)
        };
        self.asked.len() <= REMEMBERED && self.refused.iter().all(was_asked)
    }
}
