//! How a programming language spells values and argument names.

/// A programming language's spellings, for [`Error::message`](crate::Error::message).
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

impl Dialect {
    /// The spellings of saves and messages, which `Display` uses.
    pub const JSON: Self = Self { yes: "true", no: "false", null: "null", name: str::to_owned };
}
