//! The store that ends with the process.

use std::collections::HashMap;
use std::future::ready;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Answer, Change, Key, Node, Outcome, Record, Revision, Store};

#[derive(Default)]
pub struct Memory(Mutex<HashMap<Key, Record>>);

fn at_once<'a, T: Send + 'a>(answer: T) -> Answer<'a, T> {
    Box::pin(ready(Ok(answer)))
}

impl Store for Memory {
    fn load(&self, key: Key) -> Answer<'_, Option<Record>> {
        at_once(self.0.lock().get(&key).cloned())
    }

    fn commit(&self, key: Key, base: Option<Revision>, change: Change) -> Answer<'_, Outcome> {
        let mut records = self.0.lock();
        let current = records.get(&key);
        if current.map(|record| record.revision) != base {
            return at_once(Outcome::Conflict(current.cloned()));
        }
        if let Some(record) = change.applied_to(records.remove(&key)) {
            records.insert(key, record);
        }
        at_once(Outcome::Committed)
    }

    fn keys(&self) -> Answer<'_, Vec<Key>> {
        at_once(self.0.lock().keys().copied().collect())
    }

    fn beat(&self, node: Node, _life: Duration) -> Answer<'_, Vec<Node>> {
        at_once(vec![node])
    }

    fn close(&self, _node: Node) -> Answer<'_, ()> {
        at_once(())
    }
}
