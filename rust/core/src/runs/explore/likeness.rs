//! Finding a shorter game, from any deal, whose last move resembles that of a failing game.
//!
//! It is not known which details of the last move cause the fault. So each try keeps a random few
//! of them, and looks for the shortest game that has those.

use super::probes::attempts;
use super::scene::bits;
use super::script::{Script, Step};
use super::{Breadth, Explorer, Scene};
use crate::cards::FastRng;
use crate::engine::Explorable;
use crate::model::Entry;
use crate::runs::dice::Dice;

const GAMES_TRIED: usize = 60;

pub(super) struct Likeness {
    /// The failing move's scene, with only the moments that must match.
    scene: Scene,
    /// A bit for each fact that must match.
    facts: u64,
    /// Whether the fault shows before the move is made, in the list of legal moves.
    is_listed: bool,
}

fn some_of(set: u64, tenths: usize, rng: &mut FastRng) -> u64 {
    bits(set).filter(|_| rng.roll(10) < tenths).map(|bit| 1 << bit).sum()
}

impl Likeness {
    pub fn draw<P: Explorable>(
        failing: &Script<P>,
        suspect: Option<Entry>,
        rng: &mut FastRng,
    ) -> Option<Self> {
        let mut scenes = Vec::new();
        let (mut position, last) = failing.each_scene(|_, scene| scenes.push(*scene));
        let suspect = suspect.filter(|_| rng.one_in(2));
        let mut scene = suspect.map(|entry| last.then(&mut position, entry)).or(scenes.pop())?;
        let moments: Vec<_> = bits(scene.moments).collect();
        scene.moments = 1 << rng.pick(&moments) | some_of(scene.moments, 5, rng);
        scene.earlier = some_of(scene.earlier, rng.pick(&[0, 0, 2, 5]), rng);
        let facts = some_of((1 << scene.facts.len()) - 1, rng.pick(&[0, 1, 2, 4, 7]), rng);
        // A refusal's code alone says little, so the verb and the number of cards (fact 0) must
        // match too.
        let facts = facts | u64::from(scene.code.is_some());
        Some(Self { scene, facts, is_listed: suspect.is_some() })
    }

    fn fits(&self, scene: &Scene) -> bool {
        let wanted = &self.scene;
        scene.code == wanted.code
            && wanted.moments & !scene.moments == 0
            && wanted.earlier & !scene.earlier == 0
            && bits(self.facts).all(|fact| scene.facts[fact] == wanted.facts[fact])
    }

    /// The script as far as the first move that fits, which may be a probe put in for the purpose.
    fn cut<P: Explorable>(
        &self,
        script: &Script<P>,
        breadth: Breadth,
        rng: &mut FastRng,
    ) -> Option<Script<P>> {
        let (mut position, mut last) = (script.dealt(), Scene::default());
        for made in 0..=script.steps.len() {
            if self.scene.code.is_some() && (made + 2 >= script.steps.len() || rng.one_in(8)) {
                let fits = |&entry: &Entry| {
                    position.check(entry).is_err_and(|why| Some(why.code) == self.scene.code)
                        && last.refusal(&position, entry).is_some_and(|scene| self.fits(&scene))
                };
                let probes: Vec<_> =
                    attempts(&position, breadth, rng).into_iter().filter(fits).collect();
                if !probes.is_empty() {
                    let mut found = script.first(made);
                    found.steps.push(Step { entry: rng.pick(&probes), is_probe: true });
                    return Some(found);
                }
            }
            last = last.then(&mut position, script.steps.get(made)?.entry);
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
        let mut features = Vec::new();
        match self.scene.code {
            None => self.scene.each_feature(|feature| features.push(feature)),
            Some(_) => {
                let (_, last) = failing.each_scene(|_, _| {});
                last.each_feature(|feature| features.push(feature));
            }
        }
        let tries = rng.pick(&[GAMES_TRIED / 8, GAMES_TRIED]);
        let found = (0..tries).filter_map(|_| {
            let explorer = &explorers[rng.roll(explorers.len())];
            let mut script = match rng.roll(6) {
                0 => explorer.script_to(None, rng),
                1 | 2 => {
                    let mut script = Script { skipped: 0, ..failing.clone() };
                    script.steps.retain(|step| !step.is_probe);
                    (0..=rng.roll(3)).for_each(|_| script.vary(rng));
                    script
                }
                _ => {
                    let feature = features.get(rng.roll(features.len().max(1)));
                    explorer.script_to(feature.copied(), rng)
                }
            };
            if rng.one_in(3) {
                script.vary(rng);
            }
            let more = rng.pick(&[0, 1, 2, 4, 8])
                + usize::from(script.steps.is_empty()) * script.config.players();
            script.extend(more, true, breadth, rng);
            script.steps.truncate(failing.length() + 1);
            self.cut(&script, breadth, rng)
        });
        found.min_by_key(|script| (script.length(), script.config.players()))
    }
}
