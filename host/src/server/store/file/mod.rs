//! The default store: a redb file, kept by one thread that puts all waiting commits, whichever
//! rooms they are for, into one transaction and one sync.

mod opening;
mod records;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use redb::Database;
use tokio::sync::oneshot;

use super::{Answer, Change, Key, Node, Outcome, Record, Revision, Store, Unavailable};
use records::Commit;

/// The least time from one transaction's start to the next one's. A transaction costs far more than
/// a commit within it, so on a disk that syncs quickly this keeps a busy host from spending a whole
/// core on transactions of one commit each.
const SPACING: Duration = Duration::from_millis(4);

type Reply<T> = oneshot::Sender<Result<T, Unavailable>>;

enum Job {
    Load(Key, Reply<Option<Record>>),
    Commit(Commit, Reply<Outcome>),
    Keys(Reply<Vec<Key>>),
    Mend(Reply<()>),
    Close(Reply<()>),
}

pub struct File(Sender<Job>);

impl File {
    pub async fn open(path: PathBuf) -> anyhow::Result<Self> {
        let opening = move || opening::open(&path).map(|database| (database, path));
        let (database, path) = tokio::task::spawn_blocking(opening).await??;
        let keeper = Keeper {
            database: Ok(database),
            path,
        };
        let (jobs, waiting) = mpsc::channel();
        thread::Builder::new()
            .name("store".into())
            .spawn(move || keeper.run(&waiting))?;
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

    fn commit(&self, key: Key, base: Option<Revision>, change: Change) -> Answer<'_, Outcome> {
        self.ask(|reply| Job::Commit(Commit { key, base, change }, reply))
    }

    fn keys(&self) -> Answer<'_, Vec<Key>> {
        self.ask(Job::Keys)
    }

    /// The file's lock shows that no other node lives, so nothing needs writing.
    fn beat(&self, node: Node, _life: Duration) -> Answer<'_, Vec<Node>> {
        Box::pin(async move { self.ask(Job::Mend).await.map(|()| vec![node]) })
    }

    fn close(&self, _node: Node) -> Answer<'_, ()> {
        self.ask(Job::Close)
    }
}

struct Keeper {
    /// redb refuses everything after an I/O error until it is reopened, so an error replaces it.
    database: Result<Database, Unavailable>,
    path: PathBuf,
}

impl Keeper {
    /// Does jobs until the store is closed or dropped. Whoever asked may have stopped waiting, so a
    /// reply that cannot be sent is no error.
    fn run(mut self, waiting: &Receiver<Job>) {
        while let Ok(first) = waiting.recv() {
            let started = Instant::now();
            let (mut commits, mut closing) = (Vec::new(), None);
            for job in iter::once(first).chain(waiting.try_iter()) {
                match job {
                    Job::Load(key, reply) => _ = reply.send(self.with(|db| records::load(db, key))),
                    Job::Commit(commit, reply) => commits.push((commit, reply)),
                    Job::Keys(reply) => _ = reply.send(self.with(records::keys)),
                    Job::Mend(reply) => _ = reply.send(self.mend()),
                    Job::Close(reply) => closing = Some(reply),
                }
            }
            let shared = commits.len() > 1;
            self.commit(commits);
            if let Some(reply) = closing {
                drop(self);
                let _ = reply.send(Ok(()));
                return;
            }
            // A room on its own waits for each answer, so there would be nothing to gather.
            if shared {
                thread::sleep(SPACING.saturating_sub(started.elapsed()));
            }
        }
    }

    fn commit(&mut self, jobs: Vec<(Commit, Reply<Outcome>)>) {
        if jobs.is_empty() {
            return;
        }
        let (commits, replies): (Vec<_>, Vec<_>) = jobs.into_iter().unzip();
        match self.with(|database| records::commit(database, &commits)) {
            Ok(outcomes) => iter::zip(replies, outcomes).for_each(|(to, it)| _ = to.send(Ok(it))),
            Err(cause) => (replies.into_iter()).for_each(|to| _ = to.send(Err(cause.clone()))),
        }
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(&Database) -> Result<T, redb::Error>,
    ) -> Result<T, Unavailable> {
        let database = self.database.as_ref().map_err(Clone::clone)?;
        work(database)
            .map_err(Unavailable::new)
            .inspect_err(|cause| self.database = Err(cause.clone()))
    }

    fn mend(&mut self) -> Result<(), Unavailable> {
        if self.database.is_ok() {
            return Ok(());
        }
        self.database = opening::reopen(&self.path).map_err(Unavailable::new);
        self.with(records::try_writing)
    }
}
