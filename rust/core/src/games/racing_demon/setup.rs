//! Positions of Racing Demon set by hand.

use serde::{Deserialize, Serialize};

use super::centre::pile_up_to;
use super::invariants::{automatic_steps_are_done, column_fault, ending_fits, in_seat};
use super::{Piles, Player, RacingDemon, Tableau};
use crate::cards::{Card, CardSet, Census, OwnedCard, Rng, Spares, gapless, list};
use crate::engine::{Config, Position, Rules};
use crate::model::{End, Faults, PositionPart as Part, ensure};

/// One seat's cards in a position of Racing Demon. A null in a pile stands for any card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "RacingDemonSeatSetup"))]
#[non_exhaustive]
pub struct SeatSetup {
    /// The whole demon, top card first. By default it has `demon_size` cards, or all that are left.
    pub demon: Option<Vec<Option<Card>>>,
    /// The first columns, each with its top card last. The others get one card each.
    pub columns: Vec<Vec<Card>>,
    /// The whole waste, top card last.
    pub waste: Vec<Option<Card>>,
    /// The top of the stock, top card first. All cards with no other place go under these.
    pub stock: Vec<Option<Card>>,
    /// Cards of the stock or the waste that everyone has seen before. `sample` leaves these in
    /// place.
    pub shown: Vec<Card>,
    /// Whether the seat has played `ready`. By default it has.
    pub is_ready: Option<bool>,
}

/// A centre pile in a position of Racing Demon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CentrePileSetup"))]
pub struct PileSetup {
    /// The top card.
    pub top: Card,
    /// Each card's owner, from the ace up. By default, the first seat that has the card to spare.
    #[serde(default)]
    pub owners: Option<Vec<usize>>,
}

/// A position of Racing Demon set by hand. What it leaves out is filled in at random.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "RacingDemonSetup"))]
#[non_exhaustive]
pub struct Setup {
    /// Each seat's cards, from seat 0. Seats that are left out are dealt at random.
    pub seats: Vec<SeatSetup>,
    /// The centre piles.
    pub centre: Vec<PileSetup>,
    /// How the game ended, for a finished one.
    pub end: Option<End>,
    /// The seat that went out, if `end` is `out`.
    pub out: Option<u8>,
}

/// How many random fillings are tried to avoid a stall. If any avoids it, about one in 80 or more
/// does, so this many practically never miss.
const FILLINGS_TRIED: usize = 5000;

impl Setup {
    pub(super) fn of(position: &RacingDemon) -> Self {
        let seats =
            position.seats.iter().map(|Player { piles, tableau, is_ready, .. }| SeatSetup {
                demon: Some(gapless(piles.demon().to_vec())),
                columns: tableau.columns()[..position.options.columns.into()]
                    .iter()
                    .map(|column| column.into_iter().rev().collect())
                    .collect(),
                waste: gapless(piles.waste().to_vec()),
                stock: gapless(piles.stock().to_vec()),
                shown: (piles.seen & piles.talon().into()).to_vec(),
                is_ready: Some(*is_ready),
            });
        let centre = position.centre.piles().iter().map(|pile| PileSetup {
            top: pile.top,
            owners: Some(pile.cards().map(|played| played.owner).collect()),
        });
        Self {
            seats: seats.collect(),
            centre: centre.collect(),
            end: position.end,
            out: position.out,
        }
    }

    pub(super) fn build(
        &self,
        config: Config<RacingDemon>,
        rng: &mut impl Rng,
    ) -> Result<RacingDemon, Faults> {
        let mut faults = Faults::new();
        let mut position = RacingDemon::undealt(config);
        let (players, unset) = (config.players(), SeatSetup::default());
        ensure!(
            faults,
            Part::Seats,
            self.seats.len() <= players,
            "{} seats are given for {players} players",
            self.seats.len()
        );
        let seats: Vec<_> =
            (0..players).map(|seat| self.seats.get(seat).unwrap_or(&unset)).collect();
        let mut named: Vec<_> = seats.iter().map(|seat| seat.named()).collect();
        let centre = self.centre_owners(&mut named, &mut faults);
        position.end = self.end;
        position.out = self.out;

        for (seat, (setup, named)) in seats.iter().zip(&named).enumerate() {
            faults.extend(named.repeats().map(|fault| in_seat(seat, &fault)));
            setup.check_columns(seat, position.options.columns.into(), &mut faults);
            setup.check_shown(seat, &mut faults);
            let enough = setup.fill(&mut position, seat, named, rng);
            ensure!(
                faults,
                Part::Seat(seat),
                enough,
                "seat {seat}: its piles need more than the 52 cards of its deck"
            );
        }
        if !faults.is_empty() {
            // The other invariants would only repeat these faults in other words.
            for seat in 0..players {
                automatic_steps_are_done(&position, seat, &mut faults);
            }
            ending_fits(&position, &mut faults);
            return Err(faults);
        }

        for (index, pile) in centre.into_iter().enumerate() {
            for OwnedCard { card, owner } in pile {
                position.centre.place(index, card, owner);
                position.seats[owner].credit(card);
            }
        }
        position.not_ready = position.count_seats(|player| !player.is_ready);
        position.unable_to_turn = position.count_seats(|player| !player.piles.can_turn());
        let mut witness = position.find_witness();
        for _ in 0..FILLINGS_TRIED {
            if witness.is_some() || !position.is_racing() {
                break;
            }
            for (seat, (setup, named)) in seats.iter().zip(&named).enumerate() {
                setup.fill(&mut position, seat, named, rng);
            }
            witness = position.find_witness();
        }
        position.witness = witness.unwrap_or_default();
        let faults = position.faults();
        if faults.is_empty() { Ok(position) } else { Err(faults) }
    }

