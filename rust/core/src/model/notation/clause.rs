//! What the words of a text say: its verbs, cards and number, in any order.

use std::ops::RangeInclusive;

use super::fault::NotationCode as Code;
use super::lexicon::{Word, card_count, is_instrumental, is_pair};
use super::short::Written;
use super::tokens::{Token, Tokens};
use super::verbs::Verbs;
use crate::cards::{Card, Suit};
use crate::model::{Move, MoveKind};

#[derive(Clone, Copy)]
enum Number {
    /// A number in the short form's place, which counts from 0 as notation does.
    AsNotation(u32),
    /// A number as in "to column 2". It is ambiguous, since a person counts from 1 and notation
    /// from 0.
    Bare(u32),
    Ordinal(u32),
}

impl Number {
    /// The numbers that it could be in the notation of a move with this verb.
    fn readings(self, kind: MoveKind) -> Vec<u32> {
        let is_place = kind != MoveKind::Stake;
        match self {
            Self::Bare(number) if is_place && number > 0 => vec![number - 1, number],
            Self::Bare(number) | Self::AsNotation(number) => vec![number],
            Self::Ordinal(number) if is_place && number > 0 => vec![number - 1],
            Self::Ordinal(_) => Vec::new(),
        }
    }
}

/// The verbs, cards and numbers collected from the words of a text.
#[derive(Default)]
pub(super) struct Clause {
    /// The verbs that some word means.
    pub means: Verbs,
    /// The verbs that some word does not allow.
    forbids: Verbs,
    /// The verbs that some word does not allow even loosely.
    rules_out: Verbs,
    /// Each rank, and whether it was marked as the card played, as by "with".
    ranks: Vec<(u8, bool)>,
    suits: Vec<Suit>,
    numbers: Vec<Number>,
    /// Those of the numbers that could be ranks, as in "beat with the nine", marked as ranks are.
    possible_ranks: Vec<(u8, bool)>,
    /// Whether the words say "pair", or count "two" of a rank.
    is_pair: bool,
    /// How many cards the last word for a rank can name.
    rank_count: Option<RangeInclusive<usize>>,
    /// Whether the order of the words gives them a meaning that no move has.
    is_garbled: bool,
}

fn is_filler(token: Token) -> bool {
    matches!(token, Token::Word(Word::Filler | Word::My))
}

pub(super) fn is_of_card(token: Token) -> bool {
    matches!(token, Token::Card(_) | Token::Word(Word::Rank(_) | Word::Suit(_)))
}

