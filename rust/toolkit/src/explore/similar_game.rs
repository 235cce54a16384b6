//! Finding a shorter game, from any deal, whose last move resembles that of a failing game.
//!
//! It is not known which details of the last move cause the fault. So each try keeps a random few
//! of them, and looks for the shortest game that has those.

use cardrules::Entry;
use cardrules::internal::{ChoiceSource, Explorable, FastRng};

use super::features::bits;
use super::probes::attempts;
use super::script::{Script, Step};
use super::{Breadth, Explorer, MoveFeatures};

const GAMES_TRIED: usize = 60;

/// What another game must share with the failing one.
pub(super) struct SimilarGame {
    /// The failing move's features, with only the moments that must match.
    features: MoveFeatures,
    /// A bit for each fact that must match.
    facts: u64,
    /// Whether the fault shows before the move is made, in the list of legal moves.
    is_listed: bool,
}

/// Keeps each bit of the set with a chance of so many tenths.
fn some_of(set: u64, tenths: usize, rng: &mut FastRng) -> u64 {
    bits(set).filter(|_| rng.below(10) < tenths).map(|bit| 1 << bit).sum()
}

impl SimilarGame {
    pub fn draw<P: Explorable>(
        failing: &Script<P>,
        suspect: Option<Entry>,
        rng: &mut FastRng,
    ) -> Option<Self> {
        let mut all_features = Vec::new();
        let (mut position, last) = failing.each_move(|_, features| all_features.push(*features));
        let suspect = suspect.filter(|_| rng.one_in(2));
        let mut features =
            suspect.map(|entry| last.play_next(&mut position, entry)).or(all_features.pop())?;
        let moments: Vec<_> = bits(features.moments).collect();
        features.moments = 1 << rng.pick(&moments) | some_of(features.moments, 5, rng);
        features.earlier = some_of(features.earlier, rng.pick(&[0, 0, 2, 5]), rng);
        let facts = some_of((1 << features.facts.len()) - 1, rng.pick(&[0, 1, 2, 4, 7]), rng);
        // A refusal's code alone says little, so the verb and the number of cards (fact 0) must
        // match too.
        let facts = facts | u64::from(features.code.is_some());
        Some(Self { features, facts, is_listed: suspect.is_some() })
    }

    fn fits(&self, features: &MoveFeatures) -> bool {
        let wanted = &self.features;
        features.code == wanted.code
            && wanted.moments & !features.moments == 0
            && wanted.earlier & !features.earlier == 0
            && bits(self.facts).all(|fact| features.facts[fact] == wanted.facts[fact])
    }

    /// The script as far as the first move that fits, which may be a probe put in for the purpose.
    fn cut<P: Explorable>(
        &self,
        script: &Script<P>,
        breadth: Breadth,
        rng: &mut FastRng,
    ) -> Option<Script<P>> {
        let (mut position, mut last) = (script.dealt(), MoveFeatures::default());
        for made in 0..=script.steps.len() {
            if self.features.code.is_some() && (made + 2 >= script.steps.len() || rng.one_in(8)) {
                let fits = |&entry: &Entry| {
                    position.check(entry).is_err_and(|why| Some(why.code) == self.features.code)
                        && last
                            .refusal(&position, entry)
                            .is_some_and(|features| self.fits(&features))
                };
                let probes: Vec<_> =
                    attempts(&position, breadth, rng).into_iter().filter(fits).collect();
                if !probes.is_empty() {
                    let mut found = script.first(made);
                    found.steps.push(Step { entry: rng.pick(&probes), is_probe: true });
                    return Some(found);
                }
            }
            last = last.play_next(&mut position, script.steps.get(made)?.entry);
            if self.fits(&last) {
                return Some(script.first(made + usize::from(!self.is_listed)));
            }
        }
        None
    }

    /// The shortest game that fits, of some that are tried.
    pub fn find<P: Explorable>(
        &self,
        failing: &Script<P>,
        explorers: &[Explorer<P>],
        breadth: Breadth,
        rng: &mut FastRng,
    ) -> Option<Script<P>> {
        let mut goals = Vec::new();
        match self.features.code {
            None => self.features.each_feature(|feature| goals.push(feature)),
            Some(_) => {
                let (_, last) = failing.each_move(|_, _| {});
                last.each_feature(|feature| goals.push(feature));
            }
        }
        let tries = rng.pick(&[GAMES_TRIED / 8, GAMES_TRIED]);
        let found = (0..tries).filter_map(|_| {
            let explorer = &explorers[rng.below(explorers.len())];
            let mut script = match rng.below(6) {
                0 => explorer.script_to(None, rng),
                1 | 2 => {
                    let mut script = Script { skipped: 0, ..failing.clone() };
                    script.steps.retain(|step| !step.is_probe);
                    for _ in 0..=rng.below(3) {
                        script.mutate(rng);
                    }
                    script
                }
                _ => explorer.script_to(rng.any(&goals), rng),
            };
            if rng.one_in(3) {
                script.mutate(rng);
            }
            let mut more = rng.pick(&[0, 1, 2, 4, 8]);
            if script.steps.is_empty() {
                more += script.config.players();
            }
            script.extend(more, true, breadth, rng);
            script.steps.truncate(failing.length() + 1);
            self.cut(&script, breadth, rng)
        });
        found.min_by_key(|script| (script.length(), script.config.players()))
    }
}