    /// The centre's cards. Piles with given owners claim theirs before the others choose.
    fn centre_owners(&self, named: &mut [Census], faults: &mut Faults) -> Vec<Vec<OwnedCard>> {
        let (count, aces) = (self.centre.len(), 4 * named.len());
        ensure!(
            faults,
            Part::Centre,
            count <= aces,
            "{count} centre piles are given, but the table has {aces} aces"
        );
        let mut centre = vec![Vec::new(); count.min(aces)];
        let piles = self.centre.iter().take(aces).enumerate();
        let (owned, others): (Vec<_>, Vec<_>) = piles.partition(|(_, pile)| pile.owners.is_some());
        for &(index, pile) in owned.iter().chain(&others) {
            match pile.claim(named) {
                Ok(cards) => centre[index] = cards,
                Err(fault) => faults
                    .push(Part::CentrePile(index).fault(format!("centre pile {index}: {fault}"))),
            }
        }
        centre
    }
}

impl PileSetup {
    fn claim(&self, named: &mut [Census]) -> Result<Vec<OwnedCard>, String> {
        let cards = pile_up_to(self.top);
        if self.owners.as_ref().is_some_and(|owners| owners.len() != cards.size()) {
            return Err(format!("up to {} it needs {} owners", self.top, cards.size()));
        }
        let claim_one = |(depth, card): (usize, Card)| {
            let owner = match &self.owners {
                Some(owners) => Some(owners[depth]).filter(|&owner| owner < named.len()),
                None => named.iter().position(|census| !census.found().contains(card)),
            };
            let owner = owner.ok_or_else(|| format!("no seat at the table can own its {card}"))?;
            named[owner].add(CardSet::of(card));
            Ok(OwnedCard { card, owner })
        };
        cards.into_iter().enumerate().map(claim_one).collect()
    }
}

impl SeatSetup {
    fn named(&self) -> Census {
        let mut census = Census::default();
        let piles = self.demon.iter().flatten().chain(&self.waste).chain(&self.stock);
        census.add_all(piles.flatten().chain(self.columns.iter().flatten()));
        census
    }

    fn check_columns(&self, seat: usize, columns: usize, faults: &mut Faults) {
        let given = self.columns.len();
        ensure!(
            faults,
            Part::Seat(seat),
            given <= columns,
            "seat {seat}: {given} columns are given, but it has {columns}"
        );
        for (index, column) in self.columns.iter().take(columns).enumerate() {
            faults.extend(column_fault(seat, index, column.iter().copied().take(14)));
        }
    }

    fn check_shown(&self, seat: usize, faults: &mut Faults) {
        let mut shown = Census::default();
        shown.add_all(&self.shown);
        faults.extend(
            shown
                .repeats()
                .map(|fault| Part::Seat(seat).fault(format!("seat {seat}: in shown, {fault}"))),
        );
        let placed: CardSet = self.waste.iter().chain(&self.stock).flatten().copied().collect();
        let absent = shown.found() - placed;
        ensure!(
            faults,
            Part::Seat(seat),
            absent.is_empty(),
            "seat {seat}: {} is shown but not named in its stock or waste",
            list(absent)
        );
    }

    /// Lays out the seat's own cards. False if its deck has too few.
    fn fill(
        &self,
        position: &mut RacingDemon,
        seat: usize,
        named: &Census,
        rng: &mut impl Rng,
    ) -> bool {
        let demon_size = position.options().demon_of(seat);
        let (options, player) = (position.options, &mut position.seats[seat]);
        let mut spares = Spares::new(named.missing(), rng);
        player.tableau = Tableau::default();
        for index in 0..options.columns.into() {
            let given = self.columns.get(index).map(|column| column[..].into());
            player.tableau.set(index, given.unwrap_or_else(|| CardSet::of_optional(spares.draw())));
        }
        let (waste, mut stock) = (spares.fill(&self.waste), spares.fill(&self.stock));
        let dealt = vec![None; spares.left().min(demon_size)];
        let demon = spares.fill(self.demon.as_ref().unwrap_or(&dealt));
        stock.append(&mut spares.rest());
        let fits = demon.len() + waste.len() + stock.len() <= 52;
        player.piles = if fits {
            Piles::new(&demon, &waste, &stock)
        } else {
            Piles::new(&demon[..demon.len().min(52)], &[], &[])
        };
        player.piles.seen =
            CardSet::from(&self.shown[..]) | player.piles.showing(options.turn_size).into();
        player.is_ready = self.is_ready.unwrap_or(true);
        !spares.ran_out
    }
}
