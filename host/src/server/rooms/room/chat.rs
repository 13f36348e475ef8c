//! A room's recent chat. Lines are numbered from 0, so hosts can tell which they have passed on.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Player;

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Who wrote it.
    pub player: Player,
    /// The writer's name at the time.
    pub name: String,
    /// The text, as typed.
    pub text: String,
}

impl Line {
    fn bytes(&self) -> usize {
        self.name.len() + self.text.len()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chat {
    lines: VecDeque<Arc<Line>>,
    /// The length of all their names and texts.
    bytes: usize,
    /// The number of the next line.
    end: u64,
    /// The numbers of the lines that the store holds.
    saved: Range<u64>,
}

impl Chat {
    /// How many lines a room keeps.
    pub(crate) const HISTORY: usize = 100;

    /// The chat that a store holds, from its lines and the number after the last one's.
    pub(super) fn saved(lines: VecDeque<Arc<Line>>, end: u64) -> Self {
        let saved = end.saturating_sub(lines.len() as u64)..end;
        let bytes = lines.iter().map(|line| line.bytes()).sum();
        Self {
            lines,
            bytes,
            end,
            saved,
        }
    }

    /// How many lines are kept, and the length of their names and texts.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.lines.len(), self.bytes)
    }

    pub(crate) fn end(&self) -> u64 {
        self.end
    }

    fn start(&self) -> u64 {
        self.end - self.lines.len() as u64
    }

    /// The lines from number `first` on that are still kept, each with its number.
    pub(crate) fn since(&self, first: u64) -> impl Iterator<Item = (u64, &Arc<Line>)> {
        let skipped = first.saturating_sub(self.start()) as usize;
        (self.start()..self.end).zip(&self.lines).skip(skipped)
    }

    pub(super) fn push(&mut self, line: Line) {
        if self.lines.len() >= Self::HISTORY {
            self.bytes -= self.lines.pop_front().map_or(0, |oldest| oldest.bytes());
        }
        self.bytes += line.bytes();
        self.lines.push_back(Arc::new(line));
        self.end += 1;
    }

    pub(super) fn is_saved(&self) -> bool {
        self.saved.end == self.end
    }

    /// The numbers of the stored lines that were dropped since the last call, and the number of the
    /// first one that was added.
    pub(super) fn take_unsaved(&mut self) -> (Range<u64>, u64) {
        let kept = self.start()..self.end;
        let stored = std::mem::replace(&mut self.saved, kept);
        (stored.start..stored.end.min(self.start()), stored.end)
    }
}
