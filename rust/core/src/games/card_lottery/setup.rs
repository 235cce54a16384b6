//! Positions of the lottery set by hand.

use serde::{Deserialize, Serialize};

use super::lacks::Gaps;
use super::{Board, CardLottery, Player, Prize, SLOTS, SeatSet, Stack, Variant, invariants};
use crate::cards::{Card, CardSet, Census, Rng, Spares, gapless, list};
use crate::engine::{Config, Position, Rules};
use crate::model::{End, Faults, Phase, PositionPart as Part, ensure};

/// One seat in a position of the lottery. A null among cards stands for any card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CardLotterySeatSetup"))]
#[non_exhaustive]
pub struct SeatSetup {
    /// The whole hand. By default, one deal's cards in a phase that has hands.
    pub hand: Option<Vec<Option<Card>>>,
    /// The cards that it has set aside.
    pub set_aside: Vec<Option<Card>>,
    /// The cards of its hand that everyone saw it pick up.
    pub shown: Vec<Card>,
    /// Cards that its moves have shown it not to hold. Neither `sample` nor a null in `hand` gives
    /// it one of these.
    pub lacks: Vec<Card>,
    /// Its lead or answer on the table.
    pub played: Vec<Card>,
    /// The cards of the prizes that it has won.
    pub won: Vec<Card>,
    /// Its net chips; by default it has paid the ante. The pot holds the balance.
    pub score: Option<i64>,
}

/// A prize in a position of the lottery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PrizeSetup {
    /// Its card; by default, any.
    pub card: Option<Card>,
    /// Whether everyone sees the card.
    pub is_face_up: bool,
    /// The chips on it.
    pub chips: i64,
}

/// A position of the lottery set by hand. What it leaves out is filled in at random.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "CardLotterySetup"))]
#[non_exhaustive]
pub struct Setup {
    /// Each seat's cards and chips, from seat 0. Seats that are left out get the defaults.
    pub seats: Vec<SeatSetup>,
    /// The phase. By default it is `answer` or `follow` if a card is on the table, `reveal` if
    /// prizes are given, and otherwise `lead`.
    pub phase: Option<Phase>,
    /// The seat that leads, or that would if the lottery ended now. By default the first with a
    /// card on the table, or else the dealer's left.
    pub leader: Option<usize>,
    /// The seat to move; needed only after a `pass` in the trick on the table.
    pub mover: Option<usize>,
    /// The four slots, with null for an empty one. By default the lottery has prizes of 1 to 4 chips.
    pub prizes: Option<Vec<Option<PrizeSetup>>>,
    /// The slot to be staked or called next.
    pub next_slot: u8,
    /// The number of deals made; by default, as many as account for the cards that have left the
    /// dealer's deck.
    pub deals: Option<u8>,
    /// The seats that may look at the face-down prizes.
    pub lookers: Vec<usize>,
    /// The seats that have won a prize in this round.
    pub round_winners: Vec<usize>,
    /// The top of the banker's deck, top card first. Its cards with no other place go under these.
    pub bankers_deck: Vec<Option<Card>>,
    /// The top of the dealer's deck, top card first. Its cards with no other place go under these.
    pub dealers_deck: Vec<Option<Card>>,
    /// The dealer's cards that have left the game; the winning cards need not be repeated here.
    pub discards: Vec<Card>,
    /// How many answers in a row were not `beat`.
    pub unbeaten: u16,
    /// Whether the next lead is the game's first, which in tricks is forced. By default, only
    /// during the lottery.
    pub is_first_lead: Option<bool>,
    /// How the game ended, for a finished one.
    pub end: Option<End>,
}

/// Far above any game's chips, and small enough that their sums stay exact in JavaScript.
const MAX_CHIPS: i64 = 10_000_000_000_000;
/// How many random fillings are tried. A prize that has been called must be in no hand, which can
/// take many tries when the hands are given.
const FILLINGS_TRIED: usize = 1000;

