//! Views and events of either game.

use std::sync::Arc;

use serde::Serialize;

use super::card_lottery::LotteryEvent;
use super::racing_demon::RaceEvent;
use super::{CardLottery, RacingDemon};
use crate::engine::{Followable, SharedView, View, ViewerEvents};
use crate::model::{Describe, Event, Phrase};

/// A [`View`] of either game, as a [`Client`](crate::Client) gives it. Match on it to read its
/// fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum AnyView {
    RacingDemon(Box<View<RacingDemon>>),
    CardLottery(Box<View<CardLottery>>),
}

/// An [`Event`] of either game, as a [`Client`](crate::Client) gives it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum AnyEvent {
    RacingDemon(Event<RaceEvent>),
    CardLottery(Event<LotteryEvent>),
}

/// A view in a table's message.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum AnySharedView {
    RacingDemon(Box<SharedView<RacingDemon>>),
    CardLottery(Box<SharedView<CardLottery>>),
}

/// The events in a table's message.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum AnyViewerEvents {
    RacingDemon(ViewerEvents<RacingDemon>),
    CardLottery(ViewerEvents<CardLottery>),
}

/// Puts a game's views and events into the enums above.
pub(crate) trait IntoAny: Followable {
    fn any_view(view: View<Self>) -> AnyView;
    fn any_shared_view(view: SharedView<Self>) -> AnySharedView;
    fn any_event(event: Event<Self::Event>) -> AnyEvent;
}

impl IntoAny for RacingDemon {
    fn any_view(view: View<Self>) -> AnyView {
        AnyView::RacingDemon(view.into())
    }

    fn any_shared_view(view: SharedView<Self>) -> AnySharedView {
        AnySharedView::RacingDemon(view.into())
    }

    fn any_event(event: Event<Self::Event>) -> AnyEvent {
        AnyEvent::RacingDemon(event)
    }
}

impl IntoAny for CardLottery {
    fn any_view(view: View<Self>) -> AnyView {
        AnyView::CardLottery(view.into())
    }

    fn any_shared_view(view: SharedView<Self>) -> AnySharedView {
        AnySharedView::CardLottery(view.into())
    }

    fn any_event(event: Event<Self::Event>) -> AnyEvent {
        AnyEvent::CardLottery(event)
    }
}

impl Describe for AnyView {
    fn phrase(&self) -> Phrase {
        match self {
            Self::RacingDemon(view) => view.phrase(),
            Self::CardLottery(view) => view.phrase(),
        }
    }
}

impl Describe for AnyEvent {
    fn phrase(&self) -> Phrase {
        match self {
            Self::RacingDemon(event) => event.phrase(),
            Self::CardLottery(event) => event.phrase(),
        }
    }
}

impl AnySharedView {
    pub(crate) fn unshared(&self) -> AnyView {
        match self {
            Self::RacingDemon(view) => IntoAny::any_view(view.unshared()),
            Self::CardLottery(view) => IntoAny::any_view(view.unshared()),
        }
    }
}

impl AnyViewerEvents {
    pub(crate) fn unshared(&self) -> Vec<AnyEvent> {
        fn copy<P: IntoAny>(events: &ViewerEvents<P>) -> Vec<AnyEvent> {
            events.iter().map(|event| P::any_event(Event::clone(event))).collect()
        }
        match self {
            Self::RacingDemon(events) => copy::<RacingDemon>(events),
            Self::CardLottery(events) => copy::<CardLottery>(events),
        }
    }
}

impl PartialEq for AnyViewerEvents {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::RacingDemon(ours), Self::RacingDemon(theirs)) => are_equal(ours, theirs),
            (Self::CardLottery(ours), Self::CardLottery(theirs)) => are_equal(ours, theirs),
            _ => false,
        }
    }
}

/// Compares pointers first, since most events are shared and some are long.
fn are_equal<T: PartialEq>(ours: &[Arc<T>], theirs: &[Arc<T>]) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
}
