//! Ambient Life never sticks, and never cuts a lively soup short, by a judge that forgets nothing.

use std::collections::HashMap;

use pocketgrid_core::Rng;
use pocketgrid_core::widgets::Colors;

use crate::WHITE_ON_BLACK;
use crate::ambient::show;

/// The steps in an hour at the usual pace.
const HOUR: u32 = 36_000;

/// All that a soup has been.
#[derive(Default)]
struct Record {
    /// The latest tick of each state, by a hash of its cells.
    ticks: HashMap<u64, usize>,
    populations: Vec<u64>,
    /// The tick at which the cells first repeated, and their period.
    cycle: Option<(usize, usize)>,
}

impl Record {
    /// Whether each of the last `ticks` populations is that of `period` ticks before.
    fn has_rhythm(&self, period: usize, ticks: usize) -> bool {
        let latest = self.populations.iter().rev();
        self.populations.len() >= period + ticks
            && latest
                .clone()
                .zip(latest.skip(period))
                .take(ticks)
                .all(|(a, b)| a == b)
    }
}

fn watch(width: u32, height: u32, seed: u64, steps: u32) {
    let mut life = show(width, height, WHITE_ON_BLACK, seed);
    let (mut record, mut ending) = (Record::default(), 0);
    for step in 0..steps {
        let place = || format!("{width}×{height}, seed {seed}, step {step}");
        life.step();
        if ending > 0 && life.has_settled() {
            ending += 1;
            assert!(ending <= 80, "it lingers: {}", place());
            continue;
        }
        ending = 0;
        let (cells, tick) = (life.grid(), record.populations.len());
        record.populations.push(cells.population());
        let words = (0..height).flat_map(|y| cells.row(y));
        let hash = words.fold(0, |hash, &word| Rng::new(hash ^ word as u64).next_u64());
        if let Some(earlier) = record.ticks.insert(hash, tick) {
            record.cycle.get_or_insert((tick, tick - earlier));
        }
        if life.has_settled() {
            let only_ships = (12..=72)
                .step_by(12)
                .any(|period| record.has_rhythm(period, 24));
            let is_over = cells.population() == 0 || record.cycle.is_some() || only_ships;
            assert!(is_over, "it was cut short: {}", place());
            (record, ending) = (Record::default(), 1);
            continue;
        }
        let in_time = match record.cycle {
            Some((first, ..=12)) => tick <= first + 12,
            Some((first, _)) => tick <= 3 * first,
            None => true,
        };
        assert!(
            in_time && !record.has_rhythm(60, 264),
            "it is stuck: {}",
            place()
        );
    }
}

fn watch_every_size(seed: u64, steps: u32) {
    for width in 1..=64 {
        for height in 1..=64 {
            watch(
                width,
                height,
                seed << 16 | u64::from(width << 8 | height),
                steps,
            );
        }
    }
}

#[test]
fn an_hour_on_common_matrices() {
    for (width, height) in [(1, 1), (60, 1), (5, 5), (8, 8), (16, 16), (32, 8), (64, 32)] {
        (0..20).for_each(|seed| watch(width, height, seed, HOUR));
    }
}

#[test]
fn a_minute_on_every_size() {
    watch_every_size(0, HOUR / 60);
}

/// Each size has a seed of its own, and an hour holds from tens to thousands of soups.
#[test]
#[ignore = "takes a minute"]
fn an_hour_on_every_size() {
    watch_every_size(1, HOUR);
}

#[test]
fn cubes_give_way_before_they_are_a_few_specks() {
    let mut life = show(240, 240, Colors::NIGHT, 1);
    let mut populations = vec![];
    for _ in 0..2 * HOUR {
        life.step();
        if life.shows_cubes() && !life.has_settled() {
            populations.push(life.grid().population());
        }
    }
    let specks = populations.iter().filter(|&&it| it <= 10).count();
    assert!(populations.len() > 2000 && specks * 100 < populations.len());
}
