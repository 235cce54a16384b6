//! What a text can mean to a seat with certain legal moves.

use super::clause::{Clause, take_cards_under, without_sources};
use super::fault::{NotationCode, NotationFault, Reading};
use super::tokens::{Tokens, first_unknown, tokens};
use super::verbs::Verbs;
use super::{normalise, read_move, short};
use crate::cards::{Card, CardSet};
use crate::model::{MAX_COLUMNS, Move, MoveKind};

/// Verbs that only their own words can mean. "Turn" is part of "pass my turn", but is no pass.
const NEVER_IMPLIED: &[MoveKind] =
    &[MoveKind::Ready, MoveKind::Deal, MoveKind::Take, MoveKind::Pass];

/// The moves of one game that some words can be.
#[derive(Default)]
pub(crate) struct Candidates {
    /// Those whose cards and number the words give in full, legal or not.
    pub named: Vec<Move>,
    /// The legal moves that fit the words, which may leave out a suit, a rank or a column.
    pub fitting: Vec<Move>,
    /// The cards that the words can send to a column, without giving its number.
    to_any_column: Vec<Card>,
}

/// All that a text can mean in one game.
pub(crate) struct Meanings {
    /// With the verbs that the words mean: «хожу 9ч» is a lead. Words with no verb mean them all.
    pub direct: Candidates,
    /// With the other verbs that the words allow: «хожу 9ч» can also answer a lead.
    pub loose: Candidates,
    /// The text as it reads with no position, where it may be another game's move.
    pub literal: Reading<Move>,
}

/// What the reader needs to know of a position.
pub(crate) struct Situation<'a> {
    pub game_verbs: &'a [MoveKind],
    pub legal_moves: &'a [Move],
    /// The cards that a move's own would go on.
    pub cards_under: &'a dyn Fn(Move) -> CardSet,
}

impl Meanings {
    pub fn of(text: &str, situation: &Situation<'_>) -> Reading<Self> {
        let plain = without_command_marks(&normalise(text)?);
        let mut meanings = Self {
            direct: Candidates::default(),
            loose: Candidates::default(),
            literal: read_move(text, &plain, situation.game_verbs),
        };
        if let Some(mv) = short::read_move(&plain) {
            meanings.direct.named.push(mv);
            // What the engine prints means the same in every position.
            if mv.to_string() == plain {
                return Ok(meanings);
            }
        }
        let mut tokens = without_sources(tokens(&plain));
        if is_broken_card(&tokens) {
            meanings.literal = Err(NotationFault::new(NotationCode::BadCard, text));
        }
        if first_unknown(&tokens).is_none() {
            let under = take_cards_under(&mut tokens);
            for clause in Clause::each_reading(&tokens) {
                meanings.add(&clause, situation);
            }
            if let Some(under) = under {
                meanings.direct.keep_those_on(&under, situation);
                meanings.loose.keep_those_on(&under, situation);
            }
        }
        Ok(meanings)
    }

    fn add(&mut self, clause: &Clause, situation: &Situation<'_>) {
        let game_verbs = Verbs::of(situation.game_verbs);
        let legal = situation.legal_moves;
        let implied = clause.loosely_allowed() & game_verbs & !Verbs::of(NEVER_IMPLIED);
        if !clause.means.is_empty() {
            self.direct.add(clause, clause.verbs() & game_verbs, legal);
            // «Ход» alone is too little to play a card with another verb.
            let has_parts = clause.has_rank() || clause.has_number();
            self.loose.add(clause, implied, if has_parts { legal } else { &[] });
        } else if clause.has_rank() {
            // A number after a bare card is a column, never a centre pile.
            let excluded: &[_] = if clause.has_number() { &[MoveKind::Centre] } else { &[] };
            self.direct.add(clause, implied & !Verbs::of(excluded), legal);
        } else if clause.has_number() && implied.contains(MoveKind::Stake) {
            match (clause.moves(Verbs::of(&[MoveKind::Stake])), &mut self.literal) {
                (Ok(stakes), _) => self.direct.named.extend(stakes),
                (Err(code), Err(fault)) => fault.code = code,
                (Err(_), Ok(_)) => {}
            }
        }
    }
}

impl Candidates {
    fn add(&mut self, clause: &Clause, verbs: Verbs, legal: &[Move]) {
        self.named.extend(clause.moves(verbs).unwrap_or_default());
        let fits = |mv: &&Move| verbs.contains(mv.kind()) && clause.fits(**mv);
        self.fitting.extend(legal.iter().filter(fits));
        if verbs.contains(MoveKind::Column) && !clause.has_number() {
            self.to_any_column.extend(clause.sole_card());
        }
    }

    /// Keeps the moves that go on the cards named. In "8s on 9h" the nine also names the column.
    fn keep_those_on(&mut self, under: &Clause, situation: &Situation<'_>) {
        for &card in &self.to_any_column {
            self.named.extend((0..MAX_COLUMNS as u16).map(|column| Move::Column(card, column)));
        }
        let goes_on = |&mv: &Move| under.fits_cards(&(situation.cards_under)(mv).to_vec(), false);
        self.named.retain(goes_on);
        self.fitting.retain(goes_on);
    }
}

/// Makes "lead 7h" of a chat's command, such as "/lead@somebot 7h" or "/lead_7h".
fn without_command_marks(plain: &str) -> String {
    let Some(command) = plain.strip_prefix('/') else { return plain.into() };
    let (first, rest) = command.split_once(' ').unwrap_or((command, ""));
    let (name, _bot) = first.split_once('@').unwrap_or((first, ""));
    format!("{} {rest}", name.replace('_', " ")).trim().into()
}

/// Whether a text with no verb looks like a card, and is none: "1h", or a rank alone.
fn is_broken_card(tokens: &Tokens<'_>) -> bool {
    if let Some(word) = first_unknown(tokens) {
        return tokens.len() == 1
            && word.chars().count() <= 3
            && word.starts_with(|c: char| c.is_ascii_digit())
            && word.ends_with(char::is_alphabetic);
    }
    let clause = Clause::of(tokens, 0);
    clause.means.is_empty()
        && (clause.has_rank() || clause.has_number())
        && clause.cards().is_none()
}
