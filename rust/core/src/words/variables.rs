//! A phrase's values in a narrator's language.

use fluent_bundle::FluentArgs;
use fluent_bundle::types::{FluentNumber, FluentNumberType};

use super::Narrator;
use crate::model::{Phrase, Variable, escape_controls};

/// The most items that a sentence lists before it counts the rest.
const MAX_LISTED: usize = 12;

impl Narrator {
    pub(super) fn arguments(&self, phrase: &Phrase) -> FluentArgs<'static> {
        let mut arguments = FluentArgs::new();
        for (name, variable) in &phrase.variables {
            self.add(name, variable, &mut arguments);
        }
        arguments
    }

    fn add(&self, name: &str, variable: &Variable, arguments: &mut FluentArgs<'static>) {
        let (count, text) = match variable {
            Variable::None => return arguments.set(name.to_owned(), "none"),
            Variable::Number(number) => return arguments.set(name.to_owned(), *number),
            Variable::Text(text) => return arguments.set(name.to_owned(), escape_controls(text)),
            Variable::Index(index) => {
                arguments.set(format!("{name}_th"), self.ordinal(*index));
                return arguments.set(name.to_owned(), *index);
            }
            Variable::Seats(seats) => {
                let names = seats.iter().map(|&seat| self.name(seat));
                (seats.len(), self.list(names, ", ", "list-and"))
            }
            Variable::Cards(cards) => {
                let texts: Vec<_> = cards.iter().map(|&card| self.card(card)).collect();
                (cards.len(), texts.join(" "))
            }
            Variable::AnyMove(moves) => {
                let labels = moves.iter().map(|mv| self.describe(mv).unwrap_or_default());
                (moves.len(), self.list(labels, "; ", "list-or"))
            }
            Variable::AnyVerb(verbs) => {
                let words = verbs.iter().map(|&verb| {
                    self.fragment("verb", &FluentArgs::from_iter([("verb", <&str>::from(verb))]))
                });
                (verbs.len(), self.list(words, ", ", "list-or-words"))
            }
            Variable::AnyCard(cards) => {
                (cards.len(), self.list(cards.iter().map(|&card| self.card(card)), "; ", "list-or"))
            }
        };
        arguments.set(format!("{name}_count"), count);
        arguments.set(name.to_owned(), text);
    }

    /// The items with `separator` between them, but the catalogue's `last_link` before the last.
    fn list(
        &self,
        items: impl ExactSizeIterator<Item = String>,
        separator: &str,
        last_link: &str,
    ) -> String {
        let unlisted = items.len().saturating_sub(MAX_LISTED);
        let mut listed: Vec<_> = items.take(MAX_LISTED).collect();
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

    /// "1st" for 0. Russian gets the number alone, since its ending depends on the sentence.
    fn ordinal(&self, index: usize) -> String {
        let number = index.saturating_add(1);
        let mut last_two = FluentNumber::from(number % 100);
        last_two.options.r#type = FluentNumberType::Ordinal;
        let mut arguments = FluentArgs::from_iter([("number", number.to_string())]);
        arguments.set("last_two", last_two);
        self.fragment("ordinal", &arguments)
    }

    fn name(&self, seat: usize) -> String {
        match self.names.get(seat) {
            Some(Some(name)) if !name.trim().is_empty() => escape_controls(name),
            _ => self.fragment("seat", &FluentArgs::from_iter([("number_th", self.ordinal(seat))])),
        }
    }

    /// Formats a catalogue entry whose arguments all come from this file, so that it cannot fail.
    fn fragment(&self, key: &str, arguments: &FluentArgs) -> String {
        self.language.catalogue().format(key, arguments).unwrap_or_default()
    }
}
