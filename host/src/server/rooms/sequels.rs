//! The ids and versions of sequels: the rooms in which games go on after their own have ended.
//!
//! An ended room leaves nothing in the store, so its sequel's id is worked out from its own. A
//! sequel is in turn its own sequel, so friends meet in it however often each has continued. One
//! record, which all hosts share, holds a secret that keeps clients from choosing such an id, and a
//! version that keeps each new room of an id above the last.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::heartbeat::Heartbeat;
use super::refusals;
use super::secret::{self, RoomId};
use crate::server::refusal::{Code, Refusal};
use crate::server::store::{Change, Commit, Key, Outcome, Part, Record};

/// The record's name, which is no room's.
pub(crate) const KEY: Key = *b"-continued-games";
/// Its one part: the format's number and the [`Sequels`], in postcard.
const PART: Part = 0;
const FORMAT: u32 = 1;

/// A sequel's id is so many letters that sign the first room's id, and then five that sign those.
const STEM: usize = 11;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Sequels {
    secret: [u64; 2],
    /// Above the version of every sequel that has ended.
    pub first_version: u64,
}

impl Sequels {
    /// `None` until the first game is continued.
    pub(crate) async fn load(heartbeat: &Heartbeat) -> Result<Option<Self>, Refusal> {
        let record = heartbeat.store.load(KEY).await;
        let record = record.map_err(|cause| heartbeat.refuse(&cause))?;
        record.as_ref().map(Self::read).transpose()
    }

    /// Makes the record if there is none, and has every later sequel start at `version` or above.
    pub(crate) async fn raise(heartbeat: &Heartbeat, version: u64) -> Result<Self, Refusal> {
        let failed = |cause| heartbeat.refuse(&cause);
        let mut record = heartbeat.store.load(KEY).await.map_err(failed)?;
        loop {
            let secret = match record.as_ref().map(Self::read).transpose()? {
                Some(sequels) if sequels.first_version >= version => return Ok(sequels),
                Some(sequels) => sequels.secret,
                None => [secret::random(), secret::random()],
            };
            let sequels = Self {
                secret,
                first_version: version,
            };
            let bytes = postcard::to_stdvec(&(FORMAT, sequels)).expect("it is only numbers");
            let commit = heartbeat.store.commit(Commit {
                key: KEY,
                base: record.map(|record| record.revision),
                change: Change::Write {
                    revision: secret::random(),
                    parts: vec![(PART, Some(bytes))],
                },
                even_if_full: heartbeat.is_full(),
            });
            match commit.await.map_err(failed)? {
                Outcome::Committed => return Ok(sequels),
                Outcome::Conflict(current) => record = current,
            }
        }
    }

    fn read(record: &Record) -> Result<Self, Refusal> {
        match record.parts.get(&PART).map(|it| postcard::from_bytes(it)) {
            Some(Ok((FORMAT, sequels))) => Ok(sequels),
            _ => Err(Refusal::new(
                Code::Ended,
                format!(
                    "{}, and the store's record of continued games is damaged or too new",
                    refusals::ended()
                ),
            )),
        }
    }

    /// The room in which the game of `id` goes on.
    pub(crate) fn after(&self, id: RoomId) -> RoomId {
        let sealed = |mut id: Key| {
            let (stem, seal) = id.split_at_mut(STEM);
            seal.copy_from_slice(&self.sign(stem)[STEM..]);
            RoomId(id)
        };
        match sealed(id.0) == id {
            true => id,
            false => sealed(self.sign(&id.0)),
        }
    }

    /// Letters that nobody can work out from `text` without the secret, nor `text` from them.
    fn sign(&self, text: &[u8]) -> Key {
        let secret = self.secret.map(u64::to_le_bytes);
        let hash = Sha256::new().chain_update(secret.as_flattened());
        let hash = hash.chain_update(text).finalize();
        let mut words = hash.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        secret::spell(|| words.next().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A stored secret must lead to the same rooms in every release.
    #[test]
    fn a_record_of_format_1_gives_the_same_ids() {
        let mut record = Record::default();
        record.parts.insert(0, vec![1, 7, 0xAC, 0x02, 15]);
        let sequels = Sequels::read(&record).unwrap();
        let sequel = sequels.after(RoomId(*b"AAAAAAAAAAAAAAAA"));
        assert_eq!(sequel.to_string(), "2Nw8oEQwZsoyXKv6");
        assert_eq!((sequels.after(sequel), sequels.first_version), (sequel, 15));
    }
}
