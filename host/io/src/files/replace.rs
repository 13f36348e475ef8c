//! Writing a file so that it is either complete or untouched.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Names for a process's open files. They may lead to a regular file, which is not ours to replace.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Has `write` fill a new file beside `path`, which then takes its place.
///
/// Symbolic links are followed and permissions kept. A device or a pipe is written directly.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let Target::File(old) = target(path)? else {
        return fill(&OpenOptions::new().append(true).open(path)?);
    };
    let path = follow_links(path);
    let folder = folder_of(&path);
    let complete = |file: &File| {
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        fill(file)?;
        file.sync_all()
    };
    let mut beside = tempfile::Builder::new();
    beside.prefix(".pocketgrid-");

    // A file with no name until it is complete leaves nothing behind, however the process ends.
    #[cfg(target_os = "linux")]
    if let Some((file, descriptor)) = nameless(folder) {
        use rustix::fs::{AtFlags, CWD, linkat};
        complete(&file)?;
        let link = |name: &Path| {
            Ok(linkat(
                CWD,
                &descriptor,
                CWD,
                name,
                AtFlags::SYMLINK_FOLLOW,
            )?)
        };
        return Ok(beside.make_in(folder, link)?.persist(&path)?);
    }
    // Opened here, not by `tempfile`, to get an ordinary file's permissions and plain errors.
    let new = beside.make_in(folder, |name| File::create_new(name))?;
    complete(new.as_file())?;
    new.persist(path)?;
    Ok(())
}

/// Fails as [`replace`] would before it writes, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let path = match target(path)? {
        Target::File(_) => follow_links(path),
        Target::Device => return Ok(()),
    };
    if !folder_of(&path).is_dir() {
        return Err(io::Error::other("there is no such folder"));
    }
    tempfile::tempfile_in(folder_of(&path))
        .map(drop)
        .map_err(|error| error.kind().into())
}

/// Whether [`replace`] would put a new file at `path`, and not write to a device or a pipe.
pub fn is_replaceable(path: &Path) -> bool {
    matches!(target(path), Ok(Target::File(_)))
}

pub(super) enum Target {
    /// An ordinary file, if there is one yet.
    File(Option<Metadata>),
    Device,
}

pub(super) fn target(path: &Path) -> io::Result<Target> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if !old.is_file() || DESCRIPTORS.iter().any(|name| path.starts_with(name)) => {
            Ok(Target::Device)
        }
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "the file is read-only",
        )),
        Ok(old) => Ok(Target::File(Some(old))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Target::File(None)),
        Err(error) => Err(error),
    }
}

fn folder_of(path: &Path) -> &Path {
    (path.parent().filter(|&folder| folder != "")).unwrap_or(Path::new("."))
}

/// A new file in `folder`, and the path by which to name it. Not every file system has such files.
#[cfg(target_os = "linux")]
fn nameless(folder: &Path) -> Option<(File, PathBuf)> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{Mode, OFlags, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
    let descriptor = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
    descriptor.exists().then_some((file, descriptor))
}

/// Where a chain of links ends, whether or not a file is there yet.
fn follow_links(path: &Path) -> PathBuf {
    // The system has just followed this chain to its end, so the bound is only against a race.
    const MAX_LINKS: usize = 64;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}
