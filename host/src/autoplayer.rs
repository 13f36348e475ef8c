//! The core's expert, with its storage.

use std::sync::OnceLock;

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Board, Expert, Merge, SlideTable};

/// The autoplayer's move, or `None` if the board is stuck. It blocks for about a millisecond.
pub fn choose(board: Board, merge: Merge) -> Option<Direction> {
    choose_within(board, merge, Expert::NODES)
}

pub(crate) fn choose_within(board: Board, merge: Merge, nodes: u32) -> Option<Direction> {
    Expert::new(table(merge), &mut words()).choose(board, nodes)
}

/// The process's one table for a rule, built on first use.
fn table(merge: Merge) -> SlideTable<'static> {
    static TABLES: [OnceLock<SlideTable>; Merge::ALL.len()] = [const { OnceLock::new() }; _];
    *TABLES[merge as usize].get_or_init(|| SlideTable::new(Box::leak(words()), merge))
}

/// Storage that never passes through the stack.
fn words<const N: usize>() -> Box<[u64; N]> {
    vec![0; N].try_into().expect("the vector has N words")
}
