//! What a game waits for, and how it ends.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// How a game ended.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// A seat emptied its demon.
    Out,
    /// No seat could make progress, or the lottery's play reached its `stall_limit`.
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
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Waiting for every seat to play `ready`.
    Ready,
    /// The race is on, and any seat may move at any moment.
    Race,
    /// Waiting for the banker to put chips on a prize.
    Stake,
    /// Waiting for the dealer to deal.
    Deal,
    /// Waiting for the banker to call a prize.
    Reveal,
    /// Waiting for the leader to lead.
    Lead,
    /// Waiting for the next seat with cards to beat, undercut or take the lead.
    Answer,
    /// Waiting for the next seat with cards to play to the trick.
    Follow,
    /// The game has ended.
    Over,
}
