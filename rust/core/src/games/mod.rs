//! The games. To add one, add a folder here and its name in [`with_games!`].

pub(crate) mod any_game;
mod arguments;
pub mod card_lottery;
mod kind;
pub mod racing_demon;
mod subject;

pub use any_game::{AnyEvent, AnyGame, AnyView};
pub(crate) use any_game::{AnyNews, AnySharedView, Listed};
pub use card_lottery::CardLottery;
pub use kind::GameKind;
pub use racing_demon::RacingDemon;
pub use subject::Subject;

/// The only list of the games. It calls a macro with that list, in brackets, before the other
/// arguments.
#[macro_export]
#[doc(hidden)]
macro_rules! with_games {
    ([$($callee:tt)+] $($arguments:tt)*) => {
        $($callee)+! { [RacingDemon, CardLottery] $($arguments)* }
    };
}
