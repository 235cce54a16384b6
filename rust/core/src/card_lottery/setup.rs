//! Positions of the lottery set by hand.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, CardLottery, Player, Prize, SLOTS, SeatSet, Stack, Variant, invariants};
use crate::deck::{Census, Spares, gapless, list};
use crate::faults::{Faults, ensure};
use crate::random::Rng;
use crate::{Card, CardSet, Config, End, Phase, Position};

/// One seat in a position of the lottery. A null among cards stands for any card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "CardLotterySeatSetup")]
pub struct SeatSetup {
    /// The whole hand. By default, one deal's cards in a phase that has hands.
    pub hand: Option<Vec<Option<Card>>>,
    /// The cards that it has set aside.
    pub set_aside: Vec<Option<Card>>,
    /// The cards of its hand that everyone saw it pick up.
    pub shown: Vec<Card>,
    /// Its lead or answer on the table.
    pub played: Vec<Card>,
    /// The cards of the prizes that it has won.
    pub won: Vec<Card>,
    /// Its net chips; by default it has paid the ante. The pot holds the balance.
    pub score: Option<i64>,
}

/// A prize in a position of the lottery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PrizeSetup {
    /// Its card; by default, any.
    pub card: Option<Card>,
    /// Whether everyone sees the card.
    pub is_face_up: bool,
    /// The chips on it.
    pub chips: i64,
}

/// A position of the lottery set by hand. What it leaves out is filled in at random.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "CardLotterySetup")]
pub struct Setup {
    /// The first seats' cards and chips.
    pub seats: Vec<SeatSetup>,
    /// By default `lead`; with a card on the table, `answer` or `follow`; with prizes, `reveal`.
    pub phase: Option<Phase>,
    /// The seat that leads, or that would if the lottery ended now. By default the first with a
    /// card on the table, or else the dealer's left.
    pub leader: Option<usize>,
    /// The seat to move; needed only after a `pass` in the trick on the table.
    pub to_move: Option<usize>,
    /// The four slots, with null for an empty one. By default the lottery has prizes of 1 to 4 chips.
    pub prizes: Option<Vec<Option<PrizeSetup>>>,
    /// The slot to be staked or called next.
    pub next_slot: u8,
    /// The deals made; by default, as many as the cards out of the deck would fill.
    pub deals: Option<u8>,
    /// The seats that may look at the face-down prizes.
    pub lookers: Vec<usize>,
    /// The seats that have won a prize in this round.
    pub round_winners: Vec<usize>,
    /// The top of the banker's deck, top card first. Its cards with no other place go under these.
    pub bankers_deck: Vec<Option<Card>>,
    /// The top of the dealer's deck, likewise.
    pub dealers_deck: Vec<Option<Card>>,
    /// The dealer's cards that have left the game; the winning cards need not be repeated here.
    pub discards: Vec<Card>,
    /// The answers in a row that were not `beat`.
    pub unbeaten: u16,
    /// Whether the next lead is the game's first, which in tricks is forced. By default, only
    /// during the lottery.
    pub is_first_lead: Option<bool>,
    /// How the game ended, for a finished one.
    pub end: Option<End>,
}

/// Far above any game's chips, and small enough that their sums stay exact in JavaScript.
const MOST_CHIPS: i64 = 10_000_000_000_000;
/// A called prize must be in no hand, which a random filling can take many tries to meet.
const FILLINGS_TRIED: usize = 1000;

