//! A set of verbs.

use std::ops::{BitAnd, BitOr, Not};

use strum::VariantArray;

use crate::model::MoveKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Verbs(u32);

impl Verbs {
    pub const NONE: Self = Self(0);

    pub fn of(kinds: &[MoveKind]) -> Self {
        Self(kinds.iter().fold(0, |set, &kind| set | 1 << kind as u32))
    }

    pub fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }

    pub fn contains(self, kind: MoveKind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = MoveKind> {
        MoveKind::VARIANTS.iter().copied().filter(move |&kind| self.contains(kind))
    }
}

impl BitAnd for Verbs {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Verbs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Verbs {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
