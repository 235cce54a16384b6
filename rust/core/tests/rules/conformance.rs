//! Recorded games from a separate implementation of the rules.

use std::path::Path;

use cardrules::{CardLottery, Deck, End, Game, Move, Position, RacingDemon};
use serde::Deserialize;
use serde_json::Value;

use crate::tables::config;

#[derive(Deserialize)]
struct Recorded {
    game: String,
    players: usize,
    options: Value,
    decks: Vec<Deck>,
    /// A seat, its legal moves (sorted as text and joined by commas), and the move that it played.
    steps: Vec<(usize, String, String)>,
    end: Option<End>,
    scores: Vec<i64>,
}

fn replay<P: Position>(line: usize, recorded: &Recorded) {
    let config = config::<P>(recorded.players, &recorded.options);
    let mut game = Game::from_decks(config, &recorded.decks).unwrap();
    for (step, (seat, legal, played)) in recorded.steps.iter().enumerate() {
        let moves = game.legal_moves(*seat).unwrap();
        let mut texts: Vec<_> = moves.iter().map(Move::to_string).collect();
        let chosen = texts.iter().position(|text| text == played);
        texts.sort();
        assert_eq!(texts.join(","), *legal, "line {line}, step {step}");
        game.play(*seat, chosen.map_or_else(|| played.parse().unwrap(), |at| moves[at])).unwrap();
    }
    assert_eq!(game.position().end(), recorded.end, "line {line}");
    assert_eq!(game.position().scores(), recorded.scores, "line {line}");
}

#[test]
fn recorded_games_replay() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    if !root.join("rust/core").exists() {
        return eprintln!("skipped: the packaged crate has no recorded games");
    }
    let text = std::fs::read_to_string(root.join("tests/conformance.jsonl")).unwrap();
    assert!(!text.is_empty());
    for (line, text) in (1..).zip(text.lines()) {
        let recorded: Recorded = serde_json::from_str(text).unwrap();
        match recorded.game.as_str() {
            "RacingDemon" => replay::<RacingDemon>(line, &recorded),
            _ => replay::<CardLottery>(line, &recorded),
        }
    }
}
