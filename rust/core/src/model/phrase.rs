//! What there is to say about something, before it is put into any language.

use crate::cards::Card;
use crate::model::{
    Common, End, Event, EventKind, GameEvent, Move, MoveKind, NotationFault, Phase, Place, Refusal,
    Transfer,
};

/// An entry of the catalogue, and the values to fill it in with.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// The entry's name.
    pub key: String,
    pub(crate) variables: Vec<(String, Variable)>,
    /// A table's own sentence, which can name the field at fault, as its code cannot.
    pub(crate) tables_sentence: Option<String>,
}

/// A value in a [`Phrase`]. A list also gives the variable `<name>_count`.
#[derive(Clone, Debug)]
pub enum Variable {
    /// The word `none`.
    None,
    /// A number, shown as it is.
    Number(i64),
    /// A number that counts from 0. It also gives `<name>_th`, its ordinal, which is the only form
    /// that a player may see.
    Index(usize),
    /// A code, or a user's text.
    Text(String),
    /// Players, by name.
    Seats(Vec<usize>),
    /// Cards.
    Cards(Vec<Card>),
    /// Labels of moves, as a choice.
    AnyMove(Vec<Move>),
    /// Verbs, as a choice.
    AnyVerb(Vec<MoveKind>),
    /// Cards, as a choice.
    AnyCard(Vec<Card>),
}

impl Phrase {
    /// The entry, with no values yet.
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), variables: Vec::new(), tables_sentence: None }
    }

    /// Adds a value.
    pub fn with(mut self, name: &str, variable: Variable) -> Self {
        self.variables.push((name.into(), variable));
        self
    }

    /// A table's own refusal, whose code may be one of a later release.
    pub(crate) fn of_table(code: &str, sentence: &str) -> Self {
        Self { tables_sentence: Some(sentence.into()), ..Self::new(format!("table-{code}")) }
    }

    /// What a game is waiting for, or how it ended.
    pub(crate) fn of_view(
        phase: Phase,
        to_move: &[usize],
        end: Option<End>,
        winners: &[usize],
    ) -> Self {
        match end {
            None => Self::awaiting(phase, to_move),
            Some(end) => Self::ended(end, winners),
        }
    }

    fn awaiting(phase: Phase, to_move: &[usize]) -> Self {
        let to_move = Variable::Seats(to_move.into());
        Self::new("event-awaiting").text("phase", Some(phase.into())).with("to_move", to_move)
    }

    fn ended(end: End, winners: &[usize]) -> Self {
        let winners = Variable::Seats(winners.into());
        Self::new("event-ended").text("end", Some(end.into())).with("winners", winners)
    }

    pub(crate) fn number(self, name: &str, number: impl TryInto<i64>) -> Self {
        self.with(name, Variable::Number(number.try_into().unwrap_or(i64::MAX)))
    }

    pub(crate) fn index(self, name: &str, index: impl Into<Option<usize>>) -> Self {
        self.with(name, index.into().map_or(Variable::None, Variable::Index))
    }

    pub(crate) fn text(self, name: &str, text: Option<&str>) -> Self {
        self.with(name, text.map_or(Variable::None, |text| Variable::Text(text.into())))
    }

    pub(crate) fn seat(self, name: &str, seat: impl Into<Option<usize>>) -> Self {
        self.with(name, seat.into().map_or(Variable::None, |seat| Variable::Seats(vec![seat])))
    }

    pub(crate) fn card(self, name: &str, card: impl Into<Option<Card>>) -> Self {
        self.with(name, card.into().map_or(Variable::None, |card| Variable::Cards(vec![card])))
    }

    pub(crate) fn cards(self, cards: &[Card]) -> Self {
        self.with("cards", Variable::Cards(cards.into()))
    }

    /// Adds the area as `name`, and also `<name>_seat` and `<name>_index`.
    pub(crate) fn place(self, name: &str, place: Place) -> Self {
        self.text(name, Some(place.area.into()))
            .seat(&format!("{name}_seat"), place.seat)
            .index(&format!("{name}_index"), place.index)
    }

    /// Adds `cards`, and the move's number as both `number` and `chips`.
    fn parts_of(self, mv: Move) -> Self {
        let phrase = self.cards(mv.cards()).index("number", mv.number().map(usize::from));
        match mv.number() {
            Some(chips) => phrase.number("chips", chips),
            None => phrase,
        }
    }

    fn transfer(self, transfer: &Transfer) -> Self {
        let moved = transfer.cards.iter().map(|owned| owned.card).collect();
        self.place("from", transfer.source)
            .place("to", transfer.target)
            .with("moved", Variable::Cards(moved))
    }
}

