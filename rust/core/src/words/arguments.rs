//! Turning the fields of an event or a refusal into the variables that the catalogue uses.

use fluent_bundle::FluentArgs;
use fluent_bundle::types::{FluentNumber, FluentNumberType};
use serde_json::Value;

use super::{Narrator, as_move};
use crate::cards::Card;
use crate::model::{Move, escape_controls};

/// The most items that a sentence lists before it counts the rest.
const LONGEST_LIST: usize = 12;

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

impl Narrator {
    /// Each field becomes a variable of its name. A list also gives `<name>_count`, a place gives
    /// `<name>_seat` and `<name>_index`, and a null is the word `none`. A number that counts from 0
    /// also gives `<name>_th`, its ordinal, which is the only form that a player may see.
    pub(super) fn arguments(&self, fields: &Value) -> FluentArgs<'static> {
        // The events of earlier releases lack this field.
        let mut arguments = FluentArgs::from_iter([("set_aside_by", "none")]);
        for (name, value) in fields.as_object().into_iter().flatten() {
            self.add(name, value, &mut arguments);
        }
        arguments
    }

    fn add(&self, name: &str, value: &Value, arguments: &mut FluentArgs<'static>) {
        if let Value::Array(list) = value {
            arguments.set(format!("{name}_count"), list.len());
        }
        let text = match (name, value) {
            (_, Value::Null) => "none".into(),
            ("seat" | "winner" | "waiting_for" | "winners" | "to_move" | "lookers", _) => {
                self.list(items(value).iter().map(|seat| self.name(seat)), ", ", "list-and")
            }
            ("card" | "cards" | "against", _) => self.cards_in(value),
            ("source" | "target" | "place", _) => {
                arguments.set(format!("{name}_seat"), self.name(&value["seat"]));
                self.add(&format!("{name}_index"), &value["index"], arguments);
                return self.add_word(name, &value["area"], arguments);
            }
            ("move", _) => {
                let Some(mv) = as_move(value) else { return };
                self.add_move_parts(mv, arguments);
                self.label(mv).unwrap_or_default()
            }
            ("legal_moves", Value::Array(list)) => {
                let label =
                    |legal: &Value| as_move(&legal["move"]).and_then(|mv| self.label(mv).ok());
                self.list(
                    list.iter().map(|legal| label(legal).unwrap_or_default()),
                    "; ",
                    "list-or",
                )
            }
            ("transfers", _) => {
                let first = &value[0];
                self.add_word("from", &first["source"]["area"], arguments);
                self.add_word("to_index", &first["target"]["index"], arguments);
                return arguments.set("moved", self.cards_in(&first["cards"]));
            }
            _ => return self.add_word(name, value, arguments),
        };
        arguments.set(name.to_owned(), text);
    }

    /// The items with `separator` between them, but the catalogue's `last_link` before the last.
    fn list(
        &self,
        items: impl ExactSizeIterator<Item = String>,
        separator: &str,
        last_link: &str,
    ) -> String {
        let unlisted = items.len().saturating_sub(LONGEST_LIST);
        let mut listed: Vec<_> = items.take(LONGEST_LIST).collect();
        if unlisted > 0 {
            listed.push(self.fragment("list-more", &FluentArgs::from_iter([("count", unlisted)])));
        }
        let last = listed.pop().unwrap_or_default();
        if listed.is_empty() {
            return last;
        }
        let parts = [("others", listed.join(separator)), ("last", last)];
        self.fragment(last_link, &FluentArgs::from_iter(parts))
    }

    fn add_word(&self, name: &str, value: &Value, arguments: &mut FluentArgs<'static>) {
        match value.as_i64() {
            Some(number) => {
                if matches!(name, "slot" | "column" | "number") || name.ends_with("index") {
                    arguments.set(format!("{name}_th"), self.ordinal(number.unsigned_abs()));
                }
                arguments.set(name.to_owned(), number);
            }
            None => {
                arguments.set(name.to_owned(), escape_controls(value.as_str().unwrap_or("none")))
            }
        }
    }

    pub(super) fn add_move_parts(&self, mv: Move, arguments: &mut FluentArgs<'static>) {
        arguments.set("cards", self.cards(mv.cards().iter().copied()));
        self.add_word("number", &mv.number().into(), arguments);
        if let Some(chips) = mv.number() {
            arguments.set("chips", chips);
        }
    }

    /// "1st" for 0. Russian gets the number alone, since its ending depends on the sentence.
    fn ordinal(&self, index: u64) -> String {
        let number = index.saturating_add(1);
        let mut last_two = FluentNumber::from(number % 100);
        last_two.options.r#type = FluentNumberType::Ordinal;
        let mut arguments = FluentArgs::from_iter([("number", number.to_string())]);
        arguments.set("last_two", last_two);
        self.fragment("ordinal", &arguments)
    }

    /// The moves, or else the cards, that an ambiguous text could mean.
    pub(super) fn readings(&self, fault: &Value) -> String {
        let label = |mv: &Value| self.label(as_move(mv)?).ok();
        let mut readings: Vec<_> = items(&fault["moves"]).iter().filter_map(label).collect();
        if readings.is_empty() {
            readings.extend(items(&fault["cards"]).iter().map(|card| self.cards_in(card)));
        }
        self.list(readings.into_iter(), "; ", "list-or")
    }

    fn cards(&self, cards: impl Iterator<Item = Card>) -> String {
        cards.map(|card| self.card(card)).collect::<Vec<_>>().join(" ")
    }

    /// A card or a list of cards, with or without owners.
    fn cards_in(&self, value: &Value) -> String {
        let card = |item: &Value| {
            item.get("card").unwrap_or(item).as_str().and_then(|text| Card::read(text).ok())
        };
        self.cards(items(value).iter().filter_map(card))
    }

    fn name(&self, seat: &Value) -> String {
        let number = seat.as_u64().unwrap_or_default();
        match self
            .names
            .get(number as usize)
            .and_then(Option::as_ref)
            .filter(|name| !name.trim().is_empty())
        {
            Some(name) => escape_controls(name),
            None => {
                self.fragment("seat", &FluentArgs::from_iter([("number_th", self.ordinal(number))]))
            }
        }
    }

    /// Formats a catalogue entry whose arguments all come from this file, so that it cannot fail.
    fn fragment(&self, key: &str, arguments: &FluentArgs) -> String {
        self.format(key, arguments).unwrap_or_default()
    }
}
