//! Where rooms are kept: small records that change by compare-and-swap.
//!
//! A store knows nothing of games. A [`Record`] is a set of numbered parts under one [`Revision`],
//! so a move rewrites two parts and leaves the chat and the other seats alone.

mod default;
mod file;
mod location;
mod memory;
mod redis;

#[cfg(test)]
mod contract;

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::mpsc;

pub(crate) use default::open_default;
pub(crate) use location::Location;

/// A record's name.
pub(crate) type Key = [u8; 16];

/// The number of a part of a record. `Part::MAX` is the store's own.
pub(crate) type Part = u64;

/// Names one state of a record.
///
/// Revisions are random and only compared for equality. A counter could repeat after a Redis server
/// had lost its last writes, and a commit would then be applied to a state that it was not made for.
pub(crate) type Revision = u64;

/// One run of one host.
pub(crate) type Node = u64;

/// Told the key of each record that another host changes. Notices are lost only while the store is
/// [`Unavailable`], and some call then says so.
pub(crate) type Notices = mpsc::UnboundedSender<Key>;

/// What a store's calls return.
pub(crate) type Answer<'a, T> = BoxFuture<'a, Result<T, Unavailable>>;

/// A store's calls are atomic, and a commit is as durable as the store can make it before it is
/// answered.
pub trait Store: Send + Sync {
    /// The record of that name, if there is one. If the name holds something that is not a record,
    /// the result has no parts, and the store is not at fault.
    fn load(&self, key: Key) -> Answer<'_, Option<Record>>;

    /// Applies a change if the record is still at the commit's base.
    ///
    /// After an error the change may have been applied, or may yet be.
    fn commit(&self, commit: Commit) -> Answer<'_, Outcome>;

    /// The name of every record.
    fn keys(&self) -> Answer<'_, Vec<Key>>;

    /// Says that `node` lives for `life` from now, and lists the living nodes. A store that has
    /// failed mends itself here, so the answer also tells whether it works.
    fn beat(&self, node: Node, life: Duration) -> Answer<'_, Beat>;

    /// Ends `node`'s life at once and lets go of the store.
    fn close(&self, node: Node) -> Answer<'_, ()>;
}

/// All that is stored under one key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The base for the next commit.
    pub revision: Revision,
    /// The parts, by number.
    pub parts: BTreeMap<Part, Vec<u8>>,
}

/// A change to one record.
#[derive(Clone, Debug)]
pub struct Commit {
    /// The record's name.
    pub key: Key,
    /// The revision that the change was made for, or `None` for a new record.
    pub base: Option<Revision>,
    /// What to write or remove.
    pub change: Change,
    /// Whether a full store must take it too. Such a commit adds next to nothing.
    pub even_if_full: bool,
}

/// What a heartbeat learns.
#[derive(Debug, PartialEq, Eq)]
pub struct Beat {
    /// The nodes whose lives have not run out.
    pub living: Vec<Node>,
    /// Whether the store is out of space. It still reads, removes, and takes the commits that are
    /// marked [`Commit::even_if_full`].
    pub is_full: bool,
}

/// What a commit does to a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Changes some parts and keeps the others.
    Write {
        /// The record's next revision.
        revision: Revision,
        /// Each part's new bytes, which are never empty, or `None` to remove it.
        parts: Vec<(Part, Option<Vec<u8>>)>,
    },
    /// Removes the record and all of its parts.
    Remove,
}

impl Change {
    /// What is left of `record` after this change.
    pub fn applied_to(self, record: Option<Record>) -> Option<Record> {
        let Self::Write { revision, parts } = self else {
            return None;
        };
        let mut record = record.unwrap_or_default();
        record.revision = revision;
        for (part, bytes) in parts {
            match bytes {
                Some(bytes) => record.parts.insert(part, bytes),
                None => record.parts.remove(&part),
            };
        }
        Some(record)
    }
}

/// How a commit went.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The change is applied.
    Committed,
    /// Another commit came first and left this. Having it at once, the loser retries as fast as the
    /// winner makes its next commit, so a busy host cannot starve the others.
    Conflict(Option<Record>),
}

/// Why the store cannot be reached or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(String);

impl Unavailable {
    /// A failure with this cause.
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
