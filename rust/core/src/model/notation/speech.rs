//! Cards and moves as people say them, with the words in any order.
//!
//! Every word must be known, so that "do not take" is never `take`. Each narrows down the verbs
//! that could be meant, and a text is a move when just one of those takes its cards and number.

use super::fault::{NotationCode as Code, NotationFault, Reading};
use super::lexicon::{Kinds, Word, is_instrumental};
use super::short::{Written, spellings};
use super::tokens::{Token, Tokens, tokens};
use crate::cards::{Card, Suit};
use crate::model::{Move, MoveKind, nearest, shorten};

#[derive(Clone, Copy)]
enum Number {
    /// A number in the short form's place, which counts from 0 as notation does.
    AsNotation(u32),
    /// A number as in "to column 2". It is ambiguous, since a person counts from 1 and notation
    /// from 0.
    Bare(u32),
    Ordinal(u32),
}

/// The verbs, cards and numbers collected from the words of a text.
#[derive(Default)]
struct Clause {
    means: u32,
    forbids: u32,
    /// Each rank, and whether it was marked as the card played, as by "with".
    ranks: Vec<(u8, bool)>,
    suits: Vec<Suit>,
    numbers: Vec<Number>,
    /// Whether the order of the words gives them a meaning that no move has.
    is_garbled: bool,
}

fn is_filler(token: Token) -> bool {
    matches!(token, Token::Word(Word::Filler | Word::My))
}

fn is_of_card(token: Token) -> bool {
    matches!(token, Token::Card(_) | Token::Word(Word::Rank(_) | Word::Suit(_)))
}

