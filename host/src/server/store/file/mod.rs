//! The default store: a redb file, kept by one thread that puts all waiting commits, whichever
//! rooms they are for, into one transaction and one sync.

mod database;
mod locked;
mod opening;
mod overlay;
mod records;
mod reserve;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use tokio::sync::oneshot;

use super::{Answer, Beat, Commit, Key, Node, Outcome, Record, Store, Unavailable};
use database::DatabaseFile;
pub(crate) use opening::OpenError;

/// The least time from one transaction's start to the next one's. A transaction costs far more than
/// a commit within it, so on a disk that syncs quickly this keeps a busy host from spending a whole
/// core on transactions of one commit each.
const SPACING: Duration = Duration::from_millis(4);

type Reply<T> = oneshot::Sender<Result<T, Unavailable>>;

enum Job {
    Load(Key, Reply<Option<Record>>),
    Commit(Commit, Reply<Outcome>),
    Keys(Reply<Vec<Key>>),
    /// Answered with whether the file is full.
    Mend(Reply<bool>),
    Close(Reply<()>),
}

pub(crate) struct File(Sender<Job>);

impl File {
    pub(crate) async fn open(path: PathBuf) -> anyhow::Result<Self> {
        let db = tokio::task::spawn_blocking(move || DatabaseFile::open(&path)).await??;
        let (jobs, waiting) = mpsc::channel();
        thread::Builder::new()
            .name("store".into())
            .spawn(move || run(db, &waiting))?;
        Ok(Self(jobs))
    }

    fn ask<T: Send + 'static>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Answer<'static, T> {
        let (reply, answer) = oneshot::channel();
        // A job that cannot be sent drops its reply, which is the error below.
        let _ = self.0.send(job(reply));
        Box::pin(async { answer.await.map_err(|_| Unavailable::new("it is closed"))? })
    }
}

impl Store for File {
    fn load(&self, key: Key) -> Answer<'_, Option<Record>> {
        self.ask(|reply| Job::Load(key, reply))
    }

    fn commit(&self, commit: Commit) -> Answer<'_, Outcome> {
        self.ask(|reply| Job::Commit(commit, reply))
    }

    fn keys(&self) -> Answer<'_, Vec<Key>> {
        self.ask(Job::Keys)
    }

    /// The file's lock shows that no other node lives, so nothing needs writing.
    fn beat(&self, node: Node, _life: Duration) -> Answer<'_, Beat> {
        Box::pin(async move {
            let is_full = self.ask(Job::Mend).await?;
            let living = vec![node];
            Ok(Beat { living, is_full })
        })
    }

    fn close(&self, _node: Node) -> Answer<'_, ()> {
        self.ask(Job::Close)
    }
}

/// Does jobs until the store is closed or dropped. Whoever asked may have stopped waiting, so a
/// reply that cannot be sent is no error.
fn run(mut db: DatabaseFile, waiting: &Receiver<Job>) {
    while let Ok(first) = waiting.recv() {
        let started = Instant::now();
        let (mut commits, mut replies, mut closing) = (Vec::new(), Vec::new(), None);
        for job in iter::once(first).chain(waiting.try_iter()) {
            match job {
                Job::Load(key, reply) => _ = reply.send(db.load(key)),
                Job::Commit(commit, reply) => {
                    commits.push(commit);
                    replies.push(reply);
                }
                Job::Keys(reply) => _ = reply.send(db.keys()),
                Job::Mend(reply) => _ = reply.send(db.mend()),
                Job::Close(reply) => closing = Some(reply),
            }
        }
        let mut replies = replies.into_iter();
        for group in commits.chunks(db.commits_per_transaction()) {
            let replies = replies.by_ref().take(group.len());
            match db.commit(group) {
                Ok(outcomes) => replies
                    .zip(outcomes)
                    .for_each(|(to, it)| _ = to.send(Ok(it))),
                Err(cause) => replies.for_each(|to| _ = to.send(Err(cause.clone()))),
            }
        }
        if let Some(reply) = closing {
            drop(db);
            let _ = reply.send(Ok(()));
            return;
        }
        // A room on its own waits for each answer, so there would be nothing to gather.
        if commits.len() > 1 {
            thread::sleep(SPACING.saturating_sub(started.elapsed()));
        }
    }
}
