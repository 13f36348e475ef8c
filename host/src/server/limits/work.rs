//! The budget of Life work, shared fairly between all fields.
//!
//! The unit is one cell of Life sent as JSON. While the fields want more than the budget, each is
//! held to one ceiling, the highest that fits. So the greediest are slowed first, and a field that wants
//! no more than an equal share is never slowed by the others.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use metrics::gauge;
use parking_lot::Mutex;

use crate::server::refusal::{Code, Refusal};

/// What a tick costs however small its field: a packet and a system call.
const TICK_COST: u64 = 4096;

/// One field gets at most the budget divided by this.
pub const MIN_SHARES: u32 = 8;

/// The most cells in all fields. Each may have a frame waiting for a slow
/// reader, so this bounds memory as the budget bounds CPU.
const MAX_HELD: u64 = 64 << 20;

/// A field up to this size is not held to that: its frame fits in the send window, which every
/// client has anyway. So large fields, however idle, cannot keep small ones out.
const SMALL_FIELD: u64 = 100 * 100;

const FIELDS: &str = "pocketgrid_life_fields";
const DEMAND: &str = "pocketgrid_life_work_wanted";

/// What one field asks of the server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub cells: u64,
    /// The work of a tick, beyond what every tick costs.
    pub work: u64,
}

impl Load {
    fn held(self) -> u64 {
        if self.cells > SMALL_FIELD {
            self.cells
        } else {
            0
        }
    }
}

/// The budget.
#[derive(Clone)]
pub struct Work(Arc<Inner>);

struct Inner {
    /// Work a second.
    budget: u64,
    /// The work a second that one field may do. Read on every tick, so it is outside the lock.
    ceiling: AtomicU64,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// The cells in all fields but small ones.
    held: u64,
    /// How many fields want each amount of work a second.
    demands: BTreeMap<u64, u64>,
}

impl Ledger {
    fn replace_demand(&mut self, old: u64, new: u64) {
        if let Some(count) = self.demands.get_mut(&old) {
            *count -= 1;
            if *count == 0 {
                self.demands.remove(&old);
            }
        }
        if new > 0 {
            *self.demands.entry(new).or_default() += 1;
        }
    }

    /// Max-min fairness: small demands are met in full, and the rest share what is left equally.
    fn ceiling(&self, budget: u64) -> u64 {
        let most = budget / u64::from(MIN_SHARES);
        let (mut left, mut unserved) = (budget, self.demands.values().sum::<u64>());
        for (&demand, &count) in &self.demands {
            if demand > left / unserved {
                return most.min(left / unserved).max(1);
            }
            left -= demand * count;
            unserved -= count;
        }
        most.max(1)
    }
}

impl Work {
    /// A budget of so much work a second; 0 for any amount.
    pub fn new(budget: u64) -> Self {
        metrics::describe_gauge!(FIELDS, "Life streams that are running");
        metrics::describe_gauge!(DEMAND, "Life work a second that the running fields ask for");
        gauge!(FIELDS).set(0);
        gauge!(DEMAND).set(0);
        let budget = if budget == 0 { u64::MAX } else { budget };
        let ledger = Ledger::default();
        let ceiling = AtomicU64::new(ledger.ceiling(budget));
        Self(Arc::new(Inner {
            budget,
            ceiling,
            ledger: Mutex::new(ledger),
        }))
    }

    /// Makes room for a field.
    pub fn claim(&self, load: Load) -> Result<Claim, Refusal> {
        gauge!(FIELDS).increment(1);
        let mut claim = Claim {
            work: self.clone(),
            load: Load::default(),
            demand: 0,
        };
        claim.resize(load)?;
        Ok(claim)
    }
}

/// One field's part of the budget, until it is dropped.
pub struct Claim {
    work: Work,
    load: Load,
    /// The work a second that it last asked for.
    demand: u64,
}

impl Claim {
    pub fn load(&self) -> Load {
        self.load
    }

