//! Counting what a program has been sent, and choosing the refused moves that it has met least.

use cardrules::internal::{ChoiceSource, Explorable, FastRng, shuffle};
use cardrules::{CardOrPair, Entry, Move, MoveKind};
use strum::VariantArray;

use super::features::{FACTS, FEATURES, MOMENT_FEATURES, is_blanket, is_headline};
use super::script::{Script, Step};
use super::{Breadth, MoveFeatures};

/// The worth of a feature that has never been sent.
const NEW: usize = 1 << 16;
const MAX_PROBES_IN_A_ROW: usize = 3;
/// On average, one move in this many gets a probe even if no probe has a new feature.
const MOVES_PER_PROBE: usize = 4;

/// How often each feature has been sent.
pub(super) struct Coverage {
    times: Box<[u16]>,
    /// The highest value of each fact in a legal move.
    pub highest: [u8; FACTS],
}

impl Default for Coverage {
    fn default() -> Self {
        Self { times: vec![0; FEATURES].into(), highest: [0; FACTS] }
    }
}

impl Coverage {
    pub fn times(&self, feature: usize) -> usize {
        self.times[feature].into()
    }

    /// What it would be worth to send the feature once more.
    fn worth(&self, feature: usize) -> usize {
        let times = self.times(feature) + 1;
        NEW * if is_headline(feature) { 50 } else { 1 } / times / times
    }

