//! The engine's side of a game, with the moves that it makes unasked to follow a convention.

use cardrules::internal::RaceMoment;
use cardrules::internal::Rules;
use cardrules::{AnyGame, End, Entry, Move, Phase, Position, RefusalCode, for_game};

use super::ignore::{Convention, IgnoreName, Ignored};
use crate::explore::{MoveFeatures, race_moment, stall_moments};

#[derive(Clone)]
pub(super) struct Referee {
    pub game: AnyGame,
    pub ignored: Ignored,
    /// Every move tried, with those that were refused and those that were never sent.
    pub steps: Vec<(Entry, MoveFeatures)>,
    /// The last move that was sent.
    pub last: Option<(Entry, MoveFeatures)>,
    last_made: MoveFeatures,
}

impl Referee {
    pub fn new(start: AnyGame, ignored: &Ignored) -> Self {
        let mut referee = Self {
            game: start,
            ignored: ignored.clone(),
            steps: Vec::new(),
            last: None,
            last_made: MoveFeatures::default(),
        };
        if ignored.has(Convention::Ready) && referee.phase() == Phase::Ready {
            for seat in referee.game.to_move() {
                referee.play(Entry::by(seat, Move::Ready));
            }
            referee.last = None;
        }
        referee
    }

    pub fn phase(&self) -> Phase {
        for_game!(&self.game, game => game.position().phase())
    }

    pub fn end(&self) -> Option<End> {
        for_game!(&self.game, game => game.position().end())
    }

    pub fn players(&self) -> usize {
        for_game!(&self.game, game => game.position().players())
    }

    /// Why the move would be refused, if it would.
    pub fn refusal(&self, entry: Entry) -> Option<RefusalCode> {
        for_game!(&self.game, game => game.position().check(entry)).err().map(|reason| reason.code)
    }

    /// Why the last move was refused, if it was.
    pub fn last_refusal(&self) -> Option<RefusalCode> {
        self.last.and_then(|(_, features)| features.code)
    }

    /// Whether the move is neither to be sent nor to be compared in a list.
    pub fn passes_over(&self, entry: Entry) -> bool {
        let refusal = self.refusal(entry);
        self.ignored.names().iter().any(|&name| match name {
            IgnoreName::Code(code) => refusal == Some(code),
            IgnoreName::Convention(convention) => convention.covers(&self.game, entry, refusal),
        })
    }

    /// The features of each step that the move would take. There are two if it turns the waste
    /// over for a program that also shows cards then.
    pub fn preview(&self, entry: Entry) -> Vec<MoveFeatures> {
        for_game!(&self.game, game => {
            let mut position = game.position().clone();
            let first = self.last_made.play_next(&mut position, entry);
            let turns_again = self.ignored.has(Convention::TurnOverAndShow)
                && first.moments & race_moment(self.game.kind(), RaceMoment::WasteTurnedOver) != 0
                && position.check(entry).is_ok();
            if turns_again { vec![first, first.play_next(&mut position, entry)] } else { vec![first] }
        })
    }

    /// Makes the move or refuses it, and returns how many steps that took.
    pub fn play(&mut self, entry: Entry) -> usize {
        let steps = self.preview(entry);
        self.last = Some((entry, steps[0]));
        for &features in &steps {
            self.steps.push((entry, features));
            if for_game!(&mut self.game, game => game.submit(entry, None)).is_ok() {
                self.last_made = features;
            }
        }
        steps.len()
    }

    /// The moments of all the moves made.
    pub fn moments(&self) -> u64 {
        self.last_made.earlier | self.last_made.moments
    }

    pub fn has_stalled(&self) -> bool {
        self.moments() & stall_moments(self.game.kind()) != 0 || self.end() == Some(End::Blocked)
    }

    pub fn would_stall(&self, entry: Entry) -> bool {
        let stalls = stall_moments(self.game.kind());
        self.preview(entry).iter().any(|features| features.moments & stalls != 0)
    }
}
