//! One game of a batch, and the games that follow it.

use cardrules::internal::{
    ChoiceSource, FastRng, Movers, NoLog, Progress, Strategy, bot_move, deal_stream, fast_streams,
    game_at, pick_in_order, seats_from, shuffled_deck,
};
use cardrules::{Bot, Config, Entry, Move, Seed};

use super::BatchSettings;
use crate::actions::{ActionList, Actions, WAIT, may_wait};
use crate::error::{Error, Result};

/// The learner's seat, when it has opponents.
const LEARNER: usize = 0;

/// Each random choice has its own generator, so that the deals do not depend on the play, nor the
/// play on whether random actions were asked for.
#[derive(Clone)]
pub(super) struct Generators {
    deals: FastRng,
    bots: FastRng,
    picks: FastRng,
}

impl Generators {
    /// Gives different generators for each game's number, all from one seed.
    pub fn by_game(seed: Seed) -> impl Fn(usize) -> Self {
        let stream = fast_streams(seed);
        move |game| {
            let [deals, bots, picks] = [0, 1, 2].map(|number| stream(3 * game as u64 + number));
            Self { deals, bots, picks }
        }
    }

    fn new(seed: Seed) -> Self {
        Self::by_game(seed)(0)
    }
}

#[derive(Clone)]
pub(super) struct Episode<P> {
    pub position: P,
    /// The seat that the learner acts for next or, at the end, acted for last.
    pub seat: usize,
    /// Whether a step has ended the episode. Opponents may end a game before its first step, and
    /// then that step reports it.
    pub has_ended: bool,
    steps: u64,
    /// As of the latest mask.
    allowed: ActionList,
    /// The move of the action that was last checked.
    checked: Option<Move>,
    rngs: Generators,
    /// Whether the generators come from a user's seed, and not from entropy.
    is_seeded: bool,
}

impl<P: Strategy> Episode<P> {
    /// It must be seeded or given entropy, and then dealt, before any other use.
    pub fn undealt(config: Config<P>) -> Self {
        Self {
            position: P::undealt(config),
            seat: LEARNER,
            has_ended: false,
            steps: 0,
            allowed: ActionList::NONE,
            checked: None,
            rngs: Generators::new(Seed::from(0)),
            is_seeded: false,
        }
    }

    /// Fixes its random choices from now on.
    pub fn seed(&mut self, rngs: Generators) {
        self.rngs = rngs;
        self.is_seeded = true;
    }

    /// Takes generators that were made from entropy, unless it has been seeded.
    pub fn take_entropy(&mut self, rngs: Generators) {
        if !self.is_seeded {
            self.rngs = rngs;
        }
    }

    /// Deals as a game with this seed does.
    pub fn deal_from(&mut self, seed: Seed, settings: &BatchSettings, progress: &Progress) {
        let mut rng = deal_stream(seed);
        self.position.deal(|| shuffled_deck(&mut rng));
        self.seed(Generators::new(seed));
        self.begin(settings, progress);
    }

    pub fn deal_next(&mut self, settings: &BatchSettings, progress: &Progress) {
        self.position.deal(|| shuffled_deck(&mut self.rngs.deals));
        self.begin(settings, progress);
    }

    fn begin(&mut self, settings: &BatchSettings, progress: &Progress) {
        self.seat = LEARNER;
        self.has_ended = false;
        self.steps = 0;
        // Going first is an advantage in the race, so it falls to any seat.
        let first = self.position.random_mover(&mut self.rngs.deals);
        self.give_turn(first, settings, progress);
    }

    /// Readies an action for the next step. An episode that has ended ignores its action.
    #[inline]
    pub fn check(&mut self, action: i64, actions: &Actions) -> Result<()> {
        if self.has_ended {
            return Ok(());
        }
        let moves = actions.moves();
        let Some(&mv) = usize::try_from(action).ok().and_then(|number| moves.get(number)) else {
            let last = moves.len() - 1;
            return Err(Error::NoSuchAction { action, last });
        };
        self.checked = mv;
        if self.allowed.lists(action as usize) { Ok(()) } else { self.check_unlisted(mv) }
    }

    #[cold]
    fn check_unlisted(&self, mv: Option<Move>) -> Result<()> {
        let seat = self.seat;
        match mv {
            Some(mv) if self.position.check(Entry::by(seat, mv)).is_ok() => Ok(()),
            // A game gives the error that says why not.
            Some(mv) => Ok(game_at(self.position.clone()).play(seat, mv)?),
            None if may_wait(&self.position, seat) => Ok(()),
            None => Err(Error::MustMove { seat }),
        }
    }

    /// Takes the action that was checked or, after the end, deals anew.
    #[inline(always)]
    pub fn step(&mut self, settings: &BatchSettings, progress: &Progress) {
        if self.has_ended {
            return self.deal_next(settings, progress);
        }
        let seat = self.seat;
        if let Some(mv) = self.checked {
            self.position.apply_unchecked(Entry::by(seat, mv), &mut NoLog);
        }
        self.give_turn(self.mover_after(seat), settings, progress);
        self.steps += 1;
        if self.steps == settings.max_steps {
            self.stop();
            self.seat = seat;
        }
        self.has_ended = self.position.end().is_some();
    }

    #[cold]
    fn stop(&mut self) {
        if self.position.end().is_none() {
            self.position.apply_unchecked(Entry::by_host(Move::Stop), &mut NoLog);
        }
    }

    /// In a race the seats that have a move take turns.
    #[inline]
    fn mover_after(&self, seat: usize) -> Option<usize> {
        let mut seats = seats_from(seat + 1, self.position.players());
        match self.position.movers() {
            Movers::Nobody => None,
            Movers::One(mover) => Some(mover),
            Movers::Everyone => seats.next(),
            Movers::Some => seats.find(|&seat| self.position.has_move(seat)),
        }
    }

    #[inline]
    fn give_turn(&mut self, mover: Option<usize>, settings: &BatchSettings, progress: &Progress) {
        match &settings.opponents {
            None => self.seat = mover.unwrap_or(self.seat),
            Some(bots) => self.play_opponents(mover, bots, progress),
        }
    }

    fn play_opponents(&mut self, mut mover: Option<usize>, bots: &[Bot], progress: &Progress) {
        while let Some(seat) = mover.filter(|&seat| seat != LEARNER) {
            let mv = bot_move(bots[seat - 1], &self.position, seat, &mut self.rngs.bots, progress);
            let entry = Entry::by(seat, mv.expect("a seat to move has a move"));
            self.position.apply_unchecked(entry, &mut NoLog);
            mover = self.mover_after(seat);
        }
    }

    /// Writes the mask, which must hold zeros. Checks and picks go by the latest one.
    #[inline(always)]
    pub fn write_mask(&mut self, actions: &Actions, mask: &mut [i8]) {
        actions.mark_legal(&self.position, self.seat, mask, &mut self.allowed);
    }

    /// Any action that the mask allows, uniformly.
    #[inline]
    pub fn random_action(&mut self, actions: &Actions) -> usize {
        let place = self.rngs.picks.below(self.allowed.count());
        self.allowed.get(place).unwrap_or_else(|| self.unlisted_action(place, actions))
    }

    #[cold]
    fn unlisted_action(&self, place: usize, actions: &Actions) -> usize {
        let waits = usize::from(may_wait(&self.position, self.seat));
        let mv = pick_in_order(&self.position, self.seat, |_| place - waits);
        mv.and_then(|mv| actions.number(mv)).unwrap_or(WAIT)
    }
}
