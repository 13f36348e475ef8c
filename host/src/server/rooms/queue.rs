//! A queue with one reader that costs almost nothing while it is empty.
//!
//! There is one for every connection and every room, and a tokio channel sets aside 32 slots from
//! the start.

use std::collections::VecDeque;

use parking_lot::Mutex;
use tokio::sync::Notify;

pub(crate) struct Queue<T> {
    items: Mutex<VecDeque<T>>,
    filled: Notify,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self {
            items: Mutex::default(),
            filled: Notify::new(),
        }
    }
}

impl<T> Queue<T> {
    pub(crate) fn push(&self, item: T) {
        self.edit(|items| items.push_back(item));
    }

    /// Changes what is waiting, and wakes the reader.
    pub(crate) fn edit(&self, edit: impl FnOnce(&mut VecDeque<T>)) {
        edit(&mut self.items.lock());
        self.filled.notify_one();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.lock().is_empty()
    }

    pub(crate) fn pop(&self) -> Option<T> {
        self.pop_if(|_| true)
    }

    pub(crate) fn pop_if(&self, is_wanted: impl FnOnce(&T) -> bool) -> Option<T> {
        let mut items = self.items.lock();
        let item = items.pop_front_if(|item| is_wanted(item));
        if items.is_empty() {
            items.shrink_to(4);
        }
        item
    }

    /// Waits until there is an item. Cancel-safe.
    pub(crate) async fn filled(&self) {
        while self.is_empty() {
            self.filled.notified().await;
        }
    }
}
