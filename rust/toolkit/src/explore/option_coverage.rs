//! Which moments a program has met under which options. A fault may need a rare moment and two
//! options at once, which features alone would count as covered.

use std::collections::HashMap;

use cardrules::{Config, Options, Position};

/// For each pair of changed options, the moments that have been sent with both.
#[derive(Default)]
pub(super) struct OptionCoverage(HashMap<(String, String), u64>);

impl OptionCoverage {
    pub fn count<P: Position>(&mut self, config: Config<P>, moments: u64) {
        for pair in pairs(config) {
            *self.0.entry(pair).or_default() |= moments;
        }
    }

    /// For each of the config's pairs, the moments that have not been sent.
    pub fn unsent<P: Position>(&self, config: Config<P>) -> Vec<u64> {
        pairs(config).iter().map(|pair| !self.0.get(pair).copied().unwrap_or(0)).collect()
    }
}

/// Each changed option is paired with itself too. All changed values of a number count as one.
fn pairs<P: Position>(config: Config<P>) -> Vec<(String, String)> {
    let changes = config.options().changes().into_iter();
    let names: Vec<_> =
        changes.map(|(name, value)| name + "=" + value.as_str().unwrap_or_default()).collect();
    let mut pairs = Vec::new();
    for (index, first) in names.iter().enumerate() {
        pairs.extend(names[index..].iter().map(|second| (first.clone(), second.clone())));
    }
    pairs
}
