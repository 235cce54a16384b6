//! What one seat sees: the parts that every game has.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Map;

use crate::engine::{Options, Position};
use crate::model::{End, LegalMove, Phase};

/// All that one seat, or a spectator, sees of a game. [`Game::view`](crate::Game::view) makes one,
/// and it serializes as the JSON that a frontend draws.
// `L` is another type only inside a table's messages, where several views share one layout.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(bound(serialize = "L: Serialize", deserialize = "L: Deserialize<'de>"))]
#[cfg_attr(
    feature = "schema",
    schemars(bound = "P: Position, L: schemars::JsonSchema", rename = "View")
)]
#[non_exhaustive]
pub struct View<P: Position, L = <P as Position>::Layout> {
    /// The game's [`Position::NAME`].
    #[serde(skip_deserializing, default = "name::<P>")]
    pub game: &'static str,
    /// Whose view this is; null for a spectator's.
    pub seat: Option<usize>,
    /// The number of seats.
    pub players: usize,
    /// The house rules.
    #[serde(deserialize_with = "known_options")]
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
    pub layout: L,
}

fn name<P: Position>() -> &'static str {
    P::NAME
}

/// Reads options and ignores unknown ones, which a view from a later release may have.
fn known_options<'de, O: Options, D: Deserializer<'de>>(from: D) -> Result<O, D::Error> {
    let mut given = Map::deserialize(from)?;
    given.retain(|name, _| O::specs().iter().any(|spec| spec.name == *name));
    O::from_map(given).map_err(D::Error::custom)
}

/// Not derived, since that would require `P: PartialEq`.
impl<P: Position, L: PartialEq> PartialEq for View<P, L> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            game: _,
            seat,
            players,
            options,
            move_count,
            phase,
            to_move,
            legal_moves,
            scores,
            is_over,
            end,
            winners,
            layout,
        } = other;
        (&self.seat, &self.players, &self.options, &self.move_count, &self.phase, &self.to_move)
            == (seat, players, options, move_count, phase, to_move)
            && (
                &self.legal_moves,
                &self.scores,
                &self.is_over,
                &self.end,
                &self.winners,
                &self.layout,
            ) == (legal_moves, scores, is_over, end, winners, layout)
    }
}

impl LegalMove {
    pub(crate) fn all<P: Position>(position: &P, viewer: Option<usize>) -> Vec<Self> {
        let Some(seat) = viewer else { return Vec::new() };
        position.legal_moves(seat).into_iter().map(|mv| position.locate(seat, mv)).collect()
    }
}

impl<P: Position, L> View<P, L> {
    pub(crate) fn new(position: &P, seat: Option<usize>, move_count: usize, layout: L) -> Self {
        Self {
            game: P::NAME,
            seat,
            players: position.players(),
            options: *position.options(),
            move_count,
            phase: position.phase(),
            to_move: position.to_move(),
            legal_moves: LegalMove::all(position, seat),
            scores: position.scores(),
            is_over: position.end().is_some(),
            end: position.end(),
            winners: position.winners(),
            layout,
        }
    }
}

/// A view whose layout may be shared with other viewers' views.
pub type SharedView<P> = View<P, Arc<<P as Position>::Layout>>;

impl<P: Position> SharedView<P> {
    pub(crate) fn unshared(&self) -> View<P> {
        let Self { game, seat, players, options, move_count, phase, is_over, end, .. } = *self;
        View {
            game,
            seat,
            players,
            options,
            move_count,
            phase,
            is_over,
            end,
            to_move: self.to_move.clone(),
            legal_moves: self.legal_moves.clone(),
            scores: self.scores.clone(),
            winners: self.winners.clone(),
            layout: P::Layout::clone(&self.layout),
        }
    }

    /// The view of each viewer.
    pub(crate) fn of_each(position: &P, viewers: &[Option<usize>], move_count: usize) -> Vec<Self> {
        let mut public = None;
        let view = |&viewer| {
            let own = || Arc::new(position.layout(viewer));
            let layout = if P::IS_LAYOUT_PUBLIC {
                Arc::clone(public.get_or_insert_with(own))
            } else {
                own()
            };
            Self::new(position, viewer, move_count, layout)
        };
        viewers.iter().map(view).collect()
    }
}
