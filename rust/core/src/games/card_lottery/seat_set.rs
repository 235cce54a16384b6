//! Sets of the lottery's seats as bit masks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SeatSet(u64);

impl SeatSet {
    pub const EMPTY: Self = Self(0);

    pub fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn set(&mut self, seat: usize, is_member: bool) {
        self.0 = self.0 & !(1 << seat) | u64::from(is_member) << seat;
    }

    /// The first member at or to the left of `seat`, wrapping round. The set must not be empty.
    #[inline]
    pub fn first_from(self, seat: usize) -> usize {
        (seat + self.0.rotate_right(seat as u32).trailing_zeros() as usize) % 64
    }

    pub fn to_vec(self) -> Vec<usize> {
        (0..64).filter(|&seat| self.contains(seat)).collect()
    }
}

impl FromIterator<usize> for SeatSet {
    fn from_iter<I: IntoIterator<Item = usize>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat))
    }
}
