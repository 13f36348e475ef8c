//! Keeps the database usable through failed writes, a full disk, and other programs' changes to
//! its file.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use redb::{CompactionMode, Database, Error};

use super::locked::{Fingerprint, LockedFile};
use super::opening::{self, OpenError};
use super::records;
use super::reserve::{self, DiskReserve};
use crate::server::store::{Change, Commit, Key, Outcome, Record, Unavailable};

/// A file that has filled counts as full for at least this long. The commits that were held up then
/// go through a few at a time, where all at once they would fill it again.
const LEAST_TIME_FULL: Duration = Duration::from_secs(1);

pub(crate) struct DatabaseFile {
    /// The database, and the file as it last left it. redb refuses everything after an I/O error
    /// until it is reopened, so an error replaces both. Declared first, to close before the lock goes.
    open: Result<(Database, Fingerprint), Unavailable>,
    file: LockedFile,
    /// `None` while the file is full.
    reserve: Option<DiskReserve>,
    /// Whether records have been removed since the file was last compacted.
    has_gaps: bool,
    reopening: Pace,
    reserving: Pace,
}

/// Keeps a step that may read the whole file to a fifth of the time, however often it fails.
struct Pace(Instant);

impl Pace {
    fn is_due(&self) -> bool {
        self.0 <= Instant::now()
    }

    fn after(started: Instant) -> Self {
        Self(started + 5 * started.elapsed())
    }
}

impl DatabaseFile {
    pub(crate) fn open(path: &Path) -> Result<Self, OpenError> {
        let mut file = opening::lock(path)?;
        let mut db = Self {
            open: Ok((opening::open(&mut file)?, file.fingerprint()?)),
            file,
            reserve: None,
            has_gaps: true,
            reopening: Pace(Instant::now()),
            reserving: Pace(Instant::now()),
        };
        // A failure here is met again by the first heartbeat.
        let _ = db.mend();
        Ok(db)
    }

    pub(crate) fn load(&mut self, key: Key) -> Result<Option<Record>, Unavailable> {
        self.with(|database| records::load(database, key))
    }

    pub(crate) fn keys(&mut self) -> Result<Vec<Key>, Unavailable> {
        self.with(|database| records::keys(database))
    }

    pub(crate) fn commits_per_transaction(&self) -> usize {
        match self.reserve {
            Some(_) => usize::MAX,
            None => reserve::COMMITS_PER_TRANSACTION,
        }
    }

    pub(crate) fn commit(&mut self, commits: &[Commit]) -> Result<Vec<Outcome>, Unavailable> {
        self.has_gaps |= commits.iter().any(|it| it.change == Change::Remove);
        self.with(|database| records::commit(database, commits))
    }

    /// Puts right what can be, and says whether the file is full.
    pub(crate) fn mend(&mut self) -> Result<bool, Unavailable> {
        if let Err(cause) = self.with(|_| Ok(())) {
            if !self.reopening.is_due() {
                return Err(cause);
            }
            self.reopen()?;
        }
        if self.reserve.is_none() && self.reserving.is_due() {
            let started = Instant::now();
            let outcome = self
                .take_reserves()
                .or_else(|cause| match self.reserving.is_due() {
                    true => Err(cause),
                    // It was for lack of space, and a full file must stay open for removals.
                    false => self.reopen(),
                });
            self.reserving = Pace::after(started);
            outcome?;
        }
        Ok(self.reserve.is_none())
    }

    /// Does some work, which counts only if the file was as this host left it and still has its name.
    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Database) -> Result<T, Error>,
    ) -> Result<T, Unavailable> {
        let (database, fingerprint) = self.open.as_mut().map_err(|cause| cause.clone())?;
        let checked = || {
            if self.file.fingerprint()? != *fingerprint {
                return Err(io::Error::other("another program has changed its file").into());
            }
            self.file.check_path()?;
            let result = work(database)?;
            self.file.check_path()?;
            *fingerprint = self.file.fingerprint()?;
            Ok(result)
        };
        checked().map_err(|error| self.fail(error))
    }

    fn fail(&mut self, error: Error) -> Unavailable {
        let cause = match &error {
            Error::Io(error) => Unavailable::new(error),
            error => Unavailable::new(error),
        };
        if matches!(&error, Error::Io(error) if reserve::is_lack_of_space(error)) {
            self.reserving = Pace(Instant::now() + LEAST_TIME_FULL);
        }
        self.file.stop_writes();
        self.open = Err(cause.clone());
        self.reserve = None;
        cause
    }

    fn reopen(&mut self) -> Result<(), Unavailable> {
        let started = Instant::now();
        self.open = self.find_file().and_then(|()| {
            let mut open = || Ok((opening::open(&mut self.file)?, self.file.fingerprint()?));
            open().map_err(|error: OpenError| Unavailable::new(error))
        });
        self.reserving.0 += started.elapsed();
        let outcome = self.with(|database| reserve::release_pages(database));
        if outcome.is_err() {
            self.reopening = Pace::after(started);
        }
        outcome
    }

    /// A deleted file can be read for as long as it is open, so none of its rooms need be lost.
    fn find_file(&mut self) -> Result<(), Unavailable> {
        match self.file.check_path() {
            Err(lost) if lost.kind() == ErrorKind::NotFound => {
                let failed =
                    |error| Unavailable::new(format!("{lost}, and cannot be put back: {error}"));
                self.file.put_back().map_err(failed)?;
                tracing::warn!(
                    "the store's file was deleted or moved; a whole copy is back in its place"
                );
                Ok(())
            }
            outcome => outcome.map_err(Unavailable::new),
        }
    }

    fn take_reserves(&mut self) -> Result<(), Unavailable> {
        let mut on_disk = DiskReserve::take(self.file.folder());
        if on_disk.is_none() && std::mem::take(&mut self.has_gaps) {
            // Only compaction hands the space of removed records back to the disk.
            self.with(|database| Ok(database.compact(CompactionMode::Balanced)?))?;
            on_disk = DiskReserve::take(self.file.folder());
        }
        if on_disk.is_some() {
            self.with(|database| reserve::take_pages(database))?;
            self.reserve = on_disk;
        }
        Ok(())
    }
}