    /// Changes the load. A refusal leaves it as it was.
    pub fn resize(&mut self, load: Load) -> Result<(), Refusal> {
        let mut ledger = self.work.0.ledger.lock();
        let held = (ledger.held - self.load.held()).saturating_add(load.held());
        if held > MAX_HELD {
            let message = "the server holds as many Life cells as it can; try fewer, or later";
            return Err(Refusal::new(Code::Full, message));
        }
        (ledger.held, self.load) = (held, load);
        Ok(())
    }

    /// Asks for a tick every `wanted`, and returns the time between ticks that the budget allows
    /// for now: `wanted` or longer.
    pub fn pace(&mut self, wanted: Duration) -> Duration {
        const NANOS: u64 = 1_000_000_000;
        let cost = (self.load.work + TICK_COST) * NANOS;
        let wanted_nanos = u64::try_from(wanted.as_nanos()).unwrap_or(u64::MAX);
        self.ask(cost.div_ceil(wanted_nanos.max(1)));
        let ceiling = self.work.0.ceiling.load(Ordering::Relaxed);
        let allowed = Duration::from_nanos(cost / ceiling);
        if allowed > wanted {
            super::reached("life_work", "a stream runs more slowly than it asked to");
        }
        wanted.max(allowed)
    }

    fn ask(&mut self, demand: u64) {
        if demand == self.demand {
            return;
        }
        let Inner {
            budget,
            ceiling,
            ledger,
        } = &*self.work.0;
        let mut ledger = ledger.lock();
        ledger.replace_demand(self.demand, demand);
        ceiling.store(ledger.ceiling(*budget), Ordering::Relaxed);
        gauge!(DEMAND).increment(demand as f64 - self.demand as f64);
        self.demand = demand;
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.ask(0);
        self.work.0.ledger.lock().held -= self.load.held();
        gauge!(FIELDS).decrement(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn load(cells: u64) -> Load {
        Load { cells, work: cells }
    }

    /// A running field whose tick costs 10,000 in all.
    fn field(work: &Work, wanted: Duration) -> Claim {
        let mut claim = work.claim(load(10_000 - TICK_COST)).unwrap();
        claim.pace(wanted);
        claim
    }

    #[test]
    fn one_field_gets_an_eighth_at_most() {
        let work = Work::new(8_000_000);
        assert_eq!(field(&work, MS).pace(MS), 10 * MS);
        assert_eq!(field(&work, MS).pace(11 * MS), 11 * MS);
    }

    #[test]
    fn the_greedy_share_what_the_modest_leave() {
        let work = Work::new(8_000_000);
        let mut modest: Vec<_> = (0..40).map(|_| field(&work, 100 * MS)).collect();
        let mut greedy: Vec<_> = (0..20).map(|_| field(&work, MS)).collect();
        assert_eq!(modest[0].pace(100 * MS), 100 * MS);
        assert_eq!(greedy[0].pace(MS), 50 * MS);

        modest.clear();
        assert_eq!(greedy[0].pace(MS), 25 * MS);
        greedy.truncate(10);
        assert_eq!(greedy[0].pace(MS), 25 * MS / 2);
    }

    #[test]
    fn a_budget_of_zero_slows_no_one() {
        assert_eq!(Work::new(0).claim(load(1 << 20)).unwrap().pace(MS), MS);
    }

    #[test]
    fn cells_past_the_limit_are_refused_until_some_are_freed() {
        let work = Work::new(0);
        let large = work.claim(load(MAX_HELD - 20_000)).unwrap();
        let mut medium = work.claim(load(20_000)).unwrap();
        assert_eq!(
            work.claim(load(SMALL_FIELD + 1)).err().unwrap().code,
            Code::Full
        );
        assert!(work.claim(load(SMALL_FIELD)).is_ok());
        assert_eq!(medium.resize(load(20_001)).unwrap_err().code, Code::Full);
        assert_eq!(medium.resize(load(19_000)), Ok(()));
        drop(large);
        assert_eq!(medium.resize(load(MAX_HELD)), Ok(()));
    }
}
