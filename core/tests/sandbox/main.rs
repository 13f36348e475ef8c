//! The sandbox, without any screen.

#[cfg(feature = "plane")]
mod heap;
mod lent;
