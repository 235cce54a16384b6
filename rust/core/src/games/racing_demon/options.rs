//! The house rules of Racing Demon.

use crate::engine::{BySeat, options, word_option};
use crate::model::{Conflict, Error, Expected, Result};

const MAX_DEMON_SIZE: usize = 26;

word_option! {
    /// What may move from one column to another: any run, only entire columns, or nothing.
    ColumnMoves { Runs, Whole, None }
    /// Whether an empty column is filled at once from the demon, or waits for the player to fill
    /// it.
    Refill { Demon, Any }
    /// Whether an empty demon ends the game at once, or only when its seat plays `out`.
    CallOut { Auto, Manual }
    /// What happens at a stall, when no seat can make progress: the stocks are shifted, or the game
    /// ends.
    OnStall { Shift, End }
}

options! {
    /// The house rules of Racing Demon.
    "RacingDemonOptions" {
        /// The number of cards dealt to each demon.
        demon_size: u8 = 13, 1..=26;
        /// The number of columns that each seat has.
        columns: u8 = 4, 1..=8;
        /// The number of cards turned at a time.
        turn_size: u8 = 3, 1..=3;
        /// The points lost for each card left in the demon.
        penalty: u8 = 1, 0..=100;
        /// The extra points for the seat that goes out, by emptying its demon.
        out_bonus: u8 = 0, 0..=100;
        /// The extra points for each of a seat's kings in the centre.
        king_bonus: u8 = 0, 0..=100;
        /// What may move between columns.
        column_moves: ColumnMoves = ColumnMoves::Runs;
        /// Whether an empty column is filled from the demon at once, or by the player.
        refill: Refill = Refill::Demon;
        /// Whether an empty demon ends the game at once, or only when its seat plays `out`.
        call_out: CallOut = CallOut::Auto;
        /// What happens when no seat can make progress: the stocks are shifted, or the game ends.
        on_stall: OnStall = OnStall::Shift;
        /// For each seat, a number added to `demon_size`. It may be negative.
        handicaps: Option<BySeat<i8>> = None;
        /// For each seat, its team's number. The teams with the highest sum of scores win.
        teams: Option<BySeat<u8>> = None;
        /// Whether the demons' top cards stay face down until the race starts.
        hidden_start: bool = false;
    }
}

impl Options {
    /// The American game, Nerts: a `penalty` of 2, [`Refill::Any`] and [`CallOut::Manual`].
    pub fn nerts() -> Self {
        Self { penalty: 2, refill: Refill::Any, call_out: CallOut::Manual, ..Self::default() }
    }

    fn handicap(&self, seat: usize) -> i8 {
        self.handicaps.as_ref().map_or(0, |handicaps| handicaps[seat])
    }

    /// The cards dealt to one seat's demon.
    pub(super) fn demon_of(&self, seat: usize) -> usize {
        self.demon_size.saturating_add_signed(self.handicap(seat)).into()
    }

    /// The options with a card more in one seat's demon, if it has room.
    pub(super) fn grown(self, players: usize, grower: usize) -> Self {
        let grows = |seat| seat == grower && self.demon_of(seat) < MAX_DEMON_SIZE;
        let handicaps = (0..players).map(|seat| self.handicap(seat) + i8::from(grows(seat)));
        Self { handicaps: BySeat::new(&handicaps.collect::<Vec<_>>()).ok(), ..self }
    }

    pub(super) fn check(&self, players: usize) -> Result<()> {
        let check_length = |name, length| {
            if length == players {
                return Ok(());
            }
            Err(Error::argument(name, Expected::OnePerSeat { seats: players }, length))
        };
        if let Some(handicaps) = self.handicaps.as_deref() {
            check_length("handicaps", handicaps.len())?;
            for (seat, &handicap) in handicaps.iter().enumerate() {
                if !(1..=MAX_DEMON_SIZE).contains(&self.demon_of(seat)) {
                    let demon_size = self.demon_size;
                    let max = MAX_DEMON_SIZE;
                    return Err(Conflict::DemonSize { seat, handicap, demon_size, max }.into());
                }
            }
        }
        if let Some(teams) = self.teams.as_deref() {
            check_length("teams", teams.len())?;
            for (seat, &team) in teams.iter().enumerate() {
                if usize::from(team) >= players {
                    let name = format!("teams[{seat}]");
                    return Err(Error::argument(&name, Expected::range(0, players - 1), team));
                }
            }
        }
        Ok(())
    }
}

/// The options that moves need. A position keeps these inline, and the full `Options` behind an
/// `Arc`, since their lists by seat would be slow to copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveOptions {
    pub columns: u8,
    pub turn_size: u8,
    pub penalty: u8,
    pub out_bonus: u8,
    pub king_bonus: u8,
    pub column_moves: ColumnMoves,
    pub refill: Refill,
    pub call_out: CallOut,
    pub on_stall: OnStall,
}

impl MoveOptions {
    pub fn of(options: &Options) -> Self {
        Self {
            columns: options.columns,
            turn_size: options.turn_size,
            penalty: options.penalty,
            out_bonus: options.out_bonus,
            king_bonus: options.king_bonus,
            column_moves: options.column_moves,
            refill: options.refill,
            call_out: options.call_out,
            on_stall: options.on_stall,
        }
    }
}
