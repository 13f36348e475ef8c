//! Moments that a plane can go back to.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::set::Id;
use super::tree::Tree;
use crate::life::AnyRule;

/// A plane's cells, tick and rule at one moment: see [`Plane::snapshot`](super::Plane::snapshot).
///
/// It shares its cells with the plane, which keeps them, within its limit on memory, until every
/// clone of the snapshot is dropped.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub(super) root: Arc<Root>,
    pub(super) tick: u64,
    pub(super) rule: AnyRule,
}

impl Snapshot {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The rule at that time.
    pub fn rule(&self) -> AnyRule {
        self.rule
    }
}

/// A tree whose id the collector keeps up to date.
#[derive(Debug)]
pub(super) struct Root {
    level: usize,
    id: AtomicU32,
}

/// The trees of one plane's snapshots.
#[derive(Default)]
pub(super) struct Held(Vec<Arc<Root>>);

/// Snapshots stay with the original.
impl Clone for Held {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Held {
    pub(super) fn hold(&mut self, Tree { level, id }: Tree) -> Arc<Root> {
        if self.0.len() == self.0.capacity() {
            self.release();
            self.0.reserve(self.0.len());
        }
        let id = AtomicU32::new(id);
        let root = Arc::new(Root { level, id });
        self.0.push(Arc::clone(&root));
        root
    }

    /// The snapshot's cells, if it is one of these.
    pub(super) fn tree(&self, snapshot: &Snapshot) -> Option<Tree> {
        let mut newest_first = self.0.iter().rev();
        let root = newest_first.find(|root| Arc::ptr_eq(root, &snapshot.root))?;
        Some(Tree {
            level: root.level,
            id: root.id.load(Relaxed),
        })
    }

    /// Lets go of the trees whose snapshots are all dropped.
    pub(super) fn release(&mut self) {
        self.0.retain(|root| Arc::strong_count(root) > 1);
    }

    pub(super) fn visit(&mut self, mut visit: impl FnMut(usize, &mut Id)) {
        for root in &self.0 {
            let mut id = root.id.load(Relaxed);
            visit(root.level, &mut id);
            root.id.store(id, Relaxed);
        }
    }
}
