//! What a check can be told to pass over: a refusal code, or a convention of other engines.

use cardrules::internal::{fits_on, quote, suggestion};
use cardrules::racing_demon::Layout;
use cardrules::{AnyGame, Card, Entry, Move, RefusalCode};
use strum::{IntoStaticStr, VariantArray};

use crate::error::{Error, Result};

/// A way in which sound programs differ from the rules, for which there is no option or code.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Convention {
    Ready,
    Stall,
    TurnOverAndShow,
    CardUnderColumn,
    SpaceLimits,
    OnePilePerSuit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum IgnoreName {
    Convention(Convention),
    Code(RefusalCode),
}

/// The names that a check passes over.
#[derive(Clone, Debug, Default)]
pub struct Ignored(Vec<IgnoreName>);

impl Convention {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Ready => "The program has no 'ready', and races from the start.",
            Self::Stall => "The program does not test for a stall, or breaks one in its own way.",
            Self::TurnOverAndShow => {
                "The program turns the waste over and shows cards in one move."
            }
            Self::CardUnderColumn => "The program lets a card go under a column, given a space.",
            Self::SpaceLimits => "The program limits which cards may go to a space.",
            Self::OnePilePerSuit => "The program's centre has one pile for each suit.",
        }
    }

    /// Whether a program with this convention may judge the move otherwise than the engine does.
    pub fn covers(self, game: &AnyGame, entry: Entry, refusal: Option<RefusalCode>) -> bool {
        let (AnyGame::RacingDemon(race), Some(seat)) = (game, entry.seat) else { return false };
        let in_layout =
            |test: &dyn Fn(&Layout) -> bool| race.view(None).is_ok_and(|view| test(&view.layout));
        match (self, entry.mv, refusal) {
            (Self::Ready, Move::Ready, _) => true,
            (Self::CardUnderColumn, Move::Column(card, to), Some(RefusalCode::ColumnMismatch)) => {
                in_layout(&|layout| {
                    let columns = &layout.seats[seat].columns;
                    let base = columns[usize::from(to)].first();
                    columns.iter().any(Vec::is_empty)
                        && base.is_some_and(|base| fits_on(base.card, card))
                })
            }
            (Self::SpaceLimits, Move::Column(card, to), None) => in_layout(&|layout| {
                let own = &layout.seats[seat];
                own.columns[usize::from(to)].is_empty()
                    && own.demon_top.is_none_or(|top| top.card != card)
            }),
            (Self::OnePilePerSuit, Move::Centre(card), None) if card.rank() == Card::ACE => {
                in_layout(&|layout| layout.centre.iter().any(|pile| pile[0].card == card))
            }
            _ => false,
        }
    }
}

impl IgnoreName {
    fn all() -> impl Iterator<Item = Self> {
        let conventions = Convention::VARIANTS.iter().copied().map(Self::Convention);
        conventions.chain(RefusalCode::VARIANTS.iter().copied().map(Self::Code))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Convention(convention) => convention.into(),
            Self::Code(code) => code.into(),
        }
    }
}

impl Ignored {
    /// Reads the names. It fails on an unknown one, with the list of those that there are.
    pub fn named(names: &[String]) -> Result<Self> {
        let mut ignored = Self::default();
        for text in names {
            let name = IgnoreName::all().find(|name| name.as_str() == text);
            ignored.add(name.ok_or_else(|| unknown_name(text))?);
        }
        Ok(ignored)
    }

    pub(super) fn add(&mut self, name: IgnoreName) {
        if !self.0.contains(&name) {
            self.0.push(name);
        }
    }

    pub(super) fn with(&self, convention: Convention) -> Self {
        let mut more = self.clone();
        more.add(IgnoreName::Convention(convention));
        more
    }

    pub(super) fn has(&self, convention: Convention) -> bool {
        self.0.contains(&IgnoreName::Convention(convention))
    }

    pub(super) fn names(&self) -> &[IgnoreName] {
        &self.0
    }

    pub(super) fn words(&self) -> Vec<String> {
        self.0.iter().map(|name| name.as_str().to_owned()).collect()
    }
}

fn unknown_name(text: &str) -> Error {
    let names: Vec<_> = IgnoreName::all().map(IgnoreName::as_str).collect();
    let (conventions, codes) = names.split_at(Convention::VARIANTS.len());
    Error::UnknownIgnoreName {
        name: quote(text) + &suggestion(text, names.iter().copied()),
        conventions: conventions.join(", "),
        codes: codes.join(", "),
    }
}
