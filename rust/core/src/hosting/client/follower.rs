//! One game as a client knows it: the view that the table has confirmed, and the predicted one.

use super::clocks::Clocks;
use crate::cards::Seed;
use crate::engine::{Options, Prediction, View};
use crate::for_kind;
use crate::formats::{Json, JsonFault};
use crate::games::{AnyEvent, AnyGame, AnyView, GameKind, IntoAny};
use crate::hosting::table::Micros;
use crate::model::{Common, Error, Event, EventKind, Move, Place, Refusal, RefusalCode, Result};

/// The events of a message that were new, and the viewer's own moves among them.
pub(super) struct NewEvents {
    pub events: Vec<AnyEvent>,
    pub own_moves: Vec<Move>,
}

/// A [`Follower`] of whichever game it is.
pub(super) trait Following: Send {
    fn view(&self) -> AnyView;
    fn seat(&self) -> Option<usize>;
    fn move_count(&self) -> u64;

    /// Applies those of the events that are new, which must end at move `until`. `None` if they are
    /// malformed or do not fit, and then nothing has changed.
    fn follow_events(
        &mut self,
        events: Json<'_>,
        until: u64,
        clocks: &mut Clocks,
        now: Micros,
    ) -> Option<NewEvents>;

    /// Starts the prediction afresh from the confirmed view.
    fn forget_prediction(&mut self);

    /// Makes a move in the prediction, and returns the `seen` to send with it.
    fn predict(&mut self, mv: Move) -> Result<u64, Refusal>;

    /// The prediction's view and its unknown places, if any move has been made in it.
    fn prediction(&self) -> Option<(AnyView, Vec<Place>)>;

    fn after(&self, events: &[Json<'_>]) -> Result<AnyView>;
}

struct Follower<P: IntoAny> {
    view: View<P>,
    memory: P::Memory,
    prediction: Option<Prediction<P>>,
    moves_predicted: u64,
}

/// Starts to follow a view. An impossible view is refused, unless it has options from a later
/// release, whose rules cannot be checked here.
pub(super) fn read_follower(view: Json<'_>) -> Result<Box<dyn Following>, JsonFault> {
    let kind = view.get("game").and_then(|name| GameKind::named(&name.string().ok()?));
    let kind = kind.ok_or_else(|| JsonFault::must_be("the view of a known game"))?;
    for_kind!(kind, P => Follower::<P>::of(view))
}

impl<P: IntoAny> Follower<P> {
    fn of(json: Json<'_>) -> Result<Box<dyn Following>, JsonFault> {
        let view: View<P> = json.read_known()?;
        let options = json.get("options").and_then(|options| options.entries().ok());
        let has_new_rules =
            options.is_some_and(|options| options.count() > P::Options::specs().len());
        if !(view.is_well_formed() && (has_new_rules || view.is_possible())) {
            return Err(JsonFault::must_be("a view that a game can have"));
        }
        Ok(Box::new(Self {
            view,
            memory: P::Memory::default(),
            prediction: None,
            moves_predicted: 0,
        }))
    }
}

fn read_events<'a, P: IntoAny>(
    events: impl Iterator<Item = Json<'a>>,
) -> Result<Vec<Event<P::Event>>, JsonFault> {
    let read = |(index, json): (usize, Json<'_>)| {
        json.read_event::<P>().map_err(|fault| fault.under(index))
    };
    events.enumerate().map(read).filter_map(Result::transpose).collect()
}

impl<P: IntoAny> Following for Follower<P> {
    fn view(&self) -> AnyView {
        P::any_view(self.view.clone())
    }

    fn seat(&self) -> Option<usize> {
        self.view.seat
    }

    fn move_count(&self) -> u64 {
        self.view.move_count as u64
    }

    fn follow_events(
        &mut self,
        events: Json<'_>,
        until: u64,
        clocks: &mut Clocks,
        now: Micros,
    ) -> Option<NewEvents> {
        let mut events = read_events::<P>(events.items().ok()?).ok()?;
        events.retain(|event| event.move_number > self.view.move_count);
        let (mut view, mut memory) = (self.view.clone(), self.memory.clone());
        view.follow_all(&mut memory, &events).ok().filter(|()| view.move_count as u64 == until)?;
        (self.view, self.memory) = (view, memory);
        for event in &events {
            clocks.follow(event, now);
        }
        let own_moves = events.iter().filter_map(|event| match event.kind {
            EventKind::Common(Common::Played { seat, mv }) if seat == self.view.seat => Some(mv),
            _ => None,
        });
        Some(NewEvents {
            own_moves: own_moves.collect(),
            events: events.into_iter().map(P::any_event).collect(),
        })
    }

    fn forget_prediction(&mut self) {
        self.prediction = None;
        self.moves_predicted = 0;
    }

    fn predict(&mut self, mv: Move) -> Result<u64, Refusal> {
        let (seat, count) = (self.view.seat, self.move_count());
        if self.prediction.is_none() {
            self.prediction = Prediction::behind(&self.view, &self.memory);
        }
        match (&mut self.prediction, seat) {
            (Some(prediction), Some(seat)) => prediction.play(seat, mv)?,
            _ if self.view.is_over => {
                let reason = RefusalCode::GameOver.into();
                return Err(Refusal { reason, seat, mv: Some(mv) });
            }
            // The view is from a later release's rules, so only the table can judge the move.
            _ => return Ok(count),
        }
        self.moves_predicted += 1;
        // In a race, `seen` says how many of the others' moves the sender knew of. With turns it
        // must be exact, so it also counts the sender's own pending moves.
        Ok(if P::IS_RACE { count } else { count.saturating_add(self.moves_predicted - 1) })
    }

    fn prediction(&self) -> Option<(AnyView, Vec<Place>)> {
        let (view, unknown) = self.prediction.as_ref().filter(|_| self.moves_predicted > 0)?.view();
        Some((P::any_view(view), unknown))
    }

    fn after(&self, events: &[Json<'_>]) -> Result<AnyView> {
        let events = read_events::<P>(events.iter().copied());
        let events = events.map_err(|fault| Error::BadJson(fault.under("events")))?;
        self.view.after(&events).map(P::any_view)
    }
}

fn parse(text: &str) -> Result<Json<'_>> {
    Json::parse(text).map_err(|error| Error::BadJson(JsonFault::syntax(&error)))
}

fn read_view(text: &str) -> Result<Box<dyn Following>> {
    read_follower(parse(text)?).map_err(|fault| Error::BadJson(fault.under("the view")))
}

/// [`View::after`], for a view and events that are JSON text.
pub fn view_after(view: &str, events: &[String]) -> Result<AnyView> {
    let events = events.iter().map(|event| parse(event));
    read_view(view)?.after(&events.collect::<Result<Vec<_>>>()?)
}

/// [`View::sample`], for a view that is JSON text.
pub fn view_sample(view: &str, seed: Seed) -> Result<AnyGame> {
    match read_view(view)?.view() {
        AnyView::RacingDemon(view) => view.sample(seed).map(AnyGame::from),
        AnyView::CardLottery(view) => view.sample(seed).map(AnyGame::from),
    }
}
