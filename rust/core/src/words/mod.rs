//! Refusals, events and moves in words. The catalogue is one Fluent file for each language.

mod arguments;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::Serialize;
use serde_json::Value;

use crate::cards::Card;
use crate::model::{Error, Move, NotationFault, Refusal, Result, escape_controls, quote};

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
            _ => Err(Error::Setup(format!("language must be 'en' or 'ru', not {}", quote(code)))),
        }
    }
}

type Bundle = FluentBundle<FluentResource>;

const ENGLISH: &str = concat!(include_str!("en.ftl"), "\n", include_str!("terminal.en.ftl"));
const RUSSIAN: &str = concat!(include_str!("ru.ftl"), "\n", include_str!("terminal.ru.ftl"));

fn load(code: &str, source: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(code.parse().into_iter().collect());
    // Unicode's bidirectional isolation marks would show as stray characters on a console.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(
        FluentResource::try_new(source.into()).expect("the catalogue parses"),
    );
    bundle
}

impl Language {
    /// Parses the catalogue now, if that has not been done.
    pub(crate) fn load(self) {
        self.bundle();
    }

    fn bundle(self) -> &'static Bundle {
        static EN: LazyLock<Bundle> = LazyLock::new(|| load("en", ENGLISH));
        static RU: LazyLock<Bundle> = LazyLock::new(|| load("ru", RUSSIAN));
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

    /// Describes any of these, or its JSON form:
    ///
    /// - an event, a [`Refusal`], a [`NotationFault`] or a table's `refused` message, as a
    ///   sentence;
    /// - a [`Move`], as a label for a button or a menu;
    /// - a view, as a sentence that says what the game is waiting for, or how it ended.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] for anything else, including an event of a type that this release lacks.
    pub fn describe(&self, subject: &impl Serialize) -> Result<String> {
        let subject = serde_json::to_value(subject).unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let is_answer = subject["type"] == "refused";
        let key = if let Some(mv) = as_move(&subject) {
            return self.label(mv);
        } else if is_answer && subject["refusal"].is_object() {
            return self.phrase(
                &format!("refusal-{}", text(&subject["refusal"]["code"])),
                &subject["refusal"],
            );
        } else if is_answer && subject["notation"].is_object() {
            return self.misreading(&subject["notation"]);
        } else if let (true, Some(english)) = (is_answer, subject["message"].as_str()) {
            return match self.language {
                // The table's own sentence can name the field at fault, which the code cannot.
                Language::English => Ok(escape_controls(english)),
                // A table of a later release may have codes that this one lacks.
                _ => (self.phrase(&format!("table-{}", text(&subject["code"])), &Value::Null))
                    .or_else(|_| self.phrase("table-other", &Value::Null)),
            };
        } else if subject["code"].is_string() && subject["text"].is_string() {
            return self.misreading(&subject);
        } else if let Some(code) = subject.get("code") {
            format!("refusal-{}", text(code))
        } else if let (Some(mv), Some("played")) =
            (as_move(&subject["move"]), subject["type"].as_str())
        {
            format!("played-{}", <&str>::from(mv.kind()))
        } else if subject["game"].is_string() && subject["type"].is_null() {
            if subject["end"].is_null() { "event-awaiting" } else { "event-ended" }.into()
        } else {
            format!("event-{}", text(&subject["type"]))
        };
        self.phrase(&key, &subject)
    }

    /// The catalogue's entry under `key`, filled in from the fields of a JSON object.
    #[doc(hidden)]
    pub fn phrase(&self, key: &str, fields: &Value) -> Result<String> {
        self.format(key, &self.arguments(fields))
    }

    fn format(&self, key: &str, arguments: &FluentArgs) -> Result<String> {
        let (bundle, mut gaps) = (self.language.bundle(), Vec::new());
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        let text =
            pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut gaps));
        text.filter(|_| gaps.is_empty()).map(Into::into).ok_or_else(|| {
            Error::Setup("only a whole event, refusal or move of this release has words".into())
        })
    }

    fn misreading(&self, fault: &Value) -> Result<String> {
        let mut arguments = self.arguments(fault);
        arguments.set("readings", self.readings(fault));
        let code = fault["code"].as_str().unwrap_or_default();
        self.format(&format!("notation-{code}"), &arguments)
    }

    fn label(&self, mv: Move) -> Result<String> {
        let mut arguments = FluentArgs::new();
        self.add_move_parts(mv, &mut arguments);
        self.format(&format!("move-{}", <&str>::from(mv.kind())), &arguments)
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

fn as_move(value: &Value) -> Option<Move> {
    Move::read(value.as_str()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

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
                assert_eq!(Move::read(&label), Ok(mv), "{label}");
            }
        }
    }

    #[test]
    fn russian_cards_read_back() {
        let narrator = Narrator { language: Language::Russian, names: Vec::new() };
        assert!(Card::all().all(|card| narrator.card(card).parse() == Ok(card)));
    }
}
