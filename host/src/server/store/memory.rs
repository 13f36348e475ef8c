//! The store that ends with the process.

use std::collections::HashMap;
use std::future::ready;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Answer, Beat, Commit, Key, Node, Outcome, Record, Store};

#[derive(Default)]
pub(crate) struct Memory(Mutex<HashMap<Key, Record>>);

fn at_once<'a, T: Send + 'a>(answer: T) -> Answer<'a, T> {
    Box::pin(ready(Ok(answer)))
}

impl Store for Memory {
    fn load(&self, key: Key) -> Answer<'_, Option<Record>> {
        at_once(self.0.lock().get(&key).cloned())
    }

    fn commit(&self, commit: Commit) -> Answer<'_, Outcome> {
        let key = commit.key;
        let mut records = self.0.lock();
        let current = records.get(&key);
        if current.map(|record| record.revision) != commit.base {
            return at_once(Outcome::Conflict(current.cloned()));
        }
        if let Some(record) = commit.change.applied_to(records.remove(&key)) {
            records.insert(key, record);
        }
        at_once(Outcome::Committed)
    }

    fn keys(&self) -> Answer<'_, Vec<Key>> {
        at_once(self.0.lock().keys().copied().collect())
    }

    fn beat(&self, node: Node, _life: Duration) -> Answer<'_, Beat> {
        at_once(Beat {
            living: vec![node],
            is_full: false,
        })
    }

    fn close(&self, _node: Node) -> Answer<'_, ()> {
        at_once(())
    }
}
