//! Where the result goes.

use std::fmt::Arguments;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pocketgrid_io::files;

use super::options::{Format, usage};

pub(super) enum Destination<'a> {
    Stdout,
    File(&'a Path),
}

impl<'a> Destination<'a> {
    /// Catches the usual mistakes now, rather than at the end of a long run.
    pub(crate) fn check(output: Option<&'a Path>, format: Format) -> Result<Self> {
        let Some(path) = output.filter(|&path| path != "-") else {
            if matches!(format, Format::Png | Format::Gif) && io::stdout().is_terminal() {
                return Err(usage("a terminal cannot show a picture: give -o FILE"));
            }
            return Ok(Self::Stdout);
        };
        let name = path.display();
        let in_folder = path
            .parent()
            .is_none_or(|folder| folder == "" || folder.is_dir());
        ensure!(in_folder, "cannot write {name}: there is no such folder");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        Ok(Self::File(path))
    }

    pub(crate) fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self {
            Self::File(path) => {
                files::write(path, fill).with_context(|| format!("cannot write {}", path.display()))
            }
            Self::Stdout => {
                let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
                (fill(&mut out).and_then(|()| out.flush()))
                    .context("cannot write to standard output")
            }
        }
    }

    /// As [`write`](Self::write), for a pattern with no grid: it warns of one too long to read back.
    pub(crate) fn write_unbounded(
        self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut length = 0;
        let bytes = &mut length;
        self.write(|out| fill(&mut Counted { out, bytes }))?;
        if length > files::MAX_BYTES as u64 {
            warn(format_args!(
                "the output is {} MiB, and Pocketgrid reads at most {} MiB of a pattern that \
                 names no grid",
                length.div_ceil(1 << 20),
                files::MAX_BYTES >> 20
            ));
        }
        Ok(())
    }

    pub(crate) fn copy(self, mut bytes: impl Read) -> Result<()> {
        self.write(|out| io::copy(&mut bytes, out).map(drop))
    }
}

/// Warnings go to standard error, whatever becomes of the result.
pub(super) fn warn(warning: Arguments) {
    let _ = writeln!(io::stderr(), "pocketgrid: warning: {warning}");
}

struct Counted<'a> {
    out: &'a mut dyn Write,
    bytes: &'a mut u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        *self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