/// What a [`Narrator`](crate::Narrator) can put into words: an event, a refusal, a notation fault,
/// a move or a view.
pub trait Describe {
    /// What there is to say.
    fn phrase(&self) -> Phrase;
}

impl<T: Describe + ?Sized> Describe for Box<T> {
    fn phrase(&self) -> Phrase {
        (**self).phrase()
    }
}

impl Describe for Phrase {
    fn phrase(&self) -> Phrase {
        self.clone()
    }
}

impl Describe for Move {
    fn phrase(&self) -> Phrase {
        Phrase::new(format!("move-{}", <&str>::from(self.kind()))).parts_of(*self)
    }
}

impl<E: GameEvent> Describe for Event<E> {
    fn phrase(&self) -> Phrase {
        let common = match &self.kind {
            EventKind::Common(common) => common,
            EventKind::Special(special) => return special.phrase(),
        };
        match common {
            Common::Played { seat, mv } => {
                let key = format!("played-{}", <&str>::from(mv.kind()));
                let phrase = Phrase::new(key).seat("seat", *seat).parts_of(*mv);
                match self.transfers.first() {
                    Some(transfer) => phrase.transfer(transfer),
                    None => phrase,
                }
            }
            Common::Awaiting { phase, to_move } => Phrase::awaiting(*phase, to_move),
            Common::LegalMovesChanged { legal_moves } => {
                let moves = Variable::AnyMove(legal_moves.iter().map(|legal| legal.mv).collect());
                Phrase::new("event-legal_moves_changed").with("legal_moves", moves)
            }
            Common::Ended { end, winners, .. } => Phrase::ended(*end, winners),
        }
    }
}

impl Describe for Refusal {
    fn phrase(&self) -> Phrase {
        let reason = self.reason;
        let phrase = Phrase::new(format!("refusal-{}", <&str>::from(reason.code)))
            .seat("seat", self.seat)
            .seat("winner", reason.winner.map(usize::from))
            .seat("waiting_for", reason.waiting_for.map(usize::from))
            .card("against", reason.against)
            .with("limit", reason.limit.map_or(Variable::None, |n| Variable::Number(n.into())));
        match self.mv {
            Some(mv) => phrase.parts_of(mv).with("move", Variable::AnyMove(vec![mv])),
            None => phrase,
        }
    }
}

impl Describe for NotationFault {
    fn phrase(&self) -> Phrase {
        let readings = if self.moves.is_empty() {
            Variable::AnyCard(self.cards.clone())
        } else {
            Variable::AnyMove(self.moves.clone())
        };
        let verbs = match self.verbs[..] {
            [] => vec![MoveKind::Centre, MoveKind::Turn, MoveKind::Lead],
            _ => self.verbs.clone(),
        };
        Phrase::new(format!("notation-{}", <&str>::from(self.code)))
            .text("text", Some(&self.text))
            .text("verb", self.verb.map(Into::into))
            .text("word", self.word.as_deref())
            .text("suggestion", self.suggestion.as_deref())
            .with("verbs", Variable::AnyVerb(verbs))
            .with("readings", readings)
    }
}
