//! Clients, given any text as a message, or a real table's messages over a bad network.

use arbitrary::{Result, Unstructured};
use cardrules::{Client, ClientRequest, Move};
use serde_json::{Value, json};

use crate::checks;
use crate::edits::edit;
use crate::host::{Host, Letters, view};
use crate::table::{act, open};

/// The rounds of messages within which a client must catch up, once nothing is lost.
const MAX_ROUNDS: usize = 100;

/// Each line is a message, in which `@` stands for the client's name. After each, it tries to move.
pub fn messages(bytes: &[u8]) {
    let mut client = Client::new(1.0).unwrap();
    let sync = json!(client.connect(0.0).unwrap()[0]);
    let name = sync["echo"].as_str().and_then(|echo| echo.strip_suffix("-1")).unwrap();
    for (number, line) in String::from_utf8_lossy(bytes).lines().enumerate() {
        let (before, now) = (client.view(), number as f64);
        client.receive(&line.replace('@', name), now).unwrap();
        let updates = client.take_updates();
        assert!(client.view() == before || !updates.is_empty(), "the view changes in silence");
        play(&mut client, 0, now);
        client.tick(now).unwrap();
    }
}

/// Makes one of the moves that the predicted view lists, if it lists any.
fn play(client: &mut Client, choice: usize, now: f64) -> Vec<ClientRequest> {
    client.status_at(now).inspect_err(checks::printable).ok();
    let view = json!(client.predicted());
    let listed = view["legal_moves"].as_array().filter(|listed| !listed.is_empty());
    let mv = listed.map_or(Move::Turn, |listed| {
        listed[choice % listed.len()]["move"].as_str().unwrap().parse().unwrap()
    });
    client.play(mv, now).inspect_err(checks::printable).unwrap_or_default()
}

/// A table, the client of its seat 0, and what is on its way between them.
struct Network {
    host: Host,
    client: Client,
    up: Vec<Value>,
    down: Vec<Value>,
    is_forged: bool,
}

pub fn network(bytes: &[u8]) {
    let choices = &mut Unstructured::new(bytes);
    let Ok(host) = open(choices) else { return };
    let client = Client::new(1.0).unwrap();
    let mut network = Network { host, client, up: Vec::new(), down: Vec::new(), is_forged: false };
    network.catch_up();
    while !choices.is_empty() && network.step(choices).is_ok() {}
    if !network.is_forged {
        network.catch_up();
    }
}

impl Network {
    fn send(&mut self, requests: Vec<ClientRequest>) {
        self.up.extend(requests.iter().map(|request| json!(request)));
    }

    fn post(&mut self, mail: Letters) {
        self.down.extend(mail.into_iter().filter(|(to, _)| *to == Some(0)).map(|(_, sent)| sent));
    }

    fn reach_table(&mut self, request: Value) {
        let mail = self.host.receive(Some(0), &request.to_string(), 0.0);
        let is_unread = mail.iter().any(|(_, message)| message["code"] == "malformed");
        assert!(self.is_forged || !is_unread, "the table cannot read {request}");
        self.post(mail);
    }

    fn reach_client(&mut self, message: Value) {
        let requests = self.client.receive(&message.to_string(), self.host.now).unwrap();
        self.send(requests);
    }

    fn deliver_all(&mut self) {
        for request in std::mem::take(&mut self.up) {
            self.reach_table(request);
        }
        for message in std::mem::take(&mut self.down) {
            self.reach_client(message);
        }
    }

    fn step(&mut self, choices: &mut Unstructured) -> Result<()> {
        let (now, mut requests) = (self.host.now, Vec::new());
        match choices.int_in_range(0..=15_u8)? {
            0..=3 => requests = play(&mut self.client, choices.int_in_range(0..=7)?, now),
            4 => requests = self.client.stuck(choices.arbitrary()?, now).unwrap_or_default(),
            5 => requests = self.client.join(now).unwrap_or_default(),
            6 => requests = self.client.tick(now).unwrap(),
            7..=9 => act(&mut self.host, choices).map(|mail| self.post(mail))?,
            10 => {
                if let Some(sent) = take(&mut self.up, choices)? {
                    self.reach_table(sent);
                }
            }
            11 => {
                if let Some(sent) = take(&mut self.down, choices)? {
                    self.reach_client(sent);
                }
            }
            12 if !self.down.is_empty() => {
                let at = choices.choose_index(self.down.len())?;
                self.is_forged = true;
                edit(&mut self.down[at], &mut Value::Null, choices)?;
            }
            _ => self.deliver_all(),
        }
        self.send(requests);
        Ok(())
    }

    /// Whatever was lost, a new connection must end with the table's view and nothing unanswered.
    fn catch_up(&mut self) {
        let mail = self.host.call(|table, now| table.join(0, now));
        self.post(mail);
        // Moves that wait in the window of a suspended table have no answer yet.
        let mail = self.host.call(|table, now| table.resume(now));
        self.post(mail);
        for _ in 0..MAX_ROUNDS {
            let requests = self.client.connect(self.host.now).unwrap();
            self.send(requests);
            for _ in 0..4 {
                self.deliver_all();
            }
            let truth = view(self.host.table.game(), Some(0));
            if self.client.wake_at().is_none() && json!(self.client.view()) == truth {
                assert_eq!(self.client.unknown(), []);
                return assert_eq!(json!(self.client.predicted()), truth);
            }
            self.host.now += 2.0;
            let mail = self.host.call(|table, now| table.tick(now));
            self.post(mail);
        }
        panic!("the client never catches up with {}", self.host.table.to_json().unwrap());
    }
}

/// Any one message, out of its order. It may be lost, or stay to be delivered again.
fn take(wire: &mut Vec<Value>, choices: &mut Unstructured) -> Result<Option<Value>> {
    if wire.is_empty() {
        return Ok(None);
    }
    let at = choices.choose_index(wire.len())?;
    Ok(match choices.int_in_range(0..=2_u8)? {
        0 => Some(wire.remove(at)),
        1 => Some(wire[at].clone()),
        _ => {
            wire.remove(at);
            None
        }
    })
}