impl Setup {
    pub(super) fn of(position: &CardLottery) -> Self {
        let board = &position.board;
        let seats = position.seats.iter().map(|player| SeatSetup {
            hand: Some(gapless(player.hand.to_vec())),
            set_aside: gapless(player.set_aside.to_vec()),
            shown: (player.hand & board.picked_up).to_vec(),
            lacks: position.telling_lacks(player).to_vec(),
            played: player.played.to_vec(),
            won: player.won.to_vec(),
            score: Some(player.chips),
        });
        let prizes = board.prizes.iter().map(|&Prize { card, is_face_up, chips }| {
            card.map(|_| PrizeSetup { card, is_face_up, chips })
        });
        Self {
            seats: seats.collect(),
            phase: Some(board.phase),
            leader: Some(position.leader()),
            mover: Some(position.mover()),
            prizes: Some(prizes.collect()),
            next_slot: board.slot,
            deals: Some(board.deals),
            lookers: board.lookers.to_vec(),
            round_winners: board.round_winners.to_vec(),
            bankers_deck: gapless(board.bankers_deck.cards().to_vec()),
            dealers_deck: gapless(board.dealers_deck.cards().to_vec()),
            discards: board.discards.to_vec(),
            unbeaten: board.unbeaten,
            is_first_lead: Some(board.is_first_lead),
            end: board.end,
        }
    }

    pub(super) fn build(
        &self,
        config: Config<CardLottery>,
        rng: &mut impl Rng,
    ) -> Result<CardLottery, Faults> {
        let mut faults = Faults::new();
        let setup = self.clone().within_range(config.players(), &mut faults);
        let (dealers, bankers) = setup.named();
        faults.extend(dealers.repeats().map(|fault| invariants::in_deck("dealer", &fault)));
        faults.extend(bankers.repeats().map(|fault| invariants::in_deck("banker", &fault)));
        for (seat, setup) in setup.seats.iter().enumerate() {
            let hand: CardSet = setup.hand.iter().flatten().flatten().copied().collect();
            let absent = CardSet::from(&setup.shown[..]) - hand;
            ensure!(
                faults,
                Part::Seat(seat),
                absent.is_empty(),
                "seat {seat}: {} is shown but not in its hand",
                list(absent)
            );
        }
        let mut position = CardLottery::undealt(config);
        let mut fewest: Option<Faults> = None;
        for _ in 0..FILLINGS_TRIED {
            let mut found = faults.clone();
            let enough = setup.fill(&mut position, dealers.missing(), bankers.missing(), rng);
            ensure!(found, Part::Decks, enough, "the position needs more cards than a deck has");
            invariants::rules_hold(&position, &mut found);
            if found.is_empty() {
                return Ok(position);
            }
            if fewest.as_ref().is_none_or(|fewest| found.len() < fewest.len()) {
                fewest = Some(found);
            }
        }
        Err(fewest.unwrap_or_default())
    }

    /// Notes each value that is out of range and drops it, so that the rest can still be judged.
    fn within_range(mut self, players: usize, faults: &mut Faults) -> Self {
        let given = self.seats.len();
        ensure!(
            faults,
            Part::Seats,
            given <= players,
            "{given} seats are given for {players} players"
        );
        self.seats.truncate(players);
        let unseated =
            |name| Part::Seats.fault(format!("{name} must name seats from 0 to {}", players - 1));
        for (name, seat) in [("leader", &mut self.leader), ("mover", &mut self.mover)] {
            if seat.take_if(|seat| *seat >= players).is_some() {
                faults.push(unseated(name));
            }
        }
        for (name, seats) in
            [("lookers", &mut self.lookers), ("round_winners", &mut self.round_winners)]
        {
            if seats.iter().any(|&seat| seat >= players) {
                faults.push(unseated(name));
            }
            *seats = (0..players).filter(|seat| seats.contains(seat)).collect();
        }
        if usize::from(self.next_slot) >= SLOTS {
            faults.push(Part::Prizes.fault("next_slot must be from 0 to 3"));
            self.next_slot = 0;
        }
        if let Some(prizes) = &mut self.prizes {
            ensure!(faults, Part::Prizes, prizes.len() == SLOTS, "prizes must list 4 slots");
            prizes.resize(SLOTS, Some(PrizeSetup::default()));
        }
        if matches!(self.phase, Some(Phase::Ready | Phase::Race | Phase::Over)) {
            faults.push(
                Part::Turn.fault("phase must be stake, deal, reveal, lead, answer or follow"),
            );
            self.phase = None;
        }

        let stakes = self.prizes.iter_mut().flatten().flatten().map(|prize| &mut prize.chips);
        let chips = self.seats.iter_mut().filter_map(|seat| seat.score.as_mut()).chain(stakes);
        let huge = chips.filter(|chips| !(-MAX_CHIPS..=MAX_CHIPS).contains(*chips));
        let dropped: Vec<_> = huge.map(std::mem::take).collect();
        ensure!(
            faults,
            Part::Chips,
            dropped.is_empty(),
            "no score or prize may be beyond {MAX_CHIPS} chips"
        );

        let mut cut = cut_to_a_deck(&mut self.discards)
            | cut_to_a_deck(&mut self.bankers_deck)
            | cut_to_a_deck(&mut self.dealers_deck);
        for seat in &mut self.seats {
            cut |= seat.hand.as_mut().is_some_and(cut_to_a_deck)
                | cut_to_a_deck(&mut seat.set_aside)
                | cut_to_a_deck(&mut seat.shown)
                | cut_to_a_deck(&mut seat.lacks)
                | cut_to_a_deck(&mut seat.played)
                | cut_to_a_deck(&mut seat.won);
        }
        ensure!(faults, Part::Decks, !cut, "no hand or pile may have more than 52 cards");
        self
    }