impl Setup {
    pub(super) fn of(position: &CardLottery) -> Self {
        let board = &position.board;
        let seats = position.seats.iter().map(|player| SeatSetup {
            hand: Some(gapless(player.hand.to_vec())),
            set_aside: gapless(player.set_aside.to_vec()),
            shown: (player.hand & board.picked_up).to_vec(),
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
            to_move: Some(position.mover()),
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
        let mut faults = self.out_of_range(config.players());
        let is_in_range = faults.is_empty();
        let (dealers, bankers) = self.named();
        faults.extend(dealers.repeats().map(|fault| format!("the dealer's deck: {fault}")));
        faults.extend(bankers.repeats().map(|fault| format!("the banker's deck: {fault}")));
        for (seat, setup) in self.seats.iter().enumerate().take(config.players()) {
            let hand: CardSet = setup.hand.iter().flatten().flatten().copied().collect();
            let absent = CardSet::from(&setup.shown[..]) - hand;
            ensure!(
                faults,
                absent.is_empty(),
                "seat {seat}: {} is shown but not in its hand",
                list(absent)
            );
        }
        if !is_in_range {
            return Err(faults);
        }
        let mut position = CardLottery::undealt(config);
        let mut fewest: Option<Faults> = None;
        for _ in 0..FILLINGS_TRIED {
            let mut found = faults.clone();
            let mut spares = [&dealers, &bankers].map(|named| Spares::new(named.missing(), rng));
            self.fill(&mut position, &mut spares);
            ensure!(
                found,
                spares.iter().all(|deck| !deck.ran_out),
                "the position needs more cards than a deck has"
            );
            invariants::rules_hold(&position, &mut found);
            if found.is_empty() {
                return Ok(position);
            }
            fewest = fewest.into_iter().chain([found]).min_by_key(Vec::len);
        }
        Err(fewest.unwrap_or_default())
    }

    /// The faults that leave no position to look at.
    fn out_of_range(&self, players: usize) -> Faults {
        let mut faults = Faults::new();
        ensure!(
            faults,
            self.seats.len() <= players,
            "{} seats are given for {players} players",
            self.seats.len()
        );
        for (name, seats) in [
            ("leader", self.leader.as_slice()),
            ("to_move", self.to_move.as_slice()),
            ("lookers", &self.lookers),
            ("round_winners", &self.round_winners),
        ] {
            let all_seated = seats.iter().all(|&seat| seat < players);
            ensure!(faults, all_seated, "{name} must name seats from 0 to {}", players - 1);
        }
        ensure!(faults, usize::from(self.next_slot) < SLOTS, "next_slot must be from 0 to 3");
        ensure!(
            faults,
            self.prizes.as_ref().is_none_or(|all| all.len() == SLOTS),
            "prizes must list 4 slots"
        );
        let is_own_phase = !matches!(self.phase, Some(Phase::Ready | Phase::Race | Phase::Over));
        ensure!(faults, is_own_phase, "phase must be stake, deal, reveal, lead, answer or follow");
        let stakes = self.prizes.iter().flatten().flatten().map(|prize| prize.chips);
        let mut chips = self.seats.iter().filter_map(|seat| seat.score).chain(stakes);
        let are_few = chips.all(|chips| (-MOST_CHIPS..=MOST_CHIPS).contains(&chips));
        ensure!(faults, are_few, "no score or prize may be beyond {MOST_CHIPS} chips");
        let piles = self.seats.iter().flat_map(|seat| seat.hand.iter().chain([&seat.set_aside]));
        let are_short =
            piles.chain([&self.bankers_deck, &self.dealers_deck]).all(|pile| pile.len() <= 52);
        ensure!(faults, are_short, "no hand or deck may have more than 52 cards");
        faults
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

    fn fill(&self, position: &mut CardLottery, [dealers, bankers]: &mut [Spares; 2]) {
        let phase = self.phase(position.options.variant);
        position.board = Board {
            phase,
            end: self.end,
            slot: self.next_slot,
            unbeaten: self.unbeaten,
            ..Board::EMPTY
        };
        self.fill_seats(position, dealers);
        self.fill_prizes(position, bankers);
        let is_drawing = position.is_drawing();
        let (deal_size, board) = (position.deal_size(), &mut position.board);
        for (stack, top, spares) in [
            (&mut board.dealers_deck, &self.dealers_deck, dealers),
            (&mut board.bankers_deck, &self.bankers_deck, bankers),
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
    }

    fn fill_seats(&self, position: &mut CardLottery, spares: &mut Spares) {
        let has_hands = !matches!(position.board.phase, Phase::Stake | Phase::Deal);
        let dealt = vec![None; if has_hands { position.hand_size() } else { 0 }];
        let (unset, ante) = (SeatSetup::default(), i64::from(position.options.ante));
        for (seat, player) in position.seats.iter_mut().enumerate() {
            let setup = self.seats.get(seat).unwrap_or(&unset);
            *player = Player {
                hand: spares.fill(setup.hand.as_ref().unwrap_or(&dealt))[..].into(),
                set_aside: spares.fill(&setup.set_aside)[..].into(),
                played: setup.played[..].into(),
                won: setup.won[..].into(),
                chips: setup.score.unwrap_or(-ante),
            };
        }
    }

    fn fill_prizes(&self, position: &mut CardLottery, spares: &mut Spares) {
        let (is_drawing, board) = (position.is_drawing(), &mut position.board);
        for (slot, prize) in board.prizes.iter_mut().enumerate() {
            let is_passed = slot < self.next_slot.into();
            let usual = PrizeSetup {
                card: None,
                is_face_up: board.phase == Phase::Reveal && is_passed,
                chips: if board.phase != Phase::Stake || is_passed { slot as i64 + 1 } else { 0 },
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
        position.board.mover = self.to_move.unwrap_or(match position.board.phase {
            Phase::Stake | Phase::Reveal => position.banker(),
            Phase::Deal => position.dealer(),
            _ => last_played.and_then(|seat| position.follower_after(seat)).unwrap_or(leader),
        }) as u8;
    }
}
