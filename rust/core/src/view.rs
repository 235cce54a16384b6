//! What one seat sees: the parts that every game has.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Card, End, Move, MoveKind, OwnedCard, Phase, Position};

/// A kind of place on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Area {
    /// A seat's demon.
    Demon,
    /// One of a seat's columns.
    Column,
    /// A seat's stock.
    Stock,
    /// A seat's waste.
    Waste,
    /// One of the centre piles.
    Centre,
    /// The banker's deck.
    BankersDeck,
    /// The dealer's deck.
    DealersDeck,
    /// One of the prize slots.
    Prize,
    /// A seat's hand.
    Hand,
    /// The cards that a seat has set aside.
    SetAside,
    /// The cards that a seat has on the table, as a lead or an answer.
    Table,
    /// The cards that have left the game.
    Discards,
    /// The pot.
    Pot,
    /// A seat's own chips.
    Purse,
}

/// Where cards or chips lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// The kind of place.
    pub area: Area,
    /// The seat that it belongs to, if any.
    pub seat: Option<usize>,
    /// The number of a column, a centre pile or a prize slot.
    pub index: Option<usize>,
}

impl Area {
    pub(crate) const fn shared(self) -> Place {
        Place { area: self, seat: None, index: None }
    }

    pub(crate) const fn of(self, seat: usize) -> Place {
        Place { seat: Some(seat), ..self.shared() }
    }

    pub(crate) const fn at(self, index: usize) -> Place {
        self.shared().at(index)
    }
}

impl Place {
    /// The place with these parts.
    pub const fn new(area: Area, seat: Option<usize>, index: Option<usize>) -> Self {
        Self { area, seat, index }
    }

    pub(crate) const fn at(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }
}

/// A place that accepts a move's cards or chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Target {
    /// The place.
    pub place: Place,
    /// The move to play for a drop on exactly this place.
    #[serde(rename = "move")]
    pub mv: Move,
}

/// A legal move, with all that drag and drop needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LegalMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its verb.
    pub kind: MoveKind,
    /// The column or the chips that it names.
    pub number: Option<u16>,
    /// The cards that it lifts: those named, then any that lie on them.
    pub cards: Vec<OwnedCard>,
    /// Where they lie, or the pile that the move acts on; null for a mere word, such as `ready`.
    pub source: Option<Place>,
    /// Every place that accepts them.
    pub targets: Vec<Target>,
}

impl LegalMove {
    pub(crate) fn new(mv: Move) -> Self {
        Self {
            mv,
            kind: mv.kind(),
            number: mv.number(),
            cards: Vec::new(),
            source: None,
            targets: Vec::new(),
        }
    }

    pub(crate) fn from(self, source: Place) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(crate) fn to(self, place: Place) -> Self {
        Self { targets: vec![Target { place, mv: self.mv }], ..self }
    }

    pub(crate) fn lifting(self, cards: Vec<OwnedCard>) -> Self {
        Self { cards, ..self }
    }

    pub(crate) fn all<P: Position>(position: &P, viewer: Option<usize>) -> Vec<Self> {
        let Some(seat) = viewer else { return Vec::new() };
        position.legal_moves(seat).into_iter().map(|mv| position.locate(seat, mv)).collect()
    }
}

pub(crate) fn owned(owner: usize, cards: impl IntoIterator<Item = Card>) -> Vec<OwnedCard> {
    cards.into_iter().map(|card| OwnedCard { card, owner }).collect()
}

/// All that one seat, or a spectator, sees of a game.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "P: Position", rename = "View")]
#[non_exhaustive]
pub struct View<P: Position> {
    /// The game: `racing-demon` or `card-lottery`.
    pub game: &'static str,
    /// Whose view this is; null for a spectator's.
    pub seat: Option<usize>,
    /// The number of seats.
    pub players: usize,
    /// The house rules.
    pub options: P::Options,
    /// The number of moves made so far: the value to pass as `seen` or `since`.
    pub move_count: usize,
    /// What the game is waiting for.
    pub phase: Phase,
    /// The seats that have a legal move.
    pub to_move: Vec<usize>,
    /// This seat's legal moves.
    pub legal_moves: Vec<LegalMove>,
    /// Every seat's score as it stands.
    pub scores: Vec<i64>,
    /// Whether the game has ended.
    pub is_over: bool,
    /// How the game ended, if it has.
    pub end: Option<End>,
    /// The seats with the highest score, once the game is over.
    pub winners: Vec<usize>,
    /// The cards and chips.
    #[serde(flatten)]
    pub layout: P::Layout,
}

impl<P: Position> View<P> {
    pub(crate) fn new(position: &P, seat: Option<usize>, move_count: usize) -> Self {
        Self {
            legal_moves: LegalMove::all(position, seat),
            ..Self::without_moves(position, seat, move_count)
        }
    }

    pub(crate) fn without_moves(position: &P, seat: Option<usize>, move_count: usize) -> Self {
        Self {
            game: P::NAME,
            seat,
            players: position.players(),
            options: *position.options(),
            move_count,
            phase: position.phase(),
            to_move: position.to_move(),
            legal_moves: Vec::new(),
            scores: position.scores(),
            is_over: position.end().is_some(),
            end: position.end(),
            winners: position.winners(),
            layout: position.layout(seat),
        }
    }
}