    fn won(&self) -> CardSet {
        self.seats.iter().flat_map(|seat| seat.won.iter().copied()).collect()
    }

    /// The cards that are named, of the dealer's deck and of the banker's.
    fn named(&self) -> (Census, Census) {
        let (mut dealers, mut bankers) = (Census::default(), Census::default());
        for seat in &self.seats {
            dealers.add_all(seat.hand.iter().flatten().chain(&seat.set_aside).flatten());
            dealers.add_all(&seat.played);
            bankers.add_all(&seat.won);
        }
        dealers.add_all(self.dealers_deck.iter().flatten().chain(&self.discards));
        dealers.add(self.won() - self.discards[..].into());
        bankers.add_all(self.prizes.iter().flatten().flatten().flat_map(|prize| &prize.card));
        bankers.add_all(self.bankers_deck.iter().flatten());
        (dealers, bankers)
    }

    fn phase(&self, variant: Variant) -> Phase {
        let has_lead = self.seats.iter().any(|seat| !seat.played.is_empty());
        self.phase.unwrap_or(match variant {
            Variant::Beating if has_lead => Phase::Answer,
            Variant::Tricks if has_lead => Phase::Follow,
            _ if self.prizes.is_some() => Phase::Reveal,
            _ => Phase::Lead,
        })
    }

    /// Lays out the table, with the unnamed cards of each deck in the gaps. False if they run out.
    fn fill(
        &self,
        position: &mut CardLottery,
        dealers: CardSet,
        bankers: CardSet,
        rng: &mut impl Rng,
    ) -> bool {
        let phase = self.phase(position.options.variant);
        position.board = Board {
            phase,
            end: self.end,
            slot: self.next_slot,
            unbeaten: self.unbeaten,
            ..Board::EMPTY
        };
        let mut bankers = Spares::new(bankers, rng);
        self.fill_prizes(position, &mut bankers);
        // A prize that was called and is still there cannot be in a hand.
        let called = if phase == Phase::Reveal { self.next_slot.into() } else { 0 };
        let unwon: CardSet =
            position.board.prizes[..called].iter().filter_map(|prize| prize.card).collect();
        let mut for_hands = self.fill_seats(position, dealers - unwon, rng);
        let mut dealers = Spares::new((dealers & unwon) | for_hands.rest()[..].into(), rng);
        for (player, setup) in position.seats.iter_mut().zip(&self.seats) {
            player.set_aside = dealers.fill(&setup.set_aside)[..].into();
        }
        let is_drawing = position.is_drawing();
        let (deal_size, board) = (position.deal_size(), &mut position.board);
        for (stack, top, spares) in [
            (&mut board.dealers_deck, &self.dealers_deck, &mut dealers),
            (&mut board.bankers_deck, &self.bankers_deck, &mut bankers),
        ] {
            let mut cards = [spares.fill(top), spares.rest()].concat();
            cards.truncate(52);
            *stack = Stack::of(&cards);
        }
        let scores: i64 = position.seats.iter().map(|player| player.chips).sum();
        board.pot = position.options.pot
            - scores
            - board.prizes.iter().map(|prize| prize.chips).sum::<i64>();
        board.discards = self.won() | self.discards[..].into();
        board.picked_up = self.seats.iter().flat_map(|seat| seat.shown.iter().copied()).collect();
        board.lookers = self.lookers.iter().copied().collect();
        board.round_winners = self.round_winners.iter().copied().collect();
        board.deals = self.deals.unwrap_or(board.dealers_deck.drawn / deal_size as u8);
        board.is_first_lead = self.is_first_lead.unwrap_or(is_drawing);
        self.choose_mover(position);
        !(bankers.ran_out || for_hands.ran_out || dealers.ran_out)
    }

