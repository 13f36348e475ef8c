//! Running soups on many threads, a spell at a time.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use parking_lot::Mutex;
use pocketgrid_core::census::{Census, Outcome};
use signal_hook::consts::signal;
use signal_hook::flag;

use super::ranges::Ranges;
use super::tally::{Run, Tally};

/// The time between two chances to save.
const SPELL: Duration = Duration::from_secs(20);
/// A thread takes as many soups at once as it ran in this time, and at most [`MAX_BATCH`].
const BATCH: Duration = Duration::from_millis(2);
const MAX_BATCH: u64 = 64;
/// A search stops when its objects take this much, as they can under a rule in which no two are alike.
const MAX_BYTES: usize = 256 << 20;
/// The soups that may be long-lived, and wait to be measured.
const MAX_WAITING: usize = 4096;
/// Not SIGHUP: to catch that would undo `nohup`, and end a search when its owner logs out.
const SIGNALS: [i32; 2] = [signal::SIGINT, signal::SIGTERM];
const TEMPLATE: &str = "{human_pos} of {human_len} soups {wide_bar} {rate} a second, {eta} left";

pub(super) struct Search {
    /// One for each thread.
    censuses: Vec<Census>,
    left: Mutex<Ranges>,
    is_interrupted: Arc<AtomicBool>,
    is_full: bool,
    bar: ProgressBar,
}

impl Search {
    /// From now on, the [`SIGNALS`] end the search. A second does no more than the first, since
    /// `timeout` sends two.
    pub(super) fn new(census: Census, soups: Ranges, threads: usize) -> Result<Self> {
        let is_interrupted = Arc::default();
        for signal in SIGNALS {
            flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
        };
        let bar = ProgressBar::new(soups.count()).with_finish(ProgressFinish::AndClear);
        Ok(Self {
            censuses: vec![census; soups.count().clamp(1, threads as u64) as usize],
            left: Mutex::new(soups),
            is_interrupted,
            is_full: false,
            bar: bar.with_style(ProgressStyle::with_template(TEMPLATE)?.with_key("rate", rate)),
        })
    }

    /// Adds a spell's soups to `tally`, and gives whether there will be another.
    pub(super) fn goes_on(&mut self, tally: &mut Tally) -> bool {
        let (end, record) = (Instant::now() + SPELL, tally.record());
        let (left, bar, is_interrupted) = (&self.left, &self.bar, &self.is_interrupted);
        let work = |census: &mut Census| {
            let mut share = Share::new(census, record);
            let (mut most, mut now) = (1, Instant::now());
            while now < end && !is_interrupted.load(Relaxed) {
                let Some(soups) = left.lock().take(most) else {
                    break;
                };
                bar.inc(soups.end - soups.start);
                share.run(soups);
                let began = std::mem::replace(&mut now, Instant::now());
                most = if now - began < BATCH {
                    2 * most
                } else {
                    most / 2
                }
                .clamp(1, MAX_BATCH);
            }
            share.finish()
        };
        thread::scope(|scope| {
            let spawn = |census| scope.spawn(|| work(census));
            for thread in Vec::from_iter(self.censuses.iter_mut().map(spawn)) {
                tally.merge(
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
        });
        self.is_full = tally.bytes() > MAX_BYTES;
        !(self.left.get_mut().is_empty() || self.is_full || self.is_interrupted.load(Relaxed))
    }

    /// Fails if some soups were not run.
    pub(super) fn finish(self) -> Result<()> {
        if !self.left.into_inner().is_empty() {
            let limit = MAX_BYTES >> 20;
            ensure!(
                !self.is_full,
                "the codes of its objects have passed {limit} MiB"
            );
            anyhow::bail!("interrupted");
        }
        Ok(())
    }
}

/// One thread's soups in one spell.
struct Share<'a> {
    census: &'a mut Census,
    tally: Tally,
    ranges: Vec<Range<u64>>,
    /// A soup must live this long to be of note.
    record: u64,
    /// Soups that may have: each index, after the tick by which it had settled.
    waiting: Vec<(Reverse<u64>, u64)>,
}

impl<'a> Share<'a> {
    fn new(census: &'a mut Census, record: u64) -> Self {
        Self {
            census,
            tally: Tally::default(),
            ranges: Vec::new(),
            record,
            waiting: Vec::new(),
        }
    }

    fn run(&mut self, soups: Range<u64>) {
        for index in soups.clone() {
            match self.census.run(index) {
                Outcome::Settled(remains) => {
                    self.tally.count(index, &remains);
                    if remains.settled_by() >= self.record {
                        self.waiting.push((Reverse(remains.settled_by()), index));
                    }
                }
                Outcome::Unsettled { ticks, population } => self.tally.give_up(Run {
                    index,
                    ticks,
                    population,
                }),
            }
        }
        self.ranges.push(soups);
        if self.waiting.len() >= MAX_WAITING {
            self.measure();
        }
    }

    /// Finds the lifespans of the waiting soups, for as long as they may set a record.
    fn measure(&mut self) {
        self.waiting.sort_unstable();
        for (Reverse(settled_by), index) in self.waiting.drain(..) {
            if settled_by < self.record {
                break;
            }
            self.tally
                .rank(self.census.lifespan(index).map(|(ticks, population)| Run {
                    index,
                    ticks,
                    population,
                }));
            self.record = self.record.max(self.tally.record());
        }
    }

    fn finish(mut self) -> Tally {
        self.measure();
        self.tally.ranges = self.ranges.into_iter().collect();
        self.tally
    }
}