    /// The worth of a script's distinct features, divided by its number of moves. Starting a game
    /// costs `overhead` moves; without that, the shortest games would crowd out the rest.
    pub fn worth_of_script<P: Explorable>(&self, script: &Script<P>, overhead: usize) -> usize {
        let (mut counted, mut worth) = (vec![0_u64; MOMENT_FEATURES / 64], 0);
        script.each_move(|_, features| {
            features.each_feature(|feature| {
                let (word, bit) = (&mut counted[feature / 64], 1 << (feature % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    worth += self.worth(feature);
                }
            });
        });
        worth / (script.steps.len() + overhead)
    }

    /// How many of its features are new, and then what they are all worth.
    fn novelty(&self, features: &MoveFeatures) -> (usize, usize) {
        let (mut new, mut worth) = (0, 0);
        features.each_feature(|feature| {
            if self.times(feature) == 0 {
                new += 1;
            }
            worth += self.worth(feature);
        });
        let weight = if features.code.is_some_and(is_blanket) { 1 } else { 4 };
        (new * weight, worth * weight)
    }

    pub fn count(&mut self, features: &MoveFeatures) {
        features.each_feature(|at| self.times[at] = self.times[at].saturating_add(1));
        if features.code.is_none() {
            for (highest, &fact) in self.highest.iter_mut().zip(&features.facts) {
                *highest = fact.max(*highest);
            }
        }
    }

    /// The probes to send in a position, which are counted as sent. With `is_due` there is one
    /// even if none has a new feature.
    pub fn probes<P: Explorable>(
        &mut self,
        position: &P,
        last: &MoveFeatures,
        is_due: bool,
        breadth: Breadth,
        rng: &mut FastRng,
    ) -> Vec<Step> {
        let attempts = attempts(position, breadth, rng).into_iter();
        let mut refusals: Vec<_> =
            attempts.filter_map(|entry| Some((entry, last.refusal(position, entry)?))).collect();
        refusals.retain(|(_, features)| {
            features.code.is_some_and(|code| breadth.avoided_codes >> code as u64 & 1 == 0)
        });
        shuffle(rng, &mut refusals);
        let mut probes = Vec::new();
        while probes.len() < MAX_PROBES_IN_A_ROW {
            let rated = refusals.iter().map(|(_, features)| self.novelty(features)).enumerate();
            let chosen = match rated.max_by_key(|&(_, novelty)| novelty) {
                Some((best, (1.., _))) => best,
                Some((best, _)) if is_due && probes.is_empty() => {
                    if rng.one_in(2) {
                        best
                    } else {
                        rng.below(refusals.len())
                    }
                }
                _ => break,
            };
            let (entry, features) = refusals.swap_remove(chosen);
            self.count(&features);
            probes.push(Step { entry, is_probe: true });
        }
        probes
    }

    /// Puts probes between the moves of a script, and counts it all as sent.
    pub fn add_probes<P: Explorable>(
        &mut self,
        script: &mut Script<P>,
        breadth: Breadth,
        rng: &mut FastRng,
    ) {
        let (mut position, mut last) = (script.dealt(), MoveFeatures::default());
        let steps = std::mem::take(&mut script.steps);
        for (index, step) in steps.into_iter().map(Some).chain([None]).enumerate() {
            if index >= script.skipped {
                let is_due = step.is_none() || rng.one_in(MOVES_PER_PROBE);
                script.steps.extend(self.probes(&position, &last, is_due, breadth, rng));
            }
            if let Some(step) = step {
                last = last.play_next(&mut position, step.entry);
                script.steps.push(step);
                if index >= script.skipped {
                    self.count(&last);
                }
            }
        }
    }
}

/// The moves to try for a seat to move, or now and then for any seat, and the host's.
pub(super) fn attempts<P: Explorable>(
    position: &P,
    breadth: Breadth,
    rng: &mut FastRng,
) -> Vec<Entry> {
    let mover = position.random_mover(rng).filter(|_| !rng.one_in(4));
    let seat = mover.unwrap_or_else(|| rng.below(position.players()));
    let moves = moves_to_try(position, seat, breadth, rng);
    let mut entries: Vec<_> = moves.into_iter().map(|mv| Entry::by(seat, mv)).collect();
    if breadth.host_moves {
        entries.extend([Move::Stop, Move::Shift].map(Entry::by_host));
    }
    entries
}

/// Moves of a seat that are legal or nearly so, and the other kinds that `breadth` allows.
pub(super) fn moves_to_try<P: Explorable>(
    position: &P,
    seat: usize,
    breadth: Breadth,
    rng: &mut FastRng,
) -> Vec<Move> {
    let mut moves = Vec::new();
    position.near_misses(seat, rng, &mut moves);
    if breadth.pile_numbers {
        let to_centre = moves.iter().filter(|mv| mv.kind() == MoveKind::Centre);
        let cards: Vec<_> = to_centre.flat_map(Move::cards).copied().collect();
        let piles =
            [0, rng.below(3), rng.below(4 * position.players() + 1)].map(|pile| pile as u16);
        moves.extend(cards.into_iter().flat_map(|card| piles.map(|at| Move::CentreOn(card, at))));
    }
    if breadth.any_moves {
        let listed = position.legal_moves(seat);
        let wild = (0..20).map(|_| plausible_move(&listed, rng));
        moves.extend(wild.filter(|mv| breadth.pile_numbers || !matches!(mv, Move::CentreOn(..))));
    }
    moves
}

/// A move made mostly of the parts of legal ones, since those get furthest through the check.
pub(crate) fn plausible_move(listed: &[Move], rng: &mut FastRng) -> Move {
    let maybe_listed = |rng: &mut FastRng| if rng.one_in(2) { rng.any(listed) } else { None };
    let card = |rng: &mut FastRng| {
        let named = maybe_listed(rng).and_then(|mv| mv.cards().last().copied());
        named.unwrap_or_else(|| rng.card())
    };
    let kind = maybe_listed(rng).map_or_else(|| rng.pick(MoveKind::VARIANTS), Move::kind);
    let first = card(rng);
    let small = rng.below(9) as u16;
    let mut group = || {
        if rng.one_in(2) { CardOrPair::two(first, card(rng)) } else { CardOrPair::one(first) }
    };
    match kind {
        MoveKind::Centre if small.is_multiple_of(2) => Move::CentreOn(first, small / 2),
        MoveKind::Centre => Move::Centre(first),
        MoveKind::Column => Move::Column(first, small),
        MoveKind::Stake => Move::Stake(rng.below(4 << small) as u16),
        MoveKind::Lead => Move::Lead(group()),
        MoveKind::Beat => Move::Beat(group()),
        MoveKind::Undercut => Move::Undercut(group()),
        MoveKind::Follow => Move::Follow(first),
        MoveKind::Discard => Move::Discard(first),
        bare => Move::from_parts(bare, &[], None).expect("the other verbs stand alone"),
    }
}
