//! Refusals, events and moves in words. The catalogue is one Fluent file for each language.

mod variables;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::cards::Card;
use crate::engine::{Position, View};
use crate::model::{
    Describe, Error, Expected, NotationFault, Phrase, Refusal, Result, escape_controls, quote,
};

/// A language that a [`Narrator`] can write. It parses from its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `ru`
    Russian,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self> {
        match code {
            "en" => Ok(Self::English),
            "ru" => Ok(Self::Russian),
            _ => Err(Error::argument("language", Expected::OneOf(&["en", "ru"]), quote(code))),
        }
    }
}

const ENGLISH: &str = include_str!("en.ftl");
const RUSSIAN: &str = include_str!("ru.ftl");

/// The sentences of one language.
pub struct Catalogue(FluentBundle<FluentResource>);

impl Catalogue {
    /// The language's catalogue with more entries, which can refer to its own.
    ///
    /// # Panics
    ///
    /// If `more` is not valid Fluent.
    pub fn extended(language: Language, more: &[&str]) -> Self {
        let (code, own) = match language {
            Language::English => ("en", ENGLISH),
            Language::Russian => ("ru", RUSSIAN),
        };
        let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
        // Unicode's bidirectional isolation marks would show as stray characters on a console.
        bundle.set_use_isolating(false);
        for &source in [own].iter().chain(more) {
            let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(_, errors)| {
                panic!("the catalogue does not parse at byte {}", errors[0].pos.start)
            });
            bundle.add_resource_overriding(resource);
        }
        Self(bundle)
    }

    /// The phrase's entry, filled in with the narrator's names for players and cards.
    pub fn say(&self, phrase: &Phrase, narrator: &Narrator) -> Result<String> {
        let entry = |key| self.format(key, &narrator.arguments(phrase));
        match &phrase.tables_sentence {
            None => entry(&phrase.key),
            Some(own) if narrator.language == Language::English => Ok(escape_controls(own)),
            Some(_) => entry(&phrase.key).or_else(|_| entry("table-other")),
        }
    }

    fn format(&self, key: &str, arguments: &FluentArgs) -> Result<String> {
        let message = self.0.get_message(key).and_then(|message| message.value());
        let mut gaps = Vec::new();
        let text =
            self.0.format_pattern(message.ok_or(Error::NoWords)?, Some(arguments), &mut gaps);
        if gaps.is_empty() { Ok(text.into()) } else { Err(Error::NoWords) }
    }
}

impl Language {
    /// Parses the catalogue now, if that has not been done.
    pub(crate) fn load(self) {
        self.catalogue();
    }

    fn catalogue(self) -> &'static Catalogue {
        static EN: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::extended(Language::English, &[]));
        static RU: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::extended(Language::Russian, &[]));
        match self {
            Self::English => &EN,
            Self::Russian => &RU,
        }
    }
}

/// Describes events, refusals, moves and cards in one language, with your names for the players.
///
/// # Examples
///
/// ```
/// use cardrules::{Config, Game, Language, Move, Narrator, RacingDemon, Seed};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let mut game = Game::from_seed(config, Seed::from(7));
/// game.play(0, Move::Ready)?;
/// let event = &game.events(None, 0)?[0];
///
/// let english = Narrator::new(Language::English, vec![Some("Ann".into())]);
/// assert_eq!(english.describe(event)?, "Ann is ready.");
///
/// let russian = Narrator::new(Language::Russian, Vec::new());
/// assert_eq!(russian.card("Qs".parse()?), "Д♠");
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Narrator {
    /// The language.
    pub language: Language,
    /// The players' names by seat. A seat with none, or a blank one, is called by its number.
    pub names: Vec<Option<String>>,
}

impl Narrator {
    /// A narrator in this language, with the players' names by seat.
    pub fn new(language: Language, names: Vec<Option<String>>) -> Self {
        Self { language, names }
    }

    /// Describes any of these:
    ///
    /// - an event, a [`Refusal`], a [`NotationFault`] or a table's `refused` message, as a
    ///   sentence;
    /// - a [`Move`](crate::Move), as a label for a button or a menu;
    /// - a view, as a sentence that says what the game is waiting for, or how it ended.
    ///
    /// [`describe_json`](Self::describe_json) takes their JSON.
    ///
    /// # Errors
    ///
    /// [`Error::NoWords`] if a part that the sentence needs is missing. That never happens to what
    /// the engine made.
    pub fn describe(&self, subject: &impl Describe) -> Result<String> {
        self.language.catalogue().say(&subject.phrase(), self)
    }

    /// A card as a reader of the language writes it. It reads back as the same card.
    pub fn card(&self, card: Card) -> String {
        const RUSSIAN_RANKS: [&str; 13] =
            ["Т", "2", "3", "4", "5", "6", "7", "8", "9", "10", "В", "Д", "К"];
        match self.language {
            Language::English => card.to_string(),
            Language::Russian => {
                let suit = ['♣', '♦', '♥', '♠'][card.suit() as usize];
                format!("{}{suit}", RUSSIAN_RANKS[usize::from(card.rank() - 1)])
            }
        }
    }
}

impl<P: Position, L> Describe for View<P, L> {
    fn phrase(&self) -> Phrase {
        Phrase::of_view(self.phase, &self.to_move, self.end, &self.winners)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = Narrator::default().describe(self);
        f.write_str(sentence.as_deref().unwrap_or(self.reason.code.into()))
    }
}

/// Other messages quote this one, so it has no full stop.
impl fmt::Display for NotationFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = Narrator::default().describe(self);
        let sentence = sentence.as_deref().unwrap_or(self.code.into());
        f.write_str(sentence.strip_suffix('.').unwrap_or(sentence))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Move;

    fn keys(source: &str) -> Vec<&str> {
        let entries = source.lines().filter(|line| line.starts_with(char::is_alphabetic));
        entries.filter_map(|line| line.split_once(" =")).map(|(key, _)| key).collect()
    }

    #[test]
    fn the_languages_have_the_same_entries() {
        assert_eq!(keys(ENGLISH), keys(RUSSIAN));
        assert!(ENGLISH.is_ascii());
    }

    #[test]
    fn every_label_reads_back() {
        let (card, last) = (Card::at(0), u16::MAX);
        let beyond = [Move::Stake(0), Move::Stake(last), Move::Column(card, last)];
        let piles =
            Card::all().flat_map(|card| (0..25).map(move |pile| Move::CentreOn(card, pile)));
        let far_piles = (25..1020).chain([last]).map(|pile| Move::CentreOn(card, pile));
        for mv in Move::common().iter().copied().chain(beyond).chain(piles).chain(far_piles) {
            for language in [Language::English, Language::Russian] {
                let label = Narrator::new(language, Vec::new()).describe(&mv).unwrap();
                assert_eq!(label.parse::<Move>(), Ok(mv), "{label}");
            }
        }
    }

    #[test]
    fn russian_cards_read_back() {
        let narrator = Narrator { language: Language::Russian, names: Vec::new() };
        assert!(Card::all().all(|card| narrator.card(card).parse() == Ok(card)));
    }
}