/// Drops phrases such as "from the 2nd column", since the card alone identifies its source.
fn without_sources(mut tokens: Tokens<'_>) -> Tokens<'_> {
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

fn is_place(token: Token) -> bool {
    let Token::Word(Word::Cue { means, allows }) = token else { return false };
    let is_pile = |kind| matches!(kind, MoveKind::Column | MoveKind::Turn);
    allows.iter().any(is_pile) && means.iter().count() < 2
}

impl Clause {
    /// `doubts` has a bit for each ambiguous card, which picks one of its two readings.
    fn of(tokens: &Tokens<'_>, mut doubts: u32) -> Self {
        let mut clause = Self::default();
        let mut is_with = false;
        let mut is_on = false;
        let mut previous = Token::Unknown;
        let is_verb = |token| matches!(token, Token::Word(Word::Cue { means, .. }) if means.0 != 0);
        let mut is_in_short_order = true;
        for (at, &(token, word)) in tokens.iter().enumerate() {
            let next = tokens[at + 1..].iter().map(|&(next, _)| next).find(|&it| !is_filler(it));
            let cards_before = clause.ranks.len();
            match token {
                Token::Word(Word::Cue { means, allows }) => {
                    clause.means |= means.0;
                    clause.forbids |= !allows.0;
                    is_in_short_order &= clause.ranks.is_empty();
                    // "My turn" is a remark, not the move `turn`.
                    clause.is_garbled |= previous == Token::Word(Word::My) && is_verb(token);
                    is_on = false;
                }
                Token::Card(written) => {
                    let card = match written {
                        Written::Sure(card) => card,
                        Written::Either(both) => {
                            let card = both[doubts as usize & 1];
                            doubts >>= 1;
                            card
                        }
                    };
                    clause.ranks.push((card.rank(), is_with));
                    clause.suits.push(card.suit());
                }
                Token::Word(Word::Rank(rank)) => {
                    clause.ranks.push((rank, is_with || is_instrumental(word)));
                }
                Token::Word(Word::Suit(suit)) => clause.suits.push(suit),
                Token::Digits(number) | Token::Word(Word::Cardinal(number)) => {
                    let has_suit = matches!(next, Some(Token::Word(Word::Suit(_))))
                        || clause.suits.len() > clause.ranks.len();
                    let is_count = token == Token::Word(Word::Cardinal(2))
                        && matches!(next, Some(Token::Word(Word::Rank(_))));
                    if has_suit && (2..=10).contains(&number) {
                        clause.ranks.push((number as u8, is_with));
                    } else if is_in_short_order && is_of_card(previous) && clause.means != 0 {
                        clause.numbers.push(Number::AsNotation(number));
                    } else if !is_count {
                        clause.numbers.push(Number::Bare(number));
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
        clause
    }

    /// The cards, if every rank has a suit and every suit a rank. Two suits may share a rank.
    fn cards(&self) -> Option<Vec<(Card, bool)>> {
        let ranks = match (&self.ranks[..], self.suits.len()) {
            (&[rank], 2) => vec![rank; 2],
            (ranks, suits) if ranks.len() == suits => ranks.to_vec(),
            _ => return None,
        };
        let card = |((rank, is_with), &suit)| Some((Card::new(rank, suit)?, is_with));
        ranks.into_iter().zip(&self.suits).map(card).collect()
    }

    /// The verbs that every word allows. If a word directly means some of those, only those.
    fn verbs(&self) -> Kinds {
        let allowed = if self.means == 0 { 0 } else { !self.forbids };
        Kinds(if allowed & self.means == 0 { allowed } else { allowed & self.means })
    }

    /// Every move with one of these verbs that the words could be.
    fn moves(&self, verbs: Kinds) -> Result<Vec<Move>, Code> {
        let named = self.cards().ok_or(Code::BadCard)?;
        let mut moves = Vec::new();
        if self.is_garbled {
            return Ok(moves);
        }
        for kind in verbs.iter() {
            let cards = played(kind, &named);
            let is_place = kind != MoveKind::Stake;
            let numbers = match self.numbers[..] {
                [] => vec![None],
                [Number::Bare(number)] if is_place && number > 0 => {
                    vec![Some(number - 1), Some(number)]
                }
                [Number::Bare(number) | Number::AsNotation(number)] => vec![Some(number)],
                [Number::Ordinal(number)] if is_place && number > 0 => vec![Some(number - 1)],
                _ => Vec::new(),
            };
            for number in numbers {
                let number = number.map(u16::try_from).transpose().map_err(|_| Code::BadNumber)?;
                moves.extend(Move::with_parts(kind, &cards, number));
            }
        }
        Ok(moves)
    }
}

/// The cards that are played. In "beat 7h with 9h" the seven is not one of them.
fn played(kind: MoveKind, named: &[(Card, bool)]) -> Vec<Card> {
    let side =
        |is_with: bool| named.iter().filter(move |card| card.1 == is_with).map(|card| card.0);
    let suits = |is_with| {
        let mut counts = [0_usize; 4];
        for card in side(is_with) {
            counts[card.suit() as usize] += 1;
        }
        counts
    };
    let is_answer = matches!(kind, MoveKind::Beat | MoveKind::Undercut | MoveKind::Follow);
    if is_answer && suits(true) == suits(false) {
        return side(true).collect();
    }
    named.iter().map(|card| card.0).collect()
}

fn doubtful_cards(tokens: &Tokens<'_>) -> Vec<[Card; 2]> {
    let both = |&(token, _): &(Token, &str)| match token {
        Token::Card(Written::Either(both)) => Some(both),
        _ => None,
    };
    tokens.iter().filter_map(both).collect()
}

/// Reads `plain`, which is `text` normalised.
#[cold]
pub(super) fn read_card(text: &str, plain: &str) -> Reading<Card> {
    let tokens = tokens(plain);
    let clause = Clause::of(&tokens, 0);
    let mut fault = NotationFault::new(Code::BadCard, text);
    let is_part = |&(token, word): &(Token, &str)| {
        is_of_card(token)
            || matches!(token, Token::Digits(_) | Token::Word(Word::Cardinal(_)))
            || matches!(word, "the" | "of")
    };
    let is_alone = clause.numbers.is_empty() && tokens.iter().all(is_part);
    match (clause.cards().filter(|_| is_alone).as_deref(), &doubtful_cards(&tokens)[..]) {
        (Some(&[(card, _)]), []) => return Ok(card),
        (Some([_]), [both]) => {
            fault.code = Code::AmbiguousCard;
            fault.cards = both.to_vec();
        }
        _ => {}
    }
    Err(fault)
}

/// Reads `plain`, which is `text` normalised.
#[cold]
pub(super) fn read_move(text: &str, plain: &str) -> Reading<Move> {
    let tokens = without_sources(tokens(plain));
    let clause = Clause::of(&tokens, 0);
    let doubtful = doubtful_cards(&tokens);
    let unknown = tokens.iter().find(|(token, _)| *token == Token::Unknown).map(|&(_, word)| word);
    let (verbs, meant) = (clause.verbs(), Kinds(clause.means));
    let mut fault = NotationFault::new(Code::WrongParts, text);
    fault.verb = verbs.iter().chain(meant.iter()).next();
    if fault.verb.is_none() {
        let known = spellings().map(|(spelling, _)| spelling);
        fault.suggestion = unknown.and_then(|word| nearest(word, known)).map(Into::into);
        fault.code = Code::UnknownVerb;
    } else if let Some(word) = unknown {
        let takes_card = |kind| {
            let with = |number| Move::with_parts(kind, &[Card::FILLER], number);
            with(None).or(with(Some(0))).is_some()
        };
        let is_like_card = word.chars().count() <= 3 && clause.ranks.is_empty();
        let is_card = is_like_card && fault.verb.is_some_and(takes_card);
        fault.code = if is_card { Code::BadCard } else { Code::UnknownWord };
        fault.word = Some(shorten(word, 20));
    } else if let Some(both) = doubtful.first() {
        let readings = (0..1 << doubtful.len().min(2)).map(|doubts| Clause::of(&tokens, doubts));
        fault.moves = readings.flat_map(|it| it.moves(verbs).unwrap_or_default()).collect();
        fault.code = Code::AmbiguousCard;
        fault.cards = both.to_vec();
    } else {
        // Conflicting words, as in "take pass", are never a move, but may be reported as ambiguous.
        let do_agree = verbs.iter().next().is_some();
        match clause.moves(if do_agree { verbs } else { meant }) {
            Ok(moves) if moves.len() == 1 && do_agree => return Ok(moves[0]),
            Ok(moves) if moves.len() > 1 => {
                fault.code = Code::AmbiguousMove;
                fault.moves = moves;
            }
            Ok(_) => {}
            Err(code) => fault.code = code,
        }
    }
    Err(fault)
}
