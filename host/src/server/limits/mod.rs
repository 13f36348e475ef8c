//! The budgets that clients share: connections, rates and Life work.

mod bucket;
mod slots;
mod work;

pub use bucket::Bucket;
pub use slots::{Slot, Slots};
pub use work::{Claim, Work};
