//! The rules that are not totalistic: their spellings, and their results beside Golly's.

mod golly;
mod spelling;

use pocketgrid_core::life::AnyRule;

fn rule(spelling: &str) -> AnyRule {
    spelling.parse().unwrap_or_else(|error| panic!("{error}"))
}
