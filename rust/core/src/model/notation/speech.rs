//! Cards and moves as people say them, with the words in any order.
//!
//! Every word must be known, so that "do not take" is never `take`. Each narrows down the verbs
//! that could be meant, and a text is a move when just one of those takes its cards and number.

use super::clause::{Clause, ambiguous_cards, is_of_card, without_sources};
use super::fault::{NotationCode as Code, NotationFault, Reading};
use super::lexicon::Word;
use super::short::spellings;
use super::tokens::{Token, first_unknown, tokens};
use super::verbs::Verbs;
use crate::cards::Card;
use crate::model::{Move, MoveKind, nearest, shorten};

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
    let is_alone = !clause.has_number() && tokens.iter().all(is_part);
    match (clause.cards().filter(|_| is_alone).as_deref(), &ambiguous_cards(&tokens)[..]) {
        (Some(&[(card, _)]), []) => return Ok(card),
        (Some([_]), [both]) => {
            fault.code = Code::AmbiguousCard;
            fault.cards = both.to_vec();
        }
        _ => {}
    }
    Err(fault)
}

/// Reads `plain`, which is `text` normalised. A fault names only `game_verbs`, if there are any.
#[cold]
pub(super) fn read_move(text: &str, plain: &str, game_verbs: &[MoveKind]) -> Reading<Move> {
    let tokens = without_sources(tokens(plain));
    let clause = Clause::of(&tokens, 0);
    let ambiguous = ambiguous_cards(&tokens);
    let unknown = first_unknown(&tokens);
    let verbs = clause.verbs();
    // Conflicting words, as in "take pass", are never a move, but may be reported as ambiguous.
    let moves = clause.moves(if verbs.is_empty() { clause.means } else { verbs });
    let is_clear = unknown.is_none() && ambiguous.is_empty() && !verbs.is_empty();
    if let (true, Ok(&[mv])) = (is_clear, moves.as_deref()) {
        return Ok(mv);
    }

    let advised = if game_verbs.is_empty() { !Verbs::NONE } else { Verbs::of(game_verbs) };
    let mut fault = NotationFault::new(Code::WrongParts, text);
    fault.verb = verbs.iter().chain(clause.means.iter()).find(|&kind| advised.contains(kind));
    let Some(verb) = fault.verb else {
        let known = spellings().filter(|&(_, kind)| advised.contains(kind)).map(|(word, _)| word);
        fault.suggestion = unknown.and_then(|word| nearest(word, known)).map(Into::into);
        fault.code = Code::UnknownVerb;
        fault.verbs = game_verbs.to_vec();
        return Err(fault);
    };
    if let Some(word) = unknown {
        let is_card = word.chars().count() <= 3 && !clause.has_rank() && takes_card(verb);
        fault.code = if is_card { Code::BadCard } else { Code::UnknownWord };
        fault.word = Some(shorten(word, 20));
    } else if let Some(both) = ambiguous.first() {
        for reading in Clause::each_reading(&tokens) {
            fault.moves.extend(reading.moves(verbs & advised).unwrap_or_default());
        }
        fault.code = Code::AmbiguousCard;
        fault.cards = both.to_vec();
    } else {
        match moves {
            Ok(moves) if moves.len() > 1 => {
                fault.moves = moves.into_iter().filter(|mv| advised.contains(mv.kind())).collect();
                if !fault.moves.is_empty() {
                    fault.code = Code::AmbiguousMove;
                }
            }
            Ok(_) => {}
            Err(code) => fault.code = code,
        }
    }
    Err(fault)
}

fn takes_card(kind: MoveKind) -> bool {
    [None, Some(0)].iter().any(|&number| Move::with_parts(kind, &[Card::FILLER], number).is_some())
}