/// Drops phrases such as "from the 2nd column", since the card alone identifies its source.
pub(super) fn without_sources(mut tokens: Tokens<'_>) -> Tokens<'_> {
    while let Some(from) = tokens.iter().position(|&(token, _)| token == Token::Word(Word::From)) {
        let is_passed = |token| is_filler(token) || matches!(token, Token::Word(Word::Ordinal(_)));
        match (from + 1..tokens.len()).find(|&at| !is_passed(tokens[at].0)) {
            Some(at) if is_place(tokens[at].0) => {
                tokens.drain(from..=at);
            }
            _ => tokens[from].0 = Token::Unknown,
        }
    }
    tokens
}

/// Takes out a phrase such as "on the 9 of hearts", which names what the cards played go on.
pub(super) fn take_cards_under(tokens: &mut Tokens<'_>) -> Option<Clause> {
    let on = tokens.iter().position(|&(token, _)| token == Token::Word(Word::On))?;
    let is_part = |token| {
        is_of_card(token)
            || is_filler(token)
            || matches!(token, Token::Digits(_) | Token::Word(Word::Cardinal(_)))
    };
    let end = (on + 1..tokens.len()).find(|&at| !is_part(tokens[at].0)).unwrap_or(tokens.len());
    let under = Clause::of(&tokens[on + 1..end].to_vec(), 0);
    if !under.has_rank() || under.has_number() {
        return None;
    }
    tokens.drain(on..end);
    Some(under)
}

fn is_place(token: Token) -> bool {
    let Token::Word(Word::Cue { means, allows, .. }) = token else { return false };
    let is_pile = |kind| matches!(kind, MoveKind::Column | MoveKind::Turn);
    allows.iter().any(is_pile) && means.iter().count() < 2
}

impl Clause {
    /// One clause for each way to read the ambiguous cards, of which a move has at most two.
    pub fn each_reading(tokens: &Tokens<'_>) -> Vec<Self> {
        let count = 1 << ambiguous_cards(tokens).len().min(2);
        (0..count).map(|choices| Self::of(tokens, choices)).collect()
    }

    /// `choices` has a bit for each ambiguous card, which picks one of its two readings.
    pub fn of(tokens: &Tokens<'_>, mut choices: u32) -> Self {
        let mut clause = Self::default();
        let mut is_with = false;
        let mut is_on = false;
        let mut previous = Token::Unknown;
        let is_verb =
            |token| matches!(token, Token::Word(Word::Cue { means, .. }) if !means.is_empty());
        let has_verb = tokens.iter().any(|&(token, _)| is_verb(token));
        let mut is_in_short_order = true;
        for (at, &(token, word)) in tokens.iter().enumerate() {
            let next = tokens[at + 1..].iter().map(|&(next, _)| next).find(|&it| !is_filler(it));
            let cards_before = clause.ranks.len();
            match token {
                Token::Word(Word::Cue { means, allows, loosely_allows }) => {
                    clause.means = clause.means | means;
                    clause.forbids = clause.forbids | !allows;
                    clause.rules_out = clause.rules_out | !loosely_allows;
                    clause.is_pair |= is_pair(word);
                    is_in_short_order &= clause.ranks.is_empty();
                    // "My turn" is a remark, not the move `turn`.
                    clause.is_garbled |= previous == Token::Word(Word::My) && is_verb(token);
                    is_on = false;
                }
                Token::Card(written) => {
                    let card = match written {
                        Written::Sure(card) => card,
                        Written::Either(both) => {
                            let card = both[choices as usize & 1];
                            choices >>= 1;
                            card
                        }
                    };
                    clause.ranks.push((card.rank(), is_with));
                    clause.suits.push(card.suit());
                }
                Token::Word(Word::Rank(rank)) => {
                    clause.ranks.push((rank, is_with || is_instrumental(word)));
                    clause.rank_count = Some(card_count(word));
                }
                Token::Word(Word::Suit(suit)) => clause.suits.push(suit),
                Token::Digits(number) | Token::Word(Word::Cardinal(number)) => {
                    let has_suit = matches!(next, Some(Token::Word(Word::Suit(_))))
                        || clause.suits.len() > clause.ranks.len();
                    let is_count = token == Token::Word(Word::Cardinal(2))
                        && matches!(next, Some(Token::Word(Word::Rank(_))));
                    let is_verb_to_come = has_verb && clause.means.is_empty();
                    if has_suit && (2..=10).contains(&number) {
                        clause.ranks.push((number as u8, is_with));
                    } else if is_in_short_order && is_of_card(previous) && !is_verb_to_come {
                        clause.numbers.push(Number::AsNotation(number));
                    } else if is_count {
                        clause.is_pair = true;
                    } else {
                        clause.numbers.push(Number::Bare(number));
                        if (2..=10).contains(&number) {
                            clause.possible_ranks.push((number as u8, is_with));
                        }
                    }
                }
                Token::Word(Word::Ordinal(number)) => clause.numbers.push(Number::Ordinal(number)),
                Token::Word(Word::With) => is_with = true,
                Token::Word(Word::On) => is_on = true,
                Token::Word(Word::From | Word::My | Word::Filler) | Token::Unknown => {}
            }
            // Refuse "8s on 9h": the nine is not part of the move, so it could not be checked.
            clause.is_garbled |= is_on && clause.ranks.len() > cards_before;
            previous = token;
        }
        // "A pair of 7s" is not the seven of spades.
        if clause.is_pair && clause.ranks.len() == 1 && clause.suits == [Suit::Spades] {
            clause.suits.clear();
        }
        clause
    }

    pub fn has_rank(&self) -> bool {
        !self.ranks.is_empty()
    }

    pub fn has_number(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// The cards, if every rank has a suit and every suit a rank. Two suits may share a rank.
    pub fn cards(&self) -> Option<Vec<(Card, bool)>> {
        let ranks = match (&self.ranks[..], self.suits.len()) {
            (&[rank], 2) => vec![rank; 2],
            (ranks, suits) if ranks.len() == suits => ranks.to_vec(),
            _ => return None,
        };
        let card = |((rank, is_with), &suit)| Some((Card::new(rank, suit)?, is_with));
        ranks.into_iter().zip(&self.suits).map(card).collect()
    }

    pub fn sole_card(&self) -> Option<Card> {
        match self.cards()?[..] {
            [(card, _)] if !self.is_garbled && !self.is_pair => Some(card),
            _ => None,
        }
    }

    /// The verbs that every word allows, if only loosely.
    pub fn loosely_allowed(&self) -> Verbs {
        !self.rules_out
    }

    /// The verbs that every word allows. If a word directly means some of those, only those. There
    /// are none unless some word means a verb.
    pub fn verbs(&self) -> Verbs {
        let meant = !self.forbids & self.means;
        if meant.is_empty() && !self.means.is_empty() { !self.forbids } else { meant }
    }

    /// Every move with one of these verbs that the words name in full.
    pub fn moves(&self, verbs: Verbs) -> Result<Vec<Move>, Code> {
        let named = self.cards().ok_or(Code::BadCard)?;
        let mut moves = Vec::new();
        if self.is_garbled {
            return Ok(moves);
        }
        for kind in verbs.iter() {
            let cards = played(&named, is_answer(kind));
            if self.is_pair && cards.len() == 1 {
                continue;
            }
            match self.numbers[..] {
                [] => moves.extend(Move::with_parts(kind, &cards, None)),
                [number] => {
                    for number in number.readings(kind) {
                        let number = u16::try_from(number).map_err(|_| Code::BadNumber)?;
                        moves.extend(Move::with_parts(kind, &cards, Some(number)));
                    }
                }
                _ => {}
            }
        }
        Ok(moves)
    }

    /// Whether all that the words say of cards and numbers is true of a move with cards. They may
    /// leave out a suit, a rank or a column.
    pub fn fits(&self, mv: Move) -> bool {
        let cards = mv.cards();
        if self.is_garbled || cards.is_empty() || (self.is_pair && cards.len() == 1) {
            return false;
        }
        let kind = mv.kind();
        match (&self.numbers[..], mv.number()) {
            ([], _) => self.fits_cards(cards, is_answer(kind)),
            ([said], Some(number)) => {
                said.readings(kind).contains(&number.into()) && self.fits_cards(cards, false)
            }
            (numbers, None) if numbers.len() == self.possible_ranks.len() => {
                let ranks = [&self.ranks[..], &self.possible_ranks].concat();
                self.fits_ranks(&ranks_played(&ranks, is_answer(kind)), cards)
                    && self.fits_suits(cards)
            }
            _ => false,
        }
    }

    /// Whether the ranks and suits that the words give are those of these cards.
    pub fn fits_cards(&self, cards: &[Card], is_answer: bool) -> bool {
        match self.cards() {
            Some(named) if self.has_rank() => is_reordering(&played(&named, is_answer), cards),
            _ => {
                self.fits_ranks(&ranks_played(&self.ranks, is_answer), cards)
                    && self.fits_suits(cards)
            }
        }
    }

    fn fits_ranks(&self, said: &[u8], cards: &[Card]) -> bool {
        let ranks: Vec<_> = cards.iter().map(|card| card.rank()).collect();
        match *said {
            [] => true,
            [rank] => {
                let usual = self.rank_count.clone().unwrap_or(1..=1);
                let count = if self.is_pair { 2..=2 } else { usual };
                count.contains(&cards.len()) && ranks.iter().all(|&it| it == rank)
            }
            _ => is_reordering(said, &ranks),
        }
    }

    fn fits_suits(&self, cards: &[Card]) -> bool {
        self.suits.iter().all(|&suit| cards.iter().any(|card| card.suit() == suit))
    }
}

/// Whether two lists have the same items, each as often.
fn is_reordering<T: PartialEq>(ours: &[T], theirs: &[T]) -> bool {
    let count = |list: &[T], item: &T| list.iter().filter(|&other| other == item).count();
    ours.len() == theirs.len() && ours.iter().all(|item| count(ours, item) == count(theirs, item))
}

fn is_answer(kind: MoveKind) -> bool {
    matches!(kind, MoveKind::Beat | MoveKind::Undercut | MoveKind::Follow)
}

/// The ranks that are played. In "beat the seven with the queen" the seven is not one of them.
fn ranks_played(ranks: &[(u8, bool)], is_answer: bool) -> Vec<u8> {
    let names_lead = is_answer && ranks.iter().any(|&(_, is_with)| is_with);
    ranks.iter().filter(|&&(_, is_with)| is_with || !names_lead).map(|&(rank, _)| rank).collect()
}

/// The cards that are played. In "beat 7h with 9h" the seven is not one of them.
fn played(named: &[(Card, bool)], is_answer: bool) -> Vec<Card> {
    let side =
        |is_with: bool| named.iter().filter(move |card| card.1 == is_with).map(|card| card.0);
    let suits = |is_with| {
        let mut counts = [0_usize; 4];
        for card in side(is_with) {
            counts[card.suit() as usize] += 1;
        }
        counts
    };
    if is_answer && suits(true) == suits(false) {
        return side(true).collect();
    }
    named.iter().map(|card| card.0).collect()
}

/// Both readings of each card with a letter that is alike in Latin and Cyrillic.
pub(super) fn ambiguous_cards(tokens: &Tokens<'_>) -> Vec<[Card; 2]> {
    let both = |&(token, _): &(Token, &str)| match token {
        Token::Card(Written::Either(both)) => Some(both),
        _ => None,
    };
    tokens.iter().filter_map(both).collect()
}
