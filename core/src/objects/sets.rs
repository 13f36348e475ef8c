//! Things that are joined into sets: union-find.

use alloc::vec::Vec;

/// For each thing, one that is in its set and comes no later.
#[derive(Default)]
pub(super) struct Sets(Vec<u32>);

impl Sets {
    /// Starts again, with each of `count` things alone.
    pub(super) fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count as u32);
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    fn first(&mut self, mut thing: usize) -> usize {
        loop {
            let parent = self.0[thing] as usize;
            if self.0[parent] as usize == parent {
                return parent;
            }
            self.0[thing] = self.0[parent];
            thing = self.0[parent] as usize;
        }
    }

    /// Numbers the sets by their first things. Gives each thing's number, and how many there are.
    /// Nothing can be joined after this.
    pub(super) fn number(&mut self) -> (&[u32], usize) {
        let mut count = 0;
        for thing in 0..self.0.len() {
            let parent = self.0[thing] as usize;
            self.0[thing] = count;
            self.0[thing] = self.0[parent];
            count += u32::from(parent == thing);
        }
        (&self.0, count as usize)
    }
}
