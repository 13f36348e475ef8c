//! A pattern that has settled.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use hashbrown::HashMap;

use super::cell::{self, Cell};
use super::course::Piece;
use super::{Object, name};

/// Its whole future is that of its pieces, each run alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ash(pub Vec<Piece>);

impl Ash {
    /// The cells of the pieces at any tick, in order. Before it settled, those are not the pattern's.
    pub(crate) fn cells(&self, tick: i64) -> Vec<Cell> {
        cell::sorted(self.0.iter().flat_map(|piece| piece.cells(tick)))
    }

    /// The code of each object.
    pub(crate) fn codes(&self) -> impl Iterator<Item = &str> {
        (self.0.iter().flat_map(|piece| &piece.course.codes)).map(|code| &**code)
    }

    /// How many there are of each: the commonest first, then by name.
    pub(crate) fn objects(&self) -> Vec<Object> {
        let mut counts = HashMap::new();
        self.codes()
            .for_each(|code| *counts.entry(code).or_default() += 1);
        let rank = |(code, count)| (Reverse(count), name(code).unwrap_or(code), code);
        let ranked = BinaryHeap::from_iter(counts.into_iter().map(rank));
        let object = |(Reverse(count), _, code): (_, _, &str)| Object {
            code: code.into(),
            name: name(code),
            count,
        };
        ranked.into_sorted_vec().into_iter().map(object).collect()
    }
}
