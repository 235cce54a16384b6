//! The situation and the effects of a move, as features that can be counted.

use std::iter::successors;

use cardrules::internal::{Explorable, Facts, RaceMoment};
use cardrules::{End, Entry, GameKind, MoveKind, RefusalCode};
use strum::VariantArray;

/// A game's own moments take the bits below this. Those of all games follow: each ending, then the
/// ties.
const FIRST_ENDING: usize = 48;
const TIE: usize = FIRST_ENDING + End::VARIANTS.len();
const TIE_OF_THREE: usize = TIE + 1;
/// The moment given to every refusal, and to any move that has no other.
const PLAIN: usize = 63;

/// The number of facts: the verb, the seat with the number of players, the rank, the suit, and then
/// the game's own.
pub(super) const FACTS: usize = 4 + size_of::<Facts>() / size_of::<usize>();
/// The number of features for each *topic*, which is a moment, or a refused verb with its code. A
/// feature pairs a topic with one detail: another moment of the move, an earlier moment, or the
/// value of a fact.
const DETAILS: usize = 64 * (2 + FACTS);
const VERBS: usize = MoveKind::VARIANTS.len();
pub(super) const MOMENT_FEATURES: usize = 64 * DETAILS;
pub(super) const FEATURES: usize = MOMENT_FEATURES + RefusalCode::VARIANTS.len() * VERBS * DETAILS;

/// The moments and the facts of one move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveFeatures {
    /// Why it was refused, if it was.
    pub code: Option<RefusalCode>,
    /// A bit for each moment.
    pub moments: u64,
    /// The moments of all earlier moves or, for a refusal, of the last one.
    pub earlier: u64,
    pub(super) facts: [u8; FACTS],
}

pub(crate) fn bits(set: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The name of each moment that is no ending, with its bit.
pub(crate) fn named_moments<P: Explorable>() -> impl Iterator<Item = (&'static str, usize)> {
    P::MOMENTS.iter().copied().zip(0..).chain([("tie", TIE), ("tie_of_three", TIE_OF_THREE)])
}

/// The bit of one of the race's moments. In the lottery, which has none of them, it is 0.
pub(crate) fn race_moment(kind: GameKind, moment: RaceMoment) -> u64 {
    if kind == GameKind::RacingDemon { 1 << u8::from(moment) } else { 0 }
}

/// The moments at which the engine breaks a stall, or ends the game because of one.
pub(crate) fn stall_moments(kind: GameKind) -> u64 {
    race_moment(kind, RaceMoment::Stall) | ending_bit(End::Blocked)
}

/// The bit of the moment at which a game ends in this way.
pub(super) fn ending_bit(end: End) -> u64 {
    1 << (FIRST_ENDING + end as usize)
}

/// The bit of the moment that is the topic of a legal move's feature.
pub(super) fn moment_bit(feature: usize) -> u64 {
    1 << (feature / DETAILS)
}

/// The index and the value of the fact that is the feature's detail, if one is.
pub(super) fn fact_of(feature: usize) -> Option<(usize, u8)> {
    Some(((feature % DETAILS / 64).checked_sub(2)?, (feature % 64) as u8))
}

/// Whether the feature is a topic with no detail.
pub(super) fn is_headline(feature: usize) -> bool {
    feature % DETAILS == (feature / DETAILS).min(PLAIN)
}

/// Whether the code refuses a verb whatever its cards or number, so that only the seat and the
/// phase matter.
pub(super) fn is_blanket(code: RefusalCode) -> bool {
    use RefusalCode::*;
    matches!(code, GameOver | WrongGame | HostOnly | RaceNotStarted | AlreadyReady | OutIsAutomatic)
        || matches!(code, NotYourTurn | WrongPhase | WrongVariant)
}

impl MoveFeatures {
    /// The rank of the move's last card, or 0 if it has none.
    pub fn rank(&self) -> u8 {
        self.facts[2]
    }

    /// The features of the move that follows this one, which is made if it is legal.
    pub fn play_next<P: Explorable>(&self, position: &mut P, entry: Entry) -> Self {
        if let Some(refused) = self.refusal(position, entry) {
            return refused;
        }
        let facts = facts(position, entry);
        let mut moments = position.play_with_moments(entry);
        if let Some(end) = position.end() {
            moments |= ending_bit(end);
            let winners = position.winners().len();
            if winners >= 2 {
                moments |= 1 << TIE;
            }
            if winners >= 3 {
                moments |= 1 << TIE_OF_THREE;
            }
        }
        if moments == 0 {
            moments = 1 << PLAIN;
        }
        Self { code: None, moments, earlier: self.earlier | self.moments, facts }
    }

    /// The features of a move that follows this one, if it is refused.
    pub(super) fn refusal<P: Explorable>(&self, position: &P, entry: Entry) -> Option<Self> {
        let (code, mut facts) = (position.check(entry).err()?.code, facts(position, entry));
        let mut earlier = self.moments;
        if is_blanket(code) {
            // Keep only the verb, the seat and what the game is waiting for.
            facts[2..4].fill(0);
            facts[5..].fill(0);
            earlier &= u64::MAX << FIRST_ENDING;
        }
        Some(Self { code: Some(code), moments: 1 << PLAIN, earlier, facts })
    }

    pub(super) fn each_feature(&self, mut visit: impl FnMut(usize)) {
        let verb = usize::from(self.facts[0] / 3);
        for moment in bits(self.moments) {
            let topic =
                DETAILS * self.code.map_or(moment, |code| 64 + code as usize * VERBS + verb);
            for other in bits(self.moments) {
                visit(topic + other);
            }
            for other in bits(self.earlier) {
                visit(topic + 64 + other);
            }
            for (row, &value) in (2..).zip(&self.facts) {
                visit(topic + 64 * row + usize::from(value));
            }
        }
    }
}

/// What several moves have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SharedFeatures {
    moments: u64,
    earlier: u64,
    is_refused: bool,
    facts: [Option<u8>; FACTS],
}

impl SharedFeatures {
    pub fn of(features: &MoveFeatures) -> Self {
        let MoveFeatures { code, moments, earlier, facts } = *features;
        Self { moments, earlier, is_refused: code.is_some(), facts: facts.map(Some) }
    }

    /// What they have in common with one more move.
    pub fn with(mut self, features: &MoveFeatures) -> Self {
        self.moments &= features.moments;
        self.earlier &= features.earlier;
        for (shared, &fact) in self.facts.iter_mut().zip(&features.facts) {
            *shared = shared.filter(|&value| value == fact);
        }
        self
    }

    pub fn are_in(&self, features: &MoveFeatures) -> bool {
        let mut facts = self.facts.iter().zip(features.facts);
        self.is_refused == features.code.is_some()
            && self.moments & !features.moments == 0
            && self.earlier & !features.earlier == 0
            && facts.all(|(shared, fact)| shared.is_none_or(|value| value == fact))
    }
}

fn facts<P: Explorable>(position: &P, Entry { seat, mv }: Entry) -> [u8; FACTS] {
    let card = mv.cards().last();
    let common = [
        mv.kind() as usize * 3 + mv.cards().len(),
        position.players().min(7) * 8 + seat.map_or(7, |seat| seat.min(6)),
        card.map_or(0, |card| card.rank().into()),
        card.map_or(0, |card| card.suit() as usize + 1),
    ];
    let own = seat.map_or_else(Facts::default, |seat| position.facts(seat, mv));
    let mut all = common.into_iter().chain(own);
    std::array::from_fn(|_| all.next().map_or(0, |fact| fact.min(63) as u8))
}
