//! Where the result goes.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use pocketgrid_io::files;
use same_file::is_same_file;

use super::usage;

#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    Stdout,
    File(&'a Path),
}

impl<'a> Destination<'a> {
    /// Catches the usual mistakes now, rather than at the end of a long run.
    pub(crate) fn check(output: Option<&'a Path>, is_picture: bool) -> Result<Self> {
        let Some(path) = output.filter(|&path| path != "-") else {
            if is_picture && io::stdout().is_terminal() {
                return Err(usage("a terminal cannot show a picture: give -o FILE"));
            }
            return Ok(Self::Stdout);
        };
        files::check_writable(path).with_context(|| cannot_write(path))?;
        Ok(Self::File(path))
    }

    /// Fails if it is the file at `input`. That is for output which cannot be read again.
    pub(crate) fn check_apart(&self, input: &Path) -> Result<()> {
        match self {
            Self::File(path)
                if input.is_file()
                    && path.is_file()
                    && is_same_file(path, input).unwrap_or(false) =>
            {
                let cause = anyhow!("its pattern would be lost: save under another name");
                Err(cause.context(cannot_write(path)))
            }
            _ => Ok(()),
        }
    }

    /// Fails if it is a file that holds more than a world keeps.
    pub(crate) fn check_nothing_lost(&self) -> Result<()> {
        match self {
            Self::File(path) => files::check_nothing_lost(path).with_context(|| cannot_write(path)),
            Self::Stdout => Ok(()),
        }
    }

    /// Whether each write takes the place of the last, as in a file but not in a pipe.
    pub(crate) fn is_replaceable(self) -> bool {
        matches!(self, Self::File(path) if files::is_replaceable(path))
    }

    pub(crate) fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self {
            Self::File(path) => files::write(path, fill).with_context(|| cannot_write(path)),
            Self::Stdout => {
                let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
                (fill(&mut out).and_then(|()| out.flush()))
                    .context("cannot write to standard output")
            }
        }
    }

    pub(crate) fn copy(self, mut bytes: impl Read) -> Result<()> {
        self.write(|out| io::copy(&mut bytes, out).map(drop))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", files::input_name(path))
}
