//! The store's file, locked for as long as the host runs.
//!
//! redb must be reopened after any failed write. If it held the lock itself, it would let go of the
//! file each time, so it gets a backend that does no locking.

use std::ops::Bound::Unbounded;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, io};

use redb::backends::FileBackend;
use redb::{BackendError, Error, StorageBackend};
use same_file::Handle;
use tempfile::NamedTempFile;

pub(crate) struct LockedFile {
    /// With links resolved.
    path: PathBuf,
    identity: Handle,
    contents: Arc<FileBackend>,
    /// Whether the latest backend may still write.
    may_write: Arc<AtomicBool>,
}

/// A file's length and redb's header, which differs after every commit.
#[derive(PartialEq)]
pub(crate) struct Fingerprint(u64, [u8; 320]);

impl LockedFile {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let file = fs::File::options().read(true).write(true).open(path)?;
        let identity = Handle::from_file(file.try_clone()?)?;
        let contents = Arc::new(FileBackend::new(file));
        match contents.try_lock_range(Unbounded, Unbounded) {
            Ok(true) | Err(BackendError::Unsupported) => {}
            Ok(false) => return Err(Error::DatabaseAlreadyOpen),
            Err(error) => return Err(error.into()),
        }
        Ok(Self {
            path: path.canonicalize()?,
            identity,
            contents,
            may_write: Arc::default(),
        })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The file's bytes, for reading.
    pub(crate) fn contents(&self) -> Arc<FileBackend> {
        self.contents.clone()
    }

    /// What a database reads and writes the file through, until `stop_writes`.
    pub(crate) fn backend(&mut self) -> Backend {
        self.may_write = Arc::new(true.into());
        Backend {
            contents: self.contents(),
            may_write: self.may_write.clone(),
        }
    }

    /// A database writes as it closes, which would spoil a file that is no longer as it left it.
    pub(crate) fn stop_writes(&self) {
        self.may_write.store(false, Relaxed);
    }

    pub(crate) fn fingerprint(&self) -> Result<Fingerprint, BackendError> {
        let mut header = [0; 320];
        let length = self.contents.len()?;
        let present = length.min(header.len() as u64) as usize;
        self.contents.read(0, &mut header[..present])?;
        Ok(Fingerprint(length, header))
    }

    /// Fails unless the next host to open the path would get this file. The kind is `NotFound` if
    /// the path names nothing.
    pub(crate) fn check_path(&self) -> io::Result<()> {
        use io::ErrorKind::NotFound;
        match Handle::from_path(&self.path) {
            Ok(found) if found == self.identity => Ok(()),
            Ok(_) => Err(io::Error::other(
                "another file has taken its name; move that away, or restart the host to use it",
            )),
            Err(error) if error.kind() == NotFound => {
                Err(io::Error::new(NotFound, "its file was deleted or moved"))
            }
            Err(error) => Err(error),
        }
    }

    /// Copies a file that has lost its name back to its path, and goes on with the copy.
    pub(crate) fn put_back(&mut self) -> Result<(), Error> {
        let mut copy = None;
        create_whole(&self.path, |draft| {
            let mut lost = self.identity.as_file();
            io::Seek::rewind(&mut lost)?;
            io::copy(&mut lost, &mut draft.as_file())?;
            draft.as_file().sync_all()?;
            // Locked before it has the name, so that no other host gets it first.
            copy = Some(Self::open(draft.path())?);
            Ok::<_, Error>(())
        })?;
        if let Some(copy) = copy {
            (self.identity, self.contents) = (copy.identity, copy.contents);
        }
        Ok(())
    }
}

/// Makes a file under another name first, so that a crash leaves a whole one or none. Like any
/// temporary file it is its owner's alone, as befits one that holds tokens.
pub(crate) fn create_whole<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&NamedTempFile) -> Result<(), E>,
) -> Result<(), E> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    // Where folders can be opened, the new name is synced too.
    let listing = match fs::File::open(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(error.into()),
        listing => listing.ok(),
    };
    let draft = NamedTempFile::new_in(folder)?;
    fill(&draft)?;
    draft.persist_noclobber(&path).map_err(io::Error::from)?;
    Ok(listing.map_or(Ok(()), |listing| listing.sync_all())?)
}

#[derive(Debug)]
pub(crate) struct Backend {
    contents: Arc<FileBackend>,
    may_write: Arc<AtomicBool>,
}

impl Backend {
    fn writable(&self) -> io::Result<&FileBackend> {
        let contents = self.may_write.load(Relaxed).then_some(&*self.contents);
        contents.ok_or_else(|| io::Error::other("the database was given up"))
    }
}

impl StorageBackend for Backend {
    fn len(&self) -> Result<u64, BackendError> {
        self.contents.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.contents.read(offset, out)
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        self.writable()?.set_len(length)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.contents.sync_data()
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.writable()?.write(offset, data)
    }
}
