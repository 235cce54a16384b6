//! What a game waits for, and how it ends.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// How a game ended.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// A seat emptied its demon.
    Out,
    /// Play could not go on, or went round for too long.
    Blocked,
    /// No seat holds cards.
    AllPlayed,
    /// Only one seat holds cards.
    LastHolder,
    /// A seat played its last card to a trick.
    FirstOut,
    /// The host stopped the game.
    Stopped,
}

/// What a game is waiting for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Every seat to play `ready`.
    Ready,
    /// Any seat to move, at any moment.
    Race,
    /// The banker to stake on a prize.
    Stake,
    /// The dealer to deal.
    Deal,
    /// The banker to call a prize.
    Reveal,
    /// The leader to lead.
    Lead,
    /// The neighbour to beat, undercut or take.
    Answer,
    /// The next holder to play to the trick.
    Follow,
    /// Nothing.
    Over,
}
