//! A table's host, which checks all that the table does.

use cardrules::{AnyGame, Mail, Result, Table, for_game};
use serde_json::{Value, json};

use crate::checks;

/// The refusals that must leave a table as it was but for what [`check_traceless`] allows.
const TRACELESS: [&str; 9] = [
    "malformed",
    "too_large",
    "spectator",
    "other_seat",
    "ahead",
    "id_reused",
    "too_old",
    "too_fast",
    "too_early",
];

/// A table's messages as JSON, each with its receiver.
pub type Letters = Vec<(Option<usize>, Value)>;

pub struct Host {
    pub table: Table,
    /// The same table, loaded from a save. It gets every later call too, and must do the same.
    twin: Option<Table>,
    pub now: f64,
}

pub fn view(game: &AnyGame, viewer: Option<usize>) -> Value {
    for_game!(game, game => json!(game.view(viewer).unwrap()))
}

fn letters(mail: Mail) -> Letters {
    mail.into_iter().map(|(seat, message)| (seat, json!(message))).collect()
}

/// The code of the answer to `request`, if it is [`TRACELESS`]. The mail may also answer requests
/// that were kept until this one came.
fn traceless_refusal(request: &Value, mail: &Letters) -> Option<&'static str> {
    let is_answer = |message: &&Value| message["id"].is_null() || message["id"] == request["id"];
    let mut answers = mail.iter().map(|(_, message)| message).filter(is_answer);
    answers.find_map(|answer| TRACELESS.into_iter().find(|code| answer["code"] == *code))
}

/// Even as it refuses a request, a table notes a clock that was set back, and may keep the request
/// for the seat `kept_for`. Nothing else may change.
fn check_traceless(before: &Table, after: &Table, kept_for: Option<usize>, request: &str) {
    let [(clock_before, before), (clock_after, after)] = [before, after].map(|table| {
        let mut save: Value = serde_json::from_str(&table.to_brief_json().unwrap()).unwrap();
        if let Some(seat) = kept_for {
            save["state"]["seats"][seat]["early"].take();
        }
        (save["state"]["clock"]["host"].take().as_f64().unwrap(), save)
    });
    assert!(clock_after <= clock_before, "time is lost by {request}");
    assert_eq!(after, before, "changed by {request}");
}

impl Host {
    pub fn new(table: Table) -> Self {
        Self { table, twin: None, now: 0.0 }
    }

    fn save(&self) -> String {
        self.table.to_brief_json().unwrap()
    }

    /// Makes any call. One that fails must change nothing.
    pub fn call(&mut self, call: impl Fn(&mut Table, f64) -> Result<Mail>) -> Letters {
        let before = self.table.clone();
        let outcome = call(&mut self.table, self.now).map(letters);
        if let Some(twin) = &mut self.twin {
            assert_eq!(call(twin, self.now).map(letters), outcome, "a loaded table acts otherwise");
            assert_eq!(twin.wake_at(), self.table.wake_at(), "a loaded table wakes otherwise");
        }
        if outcome.is_err() {
            assert_eq!(self.save(), before.to_brief_json().unwrap(), "changed by {outcome:?}");
        }
        let mail = outcome.inspect_err(checks::printable).unwrap_or_default();
        for (viewer, message) in &mail {
            self.check_cards(*viewer, message);
        }
        mail
    }

    /// No message from a seat that exists is an error, whatever it says.
    pub fn receive(&mut self, seat: Option<usize>, text: &str, round_trip: f64) -> Letters {
        let before = self.table.clone();
        let mail =
            self.call(|table, now| Ok(table.receive(seat, text, now, round_trip).expect(text)));
        assert!(seat.is_some() || mail.iter().all(|(to, _)| to.is_none()), "a spectator is heard");
        let request: Value = serde_json::from_str(text).unwrap_or_default();
        if let Some(code) = traceless_refusal(&request, &mail) {
            let kept_for = seat.filter(|_| code == "too_early" && request["keep"] == true);
            check_traceless(&before, &self.table, kept_for, text);
        }
        mail
    }

    /// Goes on to the next thing that the table does by itself.
    pub fn wake(&mut self) -> Letters {
        self.now = self.table.wake_at().unwrap_or(self.now);
        self.call(|table, now| {
            let mail = table.tick(now)?;
            assert!(table.wake_at().is_none_or(|next| next > now), "a tick leaves something due");
            Ok(mail)
        })
    }

    /// A message holds only the view and the events that the game gives to its receiver.
    fn check_cards(&self, viewer: Option<usize>, message: &Value) {
        if !message["view"].is_null() {
            assert_eq!(message["view"], view(self.table.game(), viewer), "another's view");
        }
        if let Some(since) = message["since"].as_u64() {
            let events = for_game!(self.table.game().clone(), game => {
                json!({ game }.events(viewer, since as usize).unwrap())
            });
            assert_eq!(message["events"], events, "another's events");
        }
    }

    /// Both kinds of save load, and are written again as they were.
    pub fn save_and_load(&mut self) {
        let (brief, whole) = (self.save(), self.table.to_json().unwrap());
        for save in [whole, brief] {
            let twin = Table::from_json(&save, None).unwrap_or_else(|why| panic!("{why}\n{save}"));
            assert_eq!(twin.to_json().unwrap(), save, "a save changes when it is written again");
            self.twin = Some(twin);
        }
        for_game!(self.table.game(), game => checks::invariants(game));
    }
}
