//! Playing moves again, to tell what each viewer saw.

use std::sync::Arc;

use crate::engine::{Log, Position};
use crate::model::{Common, Entry, Event, EventKind, GameEvent, LegalMove, Transfer};

/// One viewer's events.
pub type ViewerEvents<P> = Vec<Arc<Event<<P as Position>::Event>>>;

/// Collects the events of one move, with the hidden cards still in them.
struct Recorder<H> {
    events: Vec<Event<H>>,
    move_number: usize,
}

impl<H> Recorder<H> {
    fn new_event(&self, kind: EventKind<H>) -> Event<H> {
        Event { kind, move_number: self.move_number, transfers: Vec::new() }
    }

    fn common(&mut self, common: Common) {
        self.events.push(self.new_event(EventKind::Common(common)));
    }
}

impl<H> Log<H> for Recorder<H> {
    fn event(&mut self, make: impl FnOnce() -> H) {
        self.events.push(self.new_event(EventKind::Special(make())));
    }

    fn transfer(&mut self, make: impl FnOnce() -> Transfer) {
        if let Some(event) = self.events.last_mut() {
            event.transfers.push(make());
        }
    }
}

/// Plays `entries` on the position that stood after `since` moves, once for all the viewers.
pub(crate) fn replay<P: Position>(
    mut position: P,
    since: usize,
    entries: impl Iterator<Item = Entry>,
    viewers: &[Option<usize>],
) -> Vec<ViewerEvents<P>> {
    let mut by_viewer: Vec<ViewerEvents<P>> = vec![Vec::new(); viewers.len()];
    let mut log = Recorder { events: Vec::new(), move_number: since };
    let mut awaited = (position.phase(), position.to_move());
    let mut offers: Vec<_> = viewers.iter().map(|&seat| LegalMove::all(&position, seat)).collect();
    for entry in entries {
        log.move_number += 1;
        log.common(Common::Played { seat: entry.seat, mv: entry.mv });
        position.apply_unchecked(entry, &mut log);
        let (phase, to_move) = (position.phase(), position.to_move());
        if let Some(end) = position.end() {
            log.common(Common::Ended {
                end,
                scores: position.scores(),
                winners: position.winners(),
            });
        } else if (phase, &to_move) != (awaited.0, &awaited.1) {
            awaited = (phase, to_move.clone());
            log.common(Common::Awaiting { phase, to_move });
        }
        for event in log.events.drain(..) {
            hand_out(event, viewers, &mut by_viewer);
        }
        if position.end().is_some() {
            break;
        }
        for ((&viewer, offered), events) in viewers.iter().zip(&mut offers).zip(&mut by_viewer) {
            let legal_moves = LegalMove::all(&position, viewer);
            if legal_moves != *offered {
                offered.clone_from(&legal_moves);
                let changed = Common::LegalMovesChanged { legal_moves };
                events.push(Arc::new(log.new_event(EventKind::Common(changed))));
            }
        }
    }
    by_viewer
}

/// Gives an event to each viewer, without the cards that are hidden from that viewer. Every event
/// that the rules report goes through here, so that none can leak a card.
fn hand_out<H: GameEvent>(
    event: Event<H>,
    viewers: &[Option<usize>],
    by_viewer: &mut [Vec<Arc<Event<H>>>],
) {
    let (event, mut hidden) = (Arc::new(event), None);
    for (&viewer, events) in viewers.iter().zip(by_viewer) {
        let is_secret =
            matches!(&event.kind, EventKind::Special(own) if own.is_secret_from(viewer));
        let seen =
            if is_secret { hidden.get_or_insert_with(|| without_cards(&event)) } else { &event };
        events.push(Arc::clone(seen));
    }
}

fn without_cards<H: GameEvent>(event: &Event<H>) -> Arc<Event<H>> {
    let mut event = event.clone();
    if let EventKind::Special(own) = &mut event.kind {
        own.hide_cards();
        if own.hides_transfers() {
            for transfer in &mut event.transfers {
                transfer.cards.clear();
            }
        }
    }
    Arc::new(event)
}