    /// Returns what is left of the pool.
    fn fill_seats(&self, position: &mut CardLottery, pool: CardSet, rng: &mut impl Rng) -> Spares {
        let has_hands = !matches!(position.board.phase, Phase::Stake | Phase::Deal);
        let dealt = vec![None; if has_hands { position.hand_size() } else { 0 }];
        let (unset, ante) = (SeatSetup::default(), i64::from(position.options.ante));
        let mut hands: Vec<_> = (0..position.players())
            .map(|seat| {
                self.seats.get(seat).and_then(|setup| setup.hand.as_ref()).unwrap_or(&dealt)
            })
            .cloned()
            .collect();
        let lacking = self.seats.iter().enumerate().filter(|(_, setup)| !setup.lacks.is_empty());
        let wants = lacking.map(|(seat, setup)| {
            (seat, hands[seat].iter().filter(|card| card.is_none()).count(), setup.lacks[..].into())
        });
        // If no deal respects `lacks`, the ordinary deal below is used, and the invariants report
        // the fault.
        let gaps = Gaps::deal(pool, wants, rng);
        for (seat, card) in gaps.iter().flat_map(Gaps::dealt) {
            if let Some(gap) = hands[seat].iter_mut().find(|card| card.is_none()) {
                *gap = Some(card);
            }
        }
        let mut spares = Spares::new(gaps.map_or(pool, |gaps| gaps.free()), rng);
        for (seat, player) in position.seats.iter_mut().enumerate() {
            let setup = self.seats.get(seat).unwrap_or(&unset);
            *player = Player {
                hand: spares.fill(&hands[seat])[..].into(),
                set_aside: CardSet::EMPTY,
                played: setup.played[..].into(),
                won: setup.won[..].into(),
                lacks: setup.lacks[..].into(),
                chips: setup.score.unwrap_or(-ante),
            };
        }
        spares
    }

    fn fill_prizes(&self, position: &mut CardLottery, spares: &mut Spares) {
        let (is_drawing, board) = (position.is_drawing(), &mut position.board);
        for (slot, prize) in board.prizes.iter_mut().enumerate() {
            let is_passed = slot < self.next_slot.into();
            let is_staked = self.end.is_none() && (board.phase != Phase::Stake || is_passed);
            let usual = PrizeSetup {
                card: None,
                is_face_up: board.phase == Phase::Reveal && is_passed,
                chips: if is_staked { slot as i64 + 1 } else { 0 },
            };
            let given = self.prizes.as_ref().map_or(is_drawing.then_some(usual), |all| all[slot]);
            if let Some(PrizeSetup { card, is_face_up, chips }) = given {
                *prize = Prize { card: card.or_else(|| spares.draw()), is_face_up, chips };
            }
        }
    }

    fn choose_mover(&self, position: &mut CardLottery) {
        let holders = position.seats_where(|player| !player.hand.is_empty());
        let at_table = position.seats_where(|player| !player.played.is_empty());
        position.board.holders = if position.is_drawing() { SeatSet::EMPTY } else { holders };
        let dealers_left = position.left_of(position.dealer());
        let leader = self.leader.unwrap_or(match position.board.holders {
            _ if !at_table.is_empty() => at_table.first_from(0),
            holders if !holders.is_empty() => holders.first_from(dealers_left),
            _ => dealers_left,
        });
        position.board.leader = leader as u8;
        let last_played =
            position.seats_from(leader).filter(|&seat| at_table.contains(seat)).last();
        position.board.mover = self.mover.unwrap_or(match position.board.phase {
            Phase::Stake | Phase::Reveal => position.banker(),
            Phase::Deal => position.dealer(),
            _ => last_played.and_then(|seat| position.follower_after(seat)).unwrap_or(leader),
        }) as u8;
    }
}

/// True if the pile was longer.
fn cut_to_a_deck<T>(pile: &mut Vec<T>) -> bool {
    let is_long = pile.len() > 52;
    pile.truncate(52);
    is_long
}
