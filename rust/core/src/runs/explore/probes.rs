//! Counting what a program has been sent, and choosing the refused moves that it has met least.

use super::scene::{FEATURES, MOMENT_FEATURES, is_blanket, is_headline};
use super::script::{Script, Step};
use super::{Breadth, Scene};
use crate::cards::{FastRng, shuffle};
use crate::engine::Explorable;
use crate::model::{Entry, Move};
use crate::runs::dice::{Dice, move_like};

/// The worth of a feature that has never been sent.
const NEW: usize = 1 << 16;
const MOST_PROBES_IN_A_ROW: usize = 3;
/// On average, one move in this many gets a probe even if no probe has a new feature.
const MOVES_TO_A_PROBE: usize = 4;

/// How often each feature has been sent.
pub(super) struct Coverage(Box<[u16]>);

impl Default for Coverage {
    fn default() -> Self {
        Self(vec![0; FEATURES].into())
    }
}

impl Coverage {
    pub fn times(&self, feature: usize) -> usize {
        self.0[feature].into()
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
        script.each_scene(|_, scene| {
            scene.each_feature(|feature| {
                let (word, bit) = (&mut counted[feature / 64], 1 << (feature % 64));
                if std::mem::replace(word, *word | bit) & bit == 0 {
                    worth += self.worth(feature);
                }
            });
        });
        worth / (script.steps.len() + overhead)
    }

    /// How many of its features are new, and then what they are all worth.
    fn novelty(&self, scene: &Scene) -> (usize, usize) {
        let (mut new, mut worth) = (0, 0);
        scene.each_feature(|feature| {
            (new, worth) = (new + usize::from(self.0[feature] == 0), worth + self.worth(feature));
        });
        let weight = if scene.code.is_some_and(is_blanket) { 1 } else { 4 };
        (new * weight, worth * weight)
    }

    pub fn count(&mut self, scene: &Scene) {
        scene.each_feature(|feature| self.0[feature] = self.0[feature].saturating_add(1));
    }

    /// The probes to send in a position, which are counted as sent. If one `is_due`, it need not be new.
    pub fn probes<P: Explorable>(
        &mut self,
        position: &P,
        last: &Scene,
        is_due: bool,
        breadth: Breadth,
        rng: &mut FastRng,
    ) -> Vec<Step> {
        let attempts = attempts(position, breadth, rng).into_iter();
        let mut refusals: Vec<_> =
            attempts.filter_map(|entry| Some((entry, last.refusal(position, entry)?))).collect();
        shuffle(rng, &mut refusals);
        let mut probes = Vec::new();
        while probes.len() < MOST_PROBES_IN_A_ROW {
            let rated = refusals.iter().map(|(_, scene)| self.novelty(scene)).enumerate();
            let chosen = match rated.max_by_key(|&(_, novelty)| novelty) {
                Some((best, (1.., _))) => best,
                Some((best, _)) if is_due && probes.is_empty() => {
                    if rng.one_in(2) {
                        best
                    } else {
                        rng.roll(refusals.len())
                    }
                }
                _ => break,
            };
            let (entry, scene) = refusals.swap_remove(chosen);
            self.count(&scene);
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
        let (mut position, mut last) = (script.dealt(), Scene::default());
        let steps = std::mem::take(&mut script.steps);
        for (index, step) in steps.into_iter().map(Some).chain([None]).enumerate() {
            if index >= script.skipped {
                let is_due = step.is_none() || rng.one_in(MOVES_TO_A_PROBE);
                script.steps.extend(self.probes(&position, &last, is_due, breadth, rng));
            }
            if let Some(step) = step {
                last = last.then(&mut position, step.entry);
                script.steps.push(step);
                if index >= script.skipped {
                    self.count(&last);
                }
            }
        }
    }
}

/// The near misses of a seat to move, or now and then of any seat.
pub(super) fn attempts<P: Explorable>(
    position: &P,
    breadth: Breadth,
    rng: &mut FastRng,
) -> Vec<Entry> {
    let mover = position.random_mover(rng).filter(|_| !rng.one_in(4));
    let (seat, mut moves) = (mover.unwrap_or_else(|| rng.roll(position.players())), Vec::new());
    position.near_misses(seat, rng, &mut moves);
    if breadth.pile_numbers {
        let cards: Vec<_> = moves.iter().filter_map(|mv| mv.contested_card()).collect();
        let piles = [0, rng.roll(3), rng.roll(4 * position.players() + 1)].map(|pile| pile as u16);
        moves.extend(cards.into_iter().flat_map(|card| piles.map(|at| Move::CentreOn(card, at))));
    }
    if breadth.any_moves || moves.is_empty() {
        let listed = position.legal_moves(seat);
        let wild = (0..20).map(|_| move_like(&listed, rng));
        moves.extend(wild.filter(|mv| breadth.pile_numbers || !matches!(mv, Move::CentreOn(..))));
    }
    let by_host = [Move::Stop, Move::Shift].into_iter().filter(|_| breadth.host_moves);
    moves.into_iter().map(|mv| Entry::by(seat, mv)).chain(by_host.map(Entry::by_host)).collect()
}
