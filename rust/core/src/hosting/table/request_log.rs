//! Each client's latest requests, so that a repeat is answered again and not carried out again.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::formats::LARGEST_NUMBER;
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{Code, Name, RefusedMessage};

/// How many of a client's requests are remembered with their answers.
pub(crate) const REMEMBERED: usize = 64;

/// Up to this, a client may choose any id. Above it, ids may rise only in small steps.
pub(crate) const MAX_FREE_ID: u64 = 1 << 51;
/// No seat's ids get this far in small steps.
pub(crate) const UNREACHABLE_ID: u64 = LARGEST_NUMBER / 2;

type ById<T> = IndexMap<Positive, T, rustc_hash::FxBuildHasher>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RequestLog {
    /// The `Command::fingerprint` of each remembered request.
    pub asked: ById<String>,
    pub refused: ById<RefusedMessage>,
    /// Ids up to this one have been forgotten. They are refused as `too_old`, since they might be
    /// repeats.
    pub forgotten: u64,
}

impl RequestLog {
    pub fn add(&mut self, id: Positive, fingerprint: String) {
        if self.asked.len() >= REMEMBERED
            && let Some(&lowest) = self.asked.keys().min()
        {
            self.asked.shift_remove(&lowest);
            self.refused.shift_remove(&lowest);
            self.forgotten = self.forgotten.max(lowest.0);
        }
        self.asked.insert(id, fingerprint);
    }

    /// Whether a request with this id would be new.
    pub fn is_to_come(&self, id: Positive) -> bool {
        id.0 > self.forgotten && !self.asked.contains_key(&id)
    }

    pub fn note_refusal(&mut self, refusal: &RefusedMessage) {
        if let Some(id) = refusal.id.map(Positive).filter(|id| self.asked.contains_key(id)) {
            self.refused.insert(id, refusal.clone());
        }
    }

    pub fn next_id(&self) -> u64 {
        self.asked.keys().map(|id| id.0).fold(self.forgotten, u64::max) + 1
    }

    pub fn is_possible(&self) -> bool {
        let was_asked = |(id, answer): (&Positive, &RefusedMessage)| {
            self.asked.contains_key(id)
                && answer.id == Some(id.0)
                && !matches!(answer.code, Code::Unknown(_))
        };
        self.asked.len() <= REMEMBERED && self.refused.iter().all(was_asked)
    }
}

/// How many named clients are remembered for each seat.
const MAX_NAMED: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct NamedClient {
    name: Name,
    #[serde(rename = "receipts")]
    log: RequestLog,
}

/// A seat's named clients, least recently heard first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct NamedClients {
    known: Vec<NamedClient>,
    /// The highest id used by any client that was dropped from the list. An unknown client might be
    /// one of those, so its ids must be higher.
    forgotten: u64,
}

impl NamedClients {
    /// Version 1 took any id, and one near the end of the range locked out every later client.
    pub fn forget_unreachable_ids(&mut self) {
        self.known.retain(|client| client.log.next_id() < UNREACHABLE_ID);
        if self.forgotten >= UNREACHABLE_ID {
            self.forgotten = 0;
        }
    }

    fn newcomers(&self) -> RequestLog {
        RequestLog { forgotten: self.forgotten, ..RequestLog::default() }
    }

    pub fn get(&self, name: &Name) -> Cow<'_, RequestLog> {
        let found = self.known.iter().find(|client| client.name == *name);
        found.map_or_else(|| Cow::Owned(self.newcomers()), |client| Cow::Borrowed(&client.log))
    }

    pub fn get_mut(&mut self, name: &Name) -> Option<&mut RequestLog> {
        self.known.iter_mut().find(|client| client.name == *name).map(|client| &mut client.log)
    }

    /// The log of a client that has just sent a request. A new client may push out the least
    /// recent one.
    pub fn hear_from(&mut self, name: &Name) -> &mut RequestLog {
        let client = match self.known.iter().position(|client| client.name == *name) {
            Some(at) => self.known.remove(at),
            None => NamedClient { name: name.clone(), log: self.newcomers() },
        };
        if self.known.len() == MAX_NAMED {
            self.forgotten = self.forgotten.max(self.known.remove(0).log.next_id() - 1);
        }
        self.known.push(client);
        &mut self.known.last_mut().expect("one was just added").log
    }

    pub fn next_id(&self) -> u64 {
        self.known.iter().map(|client| client.log.next_id()).fold(self.forgotten + 1, u64::max)
    }

    pub fn is_possible(&self) -> bool {
        self.known.len() <= MAX_NAMED && self.known.iter().all(|client| client.log.is_possible())
    }
}
