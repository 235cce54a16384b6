//! Collecting every fault of a position, not just the first.

pub(crate) type Faults = Vec<String>;

/// Notes a fault unless the condition holds. The message is only built when it is needed.
macro_rules! ensure {
    ($faults:expr, $holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            $faults.push(format!($($message)+));
        }
    };
}
pub(crate) use ensure;
