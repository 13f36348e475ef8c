//! The sandbox, without any screen.

mod lent;
