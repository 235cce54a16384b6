//! How error messages spell values and argument names, which depends on the caller's language.

use std::sync::OnceLock;

/// A programming language's spellings. Until a binding adopts its own, they are JSON's.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The spelling of true.
    pub yes: &'static str,
    /// The spelling of false.
    pub no: &'static str,
    /// The spelling of null.
    pub null: &'static str,
    /// Converts the snake-case name of an argument or an attribute.
    pub name: fn(&str) -> String,
}

static ADOPTED: OnceLock<Dialect> = OnceLock::new();

impl Dialect {
    /// The spellings of saves and messages.
    pub const JSON: Self = Self { yes: "true", no: "false", null: "null", name: str::to_owned };

    /// Makes all later errors use these spellings. Each binding links its own copy of the core, and
    /// calls this as it loads.
    pub fn adopt(self) {
        ADOPTED.get_or_init(|| self);
    }

    pub(crate) fn current() -> Self {
        ADOPTED.get().copied().unwrap_or(Self::JSON)
    }
}

/// An argument or an attribute, as the caller types it.
pub(crate) fn spelt(name: &str) -> String {
    (Dialect::current().name)(name)
}
