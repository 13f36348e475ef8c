//! A file as it would be after some writes, which are kept in memory and never reach it.

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use redb::backends::FileBackend;
use redb::{BackendError, StorageBackend};

#[derive(Debug)]
pub(crate) struct Overlay {
    file: Arc<FileBackend>,
    changes: Mutex<Changes>,
}

#[derive(Debug)]
struct Changes {
    length: u64,
    /// How much of the file shows through: the shortest that the length has been.
    visible: u64,
    /// Offsets and bytes, oldest first. A repair makes only a handful.
    writes: Vec<(u64, Vec<u8>)>,
}

impl Overlay {
    pub(crate) fn new(file: Arc<FileBackend>) -> Result<Self, BackendError> {
        let length = file.len()?;
        let changes = Mutex::new(Changes {
            length,
            visible: length,
            writes: Vec::new(),
        });
        Ok(Self { file, changes })
    }
}

impl StorageBackend for Overlay {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.changes.lock().length)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let changes = self.changes.lock();
        let end = offset.saturating_add(out.len() as u64);
        if end > changes.length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let in_file = changes.visible.min(end).saturating_sub(offset);
        let (old, new) = out.split_at_mut(in_file as usize);
        self.file.read(offset, old)?;
        new.fill(0);
        for (at, bytes) in &changes.writes {
            let (from, to) = (offset.max(*at), end.min(at + bytes.len() as u64));
            if from < to {
                let within = |start: u64| (from - start) as usize..(to - start) as usize;
                out[within(offset)].copy_from_slice(&bytes[within(*at)]);
            }
        }
        Ok(())
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        let mut changes = self.changes.lock();
        changes.length = length;
        changes.visible = changes.visible.min(length);
        for (at, bytes) in &mut changes.writes {
            bytes.truncate(length.saturating_sub(*at).try_into().unwrap_or(usize::MAX));
        }
        Ok(())
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        let mut changes = self.changes.lock();
        changes.length = changes.length.max(offset + data.len() as u64);
        changes.writes.push((offset, data.to_vec()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pocketgrid_core::Rng;

    use super::*;

    #[test]
    fn it_reads_as_a_copy_would_and_leaves_the_file_alone() {
        let original: Vec<u8> = (1..=200).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &original).unwrap();
        for seed in 0..20 {
            let overlay = Overlay::new(FileBackend::new(file.reopen().unwrap()).into()).unwrap();
            let (mut rng, mut copy) = (Rng::new(seed), original.clone());
            for step in 0..60 {
                let (at, count) = (rng.below(250) as usize, rng.below(40) as usize);
                let mut bytes = vec![step; count];
                match rng.below(8) {
                    0 => {
                        overlay.set_len(at as u64).unwrap();
                        copy.resize(at, 0);
                    }
                    1 | 2 => {
                        overlay.write(at as u64, &bytes).unwrap();
                        copy.resize(copy.len().max(at + count), 0);
                        copy[at..at + count].copy_from_slice(&bytes);
                    }
                    _ => {
                        let read = overlay.read(at as u64, &mut bytes).map(|()| &bytes[..]);
                        assert_eq!(read.ok(), copy.get(at..at + count));
                    }
                }
            }
        }
        assert_eq!(fs::read(&file).unwrap(), original);
    }
}
