//! Noticing that a soup has settled.

/// Watches the population. In a settled field it goes round a short cycle, even while gliders
/// cross a torus and the cells themselves take thousands of ticks to repeat.
#[derive(Default)]
pub(super) struct Stagnation {
    /// The latest samples, newest first.
    samples: [u32; 5],
    /// The ticks since the last sample.
    ticks: u8,
    /// How many samples in a row have been repeats.
    repeats: u8,
}

impl Stagnation {
    /// With five samples kept, this sees periods 1 to 6, 8, 10, 12, 15 and 30 among others.
    const INTERVAL: u8 = 6;
    const PATIENCE: u8 = 4;

    /// Counts some ticks, and says whether the field has settled.
    pub(super) fn pass(&mut self, ticks: u64, population: u32) -> bool {
        self.ticks += ticks.min(Self::INTERVAL.into()) as u8;
        if self.ticks >= Self::INTERVAL {
            let repeat = self.samples.contains(&population);
            self.repeats = if repeat {
                self.repeats.saturating_add(1)
            } else {
                0
            };
            let [a, b, c, d, _] = self.samples;
            (self.samples, self.ticks) = ([population, a, b, c, d], 0);
        }
        population == 0 || self.repeats >= Self::PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settles(mut populations: impl Iterator<Item = u32>) -> bool {
        let mut stagnation = Stagnation::default();
        populations.any(|population| stagnation.pass(1, population))
    }

    #[test]
    fn short_cycles_settle_and_growth_does_not() {
        for period in [1, 2, 3, 4, 5, 6, 8, 15, 30] {
            assert!(settles((0..60).map(|tick| 50 + tick % period)), "{period}");
        }
        assert!(settles([0].into_iter()));
        assert!(!settles(1..1000));
    }
}
