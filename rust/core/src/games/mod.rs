//! The two games, and the types that hold either.

mod any_game;
mod any_view;
pub mod card_lottery;
mod kind;
pub mod racing_demon;
mod subject;

pub use any_game::AnyGame;
pub(crate) use any_view::IntoAny;
pub use any_view::{AnyEvent, AnySharedView, AnyView, AnyViewerEvents};
pub use card_lottery::CardLottery;
pub use kind::GameKind;
pub use racing_demon::RacingDemon;
pub use subject::Subject;
