//! Proof that the fuzzer finds and shrinks faults, on a race with one planted in it.

use std::ops::RangeInclusive;

use cardrules::internal::{
    CardSet, Facts, Log, MoveSink, Movers, NoLog, Rng, Rules, Strategy, Swap, Verdict,
};
use cardrules::racing_demon::{Layout, Options, RaceEvent, Setup};
use cardrules::{
    CardLottery, Config, Deck, Entry, Game, LegalMove, Move, MoveKind, Phase, Position,
    PositionFault, RacingDemon,
};

use super::*;

const LAX_CHECK: u8 = 0;
const CARD_PLAYED_TWICE: u8 = 1;
const FORGETFUL_SETUP: u8 = 2;
const PANIC: u8 = 3;

#[derive(Clone, Debug)]
struct Faulty<const FAULT: u8>(RacingDemon);

fn sound<const FAULT: u8>(config: Config<Faulty<FAULT>>) -> Config<RacingDemon> {
    Config::new(config.players(), *config.options()).unwrap()
}

macro_rules! delegate {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)+) => {
        $(fn $name(&self, $($argument: $type),*) -> $result { self.0.$name($($argument),*) })+
    };
}

impl<const FAULT: u8> Position for Faulty<FAULT> {
    const NAME: &'static str = RacingDemon::NAME;
    const PLAYERS: RangeInclusive<usize> = RacingDemon::PLAYERS;
    const IS_RACE: bool = true;
    type Options = Options;
    type Setup = Setup;
    type Layout = Layout;
    type Event = RaceEvent;

    delegate! {
        to_setup() -> Setup;
        players() -> usize;
        options() -> &Options;
        phase() -> Phase;
        end() -> Option<End>;
        score(seat: usize) -> i64;
    }
}

impl<const FAULT: u8> Rules for Faulty<FAULT> {
    delegate! {
        verbs() -> &'static [MoveKind];
        cards_under(seat: usize, mv: Move) -> CardSet;
        movers() -> Movers;
        generate(seat: usize, sink: &mut impl MoveSink) -> ();
        check_host_move(mv: Move) -> Verdict;
        faults() -> Vec<PositionFault>;
        layout(viewer: Option<usize>) -> <Self as Position>::Layout;
        locate(seat: usize, mv: Move) -> LegalMove;
    }

    fn deck_count(players: usize) -> usize {
        players
    }

    fn check_config(
        players: usize,
        options: &<Self as Position>::Options,
    ) -> cardrules::Result<()> {
        RacingDemon::check_config(players, options)
    }

    fn teams(&self) -> Option<&[u8]> {
        self.0.teams()
    }

    fn undealt(config: Config<Self>) -> Self {
        Self(RacingDemon::undealt(sound(config)))
    }

    fn deal(&mut self, next_deck: impl FnMut() -> Deck) {
        self.0.deal(next_deck);
    }

    fn resample(&mut self, viewer: usize, rng: &mut impl Rng) {
        self.0.resample(viewer, rng);
    }

    fn from_setup(
        config: Config<Self>,
        setup: &<Self as Position>::Setup,
        rng: &mut impl Rng,
    ) -> Result<Self, Vec<PositionFault>> {
        let mut setup = setup.clone();
        if FAULT == FORGETFUL_SETUP {
            for seat in &mut setup.seats {
                seat.shown.truncate(3);
            }
        }
        RacingDemon::from_setup(sound(config), &setup, rng).map(Self)
    }

    fn check_move(&self, seat: usize, mv: Move) -> Verdict {
        match self.0.check_move(seat, mv) {
            Err(reason) if FAULT == LAX_CHECK && reason.code == RefusalCode::CardCovered => Ok(()),
            verdict => verdict,
        }
    }

    fn apply_unchecked(&mut self, entry: Entry, log: &mut impl Log<<Self as Position>::Event>) {
        self.0.apply_unchecked(entry, log);
        self.go_wrong_after(entry);
    }
}

impl<const FAULT: u8> Faulty<FAULT> {
    fn go_wrong_after(&mut self, entry: Entry) {
        if !matches!(entry.mv, Move::Column(card, _) if card.rank() == 7) {
            return;
        }
        assert!(FAULT != PANIC, "a seven has moved");
        if FAULT == CARD_PLAYED_TWICE {
            let ace = Entry { mv: "centre As".parse().unwrap(), ..entry };
            self.0.apply_unchecked(ace, &mut NoLog);
        }
    }
}

impl<const FAULT: u8> Strategy for Faulty<FAULT> {
    delegate! { rate(seat: usize, mv: Move) -> i32; }

    fn greedy_move(&self, seat: usize) -> Option<Move> {
        self.0.greedy_move(seat)
    }
}

impl<const FAULT: u8> Explorable for Faulty<FAULT> {
    const MOMENTS: &'static [&'static str] = RacingDemon::MOMENTS;

    delegate! {
        facts(seat: usize, mv: Move) -> Facts;
        near_misses(seat: usize, rng: &mut impl Rng, moves: &mut Vec<Move>) -> ();
        swappable(seat: usize) -> (usize, CardSet);
        rig_deck(seat: usize, plan: usize, rng: &mut impl Rng, swaps: &mut Vec<Swap>) -> Option<Move>;
    }

    fn play_with_moments(&mut self, entry: Entry) -> u64 {
        let moments = self.0.play_with_moments(entry);
        self.go_wrong_after(entry);
        moments
    }
}

fn run(targets: &[FuzzTarget], games: u64, threads: usize) -> FuzzReport {
    fuzz(targets, 0..games, None, Seed::from(1), threads, &Progress::default()).unwrap()
}

/// The fault's message, and the number of moves of its record, which must be of one seat and the
/// default options.
fn shrunk<const FAULT: u8>() -> (String, usize) {
    let [fault, again] = [1, 2]
        .map(|threads| run(&[FuzzTarget::of::<Faulty<FAULT>>()], 5000, threads).fault.unwrap());
    assert_eq!(fault, again);
    let game = Game::<RacingDemon>::from_record(&fault.record).unwrap();
    assert_eq!((game.position().players(), *game.position().options()), (1, Options::default()));
    (fault.message, game.move_count())
}

#[test]
fn a_check_that_accepts_too_much_is_found() {
    let (message, moves) = shrunk::<LAX_CHECK>();
    assert!(message.ends_with("is accepted but not listed"), "{message}");
    assert_eq!(moves, 2);
}

#[test]
fn a_card_in_two_places_is_found() {
    let (message, moves) = shrunk::<CARD_PLAYED_TWICE>();
    assert!(message.contains("As appears more than once"), "{message}");
    assert_eq!(moves, 2);
}

#[test]
fn a_panic_is_found() {
    assert_eq!(shrunk::<PANIC>(), ("panic: a seven has moved".into(), 2));
}

#[test]
fn a_round_trip_that_loses_something_is_found() {
    assert_eq!(shrunk::<FORGETFUL_SETUP>(), ("setting the position by hand changes it".into(), 3));
}

#[test]
fn the_real_rules_have_no_fault_and_every_code_is_reached() {
    let report = run(&[FuzzTarget::of::<RacingDemon>(), FuzzTarget::of::<CardLottery>()], 4000, 2);
    assert_eq!(report.fault, None);
    assert_eq!(report.refusals.iter().find(|(_, count)| *count == 0), None);
    assert_eq!(report.move_kinds.iter().find(|(_, count)| *count == 0), None);
    assert_eq!(report.endings.iter().find(|(_, count)| *count == 0), None);
}
