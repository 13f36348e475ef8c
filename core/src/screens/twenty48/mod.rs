//! The screens for 2048: alone, and shared through a link.

mod arrangement;
mod shared;
mod solo;
mod swipe;

pub(super) use shared::Shared;
pub(super) use solo::{Attempt, Solo};
