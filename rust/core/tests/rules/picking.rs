//! Playouts draw from exactly the moves that are listed.

use cardrules::{CardLottery, Game, Position, RacingDemon, Seed};

use crate::tables::{Chooser, config, json};

fn each_move_has_one_number<P: Position>(options: &str) {
    for seed in 0..20 {
        let mut game = Game::from_seed(config::<P>(3, &json(options)), Seed::from(seed));
        let mut chooser = Chooser(seed);
        loop {
            for seat in 0..3 {
                let listed = game.position().legal_moves(seat);
                let pick = |number| {
                    game.position().pick_move(seat, |count| {
                        assert_eq!(count, listed.len().max(1));
                        number
                    })
                };
                let picked: Vec<_> = (0..listed.len().max(1)).filter_map(pick).collect();
                assert_eq!(picked.len(), listed.len());
                assert!(listed.iter().all(|mv| picked.contains(mv)), "{listed:?} {picked:?}");
            }
            let Some(entry) = chooser.next(game.position()) else { break };
            game.submit(entry, None).unwrap();
        }
    }
}

#[test]
fn in_a_race() {
    each_move_has_one_number::<RacingDemon>("{}");
    each_move_has_one_number::<RacingDemon>(r#"{"refill": "any", "call_out": "manual"}"#);
    each_move_has_one_number::<RacingDemon>(r#"{"columns": 8, "demon_size": 26, "turn_size": 1}"#);
}

#[test]
fn in_a_lottery() {
    for options in ["{}", r#"{"undercut": "when_unable"}"#, r#"{"variant": "tricks"}"#] {
        each_move_has_one_number::<CardLottery>(options);
    }
}
