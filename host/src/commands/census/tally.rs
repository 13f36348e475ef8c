//! What has been counted. The same soups give the same tally, however they were shared out and joined.

use std::cmp::Reverse;

use foldhash::HashMap;
use pocketgrid_core::census::Remains;

use super::ranges::Ranges;

/// The soups that are kept: for each object, as the longest-lived, and as never settling.
const SAMPLES: usize = 3;
const LONGEST: usize = 10;
const UNSETTLED: usize = 10_000;

#[derive(Default)]
pub(super) struct Tally {
    pub ranges: Ranges,
    /// By code.
    pub objects: HashMap<String, Found>,
    /// The longest first.
    pub longest: Vec<Run>,
    /// The first of the soups that were given up, and how many there were in all.
    pub unsettled: Vec<Run>,
    pub unsettled_count: u64,
}

#[derive(Default)]
pub(super) struct Found {
    pub count: u64,
    /// The first soups that left one.
    pub samples: Vec<u64>,
}

/// A soup, with how long it ran and its population then.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub index: u64,
    pub ticks: u64,
    pub population: u64,
}

impl Tally {
    /// Counts the objects of a soup that comes after all the others.
    pub(super) fn count(&mut self, index: u64, remains: &Remains) {
        for code in remains.codes() {
            let found = match self.objects.get_mut(code) {
                Some(found) => found,
                None => self.objects.entry(code.into()).or_default(),
            };
            found.count += 1;
            if found.samples.len() < SAMPLES && found.samples.last() != Some(&index) {
                found.samples.push(index);
            }
        }
    }

    /// Likewise notes one that was given up.
    pub(super) fn give_up(&mut self, run: Run) {
        self.unsettled_count += 1;
        self.unsettled
            .extend((self.unsettled.len() < UNSETTLED).then_some(run));
    }

    /// A soup must live this long to be among the longest-lived.
    pub(super) fn record(&self) -> u64 {
        self.longest.get(LONGEST - 1).map_or(0, |run| run.ticks)
    }

    pub(super) fn rank(&mut self, runs: impl IntoIterator<Item = Run>) {
        self.longest.extend(runs);
        (self.longest).sort_by_key(|run| (Reverse(run.ticks), run.index));
        self.longest.truncate(LONGEST);
    }

    /// Adds the tally of other soups.
    pub(super) fn merge(&mut self, other: Self) {
        self.ranges = self.ranges.iter().chain(other.ranges.iter()).collect();
        for (code, more) in other.objects {
            let found = self.objects.entry(code).or_default();
            found.count = found.count.saturating_add(more.count);
            found.samples.extend(more.samples);
            found.samples.sort_unstable();
            found.samples.truncate(SAMPLES);
        }
        self.rank(other.longest);
        self.unsettled_count = self.unsettled_count.saturating_add(other.unsettled_count);
        self.unsettled.extend(other.unsettled);
        self.unsettled.sort_by_key(|run| run.index);
        self.unsettled.truncate(UNSETTLED);
    }

    /// The objects, the commonest first. Of two that are as common, a still life comes first, so that
    /// the list ends with those that people search for.
    pub(super) fn ranked(&self) -> Vec<(&str, &Found)> {
        let mut objects = Vec::from_iter(self.objects.iter().map(|(code, it)| (&code[..], it)));
        objects.sort_by_key(|&(code, found)| (Reverse(found.count), !code.starts_with("xs"), code));
        objects
    }

    /// About the bytes that its objects take.
    pub(super) fn bytes(&self) -> usize {
        self.objects.keys().map(|code| code.len() + 150).sum()
    }
}
